module optionals
  implicit none
contains
  integer function given(number, copied, text, list, stack)
    integer, intent(in), optional :: number, list(:)
    integer, value, optional :: copied
    character(len=*), intent(in), optional :: text
    integer, allocatable, intent(in), optional :: stack(:)
    given = 0
    if (present(number)) given = given + number
    if (present(copied)) given = given + 10 * copied
    if (present(text)) given = given + 100 * len(text)
    if (present(list)) given = given + 1000 * size(list)
    if (present(stack)) given = given + 10000 * size(stack)
  end function
  subroutine asked(n, counter, message, squares, stack, title)
    integer, intent(in) :: n
    integer, intent(inout), optional :: counter
    character(len=:), allocatable, intent(out), optional :: message
    integer, intent(out), optional :: squares(n)
    integer, allocatable, intent(out), optional :: stack(:)
    character(len=*), intent(out), optional :: title
    if (present(counter)) counter = counter + 1
    if (present(message)) message = repeat('ok', n)
    if (present(squares)) squares(n) = n * n
    if (present(stack)) stack = [n]
    if (present(title)) title = 'title'
  end subroutine
end module

module generics
  implicit none
  private
  public :: which, wide, narrow, rank_of, read_setting, operator(.cross.)
  interface which
    module procedure which_int, which_long, which_single, which_double, which_complex, which_logical, which_text
  end interface
  interface wide
    module procedure which_double, which_complex
  end interface
  interface narrow
    module procedure which_single
  end interface
  interface rank_of
    module procedure integer_vector, real_vector, real_matrix
  end interface
  interface read_setting
    module procedure setting_int, setting_text, setting_list
  end interface
  interface operator(.cross.)
    module procedure cross_product
  end interface
contains
  character(len=8) function which_int(x); integer, intent(in) :: x; which_int = 'int32'; end function
  character(len=8) function which_long(x); integer(8), intent(in) :: x; which_long = 'int64'; end function
  character(len=8) function which_single(x); real, intent(in) :: x; which_single = 'single'; end function
  character(len=8) function which_double(x); real(8), intent(in) :: x; which_double = 'double'; end function
  character(len=8) function which_complex(x); complex(8), intent(in) :: x; which_complex = 'complex'; end function
  character(len=8) function which_logical(x); logical, intent(in) :: x; which_logical = 'logical'; end function
  character(len=8) function which_text(x); character(*), intent(in) :: x; which_text = 'text'; end function
  integer function integer_vector(x); integer, intent(in) :: x(:); integer_vector = -1; end function
  integer function real_vector(x); real(8), intent(in) :: x(:); real_vector = 1; end function
  integer function real_matrix(x); real(8), intent(in) :: x(2, 2); real_matrix = 2; end function
  subroutine setting_int(val, found)
    integer, intent(out) :: val
    logical, intent(out), optional :: found
    val = 4
    if (present(found)) found = .true.
  end subroutine
  subroutine setting_text(val)
    character(len=:), allocatable, intent(out) :: val
    val = 'four'
  end subroutine
  subroutine setting_list(val)
    real(8), allocatable, intent(out) :: val(:)
    val = [4, 4]
  end subroutine
  function cross_product(a, b) result(c)
    real(8), intent(in) :: a(3), b(3)
    real(8) :: c(3)
    c = cshift(a, 1) * cshift(b, -1) - cshift(a, -1) * cshift(b, 1)
  end function
end module

module elementals
  implicit none
contains
  elemental real(8) function blend(a, b, weight)
    real(8), intent(in) :: a
    integer, intent(in) :: b
    real, intent(in), optional :: weight
    blend = a + b
    if (present(weight)) blend = a + weight * b
  end function
  elemental subroutine divide(a, b, quotient, exact)
    integer, intent(in) :: a, b
    integer, intent(out) :: quotient
    logical, intent(out) :: exact
    if (b == 0) error stop 'no divisor'
    quotient = a / b
    exact = mod(a, b) == 0
  end subroutine
  elemental subroutine clip(x, limit)
    real(8), intent(inout) :: x
    real(8), intent(in) :: limit
    x = min(x, limit)
  end subroutine
  elemental integer function letters(word, extra)
    character(len=*), intent(in) :: word
    integer, intent(in) :: extra
    letters = len_trim(word) + extra
  end function
end module

real(8) function erf(x)
  real(8), intent(in) :: x
  erf = -x
end function

function tail(values, skipped)
  real(8), intent(in) :: values(:)
  integer, intent(in), optional :: skipped
  real(8) :: tail(size(values) - 1)
  tail = values(2:)
end function
