/*
 * A short cut for calls whose arguments need no converting: plain numbers, ASCII strings, objects, and arrays that
 * lie right and have the very shape that is asked for. It only recognises such calls. At the first surprise it
 * declines, with nothing done, and run.c converts the arguments or says what is wrong with them.
 */

#define MAX_DIRECT_ARGS 20
#define DECLINED ((PyObject *)&fr_method_type)

enum step_kind {
  STEP_DOUBLE,
  STEP_NUMBER,
  STEP_ZERO,
  STEP_ARRAY,
  STEP_OBJECT,
  STEP_POINTER,
  STEP_TEXT,
  STEP_BLANKS,
  STEP_INFERRED,
  STEP_NEW_ARRAY
};

typedef struct fr_step {
  uint8_t kind;
  int16_t parameter; /* INT16_MAX if it is none */
} fr_step;

typedef union {
  double real;
  long double number[2];
  struct {
    fr_place place;
    union {
      char text[128];
      fr_descriptor descriptor;
    };
    PyArrayObject *array;
  };
} direct_cell;

/* Each is unknown, a constant or an int32 argument. */
static bool has_simple_extents(const fr_procedure *procedure, const fr_arg *arg) {
  const int64_t *code = arg->extents;
  for (int axis = 0; code && axis < arg->rank; axis++, code += *code == FR_UNKNOWN ? 2 : 3) {
    const fr_arg *named = *code == FR_VALUE ? &procedure->args[code[1]] : NULL;
    bool is_simple = *code == FR_INTEGER || (named && named->type == FR_INT32 && !(named->flags & FR_OPTIONAL));
    if (*code != FR_UNKNOWN && !(is_simple && code[2] == FR_END)) return false;
  }
  return true;
}

/* Gives -1 for an argument that always needs run.c. */
static int step_kind_of(const fr_procedure *procedure, const fr_arg *arg) {
  const uint32_t harmless = FR_WRITTEN | FR_RETURNED | FR_OPTIONAL | FR_DESCRIPTOR | FR_IN_PLACE | FR_STRIDED |
                            FR_SEQUENCE | FR_INFERRED | FR_POLYMORPHIC | FR_SELECTOR | FR_TAKES_NONE | FR_NONNULL;
  bool is_passed = arg->source == FR_PASSED, is_made = arg->source == FR_MADE && !(arg->flags & FR_OPTIONAL);
  bool is_returned = arg->flags & FR_RETURNED;
  if ((arg->flags & ~harmless) || !(is_passed || is_made) || arg->rank == FR_ANY_RANK ||
      !has_simple_extents(procedure, arg))
    return -1;
  if (arg->value) {
    const int64_t *code = arg->value;
    bool is_extent = code[0] == FR_SIZE && code[2] >= 0 && code[3] == FR_END && (arg->flags & FR_INFERRED);
    return is_extent && arg->type == FR_INT32 ? STEP_INFERRED : -1;
  }
  if (fr_is_number(arg->type) && !arg->rank)
    return !is_passed ? STEP_ZERO : arg->type == FR_FLOAT64 ? STEP_DOUBLE : STEP_NUMBER;
  if (fr_is_number(arg->type) && fr_numbers[arg->type].storage == fr_numbers[arg->type].shown)
    return is_passed ? (is_returned ? -1 : STEP_ARRAY) : is_returned ? STEP_NEW_ARRAY : -1;
  if (arg->rank) return -1;
  if (arg->type == FR_C_POINTER) return arg->destroy || arg->kept_by ? -1 : is_passed ? STEP_POINTER : STEP_ZERO;
  if (arg->type == FR_OBJECT) return is_passed && !is_returned ? STEP_OBJECT : -1;
  if (arg->type != FR_TEXT) return -1;
  if (is_passed) return arg->length || (arg->flags & FR_WRITTEN) ? -1 : STEP_TEXT;
  bool is_short = arg->length && arg->length[0] == FR_INTEGER && arg->length[2] == FR_END &&
                  (uint64_t)arg->length[1] <= sizeof((direct_cell *)0)->text;
  return is_short ? STEP_BLANKS : -1;
}

/* A lone pointer has no other to keep, or to be kept by. */
static bool has_lone_pointer(const fr_procedure *procedure) {
  int count = 0;
  for (int index = 0; index < procedure->count; index++) count += !fr_is_number(procedure->args[index].type);
  return count == 1;
}

static FR_COLD void prepare_steps(const fr_procedure *procedure, fr_prepared *prepared) {
  uint32_t harmless = FR_ELEMENTAL | FR_LOOPS | (has_lone_pointer(procedure) ? FR_SETTLES : 0);
  if (procedure->count > MAX_DIRECT_ARGS || procedure->terms || (procedure->flags & ~harmless)) return;
  fr_step *steps = PyMem_Calloc(procedure->count + 1, sizeof *steps);
  for (int index = 0; steps && index < procedure->count; index++) {
    int kind = step_kind_of(procedure, &procedure->args[index]);
    if (kind < 0) return PyMem_Free(steps);
    steps[index] = (fr_step){(uint8_t)kind, INT16_MAX};
    for (int parameter = 0; parameter < procedure->parameter_count; parameter++)
      if (procedure->parameters[parameter] == index) steps[index].parameter = (int16_t)parameter;
    prepared->has_direct_shapes |= kind == STEP_INFERRED || procedure->args[index].extents ||
                                   (prepared->needs & (NEEDS_SEPARATING | NEEDS_DETACHING | NEEDS_UNALIASING));
  }
  prepared->steps = steps;
}

