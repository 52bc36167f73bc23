#include "api.h"

double c_offset(void) { return 0.5; }
