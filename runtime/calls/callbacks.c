/*
 * Calls a Python callable for a trampoline. It gets copies of arrays, never views: it may keep one, or a slice of one,
 * and native code's own may be a temporary.
 */

#define CACHED_ARRAY_BYTES 65536

/* Nothing else holds the array, and the callable has not reshaped it or changed its dtype. */
FR_INLINE bool is_reusable(PyArrayObject *array, int type, const fr_place *place) {
  if (Py_REFCNT(array) != 1 || ((PyArrayObject_fields *)array)->weakreflist || PyArray_NDIM(array) != place->rank)
    return false;
  for (int axis = 0; axis < place->rank; axis++)
    if (PyArray_DIM(array, axis) != place->extents[axis]) return false;
  return PyArray_TYPE(array) == fr_numbers[type].storage && PyArray_ISNOTSWAPPED(array) &&
         PyArray_IS_F_CONTIGUOUS(array);
}

static PyObject *array_argument(callback_call *call, int index) {
  const fr_arg *arg = &call->callback->args[index];
  const fr_place *place = &call->places[index];
  PyObject *array = take((PyObject **)&call->callback->arrays[index]);
  if (array && is_reusable((PyArrayObject *)array, arg->type, place)) {
    fr_copy_elements(place, PyArray_DATA((PyArrayObject *)array), false);
  } else {
    Py_XSETREF(array, fr_value_out(arg, place, NULL));
    if (!array) return NULL;
  }
  /* A write to an input would be lost. */
  if (arg->flags & FR_WRITTEN) PyArray_ENABLEFLAGS((PyArrayObject *)array, NPY_ARRAY_WRITEABLE);
  else PyArray_CLEARFLAGS((PyArrayObject *)array, NPY_ARRAY_WRITEABLE);
  return array;
}

static PyObject *object_argument(callback_call *call, const fr_arg *arg, const fr_place *place) {
  if (arg->flags & FR_BY_VALUE)
    return (PyObject *)fr_create(arg->class->type, arg->class, &(fr_object){.address = place->address});
  PyObject *object = fr_known_object(call->frame, arg, place);
  if (object) return object;
  /* What a pointer leads to outlives the callback. Anything else may lie on the stack. */
  bool is_pointer = arg->flags & FR_TARGET;
  if (!is_pointer && !call->scope && !(call->scope = fr_new_scope())) return NULL;
  fr_lender lender = {fr_roots_of_call(call->frame, place->address), is_pointer ? NULL : call->scope,
                      !is_pointer && !(arg->flags & FR_WRITTEN), is_pointer, is_pointer};
  object = lender.roots ? fr_value_out(arg, place, &lender) : NULL;
  Py_XDECREF(lender.roots);
  return object;
}

/* A C pointer into the library's own stack frames lasts only as long as the callback. */
static PyObject *pointer_argument(callback_call *call, const fr_arg *arg, const fr_place *place) {
  PyObject *value = fr_value_out(arg, place, NULL);
  fr_object *object = value && fr_is_object(value) ? (fr_object *)value : NULL;
  uintptr_t address = object && !object->lender.scope ? (uintptr_t)object->address : 0;
  if (address < (uintptr_t)__builtin_frame_address(0) || address >= (uintptr_t)thread.frame) return value;
  if (call->scope || (call->scope = fr_new_scope())) fr_hold(object->lender.scope = call->scope);
  else Py_CLEAR(value);
  return value;
}

FR_INLINE PyObject *argument(callback_call *call, int index) {
  const fr_arg *arg = &call->callback->args[index];
  const fr_place *place = &call->places[index];
  if (!place->present || !place->address) Py_RETURN_NONE;
  if (fr_takes_objects(arg)) return object_argument(call, arg, place);
  /* As in fr_give, the strides of an allocatable cannot be trusted. */
  if (place->rank && (arg->flags & (FR_NULLABLE | FR_TARGET)) == FR_NULLABLE) fr_pack_strides(&call->places[index]);
  if (place->rank) return array_argument(call, index);
  if (fr_is_number(arg->type)) return fr_number_out(arg->type, place->address);
  return arg->type == FR_C_POINTER ? pointer_argument(call, arg, place) : fr_value_out(arg, place, NULL);
}

/* An allocatable output is converted into a slot that lasts until the trampoline has copied it. */
static __attribute__((noinline)) int hand_over(const fr_arg *arg, fr_place *place, PyObject *value) {
  place->address = NULL;
  if (value == Py_None) return 0;
  fr_slot *slot = PyMem_Malloc(sizeof *slot);
  if (!slot) return fr_fail_memory();
  fr_arg input = *arg;
  input.flags &= ~FR_WRITTEN;
  int status = fr_convert_alone(&input, slot, value);
  if (status == 0 && fr_is_text(arg->type) && arg->length) status = fr_text_resize(arg, slot, arg->length[1]);
  slot->result = Py_NewRef(value);
  if (status == 0) {
    *place = slot->place;
    place->token = slot;
  } else {
    fr_release(slot);
    PyMem_Free(slot);
  }
  return status;
}

