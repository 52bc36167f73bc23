/* What a compiler's file (compilers/) needs of the runtime to catch `stop` and follow I/O, and what it gives back. */
#ifndef FERRULE_GUARD_H
#define FERRULE_GUARD_H

#include "system.h"

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

/* The built-in form saves three words where setjmp saves the whole register file, but clang has it on x86 only. */
#if defined(__x86_64__)
typedef void *fr_jump[5];
#define fr_set_jump(jump) __builtin_setjmp(jump)
#define fr_take_jump(jump) __builtin_longjmp(jump, 1)
#else
typedef jmp_buf fr_jump;
#define fr_set_jump(jump) _setjmp(jump)
#define fr_take_jump(jump) _longjmp(jump, 1)
#endif

#define FR_MESSAGE_BYTES 512
#define FR_STANDARD_OUTPUT 6
/* For a statement that transfers nothing to or from an external unit. */
#define FR_NO_UNIT (-1)

/* An I/O statement that has begun. It holds its unit's lock, so it must be finished before any jump. */
typedef struct fr_statement {
  void *handle;
  void (*abandon)(struct fr_statement *statement);
  unsigned handled; /* the conditions that the source deals with itself, in the compiler's own bits */
  int unit;
  int status;
  char message[FR_MESSAGE_BYTES];
} fr_statement;

/* NULL where no exception could be raised: the statement is then left to the compiler's library. */
fr_statement *fr_begin_statement(void *handle, void (*abandon)(fr_statement *), int unit);
fr_statement *fr_find_statement(const void *handle);
/* Raises FortranError with the statement's message if it `failed`. */
void fr_end_statement(fr_statement *statement, bool failed);

bool fr_can_jump(void);
/* Raises FortranError in the innermost call. It returns only if that cannot be done. */
void fr_stop(const int64_t *code, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Defined for each compiler. */
void fr_start_compiler(void);
void fr_flush_fortran_output(void);
int fr_logical_descriptor_type(int bytes);

#pragma GCC visibility pop

#endif
