!> The loop over an elemental procedure that a user of its module would write.
subroutine outside_loop(n, x, y)
  use extras, only: cubic
  implicit none
  integer, intent(in) :: n
  real(8), intent(in) :: x(n)
  real(8), intent(inout) :: y(n)
  y = cubic(x)
end subroutine
