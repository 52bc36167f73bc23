/* One call of one procedure, from matched arguments to its results. */

/* flang has its own codes for the kind that x86's long double is. */
#if defined(CFI_type_extended_double) && __LDBL_MANT_DIG__ == 64
#define LONG_DOUBLE_CODE(suffix) CFI_type_extended_double##suffix
#else
#define LONG_DOUBLE_CODE(suffix) CFI_type_long_double##suffix
#endif

static const CFI_type_t descriptor_types[FR_BOOL8] = {
    [FR_INT8] = CFI_type_int8_t,
    [FR_INT16] = CFI_type_int16_t,
    [FR_INT32] = CFI_type_int32_t,
    [FR_INT64] = CFI_type_int64_t,
    [FR_FLOAT32] = CFI_type_float,
    [FR_FLOAT64] = CFI_type_double,
    [FR_LONGDOUBLE] = LONG_DOUBLE_CODE(),
    [FR_COMPLEX64] = CFI_type_float_Complex,
    [FR_COMPLEX128] = CFI_type_double_Complex,
    [FR_CLONGDOUBLE] = LONG_DOUBLE_CODE(_Complex),
};

/* CFI_establish takes no strides, so the standard's fields are set directly. */
FR_INLINE void *descriptor_of(fr_descriptor *descriptor, const fr_place *place, int type) {
  memset(descriptor, 0, offsetof(fr_descriptor, dim));
  descriptor->base_addr = place->address;
  descriptor->elem_len = place->length;
  descriptor->version = CFI_VERSION;
  descriptor->rank = (CFI_rank_t)place->rank;
  descriptor->attribute = CFI_attribute_other;
  descriptor->type =
      type < FR_BOOL8 ? descriptor_types[type] : (CFI_type_t)fr_logical_descriptor_type(fr_numbers[type].bytes);
  for (int axis = 0; axis < place->rank; axis++)
    descriptor->dim[axis] = (CFI_dim_t){0, place->extents[axis], place->strides[axis]};
  return descriptor;
}

/* An output's keyword asks for it, and may bring a buffer, a length or a type. */
static __attribute__((noinline)) int read_request(const fr_arg *arg, fr_slot *slot) {
  PyObject *request = slot->given;
  bool is_flag = PyBool_Check(request) || PyArray_IsScalar(request, Bool);
  slot->given = NULL;
  if (request == Py_None || (is_flag && !PyObject_IsTrue(request))) return 0;
  slot->place.present = 1;
  if (is_flag || ((arg->flags & FR_SELECTOR) && fr_is_type_selector(request))) return 0;
  if (fr_is_text(arg->type) && !arg->length && !(arg->flags & FR_EXACT_TEXT) && !PyArray_Check(request) &&
      PyIndex_Check(request)) {
    slot->result = Py_NewRef(request);
    return 0;
  }
  if (arg->source != FR_MADE || !arg->rank) return fr_fail_type(arg, "True, to ask for this output", request);
  slot->given = request;
  return convert(arg, slot);
}

FR_INLINE int begin_output(const fr_arg *arg, fr_slot *slot) {
  slot->place.present = !(arg->flags & FR_OPTIONAL);
  if (FR_UNLIKELY(slot->given) && read_request(arg, slot) < 0) return -1;
  bool is_plain = !arg->rank && (fr_is_number(arg->type) || arg->type == FR_ADDRESS || arg->type == FR_C_POINTER);
  if (arg->source == FR_GIVEN || !is_plain || !slot->place.present) return 0;
  if (!scalar_room(arg, slot)) return -1;
  memset(slot->place.address, 0, sizeof slot->room.number);
  return 0;
}

FR_INLINE int begin(const fr_arg *arg, fr_slot *slot, void *bound) {
  slot->completed = false;
  slot->place.address = NULL;
  if (FR_UNLIKELY(arg->source == FR_BOUND)) {
    slot->place.address = bound;
    slot->place.present = 1;
    return 0;
  }
  if (arg->source != FR_PASSED) return begin_output(arg, slot);
  if (FR_UNLIKELY(slot->given == Py_None) && (arg->value || (arg->flags & (FR_OPTIONAL | FR_NULLABLE))))
    slot->given = NULL;
  if (FR_LIKELY(slot->given)) return convert(arg, slot);
  slot->place.present = !(arg->flags & FR_OPTIONAL);
  slot->place.rank = slot->place.length = 0;
  return 0;
}

/* After the inputs have been separated from them. */
FR_INLINE void zero_reused_buffers(const fr_procedure *procedure, fr_slot *slots) {
  for (int index = 0; index < procedure->count; index++) {
    const fr_arg *arg = &procedure->args[index];
    if (arg->source == FR_MADE && slots[index].given && fr_is_number(arg->type))
      memset(slots[index].place.address, 0, slots[index].place.dynamic * slots[index].place.length);
  }
}

