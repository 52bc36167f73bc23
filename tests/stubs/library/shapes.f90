module shapes
  implicit none
  private
  public :: vector, figure, disc, polygon, operator(*), unit_disc, total_area

  !> A point in the plane.
  type :: vector
    real(8) :: x = 0 !< across
    real(8) :: y = 0
  contains
    procedure, private :: plus, equals
    procedure, nopass :: dimensions
    generic :: operator(+) => plus
    generic :: operator(==) => equals
  end type

  type, abstract :: figure
    type(vector) :: centre
  contains
    procedure(measure), deferred :: area
  end type

  type, extends(figure) :: disc
    real(8) :: radius = 1
  contains
    procedure :: area => disc_area
  end type

  type :: polygon
    type(vector) :: corners(3)
    real(8), allocatable :: weights(:)
  end type

  type(vector), parameter, public :: axes(2) = [vector(1, 0), vector(0, 1)]

  abstract interface
    real(8) function measure(self, scale)
      import :: figure
      class(figure), intent(in) :: self
      real(8), intent(in) :: scale
    end function
  end interface

  interface vector
    module procedure from_name
  end interface

  interface operator(*)
    module procedure scaled
  end interface

contains

  type(vector) function from_name(name)
    character(*), intent(in) :: name
    from_name%x = len(name)
  end function

  type(vector) function plus(a, b)
    class(vector), intent(in) :: a, b
    plus%x = a%x + b%x
  end function

  logical function equals(a, b)
    class(vector), intent(in) :: a, b
    equals = a%x == b%x
  end function

  type(vector) function scaled(factor, v)
    real(8), intent(in) :: factor
    type(vector), intent(in) :: v
    scaled%x = factor * v%x
  end function

  integer function dimensions()
    dimensions = 2
  end function

  real(8) function disc_area(self, scale)
    class(disc), intent(in) :: self
    real(8), intent(in) :: scale
    disc_area = 3 * scale * self%radius**2
  end function

  function unit_disc() result(made)
    class(figure), allocatable :: made
    allocate (disc :: made)
  end function

  real(8) function total_area(one)
    class(figure), intent(in) :: one
    total_area = one%area(1d0)
  end function
end module
