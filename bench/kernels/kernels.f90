!> Procedures that do next to nothing, so that their time is that of the call.
module kernels
  implicit none
  integer :: counter = 7

contains

  subroutine empty()
  end subroutine

  function add(a, b) result(total)
    real(8), intent(in) :: a, b
    real(8) :: total
    total = a + b
  end function

  function add_optional(a, b) result(total)
    real(8), intent(in) :: a
    real(8), intent(in), optional :: b
    real(8) :: total
    total = a
    if (present(b)) total = a + b
  end function

  subroutine negate(x)
    real(8), intent(inout) :: x(:)
    x = -x
  end subroutine

  !> Reads two elements, whatever the size and the layout.
  function corners(a) result(total)
    real(8), intent(in) :: a(:, :)
    real(8) :: total
    total = a(1, 1) + 2 * a(size(a, 1), 1)
  end function

  function triple(x) result(v)
    real(8), intent(in) :: x
    real(8) :: v(3)
    v = [x, 2 * x, 3 * x]
  end function

  subroutine echo(text, copy)
    character(len=*), intent(in) :: text
    character(len=8), intent(out) :: copy
    copy = text
  end subroutine

  function count_blank(words) result(total)
    character(len=8), intent(in) :: words(:)
    integer :: total
    total = count(words == "")
  end function
end module
