module yards
  implicit none
  integer :: finalized = 0
  real(8) :: speed = 1

  type :: crate
    integer :: id = 0
    real(8) :: size(2) = 0
    real(8), allocatable :: load(:)
  contains
    procedure :: weigh
    procedure :: weigh_with
  end type

  type :: yard
    type(crate), allocatable :: crates(:)
  contains
    procedure :: clear
  end type

  type :: window
    real(8) :: all(4) = 0
    real(8), pointer :: shown(:) => null()
  contains
    final :: close_window
  end type

  procedure(scale), pointer :: current => null()

  abstract interface
    real(8) function scale(x)
      real(8), intent(in) :: x
    end function
    subroutine visitor(item)
      import
      class(crate), intent(inout) :: item
    end subroutine
    subroutine viewer(item)
      import
      type(crate), intent(in) :: item
    end subroutine
    subroutine filler(load)
      real(8), intent(out) :: load(:)
    end subroutine
    subroutine supplier(values, count)
      real(8), allocatable, intent(out) :: values(:)
      integer, intent(out) :: count
    end subroutine
  end interface

contains

  real(8) function weigh(self, f)
    class(crate), intent(in) :: self
    procedure(scale) :: f
    weigh = f(1d0)
    weigh = weigh * self%load(1)
  end function

  real(8) function weigh_with(self, visit)
    class(crate), intent(inout) :: self
    procedure(visitor) :: visit
    call visit(self)
    weigh_with = self%load(1)
  end function

  subroutine clear(self)
    class(yard), intent(inout) :: self
    deallocate (self%crates)
  end subroutine

  subroutine visit_one(item, visit)
    type(crate), intent(inout) :: item
    procedure(visitor) :: visit
    call visit(item)
  end subroutine

  subroutine refill_each(items, visit)
    type(crate), intent(inout) :: items(:)
    procedure(visitor) :: visit
    integer :: i
    do i = 1, size(items)
      items(i)%load = spread(real(i, 8), 1, 100 * i)
      call visit(items(i))
      items(i)%id = items(i)%id + size(items(i)%load)
    end do
  end subroutine

  subroutine view_each(items, view)
    type(crate), intent(in) :: items(:)
    procedure(viewer) :: view
    integer :: i
    do i = 1, size(items)
      call view(items(i))
    end do
  end subroutine

  subroutine replace(item)
    type(crate), allocatable, intent(inout) :: item
    deallocate (item)
  end subroutine

  integer function supplied(supply)
    procedure(supplier) :: supply
    real(8), allocatable :: values(:)
    call supply(values, supplied)
  end function

  subroutine announce(f)
    procedure(scale) :: f
    print '(a, f4.1)', "value", f(1d0)
  end subroutine

  subroutine record(unit, f)
    integer, intent(in) :: unit
    procedure(scale) :: f
    write (unit, '(f4.1)') f(1d0)
  end subroutine

  subroutine fill_first(self, fill)
    type(yard), intent(inout) :: self
    procedure(filler) :: fill
    call fill(self%crates(1)%load)
  end subroutine

  real(8) function for_a_while(f)
    procedure(scale) :: f
    procedure(scale), pointer :: saved
    saved => current
    current => f
    for_a_while = current(1d0)
    current => saved
  end function

  subroutine greet()
    print '(a)', "hello"
  end subroutine

  subroutine trap_and_ask(f)
    use, intrinsic :: ieee_arithmetic
    procedure(scale) :: f
    call ieee_set_halting_mode(ieee_overflow, .true.)
    speed = f(1d0)
  end subroutine

  subroutine close_window(self)
    type(window), intent(inout) :: self
    if (associated(self%shown)) finalized = finalized + 1
  end subroutine
end module
