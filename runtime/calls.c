/* Calls in both directions. The parts compile as one unit, so that the path of a call inlines into one function. */
#include "internal.h"

/* Each part may use those above it. */
#include "calls/output.c"
#include "calls/guard.c"
#include "calls/slots.c"
#include "calls/expressions.c"
#include "calls/shapes.c"
#include "calls/overlap.c"
#include "calls/give.c"
#include "calls/parameters.c"
#include "calls/run.c"
#include "calls/elemental.c"
#include "calls/call.c"
#include "calls/thunks.c"
#include "calls/closures.c"
#include "calls/callbacks.c"
#include "calls/functions.c"