/* What the shim gets for the cell's array, which has the argument's rank. */
FR_INLINE void *native_array(const fr_arg *arg, direct_cell *cell) {
  PyArrayObject *array = cell->array;
  if (!(arg->flags & (FR_DESCRIPTOR | FR_IN_PLACE))) return PyArray_DATA(array);
  if (PyArray_NDIM(array) != arg->rank) __builtin_unreachable();
  place_array(arg, &cell->place, array);
  return arg->flags & FR_DESCRIPTOR ? descriptor_of(&cell->descriptor, &cell->place, arg->type) : &cell->place;
}

/* Sets what the shim gets. Gives false to decline. */
FR_INLINE bool take_directly(int kind, const fr_arg *arg, PyObject *value, direct_cell *cell, void **native) {
  *native = cell;
  if (kind == STEP_DOUBLE && FR_LIKELY(value && PyFloat_CheckExact(value))) {
    cell->real = PyFloat_AS_DOUBLE(value);
    return true;
  }
  if (kind == STEP_ZERO) {
    memset(cell->number, 0, sizeof cell->number);
    return !value;
  }
  if (kind <= STEP_NUMBER &&
      FR_LIKELY(value && (PyFloat_CheckExact(value) || PyLong_CheckExact(value) || PyBool_Check(value)))) {
    if (FR_LIKELY(fr_number_in(arg, value, cell) == 0)) return true;
    PyErr_Clear();
    return false;
  }
  if (kind == STEP_POINTER) return value && (*native = fr_plain_pointer(arg->pointee, value));
  cell->array = NULL;
  if (kind == STEP_BLANKS) {
    cell->place.address = memset(cell->text, ' ', sizeof cell->text);
    cell->place.length = arg->length[1];
    cell->place.rank = 0;
  }
  if (kind >= STEP_BLANKS) return !value;
  if (!value || value == Py_None) {
    cell->place.address = NULL;
    if (!(arg->flags & FR_IN_PLACE)) *native = NULL;
    return arg->flags & FR_OPTIONAL;
  }
  if (kind == STEP_ARRAY) {
    PyArrayObject *array = cell->array = (PyArrayObject *)value;
    if (!PyArray_CheckExact(value) || PyArray_NDIM(array) != arg->rank || !lies_right(arg, array)) return false;
    *native = native_array(arg, cell);
    return true;
  }
  if (kind == STEP_OBJECT) {
    fr_object *object = (fr_object *)value;
    if (!PyObject_TypeCheck(value, arg->class->type) || !fr_is_alive(object) || object->lender.read_only) return false;
    cell->place.address = object->address;
    cell->place.box = object->box;
    if (!(arg->flags & FR_IN_PLACE)) *native = object->address;
    return object->box || !(arg->flags & FR_POLYMORPHIC);
  }
  if (kind != STEP_TEXT || !PyUnicode_CheckExact(value) || !PyUnicode_IS_COMPACT_ASCII(value)) return false;
  cell->place.address = PyUnicode_DATA(value);
  cell->place.length = PyUnicode_GET_LENGTH(value);
  return true;
}

FR_INLINE bool may_overlap(const fr_procedure *procedure, const fr_step *steps, const direct_cell *cells, int written) {
  for (int other = 0; other < procedure->count; other++) {
    PyArrayObject *array = other != written && steps[other].kind == STEP_ARRAY ? cells[other].array : NULL;
    if (array && spans_meet(array, cells[written].array)) return true;
  }
  return false;
}

/* Infers extents, compares the shapes of the given arrays with them, and sets those of the new ones. */
FR_INLINE bool shape_directly(const fr_procedure *procedure, const fr_step *steps, direct_cell *cells, void **natives) {
  const fr_arg *args = procedure->args;
  for (int index = 0; index < procedure->count; index++) {
    if (steps[index].kind != STEP_INFERRED) continue;
    npy_intp extent = PyArray_DIM(cells[args[index].value[1]].array, (int)args[index].value[2]);
    if (extent > INT32_MAX) return false;
    *(int32_t *)natives[index] = (int32_t)extent;
  }
  for (int index = 0; index < procedure->count; index++) {
    bool is_new = steps[index].kind == STEP_NEW_ARRAY;
    if (!is_new && (steps[index].kind != STEP_ARRAY || !cells[index].array)) continue;
    if (!is_new && (procedure->prepared->needs & NEEDS_DETACHING) && PyArray_BASE(cells[index].array)) return false;
    const int64_t *code = args[index].extents;
    for (int axis = 0; code && axis < args[index].rank; axis++, code += *code == FR_UNKNOWN ? 2 : 3) {
      if (*code == FR_UNKNOWN) continue;
      int64_t extent = *code == FR_INTEGER ? code[1] : *(const int32_t *)natives[code[1]];
      if (is_new ? (cells[index].place.extents[axis] = extent) < 0 : extent != PyArray_DIM(cells[index].array, axis))
        return false;
    }
    bool needs_separating =
        !is_new && (args[index].flags & FR_WRITTEN) && (procedure->prepared->needs & NEEDS_SEPARATING);
    if (needs_separating && may_overlap(procedure, steps, cells, index)) return false;
  }
  return true;
}

