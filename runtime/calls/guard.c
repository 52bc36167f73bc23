/* The stack of frames, and the jump from `stop`, a failed I/O statement or a callback's exception back to one. */
#include <fenv.h>

#define MAX_STATEMENTS 8

static _Thread_local struct thread {
  fr_frame *frame;
  struct callback_call *callback; /* the innermost that is under way */
  struct fr_thunk *thunk;         /* the one that was last called */
  uintptr_t stack_floor;          /* 0 until a nested callback has needed it */
  int depth;                      /* of I/O statements */
  fr_statement statements[MAX_STATEMENTS];
} thread;

/* The compiler would otherwise look the address up again at each use. */
FR_INLINE struct thread *own_thread(void) {
  struct thread *own = &thread;
  __asm__("" : "+r"(own));
  return own;
}

/* The frames without the GIL, newest first: a callback on an OpenMP worker reports to one of them. */
static fr_frame *released_frames;

extern int omp_get_level(void) __attribute__((weak));

FR_INLINE int parallel_level(void) { return FR_UNLIKELY(omp_get_level) ? omp_get_level() : 0; }

bool fr_can_jump(void) { return thread.frame && thread.frame->parallel_level == parallel_level(); }

/* Python's own limit counts levels, and one level through native code can take much stack. */
#define SPARE_STACK_BYTES (256 * 1024)

static FR_COLD uintptr_t find_stack_floor(void) {
  fr_range stack = fr_find_stack();
  return stack.high ? stack.low + Py_MIN(SPARE_STACK_BYTES, (stack.high - stack.low) / 4) : 1;
}

FR_INLINE bool has_spare_stack(struct thread *own) {
  if (FR_LIKELY(!own->frame || !own->frame->outer)) return true;
  if (!own->stack_floor) own->stack_floor = find_stack_floor();
  /* The difference wraps around on a stack of someone else's making, which is then not judged. */
  return own->stack_floor - (uintptr_t)__builtin_frame_address(0) > SPARE_STACK_BYTES;
}

/* A few locks stand for all units. */
#define UNIT_LOCKS 64

static pthread_mutex_t *lock_of_unit(int unit) {
  static pthread_mutex_t locks[UNIT_LOCKS] = {[0 ... UNIT_LOCKS - 1] = FR_RECURSIVE_MUTEX};
  return &locks[(unsigned)unit % UNIT_LOCKS];
}

/* The library would wait for a unit with the GIL, which the thread that has the unit may need for a callback. */
static void take_unit(int unit) {
  if (unit == FR_NO_UNIT) return;
  for (int outer = 0; thread.frame && outer < thread.frame->statements; outer++)
    if (thread.statements[outer].unit == unit)
      fr_stop(NULL, "recursive I/O: a statement that is under way has unit %d", unit);
  if (pthread_mutex_trylock(lock_of_unit(unit)) != 0) {
    PyThreadState *released = thread.frame && !thread.frame->released ? PyEval_SaveThread() : NULL;
    pthread_mutex_lock(lock_of_unit(unit));
    if (released) PyEval_RestoreThread(released);
  }
  if (unit == FR_STANDARD_OUTPUT) begin_capture();
}

static void give_up_unit(int unit) {
  if (unit == FR_STANDARD_OUTPUT) end_capture();
  if (unit != FR_NO_UNIT) pthread_mutex_unlock(lock_of_unit(unit));
}

/* The exception is set already. */
static FR_COLD _Noreturn void jump_out(void) {
  fr_frame *frame = thread.frame;
  while (thread.depth > frame->statements) {
    fr_statement *statement = &thread.statements[--thread.depth];
    statement->abandon(statement);
    give_up_unit(statement->unit);
  }
  /* A procedure that sets a rounding or halting mode undoes that only when it returns. */
  if (!frame->outer) {
    feholdexcept(&(fenv_t){0});
    fesetround(FE_TONEAREST);
  }
  fr_take_jump(frame->jump);
}

void fr_stop(const int64_t *code, const char *format, ...) {
  if (!fr_can_jump()) return;
  char message[4096];
  va_list values;
  va_start(values, format);
  vsnprintf(message, sizeof message, format, values);
  va_end(values);
  PyGILState_STATE gil = PyGILState_Ensure();
  PyErr_Clear();
  PyObject *error =
      PyObject_CallFunction(fr_fortran_error, "N", PyUnicode_DecodeUTF8(message, strlen(message), "replace"));
  PyObject *number = error && code ? PyLong_FromLongLong(*code) : NULL;
  if (number) PyObject_SetAttrString(error, "code", number);
  Py_XDECREF(number);
  fr_restore_exception(error);
  PyGILState_Release(gil);
  jump_out();
}

