!> A small class, and a generic name.
module objects
  implicit none

  type :: point
    real(8) :: x = 3
    real(8) :: y = 4
  contains
    procedure :: dot
  end type

  interface twice
    module procedure twice_integer, twice_real
  end interface

contains

  function dot(self) result(total)
    class(point), intent(in) :: self
    real(8) :: total
    total = self%x * self%x + self%y * self%y
  end function

  function twice_integer(n) result(doubled)
    integer, intent(in) :: n
    integer :: doubled
    doubled = 2 * n
  end function

  function twice_real(x) result(doubled)
    real(8), intent(in) :: x
    real(8) :: doubled
    doubled = 2 * x
  end function
end module
