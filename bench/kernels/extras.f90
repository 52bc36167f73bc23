!> What is timed for ferrule alone.
module extras
  use objects, only: point
  implicit none

contains

  elemental function cubic(x) result(y)
    real(8), intent(in) :: x
    real(8) :: y
    y = ((0.5d0 * x + 1) * x - 2) * x + 3
  end function

  !> Here the compiler can inline `cubic`.
  subroutine inlined_loop(x, y)
    real(8), intent(in), contiguous :: x(:)
    real(8), intent(inout), contiguous :: y(:)
    y = cubic(x)
  end subroutine

  !> Computes for long, and touches no memory.
  function harmonic(n) result(total)
    integer, intent(in) :: n
    real(8) :: total
    integer :: i
    total = 0
    do i = 1, n
      total = total + 1d0 / i
    end do
  end function

  function sum_x(points) result(total)
    type(point), intent(in) :: points(:)
    real(8) :: total
    total = sum(points%x)
  end function
end module
