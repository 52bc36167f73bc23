/* For a package with no Fortran: what a compiler's file and ferrule_runtime.f90 otherwise define. */
#include "../internal.h"

void fr_start_compiler(void) {}

void fr_flush_fortran_output(void) {}

int fr_logical_descriptor_type(int bytes) { return bytes; }

/* A box holds a polymorphic value, and C has none. */
#define NO_BOXES(...) ((__VA_ARGS__), Py_FatalError("a package with no Fortran has no polymorphic values"))

void *fr_new_box(void) { NO_BOXES((void)0); }
void *fr_clone_box(void *box) { NO_BOXES((void)box); }
void *fr_mold_box(void *box, bool copies, void **address) { NO_BOXES((void)box, (void)copies, (void)address); }
bool fr_same_type(void *left, void *right) { NO_BOXES((void)left, (void)right); }
void fr_free_box(void *box) { NO_BOXES((void)box); }
void fr_box_value(fr_place *place) { NO_BOXES((void)place); }
void fr_classify_value(fr_place *place) { NO_BOXES((void)place); }