/* Also after a failure, so that the caller's arrays end the same whatever their layout. */
static __attribute__((noinline)) int write_back_all(const fr_procedure *procedure, fr_slot *slots, int status) {
  PyObject *earlier = status < 0 ? fr_take_exception() : NULL;
  for (int index = 0; index < procedure->count; index++) {
    const fr_arg *arg = &procedure->args[index];
    fr_slot *slot = &slots[index];
    bool was_lent = fr_takes_objects(arg) && !arg->rank && slot->given && fr_is_object(slot->given) &&
                    (arg->flags & (FR_GIVEN_BACK | FR_BORROWED)) == FR_GIVEN_BACK;
    /* Native code has replaced its value. */
    if (was_lent && slot->result != slot->given) {
      fr_object_type.tp_finalize(slot->given);
      fr_deaths++;
    }
    if (!arg->rank || !(arg->flags & FR_WRITTEN)) continue;
    if (fr_elements_of(arg, slot)) fr_objects_write_back(slot);
    else if ((slot->held || slot->buffer) && !PyErr_Occurred()) status |= write_back(arg, slot);
  }
  fr_restore_exception(earlier);
  return status;
}

FR_INLINE bool has_copies(const fr_procedure *procedure, const fr_slot *slots) {
  for (int index = 0; index < procedure->count; index++) {
    const fr_slot *slot = &slots[index];
    if (slot->buffer || (slot->given && (slot->held || (procedure->args[index].flags & FR_GIVEN_BACK)))) return true;
  }
  return false;
}

FR_INLINE PyObject *take(PyObject **reference) {
  PyObject *value = *reference;
  *reference = NULL;
  return value;
}

FR_INLINE PyObject *result_of(const fr_arg *arg, fr_slot *slot) {
  if (arg->source == FR_GIVEN || (arg->flags & FR_GIVEN_BACK))
    return slot->result ? take(&slot->result) : Py_NewRef(Py_None);
  if (!arg->rank && fr_is_number(arg->type)) return fr_number_out(arg->type, slot->place.address);
  if (slot->given && (arg->rank || fr_is_object(slot->given))) return Py_NewRef(slot->given);
  if (fr_is_number(arg->type)) return fr_shown_array(arg->type, take(&slot->held));
  if (arg->type == FR_OBJECT) return arg->rank ? fr_nest(slot->held, &slot->place) : take(&slot->held);
  if (arg->type == FR_C_POINTER && slot->result) return take(&slot->result);
  return fr_value_out(arg, &slot->place, NULL);
}

/* Takes the values. Nothing gives None, one value comes bare, and several as a tuple. */
static PyObject *pack_results(PyObject **values, int count) {
  if (count <= 1) return count ? values[0] : Py_NewRef(Py_None);
  PyObject *tuple = PyTuple_New(count);
  for (int index = 0; index < count; index++) {
    if (tuple && values[index]) {
      PyTuple_SET_ITEM(tuple, index, values[index]);
    } else {
      Py_CLEAR(tuple);
      Py_XDECREF(values[index]);
    }
  }
  return tuple;
}

static __attribute__((noinline)) PyObject *several_results(const fr_procedure *procedure, fr_slot *slots) {
  PyObject *values[procedure->count + 1];
  int count = 0;
  for (int index = 0; index < procedure->count && (!count || values[count - 1]); index++)
    if ((procedure->args[index].flags & FR_RETURNED) && slots[index].place.present)
      values[count++] = result_of(&procedure->args[index], &slots[index]);
  return pack_results(values, count);
}

FR_INLINE PyObject *results(const fr_procedure *procedure, fr_slot *slots) {
  const fr_prepared *prepared = procedure->prepared;
  if (!prepared->has_bare_result) return (procedure->terms ? results_under_terms : several_results)(procedure, slots);
  fr_slot *only = &slots[prepared->last_result];
  if (!prepared->result_count || !only->place.present) Py_RETURN_NONE;
  return result_of(&procedure->args[prepared->last_result], only);
}

static void lend_frame_to_closures(const fr_procedure *procedure, fr_slot *slots, fr_frame *frame) {
  for (int index = 0; index < procedure->count; index++)
    if (slots[index].held && Py_IS_TYPE(slots[index].held, &fr_closure_type))
      ((fr_closure *)slots[index].held)->frame = frame;
}

