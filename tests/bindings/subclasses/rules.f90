module rules
  implicit none

  type, abstract :: rule
    real(8) :: factor = 1
  contains
    procedure(applied), deferred :: apply
    procedure :: init
    procedure :: twice
  end type

  type :: holder
    class(rule), pointer :: shared => null()
    class(rule), allocatable :: own
  end type

  type :: base
    integer :: small = 1
  end type

  type, extends(base) :: wide
    integer :: large(100) = 2
  end type

  abstract interface
    pure real(8) function applied(self, x)
      import
      class(rule), intent(in) :: self
      real(8), intent(in) :: x
    end function
  end interface

contains

  subroutine init(self, factor, tried)
    class(rule), intent(out) :: self
    real(8), intent(in) :: factor
    real(8), intent(out), optional :: tried
    self%factor = factor
    if (present(tried)) tried = self%apply(1d0)
  end subroutine

  real(8) function twice(self, x)
    class(rule), intent(in) :: self
    real(8), intent(in) :: x
    twice = self%apply(self%apply(x))
  end function

  integer function total(item)
    type(wide), intent(in) :: item
    total = item%small + sum(item%large)
  end function
end module
