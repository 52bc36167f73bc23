/* What depends on other arguments: defaults, string lengths, the check of each shape, and the making of outputs. */

#define ASSUMED_OUTPUT_LENGTH 4096

static int store_whole(const fr_arg *arg, int64_t value, void *address) {
  if (!strchr("fc", fr_numbers[arg->type].family)) return fr_write_integer(arg, arg->type, value, address);
  PyObject *number = PyLong_FromLongLong(value);
  int status = number ? fr_number_in(arg, number, address) : -1;
  Py_XDECREF(number);
  return status;
}

FR_INLINE int fill_default(const fr_procedure *procedure, fr_slot *slots, const fr_arg *arg, fr_slot *slot) {
  const int64_t *code = arg->value;
  int64_t value;
  if (evaluate(procedure, slots, arg, &code, &value) < 0 || !scalar_room(arg, slot)) return -1;
  slot->place.present = 1;
  if (FR_LIKELY(arg->type == FR_INT32 && value == (int32_t)value)) {
    *(int32_t *)slot->place.address = (int32_t)value;
    return 0;
  }
  return store_whole(arg, value, slot->place.address);
}

/* Sets the extents that the source asks for, with -1 for an unknown one, and says whether the last may be exceeded. */
FR_INLINE int expected_shape(const fr_procedure *procedure, fr_slot *slots, const fr_arg *arg, fr_place *shape,
                             bool *or_more) {
  const int64_t *code = arg->extents, *last = code;
  shape->rank = arg->rank;
  for (int axis = 0; axis < arg->rank; axis++) {
    last = code;
    if (*code == FR_UNKNOWN) {
      shape->extents[axis] = -1;
      code += 2;
    } else if (evaluate(procedure, slots, arg, &code, &shape->extents[axis]) < 0) return -1;
    else if (shape->extents[axis] < 0) shape->extents[axis] = 0;
  }
  bool is_inferred = last[0] == FR_VALUE && (procedure->args[last[1]].flags & FR_INFERRED) && !slots[last[1]].given;
  *or_more = !((last[0] == FR_INTEGER || is_inferred) && last[2] == FR_END);
  return 0;
}

/* A C array's extents are checked in Fortran's order, and shown in its own. */
static FR_COLD void reverse_extents(fr_place *place) {
  for (int64_t axis = 0; axis < place->rank / 2; axis++)
    fr_swap(&place->extents[axis], &place->extents[place->rank - 1 - axis], sizeof(int64_t));
}

FR_INLINE int check_shape(const fr_procedure *procedure, fr_slot *slots, const fr_arg *arg, fr_slot *slot) {
  fr_place expected;
  bool or_more;
  if (expected_shape(procedure, slots, arg, &expected, &or_more) < 0) return -1;
  for (int axis = 0; axis < arg->rank; axis++) {
    int64_t wanted = expected.extents[axis], given = slot->place.extents[axis];
    if (FR_LIKELY(given == wanted) || wanted < 0 || (or_more && axis == arg->rank - 1 && given > wanted)) continue;
    if (arg->type == FR_C_POINTER) {
      reverse_extents(&expected);
      reverse_extents(&slot->place);
    }
    return fr_fail_shape(arg, &expected, or_more, arg->rank, slot->place.extents);
  }
  /* A reused buffer is zeroed only as far as the output reaches. */
  if (arg->source == FR_MADE && fr_is_number(arg->type)) slot->place.dynamic = fr_count(&expected);
  return 0;
}

static int fit_text(const fr_procedure *procedure, fr_slot *slots, const fr_arg *arg, fr_slot *slot, int64_t length) {
  const int64_t *code = arg->length;
  if (code && evaluate(procedure, slots, arg, &code, &length) < 0) return -1;
  return fr_text_resize(arg, slot, length);
}

