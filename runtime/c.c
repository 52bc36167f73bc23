/* What only C has: pointers, handles, and structs of the compiler's own layout. The parts compile as one unit. */
#include "internal.h"

/* Each part may use those above it. */
#include "c/keeps.c"
#include "c/handles.c"
#include "c/arguments.c"
#include "c/outcome.c"
#include "c/structs.c"
