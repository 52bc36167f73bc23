/* The entry points of libgfortran that would end the process, or that begin and end an I/O statement. */
#include "../guard.h"

#include <ISO_Fortran_binding.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void fr_start_compiler(void) {}

int fr_logical_descriptor_type(int bytes) { return CFI_type_Logical + (bytes << CFI_type_kind_shift); }

void _gfortran_flush_i4(const int32_t *unit);

void fr_flush_fortran_output(void) { _gfortran_flush_i4(&(int32_t){FR_STANDARD_OUTPUT}); }

#define STOP_TEXT_WRAP(name, statement)                                                    \
  FR_WRAP(name, void, (const char *text, size_t length, bool quiet)) {                     \
    fr_stop(NULL, statement "%s%.*s", length ? " " : "", (int)length, length ? text : ""); \
    FR_REAL(name)(text, length, quiet);                                                    \
  }

#define STOP_CODE_WRAP(name, statement)               \
  FR_WRAP(name, void, (int code, bool quiet)) {       \
    fr_stop(&(int64_t){code}, statement " %d", code); \
    FR_REAL(name)(code, quiet);                       \
  }

#define EXIT_WRAP(name, integer)                  \
  FR_WRAP(name, void, (const integer *status)) {  \
    int64_t code = status ? *status : 0;          \
    fr_stop(&code, "EXIT %lld", (long long)code); \
    FR_REAL(name)(status);                        \
  }

STOP_TEXT_WRAP(_gfortran_stop_string, "STOP")
STOP_TEXT_WRAP(_gfortran_error_stop_string, "ERROR STOP")
STOP_CODE_WRAP(_gfortran_stop_numeric, "STOP")
STOP_CODE_WRAP(_gfortran_error_stop_numeric, "ERROR STOP")
EXIT_WRAP(_gfortran_exit_i4, int32_t)
EXIT_WRAP(_gfortran_exit_i8, int64_t)

FR_WRAP(_gfortran_abort, void, (void)) {
  fr_stop(NULL, "ABORT");
  FR_REAL(_gfortran_abort)();
}

/* Old code pauses to report a failure. The library would wait for a line of input, and exit unless that is "go". */
FR_WRAP(_gfortran_pause_string, void, (const char *text, size_t length)) {
  fr_stop(NULL, "PAUSE%s%.*s", length ? " " : "", (int)length, length ? text : "");
  FR_REAL(_gfortran_pause_string)(text, length);
}

FR_WRAP(_gfortran_pause_numeric, void, (int64_t code)) {
  fr_stop(&code, "PAUSE %lld", (long long)code);
  FR_REAL(_gfortran_pause_numeric)(code);
}

#define FORMAT_MESSAGE(message, format)               \
  char message[FR_MESSAGE_BYTES];                     \
  va_list values;                                     \
  va_start(values, format);                           \
  vsnprintf(message, sizeof message, format, values); \
  va_end(values)

FR_WRAP(_gfortran_runtime_error, void, (const char *format, ...)) {
  FORMAT_MESSAGE(message, format);
  fr_stop(NULL, "%s", message);
  FR_REAL(_gfortran_runtime_error)("%s", message);
}

#define ERROR_AT_WRAP(name)                                           \
  FR_WRAP(name, void, (const char *where, const char *format, ...)) { \
    FORMAT_MESSAGE(message, format);                                  \
    fr_stop(NULL, "%s: %s", where, message);                          \
    FR_REAL(name)(where, "%s", message);                              \
  }

ERROR_AT_WRAP(_gfortran_runtime_error_at)
ERROR_AT_WRAP(_gfortran_os_error_at)

/* The library reports the failure of an intrinsic to itself, out of reach. The likely ones are foreseen here. */

/* gfc_array of libgfortran.h. */
typedef struct {
  void *address;
  size_t offset, element_bytes;
  int version;
  signed char rank, type;
  short attribute;
  ptrdiff_t span;
  struct {
    ptrdiff_t stride, lower, upper;
  } axes[];
} array;

static long long extent_of(const array *values, int axis) {
  long long extent = values->axes[axis].upper - values->axes[axis].lower + 1;
  return extent > 0 ? extent : 0;
}

#define MATMUL_WRAP(name)                                                                                  \
  FR_WRAP(name, void, (array * product, array * a, array * b, int try_blas, int blas_limit, void *gemm)) { \
    long long columns = extent_of(a, a->rank - 1), rows = extent_of(b, 0);                                 \
    if (columns != rows) fr_stop(NULL, "MATMUL of %lld columns with %lld rows", columns, rows);            \
    FR_REAL(name)(product, a, b, try_blas, blas_limit, gemm);                                              \
  }

MATMUL_WRAP(_gfortran_matmul_i4)
MATMUL_WRAP(_gfortran_matmul_i8)
MATMUL_WRAP(_gfortran_matmul_r4)
MATMUL_WRAP(_gfortran_matmul_r8)
MATMUL_WRAP(_gfortran_matmul_c4)
MATMUL_WRAP(_gfortran_matmul_c8)

