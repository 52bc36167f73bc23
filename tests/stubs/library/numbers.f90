!> Procedures of every form.
module numbers
  use iso_c_binding, only: c_ptr
  implicit none
  real(8), parameter :: golden = 1.618d0 !< Nearly.
  integer, parameter :: primes(3) = [2, 3, 5]
  integer :: calls = 0
  integer, protected :: version = 2
  real(8), allocatable :: history(:)

  interface twice
    module procedure twice_single, twice_matrix, twice_double, twice_integer, twice_text, twice_flag, twice_real
  end interface

  interface fetch
    module procedure fetch_real, fetch_vector, fetch_integer, fetch_text
  end interface

  interface lookup
    module procedure fetch_real, fetch_integer
  end interface

  abstract interface
    subroutine residual(n, x, f, flag)
      integer, intent(in) :: n
      real(8), intent(in) :: x(n)
      real(8), intent(out) :: f(n)
      integer, intent(inout) :: flag
    end subroutine
    real(8) function curve(x)
      real(8), intent(in) :: x
    end function
  end interface

  private :: twice_single, twice_matrix, twice_double, twice_integer, twice_text, twice_flag, twice_real
  private :: fetch_real, fetch_vector, fetch_integer, fetch_text

contains

  !> Mixes two vectors.
  subroutine blend(n, x, y, z, weight)
    integer, intent(in) :: n
    real(8), intent(in) :: x(n) !< the first
    real(8), intent(in) :: y(n)
    real(8), intent(out) :: z(2 * (n + 1)) !< the mixture
    real(8), intent(in), optional :: weight
    z(:n) = x + y
    if (present(weight)) z = weight * z
  end subroutine

  subroutine clear(a)
    real(4), intent(inout) :: a(:, :)
    a = 0
  end subroutine

  subroutine divide(a, b, quotient, rest, exact)
    integer, intent(in) :: a, b
    integer, intent(out) :: quotient
    integer, intent(out), optional :: rest
    logical, intent(out), optional :: exact
    quotient = a / b
    if (present(rest)) rest = mod(a, b)
    if (present(exact)) exact = mod(a, b) == 0
  end subroutine

  subroutine step(size, total)
    real(8), intent(in), optional :: size
    real(8), intent(inout), optional :: total
    if (present(size) .and. present(total)) total = total + size
  end subroutine

  integer function count_words(words)
    character(*), intent(in) :: words(:)
    count_words = size(words)
  end function

  subroutine upto(n, values)
    integer, intent(in) :: n
    integer, allocatable, intent(out) :: values(:)
    if (n > 0) values = primes(:n)
  end subroutine

  function same(p)
    type(c_ptr), value :: p
    type(c_ptr) :: same
    same = p
  end function

  elemental real(8) function square(x)
    real(8), intent(in) :: x
    square = x * x
  end function

  real(8) function at_one(f)
    procedure(curve) :: f
    at_one = f(1d0)
  end function

  subroutine solve(fcn, x)
    procedure(residual) :: fcn
    real(8), intent(inout) :: x(:)
    real(8) :: f(size(x))
    integer :: flag
    flag = 1
    call fcn(size(x), x, f, flag)
    x = x - f
  end subroutine

  function twice_single(x) result(y)
    real(4), intent(in) :: x(:)
    real(4) :: y(size(x))
    y = 2 * x
  end function

  function twice_double(x) result(y)
    real(8), intent(in) :: x(:)
    real(8) :: y(size(x))
    y = 2 * x
  end function

  complex(8) function twice_matrix(x)
    real(8), intent(in) :: x(:, :)
    twice_matrix = 2 * sum(x)
  end function

  real(8) function twice_real(x)
    real(8), intent(in) :: x
    twice_real = 2 * x
  end function

  integer function twice_integer(x)
    integer, intent(in) :: x
    twice_integer = 2 * x
  end function

  function twice_text(x) result(y)
    character(*), intent(in) :: x
    character(:), allocatable :: y
    y = x // x
  end function

  logical function twice_flag(x)
    logical, intent(in) :: x
    twice_flag = x
  end function

  subroutine fetch_real(key, val, found)
    character(*), intent(in) :: key
    real(8), intent(out) :: val
    logical, intent(out), optional :: found
    val = len(key)
    if (present(found)) found = .true.
  end subroutine

  subroutine fetch_integer(key, val, found)
    character(*), intent(in) :: key
    integer, intent(out) :: val
    logical, intent(out), optional :: found
    val = len(key)
    if (present(found)) found = .true.
  end subroutine

  subroutine fetch_text(key, val)
    character(*), intent(in) :: key
    character(8), intent(out) :: val
    val = key
  end subroutine

  subroutine fetch_vector(key, val)
    character(*), intent(in) :: key
    real(8), allocatable, intent(out) :: val(:)
    val = [1d0 * len(key)]
  end subroutine
end module

subroutine tick()
  integer :: ticks
  real(8) :: marks(2)
  common /clock/ ticks, marks
  ticks = ticks + 1
end subroutine
