  real(c_double), parameter :: factor = 3
