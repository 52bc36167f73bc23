module scales
  use iso_c_binding
  implicit none
#include "factor.h"
  integer(c_int), bind(c, name="calls") :: call_count = 0
  interface
    real(c_double) function c_offset() bind(c)
      import
    end function
  end interface
contains
  real(c_double) function scale_it(x) bind(c, name="scaled")
    real(c_double), value :: x
    call_count = call_count + 1
    scale_it = factor * x + c_offset()
  end function
end module
