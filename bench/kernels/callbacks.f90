! Procedures that call back many times in a row.

subroutine sum_scalar(f, n, total)
  interface
    function f(x) result(y)
      real(8), intent(in) :: x
      real(8) :: y
    end function
  end interface
  integer, intent(in) :: n
  real(8), intent(out) :: total
  integer :: i
  total = 0
  do i = 1, n
    total = total + f(real(i, 8))
  end do
end subroutine

subroutine sum_arrays(g, n, total)
  interface
    subroutine g(x, y)
      real(8), intent(in) :: x(3)
      real(8), intent(inout) :: y(3)
    end subroutine
  end interface
  integer, intent(in) :: n
  real(8), intent(out) :: total
  real(8) :: x(3), y(3)
  integer :: i
  x = 1
  y = 2
  do i = 1, n
    call g(x, y)
  end do
  total = sum(y)
end subroutine
