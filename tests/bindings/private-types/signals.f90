module signals
  implicit none
  private
  public :: colour, current, wait_for, label, halved
  type :: colours
    integer :: red = 1, amber = 2, green = 3
    integer, private :: spare = 0
  end type
  type :: settings
    real(8) :: delays(2) = [30, 5]
  end type
  type :: label
    character(len=:), allocatable :: text
  contains
    procedure :: letters, length
  end type
  type(colours), parameter :: colour = colours()
  type(settings) :: current
  interface halved
    module procedure halved_number, halved_pair
  end interface
contains
  real(8) function wait_for(rules, phase)
    type(settings), intent(in), optional :: rules
    integer, intent(in) :: phase
    wait_for = current%delays(phase)
    if (present(rules)) wait_for = rules%delays(phase)
  end function
  ! gfortran 12 crashes on the shim for this binding.
  function letters(self)
    class(label), intent(in) :: self
    character(len=1) :: letters(len(self%text))
    letters = transfer(self%text, letters)
  end function
  integer function length(self)
    class(label), intent(in) :: self
    length = len(self%text)
  end function
  elemental integer function halved_number(n)
    integer, intent(in) :: n
    halved_number = n / 2
  end function
  real(8) function halved_pair(pair)
    real(8), intent(in) :: pair(2)
    halved_pair = sum(pair) / 2
  end function
end module
