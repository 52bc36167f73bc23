/* Evaluates extents, lengths and defaults over the arguments of a call. */

#define MAX_OPERANDS 64

static int complete(const fr_procedure *procedure, fr_slot *slots, int index);

/* An argument that an expression names may itself be computed first. */
FR_INLINE const fr_place *operand(const fr_procedure *procedure, fr_slot *slots, int64_t index) {
  if (FR_LIKELY(slots[index].place.address)) return &slots[index].place;
  if (complete(procedure, slots, (int)index) < 0) return NULL;
  if (slots[index].place.address || procedure->args[index].type == FR_C_POINTER) return &slots[index].place;
  fr_fail(PyExc_TypeError, &procedure->args[index], "is needed here: an extent or a default depends on it");
  return NULL;
}

static int read_element(const fr_arg *arg, const fr_place *place, int64_t offset, int64_t *value) {
  if (offset < 0 || offset >= fr_count(place))
    return fr_fail(PyExc_ValueError, arg, "must have at least %lld elements", (long long)offset + 1);
  *value = fr_read_integer(arg->type, fr_element_address(place, offset));
  return 0;
}

/* Of a component with explicit shape, which lies in Fortran's order. */
static int64_t element_of(PyArrayObject *array, int64_t offset) {
  if (offset >= PyArray_SIZE(array)) return 0;
  return fr_read_integer(fr_type_of_dtype(PyArray_DESCR(array)),
                         PyArray_BYTES(array) + offset * PyArray_STRIDE(array, 0));
}

static int read_members(PyObject *object, fr_member *const *path, int64_t dimension, int64_t *value) {
  PyObject *found = Py_XNewRef(object);
  for (; *path; path++) {
    if (found == Py_None)
      PyErr_Format(PyExc_ValueError, "an extent depends on '%s', whose owner is None", (*path)->name);
    Py_XSETREF(found, found == Py_None ? NULL : fr_get_member((fr_object *)found, *path));
    if (!found) return -1;
  }
  if (found == Py_None) *value = 0;
  else if (dimension == -2) *value = PyLong_AsLongLong(found);
  else if (!PyArray_Check(found)) *value = PyObject_Length(found);
  else if (dimension < -2) *value = element_of((PyArrayObject *)found, -3 - dimension);
  else
    *value = dimension < 0 ? PyArray_SIZE((PyArrayObject *)found) : PyArray_DIM((PyArrayObject *)found, (int)dimension);
  Py_XDECREF(found);
  return PyErr_Occurred() ? -1 : 0;
}

/* A number may have been inferred, so it is taken from its slot. Anything else is converted again. */
static int measure(const fr_procedure *procedure, fr_slot *slots, const fr_member *member, int64_t count,
                   const int64_t *indices, int64_t *value) {
  PyObject *values = PyTuple_New(count);
  for (int64_t position = 0; values && position < count; position++) {
    const fr_arg *arg = &procedure->args[indices[position]];
    const fr_slot *slot = &slots[indices[position]];
    PyObject *operand_value = !operand(procedure, slots, indices[position]) ? NULL
                              : !arg->rank && fr_is_number(arg->type)
                                  ? fr_number_out(arg->type, slot->place.address)
                                  : Py_XNewRef(slot->given ? slot->given : slot->held);
    PyTuple_SET_ITEM(values, position, operand_value);
    if (!operand_value) Py_CLEAR(values);
  }
  PyObject *extent = values ? fr_call_unnamed(member->get, PySequence_Fast_ITEMS(values), count) : NULL;
  if (extent) *value = PyLong_AsLongLong(extent);
  Py_XDECREF(values);
  Py_XDECREF(extent);
  return extent ? 0 : -1;
}

static int64_t text_length(const fr_arg *arg, const fr_place *place, bool trimmed) {
  int64_t length = place->length / fr_character_bytes(arg->type);
  const char *narrow = place->address;
  const uint32_t *wide = place->address;
  while (trimmed && length > 0 && (arg->type == FR_TEXT ? (uint32_t)narrow[length - 1] : wide[length - 1]) == ' ')
    length--;
  return length;
}

