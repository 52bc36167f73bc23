module scalars
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env
  use ieee_arithmetic, only: ieee_is_nan
  implicit none
  integer, parameter :: ucs4 = selected_char_kind('iso_10646')
  real(real64), parameter :: third = 1 / 3.0_real64
  complex(real32), parameter :: unit_i = (0, 1)
  logical, parameter :: mask(2, 2) = reshape([.true., .false., .false., .false.], [2, 2])
  character(len=*), parameter :: sides(2) = ['port ', 'stern']
  enum, bind(c)
    enumerator :: low = -1, middle, high = 10
  end enum
contains
  subroutine bump_integers(a, b, c, d)
    integer(int8), intent(inout) :: a
    integer(int16), intent(inout) :: b
    integer(int32), intent(inout) :: c
    integer(int64), intent(inout) :: d
    a = a + 1_int8; b = b + 1_int16; c = c + 1; d = d + 1
  end subroutine
  real(real32) function halve_single(x)
    real(real32), value :: x
    halve_single = x / 2
  end function
  real(c_long_double) function nudge(x)
    real(c_long_double), intent(in) :: x
    nudge = x + epsilon(x)
  end function
  logical function is_missing(x)
    real(real64), intent(in) :: x
    is_missing = ieee_is_nan(x)
  end function
  subroutine conjugate(a, b)
    complex(real32), intent(inout) :: a
    complex(real64), intent(inout) :: b
    a = conjg(a); b = conjg(b)
  end subroutine
  subroutine negate(a, b, c)
    logical(c_bool), intent(inout) :: a
    logical, intent(inout) :: b
    logical(8), intent(inout) :: c
    a = .not. a; b = .not. b; c = .not. c
  end subroutine
  subroutine untouched(number, flag, text)
    real(real64), intent(out) :: number
    logical, intent(out) :: flag
    character(len=3), intent(out) :: text
  end subroutine
  subroutine shout(text)
    character(len=*), intent(inout) :: text
    text(len(text):) = '!'
  end subroutine
  subroutine room(text)
    character(len=*), intent(out) :: text
    write (text, '(i0)') len(text)
  end subroutine
  function doubled(text)
    character(len=*), intent(in) :: text
    character(len=2 * len(text) + 1) :: doubled
    doubled = text // text
  end function
  subroutine append(text, more)
    character(len=:), allocatable, intent(inout) :: text
    character(len=*), intent(in) :: more
    if (.not. allocated(text)) text = '^'
    text = text // more
  end subroutine
  function reversed_wide(text) result(back)
    character(len=*, kind=ucs4), intent(in) :: text
    character(len=len(text), kind=ucs4) :: back
    integer :: k
    do k = 1, len(text)
      back(k:k) = text(len(text) + 1 - k:len(text) + 1 - k)
    end do
  end function
  type(c_ptr) function same_address(address)
    type(c_ptr), value :: address
    same_address = address
  end function
  real(c_double) function first_at(address) bind(c, name="First_At")
    type(c_ptr), value :: address
    real(c_double), pointer :: first
    call c_f_pointer(address, first)
    first_at = first
  end function
end module