static __attribute__((noinline)) int enter_with_care(fr_frame *frame, void **natives) {
  /* Static local arrays are shared by all calls that are under way. */
  static int exclusive_calls;
  const fr_procedure *procedure = frame->procedure;
  bool is_exclusive = procedure->flags & FR_NOT_REENTRANT;
  if (is_exclusive && exclusive_calls) {
    PyErr_SetString(PyExc_RuntimeError, "this procedure has a local array too large for the stack, so it cannot be "
                                        "called while another such call is under way");
    return -1;
  }
  /* A worker thread that calls back needs the GIL. */
  bool workers_call_back =
      (ferrule_package.flags & (FR_OPENMP | FR_THREADED)) && (procedure->flags & FR_CALLS_BACK) && fr_closure_count;
  /* It may save a module's pointer and put it back, while a nested call finds that nothing points there. */
  const uint32_t saving = FR_STORES_STATIC | FR_CALLS_BACK;
  PyObject *static_keeps = NULL;
  if ((procedure->flags & saving) == saving && !(static_keeps = fr_copy_static_keeps())) return -1;
  bool lodges = FR_UNLIKELY(procedure->prepared->needs & NEEDS_LODGING) && fr_closure_count;
  if (lodges && fr_lodge_objects(procedure, frame->slots) < 0) {
    Py_XDECREF(static_keeps);
    return -1;
  }
  exclusive_calls += is_exclusive;
  lend_frame_to_closures(procedure, frame->slots, frame);
  int status =
      guarded(frame, procedure->invoke, procedure->code, natives, workers_call_back || (procedure->flags & FR_NOGIL));
  lend_frame_to_closures(procedure, frame->slots, NULL);
  if (lodges) fr_send_objects_home(procedure, frame->slots);
  exclusive_calls -= is_exclusive;
  if ((procedure->flags & (FR_KEEPS | FR_SETTLES)) || frame->returned) {
    PyObject *earlier = fr_take_exception();
    status |= procedure->flags & FR_SETTLES ? fr_settle_pointers(procedure, frame->slots)
                                            : fr_keep_references(frame, static_keeps);
    Py_XDECREF(frame->returned);
    Py_XDECREF(static_keeps);
    fr_restore_exception(earlier);
  }
  return status;
}

FR_INLINE int enter(const fr_procedure *procedure, fr_slot *slots, void **natives) {
  fr_frame frame;
  frame.procedure = procedure;
  frame.slots = slots;
  if (FR_UNLIKELY(procedure->flags & (FR_NOGIL | FR_CALLS_BACK | FR_KEEPS | FR_SETTLES)))
    return enter_with_care(&frame, natives);
  return guarded(&frame, procedure->invoke, procedure->code, natives, false);
}

/* The steps of a loop that runs once. */
static const int64_t one_element[FR_MAX_LOOP_ARGS + 1] = {1};

FR_INLINE PyObject *run_converted(const fr_procedure *procedure, fr_slot *slots, void **natives) {
  const fr_arg *args = procedure->args;
  unsigned needs = procedure->prepared->needs;
  int count = procedure->count;
  if (needs & NEEDS_COMPLETING) {
    if (FR_UNLIKELY(needs & NEEDS_CHECKING) && run_checks(procedure, slots) < 0) return NULL;
    for (int index = 0; index < count; index++)
      if (complete_inline(procedure, slots, index) < 0) return NULL;
  }
  if ((needs & NEEDS_SEPARATING) && separate_arrays(procedure, slots) < 0) return NULL;
  if ((needs & (NEEDS_DETACHING | NEEDS_UNALIASING)) && detach_inputs(procedure, slots) < 0) return NULL;
  if (needs & NEEDS_WRITING_BACK) zero_reused_buffers(procedure, slots);
  for (int index = 0; (needs & (NEEDS_COMPLETING | NEEDS_SEPARATING | NEEDS_DESCRIBING)) && index < count; index++) {
    natives[index] = slots[index].place.address;
    if (args[index].flags & FR_IN_PLACE) natives[index] = &slots[index].place;
    else if ((args[index].flags & FR_DESCRIPTOR) && natives[index])
      natives[index] = descriptor_of(&slots[index].room.descriptor, &slots[index].place, args[index].type);
  }
  natives[count] = (void *)one_element;
  int status = enter(procedure, slots, natives);
  if ((needs & NEEDS_WRITING_BACK) && has_copies(procedure, slots)) status = write_back_all(procedure, slots, status);
  return status < 0 ? NULL : results(procedure, slots);
}

/* The slots are cleared and have their `given`. `natives` has room for one more than the slots. */
FR_INLINE PyObject *run(const fr_procedure *procedure, fr_slot *slots, void **natives, void *bound) {
  int begun = 0, count = procedure->count;
  for (; begun < count && begin(&procedure->args[begun], &slots[begun], bound) == 0; begun++)
    natives[begun] = slots[begun].place.address;
  PyObject *result = begun == count ? run_converted(procedure, slots, natives) : NULL;
  for (int index = 0; index < count; index++) release_slot(&slots[index]);
  return result;
}
