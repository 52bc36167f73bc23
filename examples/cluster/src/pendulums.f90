!> Damped pendulums, each with its own state.
module pendulums
  use, intrinsic :: iso_fortran_env, only: real64
  implicit none
  private
  public :: pendulum, swung

  type :: pendulum
    real(real64) :: angle = 0 !! In radians.
    real(real64) :: damping = 0.1_real64
    real(real64), allocatable :: path(:) !! The angle after each step of the last swing.
    real(real64), private :: speed = 0
  contains
    procedure :: energy
  end type

contains

  !> The pendulum after that many steps of a millisecond.
  function swung(start, steps) result(p)
    type(pendulum), intent(in) :: start
    integer, intent(in) :: steps
    type(pendulum) :: p
    real(real64), parameter :: dt = 0.001_real64
    integer :: step

    p = pendulum(start%angle, start%damping, speed=start%speed)
    allocate (p%path(steps))
    do step = 1, steps
      p%speed = p%speed - dt * (sin(p%angle) + p%damping * p%speed)
      p%angle = p%angle + dt * p%speed
      p%path(step) = p%angle
    end do
  end function

  real(real64) function energy(self)
    class(pendulum), intent(in) :: self
    energy = self%speed**2 / 2 + 1 - cos(self%angle)
  end function

end module
