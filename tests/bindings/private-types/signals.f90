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
  ! The glue for this callback needs the intrinsic that its first dummy hides.
  subroutine letters(self, visit)
    class(label), intent(in) :: self
    interface
      subroutine visit(present, letter)
        logical, intent(in) :: present
        character, intent(in), optional :: letter
      end subroutine
    end interface
    call visit(.true., self%text(1:1))
  end subroutine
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
