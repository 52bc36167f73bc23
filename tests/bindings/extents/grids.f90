module grids
  implicit none
  private
  public :: grid, fine_grid, domain, flatten, cells
  type :: margins
    integer :: left = 1, right = 2
  end type
  type :: grid
    private
    character(len=:), allocatable :: title
    type(grid), pointer :: coarser => null()
    class(margins), allocatable :: spare
    procedure(), pointer, nopass :: hook => null()
    integer(1) :: odd = 0
    integer :: n = 3, dims(2) = [2, 4]
    type(margins) :: halo
    real(8), allocatable :: weights(:)
  contains
    procedure :: resize, ramp, total, plane, padded, weighted
  end type
  type, extends(grid) :: fine_grid
  end type
  type :: extent
    integer :: nx = 2
  end type
  type(extent) :: domain
contains
  subroutine resize(self, n)
    class(grid), intent(inout) :: self
    integer, intent(in) :: n
    self%n = n
    self%weights = spread(2d0, 1, n)
  end subroutine
  pure integer function cells(self)
    class(grid), intent(in) :: self
    cells = self%n**2
  end function
  subroutine ramp(self, x)
    class(grid), intent(in) :: self
    integer, intent(out) :: x(self%n)
    integer :: i
    x = [(i, i = 1, self%n)]
  end subroutine
  real(8) function total(self, x)
    class(grid), intent(in) :: self
    real(8), intent(in) :: x(self%n)
    total = sum(x)
  end function
  subroutine plane(self, x)
    class(grid), intent(in) :: self
    real(8), intent(out) :: x(self%dims(1), self%dims(2))
    x = 1
  end subroutine
  subroutine padded(self, x)
    class(grid), intent(in) :: self
    real(8), intent(out) :: x(1 - self%halo%left:self%n + self%halo%right)
    x = 1
  end subroutine
  subroutine weighted(self, x)
    class(grid), intent(in) :: self
    real(8), intent(out) :: x(size(self%weights))
    x = self%weights
  end subroutine
  subroutine flatten(x)
    real(8), intent(out) :: x(domain%nx)
    x = 1
  end subroutine
end module
