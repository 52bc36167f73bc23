/* The entry points of flang's run-time library that would end the process, or that begin and end an I/O statement. */
#include "../guard.h"

#include <ISO_Fortran_binding.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#ifdef __APPLE__
#error "flang's run-time library is static, and Apple's linker cannot wrap that: generate the package for gfortran"
#endif

enum { HAS_IOSTAT = 1, HAS_ERR = 2, HAS_END = 4, HAS_EOR = 8 };
enum { STATUS_END = -1, STATUS_EOR = -2 };

static void on_crash(const char *file, int line, const char *format, va_list *values) {
  char message[FR_MESSAGE_BYTES];
  va_list copy;
  va_copy(copy, *values);
  vsnprintf(message, sizeof message, format, copy);
  va_end(copy);
  fr_stop(NULL, "%s (%s, line %d)", message, file ? file : "?", line);
}

/* Fortran::runtime::Terminator::RegisterCrashHandler. Its name holds the target's type for va_list. */
#if defined(__x86_64__)
#define VA_LIST_NAME "RA1_13__va_list_tag"
#else
#define VA_LIST_NAME "RSt9__va_list"
#endif
void register_crash_handler(void (*handler)(const char *, int, const char *, va_list *)) __asm__(
    "_ZN7Fortran7runtime10Terminator20RegisterCrashHandlerEPFvPKciS3_" VA_LIST_NAME "E");

void fr_start_compiler(void) { register_crash_handler(on_crash); }

int fr_logical_descriptor_type(int bytes) {
  return bytes == 1   ? CFI_type_Bool
         : bytes == 2 ? CFI_type_int_least16_t
         : bytes == 4 ? CFI_type_int_least32_t
                      : CFI_type_int_least64_t;
}

/* A plain `stop` arrives as code 0, and a plain `error stop` as code 1. */
FR_WRAP(_FortranAStopStatement, void, (int code, bool is_error, bool quiet)) {
  const char *statement = is_error ? "ERROR STOP" : "STOP";
  if (code == 0) fr_stop(NULL, "%s", statement);
  fr_stop(&(int64_t){code}, "%s %d", statement, code);
  FR_REAL(_FortranAStopStatement)(code, is_error, quiet);
}

FR_WRAP(_FortranAStopStatementText, void, (const char *text, size_t length, bool is_error, bool quiet)) {
  fr_stop(NULL, "%s %.*s", is_error ? "ERROR STOP" : "STOP", (int)length, text);
  FR_REAL(_FortranAStopStatementText)(text, length, is_error, quiet);
}

/* Old code pauses to report a failure. */
FR_WRAP(_FortranAPauseStatement, void, (void)) {
  fr_stop(NULL, "PAUSE");
  FR_REAL(_FortranAPauseStatement)();
}

FR_WRAP(_FortranAPauseStatementInt, void, (int code)) {
  fr_stop(&(int64_t){code}, "PAUSE %d", code);
  FR_REAL(_FortranAPauseStatementInt)(code);
}

FR_WRAP(_FortranAPauseStatementText, void, (const char *text, size_t length)) {
  fr_stop(NULL, "PAUSE %.*s", (int)length, text);
  FR_REAL(_FortranAPauseStatementText)(text, length);
}

FR_WRAP(_FortranAExit, void, (int status)) {
  fr_stop(&(int64_t){status}, "EXIT %d", status);
  FR_REAL(_FortranAExit)(status);
}

FR_WRAP(_FortranAAbort, void, (void)) {
  fr_stop(NULL, "ABORT");
  FR_REAL(_FortranAAbort)();
}

void _FortranAioGetIoMsg(void *cookie, char *message, size_t length);

/* Every statement keeps an `iostat` of ours, so the library reports a failure and does not exit. */
FR_WRAP(_FortranAioEnableHandlers, void, (void *cookie, bool iostat, bool err, bool end, bool eor, bool iomsg)) {
  fr_statement *statement = fr_find_statement(cookie);
  if (statement) statement->handled = iostat * HAS_IOSTAT | err * HAS_ERR | end * HAS_END | eor * HAS_EOR;
  FR_REAL(_FortranAioEnableHandlers)(cookie, iostat, err, end, eor, iomsg);
}