/* The trampoline has allocated as much as the place holds. */
void fr_fill(const fr_place *place, const CFI_cdesc_t *allocation) {
  memcpy(allocation->base_addr, place->address, fr_count(place) * allocation->elem_len);
}

void fr_release_place(fr_place *place) {
  PyGILState_STATE gil = PyGILState_Ensure();
  fr_release(place->token);
  PyMem_Free(place->token);
  PyGILState_Release(gil);
}

FR_INLINE int deliver(const fr_arg *arg, fr_place *place, PyObject *value) {
  if (!place->present) return 0;
  if (arg->source == FR_GIVEN) return hand_over(arg, place, value);
  if (arg->type == FR_FLOAT64 && arg->source == FR_MADE && !arg->rank && PyFloat_CheckExact(value))
    return fr_number_in(arg, value, place->address);
  return arg->type == FR_C_POINTER ? fr_return_pointer(arg, place->address, value) : fr_store(arg, place, value);
}

/* A callable with nothing to return may return anything, but for a new array that was surely meant as a result. */
static int check_no_result(const callback_call *call, PyObject *result) {
  const fr_arg *written = NULL;
  for (int index = 0; index < call->callback->count; index++) {
    const fr_arg *arg = &call->callback->args[index];
    if (call->values[index] == result) return 0;
    if (arg->rank && (arg->flags & FR_WRITTEN)) written = arg;
  }
  if (!written || !fr_is_sequence(result)) return 0;
  return fr_fail(PyExc_TypeError, written, "must be changed in place: what %s returns is not used",
                 call->callback->name);
}

/* Native code's copy of a returned object needs what that keeps alive, until the call ends at least. */
static __attribute__((noinline)) int note_returned(fr_frame *frame, PyObject *value) {
  const fr_object *object = (fr_object *)value;
  bool keeps_anything = fr_is_object(value) && (object->keeps || object->identity < 0 || object->lender.roots);
  if (!frame || !frame->procedure || !keeps_anything) return 0;
  if (!frame->returned && !(frame->returned = PyList_New(0))) return -1;
  return PyList_Append(frame->returned, value);
}

FR_INLINE int deliver_results(callback_call *call, PyObject *result) {
  const fr_callback *callback = call->callback;
  if (!callback->return_count) return result == Py_None ? 0 : check_no_result(call, result);
  PyObject *const *values = &result;
  Py_ssize_t count = result != Py_None || callback->required_returns;
  if (callback->return_count > 1 && PyTuple_Check(result)) {
    values = PySequence_Fast_ITEMS(result);
    count = PyTuple_GET_SIZE(result);
  }
  if (FR_UNLIKELY(count < callback->required_returns || count > callback->return_count)) {
    bool too_few = count < callback->required_returns;
    PyErr_Format(PyExc_TypeError, "%s must return a tuple of at %s %d values, not %zd", callback->name,
                 too_few ? "least" : "most", too_few ? callback->required_returns : callback->return_count, count);
    return -1;
  }
  for (Py_ssize_t position = 0; position < count; position++) {
    int index = callback->returns[position];
    if (deliver(&callback->args[index], &call->places[index], values[position]) < 0) return -1;
    if (fr_takes_objects(&callback->args[index]) && note_returned((fr_frame *)call->frame, values[position]) < 0)
      return -1;
  }
  return 0;
}

/* The trampoline will not get to copy what has been handed over. */
static FR_COLD void take_back_results(const callback_call *call) {
  for (int index = 0; index < call->callback->count; index++) {
    fr_place *place = &call->places[index];
    if (call->callback->args[index].source != FR_GIVEN || !place->token) continue;
    fr_release_place(place);
    place->token = NULL;
  }
}

FR_INLINE int finish_arguments(callback_call *call, int count, int status) {
  fr_callback *callback = call->callback;
  for (int index = 0; index < count; index++) {
    const fr_arg *arg = &callback->args[index];
    PyObject *value = call->values[index];
    if (value && arg->rank && PyArray_CheckExact(value) && arg->type < FR_OBJECT) {
      const fr_place *place = &call->places[index];
      if (status == 0 && (arg->flags & FR_WRITTEN) && !(arg->flags & FR_RETURNED)) status = fr_store(arg, place, value);
      bool is_small = fr_is_number(arg->type) && fr_count(place) * place->length <= CACHED_ARRAY_BYTES;
      if (is_small && Py_REFCNT(value) == 1 && !callback->arrays[index]) callback->arrays[index] = take(&value);
    }
    Py_XDECREF(value);
  }
  if (call->scope) {
    call->scope->dead = true;
    fr_unpin(call->scope);
  }
  if (call->pins) unwatch_outputs(call);
  if (status < 0) take_back_results(call);
  return status;
}

