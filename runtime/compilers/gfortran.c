/* The entry points of libgfortran that would end the process, or that begin and end an I/O statement. */
#include "../guard.h"

#include <ISO_Fortran_binding.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define STANDARD_OUTPUT 6

void fr_start_compiler(void) {}

int fr_logical_descriptor_type(int bytes) { return CFI_type_Logical + (bytes << CFI_type_kind_shift); }

void _gfortran_flush_i4(const int32_t *unit);

void fr_flush_fortran_output(void) { _gfortran_flush_i4(&(int32_t){STANDARD_OUTPUT}); }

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
static void begin(parameters *io, void (*abandon)(fr_statement *), bool prints) {
  fr_statement *statement = fr_begin_statement(io, abandon, prints);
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

FR_WRAP(_gfortran_st_read, void, (parameters * io)) {
  begin(io, abandon_read, false);
  FR_REAL(_gfortran_st_read)(io);
}

FR_WRAP(_gfortran_st_write, void, (parameters * io)) {
  begin(io, abandon_write, io->unit == STANDARD_OUTPUT);
  FR_REAL(_gfortran_st_write)(io);
}

/* These run no code of the user's, so nothing can jump out of one. */
#define STATEMENT_WRAP(name)               \
  FR_WRAP(name, void, (parameters * io)) { \
    begin(io, NULL, false);                \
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