/* LAPACK's and BLAS's error handler, for a prebuilt library. Where it returns, the routine only returns too. */
__attribute__((weak, visibility("default"))) void xerbla_(const char *name, const int32_t *argument, size_t length) {
  int size = (int)strnlen(name, Py_MIN(length, 32));
  while (size > 0 && name[size - 1] == ' ') size--;
  fr_stop(NULL, "on entry to %.*s, parameter number %d had an illegal value", size, name, (int)*argument);
}

fr_statement *fr_begin_statement(void *handle, void (*abandon)(fr_statement *), int unit) {
  if (thread.depth == MAX_STATEMENTS) return NULL;
  take_unit(unit);
  fr_statement *statement = &thread.statements[thread.depth++];
  statement->handle = handle;
  statement->abandon = abandon;
  statement->handled = 0;
  statement->unit = unit;
  statement->status = 0;
  statement->message[0] = '\0';
  return statement;
}

fr_statement *fr_find_statement(const void *handle) {
  fr_statement *innermost = thread.depth ? &thread.statements[thread.depth - 1] : NULL;
  return innermost && innermost->handle == handle ? innermost : NULL;
}

void fr_end_statement(fr_statement *statement, bool failed) {
  bool prints = statement->unit == FR_STANDARD_OUTPUT;
  thread.depth--;
  give_up_unit(statement->unit);
  if (failed) {
    fr_stop(NULL, "%s", statement->message);
    fprintf(stderr, "Fortran runtime error: %s\n", statement->message);
    exit(2);
  }
  bool can_forward = prints && fr_can_jump() && !thread.frame->released && is_only_thread();
  if (can_forward && forward_output() < 0) jump_out();
}

/* Alone in a function, because a compiler keeps nothing in registers around a set jump. */
static __attribute__((noinline)) int invoke_or_land(fr_frame *frame, fr_invoke invoke, fr_code code, void **natives) {
  if (fr_set_jump(frame->jump)) return -1;
  invoke(code, natives);
  return 0;
}

static __attribute__((noinline)) int invoke_without_gil(fr_frame *frame, fr_invoke invoke, fr_code code,
                                                        void **natives) {
  frame->next_released = released_frames;
  released_frames = frame;
  frame->released = PyEval_SaveThread();
  int status = invoke_or_land(frame, invoke, code, natives);
  PyEval_RestoreThread(frame->released);
  fr_frame **link = &released_frames;
  while (*link != frame) link = &(*link)->next_released;
  *link = frame->next_released;
  return status;
}

/* The caller has set the frame's procedure and slots. */
FR_INLINE int guarded(fr_frame *frame, fr_invoke invoke, fr_code code, void **natives, bool without_gil) {
  struct thread *own = own_thread();
  frame->outer = own->frame;
  frame->released = NULL;
  frame->deferred = frame->returned = NULL;
  frame->failed = false;
  frame->statements = own->depth;
  frame->parallel_level = parallel_level();
  own->frame = frame;
  int status = (FR_UNLIKELY(without_gil) ? invoke_without_gil : invoke_or_land)(frame, invoke, code, natives);
  own->frame = frame->outer;
  if (FR_UNLIKELY(frame->deferred)) fr_restore_exception(frame->deferred);
  if (FR_UNLIKELY(atomic_load_explicit(&capture.pending, memory_order_relaxed))) status |= forward_output();
  return frame->deferred || frame->failed ? -1 : status;
}

static void invoke_manage(fr_code code, void **natives) {
  ((void (*)(const int64_t *, fr_place *))code)(natives[0], natives[1]);
}

/* Finalizers and defined assignments are the user's code, and may stop. */
int fr_manage(const fr_class *class, int64_t operation, fr_place *place) {
  if (class->flags & FR_STRUCT) return fr_manage_struct(class, operation, place);
  fr_frame frame;
  frame.procedure = NULL;
  return guarded(&frame, invoke_manage, (fr_code) class->manage, (void *[]){&operation, place}, false);
}

/* Runs the getter of a fixed member, and keeps what it gives as a place. */
int fr_locate(const fr_procedure *getter, void *object, fr_place *place) {
  fr_slot result;
  fr_frame frame = {.slots = &result};
  void *natives[] = {&result.place, object};
  int status = guarded(&frame, getter->invoke, getter->code, natives, false);
  *place = result.place;
  return status;
}
