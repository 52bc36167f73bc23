!> Bodies on elliptic orbits.
module orbits
  use, intrinsic :: iso_fortran_env, only: real64
  implicit none
  private
  public :: eccentric_anomaly, trace, time_average

  real(real64), parameter :: two_pi = 2 * acos(-1.0_real64)

  abstract interface
    function field(x, y) result(value)
      import :: real64
      real(real64), intent(in) :: x, y
      real(real64) :: value
    end function
  end interface

contains

  !> Solves Kepler's equation by Newton's method.
  elemental function eccentric_anomaly(mean_anomaly, eccentricity) result(anomaly)
    real(real64), intent(in) :: mean_anomaly !! In radians.
    real(real64), intent(in) :: eccentricity !! From 0 up to 1.
    real(real64) :: anomaly
    integer :: step

    anomaly = mean_anomaly + sign(0.85_real64 * eccentricity, sin(mean_anomaly))
    do step = 1, 30
      anomaly = anomaly - (anomaly - eccentricity * sin(anomaly) - mean_anomaly) / (1 - eccentricity * cos(anomaly))
    end do
  end function

  !> Positions at equal times around an orbit whose semi-major axis is 1.
  subroutine trace(eccentricity, samples, positions)
    real(real64), intent(in) :: eccentricity
    integer, intent(in) :: samples
    real(real64), intent(out) :: positions(samples, 2) !! One row of x and y for each sample.
    real(real64) :: anomaly
    integer :: i

    if (eccentricity < 0 .or. eccentricity >= 1) error stop "the orbit is not an ellipse"
    do i = 1, samples
      anomaly = eccentric_anomaly(two_pi * (i - 1) / samples, eccentricity)
      positions(i, :) = [cos(anomaly) - eccentricity, sqrt(1 - eccentricity**2) * sin(anomaly)]
    end do
  end subroutine

  !> The mean of a function of position over one revolution.
  function time_average(f, eccentricity) result(mean)
    procedure(field) :: f
    real(real64), intent(in) :: eccentricity
    real(real64) :: mean
    integer, parameter :: samples = 200
    real(real64) :: positions(samples, 2)
    integer :: i

    call trace(eccentricity, samples, positions)
    mean = 0
    do i = 1, samples
      mean = mean + f(positions(i, 1), positions(i, 2)) / samples
    end do
  end function

end module
