module shapes
  implicit none
  private
  public :: shape, square, cube, frame, secret_shape, described, total_area, squares, boxed, unbox, promote, kinds_in, rename, retagged, grown_area, bump
  type, abstract :: shape
    integer :: tag = 0
  contains
    procedure(measure), deferred :: area
    procedure(naming), deferred :: name
    procedure :: doubled_area
  end type
  abstract interface
    pure real(8) function measure(self)
      import :: shape
      class(shape), intent(in) :: self
    end function
    function naming(self, prefix)
      import :: shape
      class(shape), intent(in) :: self
      character(len=*), intent(in) :: prefix
      character(len=:), allocatable :: naming
    end function
  end interface
  type, extends(shape) :: square
    real(8) :: side = 1
  contains
    procedure :: area => square_area
    procedure :: name => square_name
  end type
  type, extends(square) :: slab
    real(8) :: depth = 2
  contains
    procedure :: area => slab_area
  end type
  type, extends(slab) :: cube
  end type
  type :: frame
    class(shape), allocatable :: picture
    class(*), allocatable :: label
  end type
contains
  real(8) function doubled_area(self)
    class(shape), intent(in) :: self
    doubled_area = 2 * self%area()
  end function
  pure real(8) function square_area(self)
    class(square), intent(in) :: self
    square_area = self%side**2
  end function
  pure real(8) function slab_area(self)
    class(slab), intent(in) :: self
    slab_area = self%side * self%depth
  end function
  function square_name(self, prefix)
    class(square), intent(in) :: self
    character(len=*), intent(in) :: prefix
    character(len=:), allocatable :: square_name
    square_name = prefix // 'square'
  end function
  function secret_shape(depth) result(made)
    real(8), intent(in) :: depth
    class(shape), allocatable :: made
    allocate (made, source=slab(0, 3, depth))
  end function
  function described(one)
    class(shape), intent(in) :: one
    character(len=:), allocatable :: described
    described = one%name('a-')
  end function
  real(8) function total_area(all)
    class(shape), intent(in) :: all(:)
    integer :: k
    total_area = 0
    do k = 1, size(all)
      total_area = total_area + all(k)%area()
    end do
  end function
  subroutine squares(n, made)
    integer, intent(in) :: n
    class(shape), allocatable, intent(out) :: made(:)
    integer :: k
    allocate (square :: made(n))
    made%tag = [(k, k = 1, n)]
  end subroutine
  function retagged(one, tag) result(twin)
    class(shape), intent(in) :: one
    integer, intent(in) :: tag
    class(shape), allocatable :: twin
    allocate (twin, source=one)
    twin%tag = tag
  end function
  real(8) function grown_area(grow, holder)
    interface
      subroutine grow(made)
        import :: shape
        class(shape), allocatable, intent(out) :: made
      end subroutine
    end interface
    type(frame), intent(inout) :: holder
    call grow(holder%picture)
    grown_area = holder%picture%area()
  end function
  subroutine promote(one)
    class(shape), allocatable, intent(inout) :: one
    deallocate (one)
    allocate (cube :: one)
  end subroutine
  subroutine rename(one)
    class(shape), intent(out) :: one
    one%tag = 9
  end subroutine
  function boxed(value)
    class(*), intent(in) :: value
    class(*), allocatable :: boxed
    allocate (boxed, source=value)
  end function
  subroutine bump(value)
    class(*), allocatable, intent(inout) :: value
    select type (value)
    type is (integer); value = value + 1
    type is (character(*)); value(1:1) = '+'
    class is (shape); value%tag = value%tag + 1
    end select
  end subroutine
  subroutine unbox(holder, value)
    type(frame), intent(inout) :: holder
    class(*), allocatable, intent(out) :: value
    allocate (value, source=holder%label)
    deallocate (holder%label)
  end subroutine
  integer function kinds_in(values)
    class(*), intent(in) :: values(:)
    select type (values)
    type is (integer); kinds_in = sum(values)
    type is (real(8)); kinds_in = -nint(sum(values))
    class is (shape); kinds_in = sum(values%tag)
    end select
  end function
end module
