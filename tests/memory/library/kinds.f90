! One procedure for each kind of call.
module kinds
  implicit none

  type :: body
    real(8) :: mass = 1
    real(8) :: position(3) = 0
  end type

  type :: system
    type(body) :: sun
    type(body), allocatable :: planets(:)
    real(8), allocatable :: times(:)
    character(:), allocatable :: name
  contains
    procedure :: weigh
  end type

  type, extends(system) :: binary
    type(body) :: companion
  end type

  type :: solver
    procedure(curve), pointer, nopass :: f => null()
    real(8), pointer :: work(:) => null()
  end type

  type, abstract :: model
  contains
    procedure(predict), deferred :: at
  end type

  abstract interface
    real(8) function curve(x)
      real(8), intent(in) :: x
    end function
    subroutine stepper(y, item, slope, label)
      import
      real(8), intent(in) :: y(:)
      type(body), intent(inout) :: item
      real(8), intent(out) :: slope(2)
      character(:), allocatable, intent(out) :: label
    end subroutine
    real(8) function predict(self, x)
      import
      class(model), intent(in) :: self
      real(8), intent(in) :: x
    end function
  end interface

  interface describe
    module procedure describe_number, describe_array
  end interface

  interface operator(+)
    module procedure merged
  end interface

  real(8), allocatable, target :: table(:)

contains

  subroutine add(a, b, total, difference)
    integer, intent(in) :: a
    real(8), intent(in), optional :: b
    real(8), intent(out) :: total, difference
    total = a
    if (present(b)) total = a + b
    difference = -total
  end subroutine

  subroutine scale(n, x, y, z)
    integer, intent(in) :: n
    real(8), intent(in) :: x(n)
    real(8), intent(inout) :: y(n)
    real(8), intent(out) :: z(n)
    y = x
    z = 2 * x
  end subroutine

  subroutine grow(x)
    real(8), allocatable, intent(inout) :: x(:)
    x = [x, 1d0]
  end subroutine

  function greet(name, others) result(text)
    character(*), intent(in) :: name
    character(4), intent(inout) :: others(:)
    character(:), allocatable :: text
    text = "hello " // name
    others = "seen"
  end function

  elemental real(8) function square(x)
    real(8), intent(in) :: x
    square = x * x
  end function

  integer function describe_number(x)
    integer, intent(in) :: x
    describe_number = x
  end function

  integer function describe_array(x)
    real(8), intent(in) :: x(:)
    describe_array = size(x)
  end function

  integer function bits(x)
    class(*), intent(in) :: x
    bits = storage_size(x)
  end function

  real(8) function weigh(self)
    class(system), intent(in) :: self
    weigh = self%sun%mass
  end function

  type(body) function merged(a, b)
    type(body), intent(in) :: a, b
    merged%mass = a%mass + b%mass
  end function

  function new_binary() result(made)
    class(system), allocatable :: made
    allocate (binary :: made)
    made%times = [1d0, 2d0]
  end function

  subroutine renew(old)
    class(system), allocatable, intent(inout) :: old
    old%name = "renewed"
  end subroutine

  function lighten(items) result(copies)
    type(system), intent(inout) :: items(:)
    type(system), allocatable :: copies(:)
    items%sun%mass = 0
    copies = items
  end function

  function whole_table() result(view)
    real(8), pointer :: view(:)
    view => table
  end function

  real(8) function apply(f)
    procedure(curve) :: f
    apply = f(1d0)
  end function

  subroutine step(f)
    procedure(stepper) :: f
    type(body) :: item
    real(8) :: slope(2)
    character(:), allocatable :: label
    call f([1d0, 2d0], item, slope, label)
  end subroutine

  real(8) function solve(s)
    type(solver), intent(in) :: s
    solve = s%f(1d0)
  end function

  real(8) function ask(m)
    class(model), intent(in) :: m
    ask = m%at(1d0)
  end function

  subroutine give_up(x, name)
    real(8), intent(inout) :: x(2)
    character(*), intent(in) :: name
    x = 0
    if (name == "code") stop 3
    error stop name
  end subroutine

  integer function parse(text)
    character(*), intent(in) :: text
    read (text, *) parse
  end function

  subroutine report(x)
    integer, intent(in) :: x
    print *, x
  end subroutine
end module
