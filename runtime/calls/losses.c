/* Notices that a callback has freed storage which the interrupted call needs, so that native code does not go on. */

typedef struct callback_call {
  fr_callback *callback;
  fr_place *places;
  const fr_frame *frame;
  PyObject **values; /* by argument: what the callable received */
  struct callback_call *outer;
  fr_pin *scope; /* made when the first object is lent */
  fr_pin **pins; /* by argument, for those that are written; made when the callable first assigns to an allocatable */
} callback_call;

/* What a callback is to write may be the very component that is about to be reallocated. */
int fr_watch_outputs(void) {
  for (callback_call *call = thread.callback; call && !call->pins; call = call->outer) {
    if (!(call->pins = PyMem_Calloc(call->callback->count, sizeof *call->pins))) return fr_fail_memory();
    for (int index = 0; index < call->callback->count; index++) {
      const fr_place *place = &call->places[index];
      bool is_written = (call->callback->args[index].flags & (FR_WRITTEN | FR_NULLABLE)) == FR_WRITTEN;
      if (is_written && place->present && place->address && !(call->pins[index] = fr_pin_address(place->address)))
        return -1;
    }
  }
  return 0;
}

static FR_COLD int fail_freed(const fr_arg *arg) {
  return fr_fail(PyExc_ReferenceError, arg, "was freed during a callback, so the call cannot go on");
}

static FR_COLD int check_outputs(const callback_call *call) {
  for (int index = 0; index < call->callback->count; index++)
    if (call->pins[index] && call->pins[index]->dead) return fail_freed(&call->callback->args[index]);
  return 0;
}

static FR_COLD void unwatch_outputs(const callback_call *call) {
  for (int index = 0; index < call->callback->count; index++) fr_unpin(call->pins[index]);
  PyMem_Free(call->pins);
}

/* What native code had freed before the callback is its own affair. */
static bool has_died(const fr_object *object, size_t deaths_before) {
  return !object->address || (object->pin && object->pin->death > deaths_before);
}

static FR_COLD int check_objects(const fr_frame *frame, size_t deaths_before) {
  for (int index = 0; frame && frame->procedure && index < frame->procedure->count; index++) {
    const fr_arg *arg = &frame->procedure->args[index];
    PyObject *given = frame->slots[index].given, *elements = fr_elements_of(arg, &frame->slots[index]);
    bool is_lost = fr_takes_objects(arg) && given && fr_is_object(given) && has_died((fr_object *)given, deaths_before);
    for (Py_ssize_t element = 0; elements && element < PyList_GET_SIZE(elements); element++)
      is_lost |= has_died(fr_object_at(elements, element), deaths_before);
    if (is_lost) return fail_freed(arg);
  }
  return 0;
}

FR_INLINE size_t deaths(void) { return atomic_load_explicit(&fr_deaths, memory_order_relaxed); }

FR_INLINE bool has_its_objects(const fr_frame *frame, size_t deaths_before) {
  return FR_LIKELY(deaths() == deaths_before) || check_objects(frame, deaths_before) == 0;
}
