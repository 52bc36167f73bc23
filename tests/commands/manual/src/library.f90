! Small stand-ins, with the arguments of the libraries that docs/contracts.md speaks of.
module minpack_module
  implicit none
  abstract interface
    subroutine func(n, x, fvec)
      integer, intent(in) :: n
      real(8), intent(in) :: x(n)
      real(8), intent(out) :: fvec(n)
    end subroutine
  end interface
contains
  subroutine hybrd1(fcn, n, x, fvec, tol, info, wa, lwa)
    procedure(func) :: fcn
    integer, intent(in) :: n, lwa
    real(8), intent(inout) :: x(n), wa(lwa)
    real(8), intent(out) :: fvec(n)
    real(8), intent(in) :: tol
    integer, intent(out) :: info
    call fcn(n, x, wa)
    x = x - wa(:n)
    call fcn(n, x, fvec)
    info = merge(1, 4, norm2(fvec) < tol)
  end subroutine
end module

module bakery
  implicit none
  integer :: debug_level = 0
  real :: tol = 0.5
  type oven_t
    integer :: tmp = 20, trays = 0
  end type
contains
  subroutine dump()
  end subroutine
  subroutine oven_init(item, size)
    type(oven_t), intent(out) :: item
    integer, intent(in) :: size
    item%trays = size
  end subroutine
  subroutine heat_up(degrees, item)
    integer, intent(in) :: degrees
    type(oven_t), intent(inout) :: item
    item%tmp = item%tmp + degrees
  end subroutine
  integer function oven_count(item)
    type(oven_t), intent(in) :: item
    oven_count = item%trays
  end function
end module

subroutine dlsode(f, neq, y, t, jac)
  external f, jac
  integer neq
  real(8) y(neq), t, work(8)
  call f(neq, t, y, work(2))
  y = y + work(2:neq + 1)
end subroutine
