module vectors
  implicit none
  private
  public :: vector, origin, axes, home, fixed_home, span, operator(*), operator(<), assignment(=), lengths, unit_square, swap_ends, grow, on_axis
  type :: vector
    real(8) :: x = 0, y = 0
  contains
    procedure, private :: plus, negated, same, dot
    procedure, nopass :: dimensions
    procedure, pass(self) :: scaled
    procedure :: norm
    generic :: operator(+) => plus
    generic :: operator(-) => negated
    generic :: operator(==) => same
    generic :: operator(.dot.) => dot
  end type
  type, bind(c) :: span
    integer :: low, high
  end type
  type(vector), parameter :: origin = vector(0, 0), axes(2) = [vector(1, 0), vector(0, 1)]
  type(vector) :: home
  type(vector), protected :: fixed_home = vector(5, 5)
  interface operator(*)
    module procedure times_left, transformed
  end interface
  interface operator(<)
    module procedure shorter_than_vector
  end interface
  interface assignment(=)
    module procedure from_array
  end interface
contains
  elemental type(vector) function plus(a, b)
    class(vector), intent(in) :: a, b
    plus = vector(a%x + b%x, a%y + b%y)
  end function
  type(vector) function negated(a)
    class(vector), intent(in) :: a
    negated = vector(-a%x, -a%y)
  end function
  logical function same(a, b)
    class(vector), intent(in) :: a, b
    same = a%x == b%x .and. a%y == b%y
  end function
  real(8) function dot(a, b)
    class(vector), intent(in) :: a, b
    dot = a%x * b%x + a%y * b%y
  end function
  integer function dimensions()
    dimensions = 2
  end function
  type(vector) function scaled(factor, self)
    real(8), intent(in) :: factor
    class(vector), intent(in) :: self
    scaled = vector(factor * self%x, factor * self%y)
  end function
  elemental real(8) function norm(self)
    class(vector), intent(in) :: self
    norm = hypot(self%x, self%y)
  end function
  type(vector) function times_left(factor, a)
    real(8), intent(in) :: factor
    type(vector), intent(in) :: a
    times_left = a%scaled(factor)
  end function
  type(vector) function transformed(matrix, a)
    real(8), intent(in) :: matrix(2, 2)
    type(vector), intent(in) :: a
    transformed = vector(dot_product(matrix(1, :), [a%x, a%y]), dot_product(matrix(2, :), [a%x, a%y]))
  end function
  logical function shorter_than_vector(length, a)
    real(8), intent(in) :: length
    type(vector), intent(in) :: a
    shorter_than_vector = length < a%norm()
  end function
  subroutine from_array(a, values)
    type(vector), intent(out) :: a
    real(8), intent(in) :: values(2)
    a%x = values(1); a%y = values(2)
  end subroutine
  elemental real(8) function lengths(a)
    type(vector), intent(in) :: a
    lengths = a%norm()
  end function
  subroutine unit_square(corners)
    type(vector), intent(out) :: corners(2, 2)
    corners(2, :)%x = 1
    corners(:, 2)%y = 1
  end subroutine
  function on_axis(n) result(points)
    integer, intent(in) :: n
    type(vector) :: points(n, 2)
    points(:, 2)%x = n
  end function
  subroutine swap_ends(ends)
    type(span), intent(inout) :: ends(:)
    ends = ends(size(ends):1:-1)
  end subroutine
  subroutine grow(path)
    type(vector), allocatable, intent(inout) :: path(:)
    if (.not. allocated(path)) allocate (path(0))
    path = [path, vector(size(path), 0)]
  end subroutine
end module