FR_WRAP(_FortranAioEndIoStatement, int, (void *cookie)) {
  fr_statement *statement = fr_find_statement(cookie);
  if (!statement) return FR_REAL(_FortranAioEndIoStatement)(cookie);
  size_t length = sizeof statement->message - 1;
  _FortranAioGetIoMsg(cookie, statement->message, length);
  int status = FR_REAL(_FortranAioEndIoStatement)(cookie);
  unsigned handlers = HAS_IOSTAT | (status == STATUS_END ? HAS_END : status == STATUS_EOR ? HAS_EOR : HAS_ERR);
  bool failed = status && !(statement->handled & handlers);
  if (failed && !statement->message[0]) snprintf(statement->message, length, "I/O error %d", status);
  while (failed && length > 0 && statement->message[length - 1] == ' ') length--;
  statement->message[length] = '\0';
  fr_end_statement(statement, failed);
  return status;
}

/* It has no handle if the library crashed as it began. */
static void abandon(fr_statement *statement) {
  if (statement->handle) FR_REAL(_FortranAioEndIoStatement)(statement->handle);
}

/* Each takes at most this many integers and pointers, and passing on more than it takes is harmless. */
#define WORDS intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e, intptr_t f, intptr_t g, intptr_t h, intptr_t i

/* Output is captured before the unit is locked, as for every other thread. */
#define BEGIN_WRAP(name, unit)                                                                                      \
  FR_WRAP(name, void *, (WORDS)) {                                                                                  \
    fr_statement *statement = fr_begin_statement(NULL, abandon, (int)(unit));                                       \
    void *cookie = FR_REAL(name)(a, b, c, d, e, f, g, h, i);                                                        \
    if (statement) FR_REAL(_FortranAioEnableHandlers)(statement->handle = cookie, true, false, false, false, true); \
    return cookie;                                                                                                  \
  }

BEGIN_WRAP(_FortranAioBeginExternalListOutput, a)
BEGIN_WRAP(_FortranAioBeginExternalFormattedOutput, d)
BEGIN_WRAP(_FortranAioBeginExternalListInput, a)
BEGIN_WRAP(_FortranAioBeginExternalFormattedInput, d)
BEGIN_WRAP(_FortranAioBeginUnformattedOutput, a)
BEGIN_WRAP(_FortranAioBeginUnformattedInput, a)
BEGIN_WRAP(_FortranAioBeginInternalListOutput, FR_NO_UNIT)
BEGIN_WRAP(_FortranAioBeginInternalListInput, FR_NO_UNIT)
BEGIN_WRAP(_FortranAioBeginInternalFormattedOutput, FR_NO_UNIT)
BEGIN_WRAP(_FortranAioBeginInternalFormattedInput, FR_NO_UNIT)
BEGIN_WRAP(_FortranAioBeginInternalArrayListOutput, FR_NO_UNIT)
BEGIN_WRAP(_FortranAioBeginInternalArrayListInput, FR_NO_UNIT)
BEGIN_WRAP(_FortranAioBeginInternalArrayFormattedOutput, FR_NO_UNIT)
BEGIN_WRAP(_FortranAioBeginInternalArrayFormattedInput, FR_NO_UNIT)
BEGIN_WRAP(_FortranAioBeginOpenUnit, FR_NO_UNIT)
BEGIN_WRAP(_FortranAioBeginOpenNewUnit, FR_NO_UNIT)
BEGIN_WRAP(_FortranAioBeginClose, FR_NO_UNIT)
BEGIN_WRAP(_FortranAioBeginRewind, FR_NO_UNIT)
BEGIN_WRAP(_FortranAioBeginBackspace, FR_NO_UNIT)
BEGIN_WRAP(_FortranAioBeginEndfile, FR_NO_UNIT)

void *_FortranAioBeginFlush(int unit, const char *file, int line);

void fr_flush_fortran_output(void) {
  void *cookie = _FortranAioBeginFlush(FR_STANDARD_OUTPUT, NULL, 0);
  FR_REAL(_FortranAioEnableHandlers)(cookie, true, false, false, false, false);
  FR_REAL(_FortranAioEndIoStatement)(cookie);
}