/* Gives false if the result is undefined or does not fit. */
static bool apply(int64_t operation, int64_t left, int64_t right, int64_t *result) {
  switch (operation) {
  case FR_ADD: return !__builtin_add_overflow(left, right, result);
  case FR_SUBTRACT: return !__builtin_sub_overflow(left, right, result);
  case FR_MULTIPLY: return !__builtin_mul_overflow(left, right, result);
  case FR_BIT_OR: *result = left | right; return true;
  case FR_BIT_AND: *result = left & right; return true;
  case FR_MIN: *result = Py_MIN(left, right); return true;
  case FR_MAX: *result = Py_MAX(left, right); return true;
  case FR_EQ: *result = left == right; return true;
  case FR_NE: *result = left != right; return true;
  case FR_LT: *result = left < right; return true;
  case FR_LE: *result = left <= right; return true;
  case FR_GT: *result = left > right; return true;
  case FR_GE: *result = left >= right; return true;
  case FR_POWER:
    if (left == 1 || left == -1) right &= 1;
    *result = right < 0 || (left == 0 && right > 0) ? 0 : 1;
    for (; left != 0 && right > 0; right--)
      if (__builtin_mul_overflow(*result, left, result)) return false;
    return left != 0 || right >= 0;
  }
  if (right == 0 || (left == INT64_MIN && right == -1)) return false;
  bool rounds_down =
      (operation == FR_FLOOR_DIVIDE || operation == FR_MODULO) && left % right && (left < 0) != (right < 0);
  int64_t quotient = left / right - rounds_down;
  *result =
      operation == FR_DIVIDE || operation == FR_FLOOR_DIVIDE ? quotient : left % right + (rounds_down ? right : 0);
  return true;
}

static __attribute__((noinline)) int interpret(const fr_procedure *procedure, fr_slot *slots, const fr_arg *arg,
                                               const int64_t **code, int64_t *value) {
  int64_t stack[MAX_OPERANDS + 1], *top = stack;
  const fr_place *place = NULL;
  for (const int64_t *at = *code;;) {
    int64_t operation = *at++;
    if (operation >= FR_VALUE && operation <= FR_LENGTH && !(place = operand(procedure, slots, at[0]))) return -1;
    switch (operation) {
    case FR_END:
      *code = at;
      *value = *top;
      return 0;
    case FR_INTEGER: *++top = *at++; break;
    case FR_VALUE: *++top = fr_read_integer(procedure->args[*at++].type, place->address); break;
    case FR_SIZE:
      *++top = at[1] < 0 ? fr_count(place) : at[1] < place->rank ? place->extents[at[1]] : 1;
      at += 2;
      break;
    case FR_LENGTH:
      *++top = text_length(&procedure->args[at[0]], place, at[1]);
      at += 2;
      break;
    case FR_ELEMENT:
      if (read_element(&procedure->args[at[0]], place, at[1], ++top) < 0) return -1;
      at += 2;
      break;
    case FR_READ:
      if (at[0] >= 0 && !operand(procedure, slots, at[0])) return -1;
      if (read_members(at[0] < 0 ? NULL : slots[at[0]].given, procedure->paths[at[1]], at[2], ++top) < 0) return -1;
      at += 3;
      break;
    case FR_MEASURE:
      if (measure(procedure, slots, procedure->paths[at[0]][0], at[1], at + 2, ++top) < 0) return -1;
      at += 2 + at[1];
      break;
    case FR_NOT: *top = !*top; break;
    case FR_SKIP: at += 1 + *at; break;
    case FR_SKIP_UNLESS: at += 1 + (*top-- ? 0 : *at); break;
    case FR_ABS:
    case FR_NEGATE:
      if (operation == FR_NEGATE || *top < 0) *top = *top == INT64_MIN ? INT64_MAX : -*top;
      break;
    default:
      top--;
      if (!apply(operation, top[0], top[1], top))
        return fr_fail(PyExc_ValueError, arg, "has an extent or default that overflows or divides by zero");
    }
  }
}

/* Moves `code` past the expression. `arg` is the argument that it belongs to. */
FR_INLINE int evaluate(const fr_procedure *procedure, fr_slot *slots, const fr_arg *arg, const int64_t **code,
                       int64_t *value) {
  const int64_t *at = *code;
  if (at[0] == FR_INTEGER && at[2] == FR_END) {
    *value = at[1];
    *code += 3;
    return 0;
  }
  if (at[0] == FR_VALUE && at[2] == FR_END && procedure->args[at[1]].type == FR_INT32 && slots[at[1]].place.address) {
    *value = *(const int32_t *)slots[at[1]].place.address;
    *code += 3;
    return 0;
  }
  if (at[0] == FR_SIZE && at[3] == FR_END && at[2] >= 0 && slots[at[1]].place.address &&
      at[2] < slots[at[1]].place.rank) {
    *value = slots[at[1]].place.extents[at[2]];
    *code += 4;
    return 0;
  }
  return interpret(procedure, slots, arg, code, value);
}
