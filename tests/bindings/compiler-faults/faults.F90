! Procedures on whose plainest shim some compiler crashes, or gives a wrong result.
module faults
  implicit none

  type :: animal
    integer :: legs = 4
    integer, allocatable :: meals(:)
  end type
  type, extends(animal) :: bird
    integer(8) :: feathers(3) = -1
  end type
  type :: farm
    class(animal), allocatable :: stock(:)
  end type

  abstract interface
    function slopes(y) result(dy)
      real(8), intent(in) :: y(:)
      real(8) :: dy(size(y))
    end function
    function posts(n) result(x)
      integer, intent(in) :: n
      integer :: x(2 * (n + 1) - 1)
    end function
    function breeder() result(young)
      import
      class(animal), allocatable :: young
    end function
  end interface

  type :: buffer
    integer, pointer :: bytes(:) => null()
  contains
    final :: release
  end type
  type, extends(buffer) :: cloning
  contains
    procedure, private :: clone
    generic :: assignment(=) => clone
  end type
  type :: crate
    type(cloning) :: part
  end type
contains

  function euler(f, y) result(next)
    procedure(slopes) :: f
    real(8), intent(in) :: y(:)
    real(8) :: next(size(y))
    next = y + f(y)
  end function

  integer function fence(f)
    procedure(posts) :: f
    fence = sum(f(1))
  end function

  integer function long_count(x)
    use iso_c_binding, only: c_long_double
    real(c_long_double), allocatable, intent(in) :: x(:)
    long_count = size(x)
  end function

  integer function legs_of(f)
    procedure(breeder), optional :: f
    class(animal), allocatable :: young
    legs_of = -1
    if (.not. present(f)) return
    young = f()
    legs_of = young%legs
  end function

#ifdef __GFORTRAN__
  integer function packed_size(x)
    real(8), contiguous, intent(in) :: x(..)
    packed_size = size(x)
  end function
#endif

  logical function is_given(x) bind(c)
    real(8), contiguous, intent(in), optional :: x(:)
    is_given = present(x)
  end function

  integer function first_code(n, text)
    integer, intent(in) :: n
    character(n, 4), allocatable, intent(inout) :: text
    first_code = ichar(text(1:1))
  end function

  function flock() result(birds)
    class(animal), allocatable :: birds(:)
    allocate (birds(3), source=bird(2))
  end function

  function seasons() result(names)
    character(:), pointer :: names(:)
    character(6), target, save :: known(2) = ["spring", "autumn"]
    names => known
  end function

  subroutine label(n, text)
    integer, intent(in) :: n
    character(n), allocatable, intent(inout) :: text(:)
    if (.not. allocated(text)) allocate (text(2))
    text(:) = "abcdef"
  end subroutine

  function corners(message) result(x)
    character(:), allocatable, intent(out), optional :: message
    integer :: x(2)
    x = [1, 2]
    if (present(message)) message = "fine"
  end function

  function edges(message) result(x)
    character(:), allocatable, intent(out) :: message
    integer :: x(2)
    x = [3, 4]
    message = "fine"
  end function

  integer function padded_length(text, extra)
    character(*), intent(in) :: text
    integer, value, optional :: extra
    padded_length = len(text)
    if (present(extra)) padded_length = padded_length + extra
  end function

  impure elemental subroutine release(self)
    type(buffer), intent(inout) :: self
    if (associated(self%bytes)) deallocate (self%bytes)
  end subroutine

  impure elemental subroutine clone(self, other)
    class(cloning), intent(inout) :: self
    type(cloning), intent(in) :: other
    call release(self%buffer)
    if (associated(other%bytes)) allocate (self%bytes, source=other%bytes)
  end subroutine

  type(buffer) function filled(n)
    integer, intent(in) :: n
    allocate (filled%bytes(n), source=n)
  end function

  type(cloning) function cloned(n)
    integer, intent(in) :: n
    allocate (cloned%bytes(n), source=n)
  end function

  function cloned_allocatable(n) result(made)
    integer, intent(in) :: n
    type(cloning), allocatable :: made
    allocate (made)
    allocate (made%bytes(n), source=n)
  end function

  function cloned_class(n) result(made)
    integer, intent(in) :: n
    class(cloning), allocatable :: made
    allocate (made)
    allocate (made%bytes(n), source=n)
  end function

  function cloned_pair(n) result(made)
    integer, intent(in) :: n
    type(cloning) :: made(2)
    nullify (made(1)%bytes)
    allocate (made(2)%bytes(n), source=n)
  end function

  type(crate) function cloned_part(n)
    integer, intent(in) :: n
    allocate (cloned_part%part%bytes(n), source=n)
  end function

  integer function gfortran_version()
#ifdef __GFORTRAN__
    gfortran_version = __GNUC__
#else
    gfortran_version = 0
#endif
  end function
end module

integer function second_column(n, animals)
  use faults, only: animal
  integer, intent(in) :: n
  class(animal), intent(in) :: animals(n, *)
  second_column = animals(1, 2)%legs
end function

integer function letter_code(letter)
  character, value :: letter
  letter_code = ichar(letter)
end function