/* The object that a deferred binding is called on. It may be a copy that native code has made of `original`. */
static PyObject *subject(callback_call *call, fr_object *original) {
  const fr_arg *args = call->callback->args;
  int index = 0;
  while (args[index].type != FR_OBJECT || (args[index].flags & (FR_RECEIVED | FR_RETURNED))) index++;
  const fr_place *place = &call->places[index];
  return place->address == original->address ? Py_NewRef(original) : object_argument(call, &args[index], place);
}

/* With a `method` name, `callable` is the object to call it on. It is held, since it may replace itself. */
static int call_python(struct thread *own, fr_callback *callback, PyObject *callable, PyObject *method,
                       const fr_frame *frame, fr_place *places) {
  PyObject *values[callback->count + 1], *passed[callback->count + 1];
  callback_call call = {callback, places, frame, values, .outer = own->callback};
  int made = 0, count = 0, status = 0;
  passed[0] = method ? subject(&call, (fr_object *)callable) : Py_NewRef(callable);
  if (!passed[0]) status = -1;
  for (; made < callback->count && status == 0; made++) {
    values[made] = NULL;
    if (callback->args[made].flags & FR_RECEIVED)
      status = (passed[++count] = values[made] = argument(&call, made)) ? 0 : -1;
  }
  if (status == 0) {
    size_t deaths_before = deaths();
    own->callback = &call;
    PyObject *result = method ? PyObject_VectorcallMethod(method, passed, count + 1, NULL)
                              : PyObject_Vectorcall(callable, passed + 1, count | PY_VECTORCALL_ARGUMENTS_OFFSET, NULL);
    own->callback = call.outer;
    bool goes_on = result && has_its_objects(frame, deaths_before) && (!call.pins || check_outputs(&call) == 0);
    status = goes_on ? deliver_results(&call, result) : -1;
    Py_XDECREF(result);
  }
  Py_XDECREF(passed[0]);
  return finish_arguments(&call, made, status);
}

static FR_COLD void yield_zeros(const fr_callback *callback, fr_place *places) {
  for (int position = 0; callback && position < callback->return_count; position++) {
    const fr_arg *arg = &callback->args[callback->returns[position]];
    fr_place *place = &places[callback->returns[position]];
    if (!place->present || arg->source != FR_MADE || !fr_is_number(arg->type)) continue;
    place->length = fr_numbers[arg->type].bytes;
    void *zeros = PyMem_Calloc(fr_count(place), place->length);
    if (zeros) fr_copy_elements(place, zeros, true);
    PyMem_Free(zeros);
  }
}

/* Where no jump is possible, the exception waits in the frame until its call ends. */
static FR_COLD void defer_exception(fr_frame *frame) {
  if (frame && !frame->deferred) frame->deferred = fr_take_exception();
  else if (frame) PyErr_Clear();
  else PyErr_WriteUnraisable(NULL);
}

/* `identity` is the word in the proxy, which is 0 where `intent(out)` has wiped it. */
static int call_deferred_binding(const int64_t *identity, int64_t binding, fr_callback **callback,
                                 const fr_frame *frame, fr_place *places) {
  fr_object *object = *identity ? fr_registered(*identity) : fr_proxy_around(identity);
  if (!object && *identity) return fail_dead_callable();
  if (!object) {
    PyErr_SetString(PyExc_ReferenceError, "this object has lost its Python class: Fortran made it with `mold=`, or "
                                          "passed its own copy to an intent(out) argument");
    return -1;
  }
  if (!*identity && fr_stamp(object) < 0) return -1;
  *callback = object->class->deferred[binding];
  PyObject **name = (PyObject **)&(*callback)->arrays[(*callback)->count];
  if (!*name && !(*name = PyUnicode_InternFromString((*callback)->name))) return -1;
  return frame && frame->deferred ? 1 : call_python(&thread, *callback, (PyObject *)object, *name, frame, places);
}

/* Each value is the address of an argument, or of an array's first element. An array is in C's order. */
static int call_python_from_c(const fr_closure *closure, const fr_frame *frame, void **values) {
  fr_callback *callback = closure->callback;
  fr_procedure scope = {.args = callback->args};
  fr_slot slots[callback->count + 1];
  fr_place places[callback->count + 1];
  for (int index = 0; index < callback->count; index++)
    slots[index].place.address = places[index].address = values[index];
  for (int index = 0; index < callback->count; index++) {
    const fr_arg *arg = &callback->args[index];
    fr_place *place = &places[index];
    bool or_more;
    place->present = 1;
    place->rank = 0;
    place->box = NULL;
    if (!arg->rank) continue;
    if (expected_shape(&scope, slots, arg, place, &or_more) < 0) return -1;
    int64_t stride = place->length = fr_numbers[arg->type].bytes;
    for (int axis = arg->rank; axis-- > 0; stride *= place->extents[axis]) place->strides[axis] = stride;
  }
  return call_python(&thread, callback, closure->callable, NULL, frame, places);
}

