/* Objects, their lifetimes, and the package itself. The parts compile as one unit. */
#define FR_IMPORTS_NUMPY
#include "internal.h"

#include "objects/aliases.c"
#include "objects/classes.c"
#include "objects/keeps.c"
#include "objects/lodging.c"
#include "objects/members.c"
#include "objects/object.c"
#include "objects/object_arrays.c"
#include "objects/package.c"
#include "objects/passing.c"
#include "objects/pins.c"
#include "objects/state.c"
