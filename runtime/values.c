/* Values between Python and native memory. The parts compile as one unit, since Python's headers are slow to read. */
#include "internal.h"

#include "values/arrays.c"
#include "values/errors.c"
#include "values/numbers.c"
#include "values/overloads.c"
#include "values/places.c"
#include "values/pointers.c"
#include "values/text.c"
