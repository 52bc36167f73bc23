module kitchen
  implicit none
  integer, parameter :: dp = kind(1.0d0), usual_heat = 180, done = 0
  integer :: nbatch = 3, secret = 1

  type :: oven_t
    real(dp) :: tmp = 20
    integer :: serial = 0
  contains
    procedure :: heat_up, cool
  end type

  type, extends(oven_t) :: grill
  contains
    procedure :: heat_up => grill_heat_up
  end type

  type :: tray
    real(dp), allocatable :: buns(:)
  contains
    procedure :: init => tray_init
  end type

  interface scale
    module procedure scale_int, scale_real
  end interface

  interface stir
    module procedure stir_ints, stir_reals
  end interface

  private :: stir_ints, stir_reals, heat_up, grill_heat_up, cool, tray_init, scale_int, scale_real

contains

  double precision function tasted(judge, n, flavours)
    interface
      double precision function judge(n, x)
        integer, intent(in) :: n
        double precision, intent(in) :: x(*)
      end function
    end interface
    integer, intent(in) :: n
    double precision, intent(in) :: flavours(n)
    tasted = judge(n, flavours)
  end function

  subroutine heat_up(self, by)
    class(oven_t), intent(inout) :: self
    real(dp), intent(in) :: by
    self%tmp = self%tmp + by
  end subroutine

  subroutine grill_heat_up(self, by)
    class(grill), intent(inout) :: self
    real(dp), intent(in) :: by
    self%tmp = self%tmp + 2 * by
  end subroutine

  subroutine cool(self)
    class(oven_t), intent(inout) :: self
    self%tmp = 20
  end subroutine

  logical function is_hotter(limit, oven)
    real(dp), intent(in) :: limit
    class(oven_t), intent(in) :: oven
    is_hotter = oven%tmp > limit
  end function

  type(oven_t) function preheated(heat)
    integer, intent(in) :: heat
    preheated%tmp = heat
  end function

  subroutine tray_init(self, count, stat, errmsg)
    class(tray), intent(inout) :: self
    integer, intent(in) :: count
    integer, intent(out), optional :: stat
    character(len=*), intent(out), optional :: errmsg
    stat = merge(7, done, count > 12)
    errmsg = "a tray holds twelve"
    allocate (self%buns(count), source=1.0_dp)
  end subroutine

  integer function bun_count(item)
    type(tray), intent(in) :: item
    bun_count = size(item%buns)
  end function

  integer function scale_int(x, factor)
    integer, intent(in) :: x, factor
    scale_int = x * factor
  end function

  real(dp) function scale_real(x, factor)
    real(dp), intent(in) :: x
    integer, intent(in) :: factor
    scale_real = x * factor
  end function

  subroutine stir_ints(x)
    integer, intent(inout) :: x(:)
    x = x + 1
  end subroutine

  subroutine stir_reals(x)
    real(dp), intent(inout) :: x(:)
    x = x / 2
  end subroutine

  !> Sums as it goes.
  real(dp) function running(x, sums, largest)
    real(dp), intent(in) :: x(:)
    real(dp), intent(out) :: sums(:), largest
    integer :: i
    sums = [(sum(x(:i)), i = 1, size(x))]
    largest = maxval(x)
    running = sum(x)
  end function

  subroutine double(n, x)
    integer, intent(in) :: n
    real(dp), intent(inout) :: x(n)
    x = 2 * x
  end subroutine

  function label(dish, heat, fan, lambda) result(text)
    character(len=*), intent(in) :: dish
    integer, intent(in) :: heat
    logical, intent(in) :: fan
    real(dp), intent(in) :: lambda
    character(len=60) :: text
    write (text, '(a, 1x, i0, 1x, l1, 1x, f4.1)') dish, heat, fan, lambda
  end function

  elemental real(dp) function mix(a, b, share)
    real(dp), intent(in) :: a, b, share
    mix = a + share * (b - a)
  end function

  integer function taste(salt)
    integer, intent(in) :: salt
    taste = salt - 2
  end function

  subroutine weigh(grams, ok)
    real(dp), intent(in) :: grams
    logical, intent(out) :: ok
    ok = grams < 100
  end subroutine

  !> Sets flags(1), and gives flags(2) once another thread has set it.
  integer function answer(flags)
    integer, intent(inout), target :: flags(2)
    integer(8) :: start, now, rate
    call system_clock(start, rate)
    flags(1) = 1
    do
      call system_clock(now)
      if (flags(2) /= 0 .or. now - start > 60 * rate) exit
    end do
    answer = flags(2)
  end function
end module

module pantry
  use kitchen, only: double, blend => mix
end module
