module meeting
  use iso_fortran_env, only: int64
  implicit none
  logical, volatile :: arrived(2) = .false.

  abstract interface
    integer function answer(side)
      integer, intent(in) :: side
    end function
  end interface

contains

  ! Waits for the other side, for a minute at most.
  logical function meet(side)
    integer, intent(in) :: side
    integer(int64) :: start, now, rate
    call system_clock(start, rate)
    arrived(side) = .true.
    do
      meet = all(arrived)
      call system_clock(now)
      if (meet .or. now - start > 60 * rate) return
    end do
  end function

  ! The local array must be each thread's own.
  function meet_and_count(side) result(counts)
    integer, intent(in) :: side
    integer, allocatable :: counts(:)
    integer, volatile :: local(50000)
    local = side
    if (meet(side)) counts = [count(local == side)]
  end function

  subroutine meet_and_stop(side)
    integer, intent(in) :: side
    if (meet(side)) stop side
  end subroutine

  integer function meet_and_ask(side, f)
    integer, intent(in) :: side
    procedure(answer) :: f
    meet_and_ask = 0
    if (meet(side)) meet_and_ask = f(side)
  end function
end module