FR_WRAP(_gfortran_random_seed_i4, void, (int32_t *size, array *put, array *get)) {
  const array *seed = put ? put : get;
  int32_t needed = 0;
  FR_REAL(_gfortran_random_seed_i4)(&needed, NULL, NULL);
  if (seed && seed->address && extent_of(seed, 0) < needed)
    fr_stop(NULL, "RANDOM_SEED needs %d integers, not %lld", (int)needed, extent_of(seed, 0));
  FR_REAL(_gfortran_random_seed_i4)(size, put, get);
}

FR_WRAP(_gfortran_execute_command_line_i4, void,
        (const char *command, int32_t *waits, int32_t *exit_status, int32_t *status, char *message, size_t length,
         size_t message_length)) {
  int32_t failure = 0;
  int32_t *outcome = status || !fr_can_jump() ? status : &failure;
  FR_REAL(_gfortran_execute_command_line_i4)(command, waits, exit_status, outcome, message, length, message_length);
  if (failure) fr_stop(NULL, "EXECUTE_COMMAND_LINE cannot run %.*s", (int)length, command);
}

/* st_parameter_common of libgfortran.h: the start of every I/O statement's parameters. */
typedef struct {
  int32_t flags, unit;
  const char *file;
  int32_t line;
  size_t message_length;
  char *message;
  int32_t *status;
} parameters;

enum {
  OUTCOME = 3, /* 0, or which of the next three conditions arose */
  HAS_ERR = 1 << 2,
  HAS_END = 1 << 3,
  HAS_EOR = 1 << 4,
  HAS_IOSTAT = 1 << 5,
  HAS_IOMSG = 1 << 6
};

/* With an `iostat` of ours, the library reports a failure and does not exit. */
static void begin(parameters *io, void (*abandon)(fr_statement *), int unit) {
  fr_statement *statement = fr_begin_statement(io, abandon, unit);
  if (!statement) return;
  statement->handled = io->flags;
  if (io->flags & HAS_IOSTAT) return;
  io->status = &statement->status;
  if (!(io->flags & HAS_IOMSG)) {
    io->message = statement->message;
    io->message_length = sizeof statement->message;
  }
  io->flags |= HAS_IOSTAT | HAS_IOMSG;
}

static void end(parameters *io) {
  fr_statement *statement = fr_find_statement(io);
  if (!statement) return;
  int outcome = io->flags & OUTCOME;
  bool failed = outcome && !(statement->handled & (HAS_IOSTAT | HAS_ERR << (outcome - 1)));
  if (failed) {
    char cause[FR_MESSAGE_BYTES / 2];
    int length = snprintf(cause, sizeof cause, "%.*s", (int)io->message_length, io->message);
    length = length < (int)sizeof cause ? length : (int)sizeof cause - 1;
    while (length > 0 && cause[length - 1] == ' ') length--;
    snprintf(statement->message, sizeof statement->message, "%.*s (%.200s, line %d)", length, cause, io->file,
             (int)io->line);
  }
  fr_end_statement(statement, failed);
}

#define FINISH_WRAP(name, abandon)         \
  FR_WRAP(name, void, (parameters * io)) { \
    FR_REAL(name)(io);                     \
    end(io);                               \
  }                                        \
  static void abandon(fr_statement *statement) { FR_REAL(name)(statement->handle); }

FINISH_WRAP(_gfortran_st_read_done, abandon_read)
FINISH_WRAP(_gfortran_st_write_done, abandon_write)

/* A string stands as unit -1 or -2, by its kind. */
static int external_unit(const parameters *io) { return io->unit == -1 || io->unit == -2 ? FR_NO_UNIT : io->unit; }

FR_WRAP(_gfortran_st_read, void, (parameters * io)) {
  begin(io, abandon_read, external_unit(io));
  FR_REAL(_gfortran_st_read)(io);
}

FR_WRAP(_gfortran_st_write, void, (parameters * io)) {
  begin(io, abandon_write, external_unit(io));
  FR_REAL(_gfortran_st_write)(io);
}

/* These run no code of the user's, so nothing can jump out of one. */
#define STATEMENT_WRAP(name)               \
  FR_WRAP(name, void, (parameters * io)) { \
    begin(io, NULL, FR_NO_UNIT);           \
    FR_REAL(name)(io);                     \
    end(io);                               \
  }

STATEMENT_WRAP(_gfortran_st_open)
STATEMENT_WRAP(_gfortran_st_close)
STATEMENT_WRAP(_gfortran_st_inquire)
STATEMENT_WRAP(_gfortran_st_rewind)
STATEMENT_WRAP(_gfortran_st_backspace)
STATEMENT_WRAP(_gfortran_st_endfile)
STATEMENT_WRAP(_gfortran_st_flush)