static int make_text(const fr_procedure *procedure, fr_slot *slots, const fr_arg *arg, fr_slot *slot) {
  int64_t length = ASSUMED_OUTPUT_LENGTH;
  if (slot->result && fr_convert_number(arg, FR_INT64, slot->result, &length) < 0) return -1;
  Py_CLEAR(slot->result);
  if (length < 0) return fr_fail(PyExc_ValueError, arg, "is a length, so it cannot be negative");
  if (arg->source == FR_MADE) {
    if (fit_text(procedure, slots, arg, slot, length) < 0) return -1;
    if (arg->flags & FR_TERMINATED) memset(slot->place.address, 0, slot->place.length);
    return 0;
  }
  /* The shim allocates it, and needs only the length. */
  const int64_t *code = arg->length;
  if (code && evaluate(procedure, slots, arg, &code, &length) < 0) return -1;
  slot->place.length = Py_MAX(length, 0) * fr_character_bytes(arg->type);
  return 0;
}

FR_INLINE int make_output(const fr_procedure *procedure, fr_slot *slots, const fr_arg *arg, fr_slot *slot) {
  bool or_more;
  slot->place.rank = 0;
  if (arg->rank && expected_shape(procedure, slots, arg, &slot->place, &or_more) < 0) return -1;
  if (fr_is_text(arg->type)) return make_text(procedure, slots, arg, slot);
  if (arg->type == FR_OBJECT) return fr_make_objects(arg, slot);
  if (!(slot->held = fr_new_array(arg->type, &slot->place, true))) return -1;
  return place_array(arg, &slot->place, (PyArrayObject *)slot->held);
}

static __attribute__((noinline)) int fill_array(const fr_procedure *procedure, fr_slot *slots, const fr_arg *arg,
                                                fr_slot *slot) {
  const int64_t *code = arg->value;
  int64_t value;
  if (evaluate(procedure, slots, arg, &code, &value) < 0 || make_output(procedure, slots, arg, slot) < 0) return -1;
  slot->place.present = 1;
  fr_place *place = &slot->place;
  for (int64_t index = 0; value && index < fr_count(place); index++)
    if (store_whole(arg, value, (char *)place->address + index * place->length) < 0) return -1;
  return 0;
}

/* A callable's extents are those of its FR_SIZED_BY_CALL arrays, one after another. */
static int size_callback(const fr_procedure *procedure, fr_slot *slots, const fr_arg *arg, fr_slot *slot) {
  fr_closure *closure = (fr_closure *)slot->held;
  const int64_t *code = arg->extents;
  for (int index = 0; index < arg->callback->count; index++) {
    const fr_arg *array = &arg->callback->args[index];
    for (int axis = 0; (array->flags & FR_SIZED_BY_CALL) && axis < array->rank; axis++)
      if (evaluate(procedure, slots, arg, &code, &closure->extents[closure->extent_count++]) < 0) return -1;
  }
  return 0;
}

FR_INLINE int complete_inline(const fr_procedure *procedure, fr_slot *slots, int index) {
  const fr_arg *arg = &procedure->args[index];
  fr_slot *slot = &slots[index];
  if (slot->completed) return 0;
  slot->completed = true;
  if (!slot->place.address) {
    if (arg->value)
      return FR_UNLIKELY(arg->rank) ? fill_array(procedure, slots, arg, slot)
                                    : fill_default(procedure, slots, arg, slot);
    if (arg->source == FR_GIVEN && arg->extents) return expected_shape(procedure, slots, arg, &slot->place, &(bool){0});
    if (fr_is_text(arg->type) && (arg->source == FR_GIVEN || (arg->flags & FR_GIVEN_BACK)))
      return make_text(procedure, slots, arg, slot);
    return arg->source == FR_MADE && slot->place.present ? make_output(procedure, slots, arg, slot) : 0;
  }
  if (FR_UNLIKELY(arg->type == FR_CALLABLE)) return arg->extents ? size_callback(procedure, slots, arg, slot) : 0;
  if (arg->extents && check_shape(procedure, slots, arg, slot) < 0) return -1;
  if (fr_is_text(arg->type) && (arg->length || (arg->flags & (FR_WRITTEN | FR_TARGET | FR_COPIED))))
    return fit_text(procedure, slots, arg, slot, slot->place.length / fr_character_bytes(arg->type));
  return 0;
}

static int complete(const fr_procedure *procedure, fr_slot *slots, int index) {
  return complete_inline(procedure, slots, index);
}