/* The trampoline knows only where such an array starts. */
static void size_places(const fr_closure *closure, fr_place *places) {
  const int64_t *extent = closure->extents;
  for (int index = 0; index < closure->callback->count; index++) {
    const fr_arg *arg = &closure->callback->args[index];
    if (!(arg->flags & FR_SIZED_BY_CALL)) continue;
    places[index].rank = arg->rank;
    places[index].length = fr_numbers[arg->type].bytes;
    for (int axis = 0; axis < arg->rank; axis++, extent++) places[index].extents[axis] = Py_MAX(*extent, 0);
    fr_pack_strides(&places[index]);
  }
}

static void call_back(struct thread *own, const fr_thunk *thunk, const int64_t *identity, int64_t binding,
                      fr_place *places, void **from_c) {
  bool has_gil = own->frame && !own->frame->released;
  PyGILState_STATE gil = has_gil ? PyGILState_LOCKED : PyGILState_Ensure();
  const fr_closure *closure = thunk ? thunk->closure : NULL;
  fr_frame *frame = own->frame ? own->frame : closure && closure->frame ? closure->frame : released_frames;
  fr_callback *callback = closure ? closure->callback : NULL;
  if (closure && closure->extent_count) size_places(closure, places);
  int status = FR_UNLIKELY(atomic_load_explicit(&capture.pending, memory_order_relaxed)) ? forward_output() : 0;
  if (status == 0 && !has_spare_stack(own)) {
    PyErr_SetString(PyExc_RecursionError, "callbacks are nested too deeply for the stack");
    status = -1;
  }
  if (status == 0 && !thunk) status = call_deferred_binding(identity, binding, &callback, frame, places);
  else if (status == 0 && (!closure || !closure->callable)) status = fail_dead_callable();
  else if (status == 0 && from_c) status = frame && frame->deferred ? 1 : call_python_from_c(closure, frame, from_c);
  else if (status == 0)
    status = frame && frame->deferred ? 1 : call_python(own, callback, closure->callable, NULL, frame, places);
  /* C is never unwound, and its trampoline has zeroed the result. */
  bool jumps = status < 0 && !from_c && fr_can_jump();
  if (FR_UNLIKELY(status != 0) && !jumps) {
    if (status < 0) defer_exception(frame);
    if (!from_c) yield_zeros(callback, places);
  }
  if (!has_gil) PyGILState_Release(gil);
  if (jumps) jump_out();
}

/* A short cut for a function of plain numbers that is called with the GIL held, as integrands and residuals are. */
FR_INLINE int call_with_numbers(const fr_closure *closure, const fr_frame *frame, fr_place *places) {
  size_t deaths_before = deaths();
  const fr_callback *callback = closure->callback;
  PyObject *passed[MAX_PLAIN_NUMBERS + 1], *callable = Py_NewRef(closure->callable), *result = NULL;
  int count = 0;
  while (++count < callback->count &&
         (passed[count] = fr_number_out(callback->args[count].type, places[count].address))) {
  }
  if (count == callback->count)
    result = PyObject_Vectorcall(callable, passed + 1, (count - 1) | PY_VECTORCALL_ARGUMENTS_OFFSET, NULL);
  int status = result && has_its_objects(frame, deaths_before) ? deliver(callback->args, places, result) : -1;
  while (--count > 0) Py_DECREF(passed[count]);
  Py_XDECREF(result);
  Py_DECREF(callable);
  return status;
}

void fr_call_back(fr_place *places) {
  struct thread *own = own_thread();
  const fr_closure *closure = own->thunk->closure;
  const fr_frame *frame = own->frame;
  bool is_plain = closure && closure->has_plain_numbers && closure->callable && frame && !frame->released &&
                  !frame->deferred && frame->parallel_level == parallel_level() && has_spare_stack(own) &&
                  !atomic_load_explicit(&capture.pending, memory_order_relaxed);
  if (!is_plain) call_back(own, own->thunk, NULL, 0, places, NULL);
  else if (call_with_numbers(closure, frame, places) < 0) jump_out();
}

void fr_call_back_from_c(void **values) { call_back(&thread, thread.thunk, NULL, 0, NULL, values); }

void fr_call_deferred(const int64_t *identity, int64_t binding, fr_place *places) {
  call_back(&thread, NULL, identity, binding, places, NULL);
}