module ships
  use vectors
  implicit none
  integer :: sunk = 0
  type, private :: logbook
    integer :: pages(2) = 0
  end type
  type :: cabin
    character(len=:), allocatable :: guest
    real(8) :: size(2) = 1
  end type
  type :: ship
    integer :: id = 0
    character(len=5) :: flags(2) = 'none'
    logical :: lamps(2) = .false.
    type(vector) :: position, anchors(2)
    type(cabin), allocatable :: cabins(:)
    real(8), allocatable :: depths(:, :)
    integer, allocatable :: crew
    character(len=:), allocatable :: ports(:)
    type(logbook), private :: log
    real(8), private :: fuel = 0
  contains
    procedure :: sail, summary, add_cabin
    final :: sink
  end type
  type :: secretive
    integer, allocatable, private :: codes(:)
  contains
    procedure :: learn, known
  end type
  type :: tree
    integer :: leaves = 0
    type(tree), allocatable :: branch
    type(tree), allocatable :: twigs(:)
  end type
contains
  subroutine sail(self)
    class(ship), intent(inout) :: self
    self%log%pages = self%log%pages + [1, 2]
    self%fuel = self%fuel - 0.5
    if (.not. allocated(self%depths)) allocate (self%depths(0:1, -1:1), source=3d0)
  end subroutine
  function summary(self)
    class(ship), intent(in) :: self
    real(8) :: summary(5)
    summary = [real(8) :: self%log%pages, self%fuel, lbound(self%depths)]
  end function
  subroutine add_cabin(self, guest)
    class(ship), intent(inout) :: self
    character(len=*), intent(in) :: guest
    type(cabin), allocatable :: more(:)
    if (.not. allocated(self%cabins)) allocate (self%cabins(0))
    allocate (more(size(self%cabins) + 1))
    more(:size(self%cabins)) = self%cabins
    more(size(more))%guest = guest
    call move_alloc(more, self%cabins)
  end subroutine
  subroutine resize(room, size)
    type(cabin), intent(inout) :: room
    real(8), intent(in) :: size(:)
    room%size(1) = size(2)
    room%size(2) = size(1)
  end subroutine
  subroutine hand_over_cabins(from, to)
    type(ship), intent(inout) :: from, to
    call move_alloc(from%cabins, to%cabins)
  end subroutine
  subroutine sink(self)
    type(ship), intent(inout) :: self
    if (self%id > 0) sunk = sunk + 1
  end subroutine
  function launched(id)
    integer, intent(in) :: id
    type(ship) :: launched
    launched%id = id
    allocate (launched%crew, source=3)
  end function
  subroutine order(id, delivered)
    integer, intent(in) :: id
    type(ship), allocatable, intent(out) :: delivered
    if (id == 0) return
    allocate (delivered)
    delivered%id = id
  end subroutine
  subroutine refit(old)
    type(ship), allocatable, intent(inout) :: old
    if (.not. allocated(old)) allocate (old)
    old%position%x = old%position%x + 1
  end subroutine
  subroutine learn(self, code)
    class(secretive), intent(inout) :: self
    integer, intent(in) :: code
    self%codes = [code]
  end subroutine
  integer function known(self)
    class(secretive), intent(in) :: self
    known = self%codes(1)
  end function
end module

module chains
  implicit none
  type :: link
    integer :: number = 0
    type(link), pointer :: next => null()
    real(8), pointer :: load(:) => null()
  end type
  type :: buffer
    integer, pointer :: bytes(:) => null()
  contains
    final :: release
  end type
contains
  recursive subroutine forge(length, first)
    integer, intent(in) :: length
    type(link), pointer, intent(out) :: first
    nullify (first)
    if (length == 0) return
    allocate (first)
    first%number = length
    call forge(length - 1, first%next)
  end subroutine
  recursive subroutine melt(first)
    type(link), pointer, intent(inout) :: first
    if (.not. associated(first)) return
    call melt(first%next)
    deallocate (first)
  end subroutine
  function itself(one)
    type(link), intent(in), target :: one
    type(link), pointer :: itself
    itself => one
  end function
  subroutine release(self)
    type(buffer), intent(inout) :: self
    if (associated(self%bytes)) deallocate (self%bytes)
  end subroutine
end module