/* An object that Python owns lies in no other. */
static __attribute__((noinline)) bool may_share_objects(PyObject *const *matched, Py_ssize_t count) {
  for (Py_ssize_t parameter = 0; parameter < count; parameter++) {
    if (!matched[parameter] || !fr_is_object(matched[parameter])) continue;
    if (((fr_object *)matched[parameter])->owner == FR_NOT_OWNED) return true;
    for (Py_ssize_t earlier = 0; earlier < parameter; earlier++)
      if (matched[earlier] == matched[parameter]) return true;
  }
  return false;
}

static FR_COLD PyObject *drop_new_arrays(const fr_procedure *procedure, direct_cell *cells) {
  for (int index = 0; index < procedure->count; index++)
    if (procedure->prepared->steps[index].kind == STEP_NEW_ARRAY) Py_XDECREF(cells[index].array);
  return NULL;
}

FR_INLINE bool make_arrays_directly(const fr_procedure *procedure, const fr_step *steps, direct_cell *cells,
                                    void **natives) {
  for (int index = 0; index < procedure->count; index++) {
    if (steps[index].kind != STEP_NEW_ARRAY) continue;
    const fr_arg *arg = &procedure->args[index];
    direct_cell *cell = &cells[index];
    cell->place.rank = arg->rank;
    if (!(cell->array = (PyArrayObject *)fr_new_array(arg->type, &cell->place, true))) return false;
    cell->place.address = PyArray_DATA(cell->array);
    if (arg->flags & FR_DESCRIPTOR) natives[index] = native_array(arg, cell);
    else if (!(arg->flags & FR_IN_PLACE)) natives[index] = cell->place.address;
  }
  return true;
}

FR_INLINE PyObject *direct_result(const fr_procedure *procedure, direct_cell *cells, int index) {
  int kind = procedure->prepared->steps[index].kind;
  if (procedure->args[index].pointee) return fr_pointer_out(procedure->args[index].pointee, cells[index].place.address);
  if (kind <= STEP_ZERO) return fr_number_out(procedure->args[index].type, cells[index].number);
  return kind == STEP_NEW_ARRAY ? (PyObject *)cells[index].array
                                : fr_text_out(&procedure->args[index], &cells[index].place);
}

static __attribute__((noinline)) PyObject *several_direct_results(const fr_procedure *procedure, direct_cell *cells,
                                                                  void **natives) {
  PyObject *values[MAX_DIRECT_ARGS];
  int count = 0;
  for (int index = 0; index < procedure->count; index++)
    if ((procedure->args[index].flags & FR_RETURNED) && natives[index])
      values[count++] = direct_result(procedure, cells, index);
  return pack_results(values, count);
}

FR_INLINE PyObject *call_directly(const fr_procedure *procedure, PyObject *const *matched, Py_ssize_t count) {
  const fr_prepared *prepared = procedure->prepared;
  const fr_step *steps = prepared->steps;
  direct_cell cells[MAX_DIRECT_ARGS];
  void *natives[MAX_DIRECT_ARGS + 1];
  int index = 0;
  for (; index < procedure->count; index++) {
    PyObject *value = steps[index].parameter < count ? matched[steps[index].parameter] : NULL;
    if (!take_directly(steps[index].kind, &procedure->args[index], value, &cells[index], &natives[index]))
      return DECLINED;
  }
  natives[index] = (void *)one_element;
  if (prepared->has_direct_shapes) {
    if (FR_UNLIKELY(prepared->needs & NEEDS_UNALIASING) && may_share_objects(matched, count)) return DECLINED;
    if (!shape_directly(procedure, steps, cells, natives)) return DECLINED;
    if (!make_arrays_directly(procedure, steps, cells, natives)) return drop_new_arrays(procedure, cells);
  }
  fr_frame frame;
  frame.procedure = NULL;
  if (guarded(&frame, procedure->invoke, procedure->code, natives, false) < 0) return drop_new_arrays(procedure, cells);
  if (prepared->result_count > 1) return several_direct_results(procedure, cells, natives);
  if (!prepared->result_count || !natives[prepared->last_result]) Py_RETURN_NONE;
  return direct_result(procedure, cells, prepared->last_result);
}
