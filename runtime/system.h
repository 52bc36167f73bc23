/* Chooses the file that holds all that is particular to the system. It comes before the C library's other headers. */
#ifndef FERRULE_SYSTEM_H
#define FERRULE_SYSTEM_H

typedef struct {
  __UINTPTR_TYPE__ low, high;
} fr_range;

#if defined(__linux__)
#include "systems/linux.h"
#elif defined(__APPLE__)
#include "systems/darwin.h"
#else
#error "ferrule's packages build on Linux and macOS only"
#endif

#endif
