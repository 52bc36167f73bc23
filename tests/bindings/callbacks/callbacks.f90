module solvers
  use, intrinsic :: iso_c_binding
  implicit none
  abstract interface
    pure real(8) function curve(x)
      real(8), intent(in) :: x
    end function
    subroutine model(m, n, x, values, slopes, status)
      integer, intent(in) :: m, n
      real(8), intent(in) :: x(n)
      real(8), intent(out) :: values(m)
      real(8), intent(out), optional :: slopes(m, n)
      integer, intent(inout) :: status
    end subroutine
    integer(c_int) function c_style(number) bind(c)
      import :: c_int
      integer(c_int), value :: number
    end function
  end interface
  type :: sample
    real(8) :: at(2) = 0
    real(8), allocatable :: history(:)
  end type
  type :: alarm
    procedure(curve), pointer, nopass :: level => null()
  end type
  type :: board
    type(alarm), allocatable :: alarms(:)
  contains
    procedure :: subscribe, ring
  end type
  procedure(curve), pointer :: current => null()
  type(alarm), private :: table(50)
contains
  subroutine evaluate(f, x, with_slopes, values, slopes, status)
    procedure(model) :: f
    real(8), intent(in) :: x(2)
    logical, intent(in) :: with_slopes
    real(8), intent(out) :: values(3), slopes(3, 2)
    integer, intent(out) :: status
    status = 1
    slopes = -1
    if (with_slopes) call f(3, 2, x, values, slopes, status)
    if (.not. with_slopes) call f(3, 2, x, values, status=status)
  end subroutine
  subroutine pass_constants(f)
    interface
      subroutine f(x, flag)
        real(8) :: x(2)
        integer :: flag
      end subroutine
    end interface
    real(8), parameter :: fixed(2) = [1, 2]
    call f(fixed, 1)
  end subroutine
  integer function call_c_style(f)
    procedure(c_style) :: f
    call_c_style = f(20)
  end function
  function converse(reply)
    character(len=12) :: converse
    interface
      subroutine reply(question, flags, answer, hint)
        character(len=*), intent(in) :: question
        logical, intent(inout) :: flags(2)
        character(len=5), intent(out) :: answer
        real(8), intent(in), optional :: hint
      end subroutine
    end interface
    logical :: flags(2)
    character(len=5) :: answer
    flags = .false.
    call reply('why?', flags, answer)
    write (converse, '(a,2l2)') answer, flags
  end function
  real(8) function sum_of_list(make)
    interface
      subroutine make(list)
        real(8), allocatable, intent(out) :: list(:)
      end subroutine
    end interface
    real(8), allocatable :: list(:)
    call make(list)
    sum_of_list = -1
    if (allocated(list)) sum_of_list = sum(list)
  end function
  real(8) function visit(look)
    interface
      function look(one) result(next)
        import :: sample
        type(sample), intent(inout) :: one
        type(sample) :: next
      end function
    end interface
    type(sample) :: local, next
    local%history = [1, 2]
    next = look(local)
    visit = sum(local%at) + sum(local%history) + 100 * next%at(1)
  end function
  recursive real(8) function with_large_local(f, x) result(y)
    procedure(curve) :: f
    real(8), intent(in) :: x
    y = spread_out(f, x)
  end function
  real(8) function spread_out(f, x)
    procedure(curve) :: f
    real(8), intent(in) :: x
    real(8), volatile :: work(20000)
    work = x
    spread_out = f(x)
    spread_out = spread_out + work(20000)
  end function
  pure real(8) function negative(x)
    real(8), intent(in) :: x
    negative = -x
  end function
  subroutine use_native(one)
    type(alarm), intent(inout) :: one
    one%level => negative
  end subroutine
  function copied(one)
    type(alarm), intent(in) :: one
    type(alarm) :: copied
    copied = one
  end function
  real(8) function level_of(one)
    type(alarm), intent(in) :: one
    level_of = one%level(2d0)
  end function
  subroutine subscribe(self, f)
    class(board), intent(inout) :: self
    procedure(curve) :: f
    type(alarm) :: one
    one%level => f
    if (.not. allocated(self%alarms)) allocate (self%alarms(0))
    self%alarms = [self%alarms, one]
  end subroutine
  real(8) function ring(self)
    class(board), intent(in) :: self
    integer :: k
    ring = sum([(self%alarms(k)%level(1d0), k = 1, size(self%alarms))])
  end function
  subroutine register(slot, f)
    integer, intent(in) :: slot
    procedure(curve) :: f
    table(slot)%level => f
  end subroutine
  real(8) function registered(slot)
    integer, intent(in) :: slot
    registered = table(slot)%level(1d0)
  end function
  real(8) function call_current()
    call_current = current(3d0)
  end function
end module
