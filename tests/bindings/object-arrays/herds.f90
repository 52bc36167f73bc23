module herds
  implicit none
  private
  public :: animal, sheep, named, pen, watch, age_watched, watch_names, first_name, total_legs, stray
  type, abstract :: animal
    integer :: age = 0
  contains
    procedure(legs_of), deferred :: legs
  end type
  abstract interface
    integer function legs_of(self)
      import :: animal
      class(animal), intent(in) :: self
    end function
  end interface
  type, extends(animal) :: spider
    integer, allocatable :: spare(:)
  contains
    procedure :: legs => spider_legs
  end type
  type :: sheep
    integer :: age = 0
    real(8) :: place(2) = 0
  end type
  type :: named
    character(len=:), allocatable :: name
  end type
  type :: pen
    type(named), allocatable :: members(:)
  end type
  type(sheep), pointer :: watched(:)
  type(named), pointer :: names(:)
contains
  subroutine watch(flock)
    type(sheep), intent(inout), target :: flock(:)
    watched => flock
  end subroutine
  integer function age_watched()
    watched%age = watched%age + 1
    age_watched = sum(watched%age)
  end function
  subroutine watch_names(flock)
    type(named), intent(in), target :: flock(:)
    names => flock
  end subroutine
  function first_name()
    character(len=:), allocatable :: first_name
    first_name = names(1)%name
  end function
  integer function total_legs(herd)
    class(animal), intent(inout) :: herd(:)
    integer :: i
    total_legs = 0
    do i = 1, size(herd)
      herd(i)%age = herd(i)%age + 1
      total_legs = total_legs + herd(i)%legs()
    end do
  end function
  integer function spider_legs(self)
    class(spider), intent(in) :: self
    spider_legs = 8 + sum(self%spare)
  end function
  function stray()
    class(animal), allocatable :: stray
    allocate (stray, source=spider(1, [1, 2]))
  end function
end module
