/*
 * A Python value as a C pointer, which becomes the slot's address. The slot's extents are in Fortran's order, the
 * reverse of C's, so that one check of shapes serves both languages.
 */

static FR_COLD int fail_pointer(const fr_arg *arg, PyObject *value) {
  const fr_pointee *pointee = arg->pointee;
  bool is_input = pointee->flags & FR_UNWRITTEN;
  const char *expected = pointee->class       ? pointee->class->name
                         : pointee->callback  ? "callable"
                         : is_string(pointee) ? "a string"
                         : pointee->flags & FR_BYTES
                             ? is_input ? "bytes-like" : "a writeable buffer, such as a bytearray"
                         : fr_is_number(pointee->type) ? "an array"
                                                       : "None";
  if (value == Py_None && pointee->class && !(arg->flags & FR_NONNULL))
    return fr_fail(PyExc_TypeError, arg, "must be %s, not None: a null pointer is %U.NULL", expected, fr_package_name);
  if (!is_handle(value)) return fr_fail_type(arg, expected, value);
  return fr_fail(PyExc_TypeError, arg, "must be %s, not %R", expected, value);
}

FR_INLINE int place_flat(const fr_arg *arg, fr_place *place, const void *address, int64_t count) {
  place->address = (void *)address;
  place->rank = arg->rank;
  for (int axis = 0; axis < arg->rank; axis++) place->extents[axis] = axis ? 1 : count;
  return 0;
}

static int check_usable(const fr_arg *arg, const fr_object *object) {
  if (FR_UNLIKELY(!fr_is_alive(object))) return fr_fail_gone();
  if (FR_UNLIKELY(object->lender.read_only) && !(arg->pointee->flags & FR_UNWRITTEN) && !is_sentinel(object->address))
    return fr_fail(PyExc_ValueError, arg, "may be written to, but this points to a constant");
  if (FR_UNLIKELY(arg->flags & FR_FREED) && (object->owner != FR_NOT_OWNED || object->lender.roots))
    return fr_fail(PyExc_TypeError, arg, "is freed, so it must be a pointer that the library gave out");
  return 0;
}

/* C may give the pointer back. Its own sources may also pass it to free(), which must leave Python's memory alone. */
static int lend_struct(fr_object *object, const fr_pointee *pointee) {
  if (object->owner != FR_NOT_OWNED && !object->lends && !(ferrule_package.flags & FR_PREBUILT_C)) {
    if (!object->pin && !(object->pin = fr_pin_address(object->address))) return -1;
    object->lends = true;
    object->pin->loans++;
  }
  bool is_new = object->class == pointee->class && !known_object(object->address, pointee);
  return is_new ? fr_register(object, identity_of(object->address, pointee)) : 0;
}

FR_INLINE int struct_in(const fr_arg *arg, fr_slot *slot) {
  fr_object *object = (fr_object *)slot->given;
  if (check_usable(arg, object) < 0) return -1;
  if (FR_UNLIKELY(!object->identity) && lend_struct(object, arg->pointee) < 0) return -1;
  return place_flat(arg, &slot->place, object->address, arg->pointee->class ? 1 : object->size);
}

/* A handle has no length, so it passes only for any number of rows of a constant size, as in `double (*p)[2]`. */
static int place_rows(const fr_arg *arg, fr_place *place) {
  const int64_t *code = arg->extents;
  for (int axis = 0; code && axis < arg->rank - 1 && code[0] == FR_INTEGER && code[2] == FR_END; axis++, code += 3)
    place->extents[axis] = code[1];
  if (arg->rank > 1 && code && code == arg->extents + 3 * (arg->rank - 1) && *code == FR_UNKNOWN) return 0;
  return fr_fail(PyExc_TypeError, arg, "has extents to check, and a handle has none: pass its array(n)");
}

/* As in C, `void *` converts to and from other pointers. But only a code passes for a struct or a function. */
static int handle_in(const fr_arg *arg, fr_slot *slot) {
  const handle *given = (handle *)slot->given;
  const fr_pointee *from = given->pointee, *to = arg->pointee;
  bool is_code = is_sentinel(given->object.address);
  bool fits = from->id == to->id || (to->type == FR_VOID && from->type != FR_CALLABLE) ||
              (from->flags & to->flags & FR_BYTES) || (from->type == FR_VOID && (is_code || fr_is_number(to->type)));
  if (!fits) return fail_pointer(arg, slot->given);
  if (check_usable(arg, &given->object) < 0) return -1;
  place_flat(arg, &slot->place, given->object.address, 0);
  return arg->rank ? place_rows(arg, &slot->place) : 0;
}

/* A live array of structs is passed as it lies. Any other sequence is gathered, and put back after the call. */
static int structs_in(const fr_arg *arg, fr_slot *slot) {
  fr_object *live = (fr_object *)slot->given;
  if (Py_IS_TYPE(slot->given, &fr_object_array_type) && live->class == arg->pointee->class)
    return check_usable(arg, live) < 0 ? -1
                                       : place_flat(arg, &slot->place, live->address, PySequence_Size(slot->given));
  fr_arg typed = {.name = arg->name,
                  .type = FR_OBJECT,
                  .rank = 1,
                  .class = arg->pointee->class,
                  .flags = arg->pointee->flags & FR_UNWRITTEN ? 0 : FR_WRITTEN};
  return fr_objects_in(&typed, slot) < 0 ? -1
                                         : place_flat(arg, &slot->place, slot->place.address, slot->place.extents[0]);
}

static int string_in(const fr_arg *arg, fr_slot *slot) {
  Py_ssize_t size;
  const char *text = PyUnicode_AsUTF8AndSize(slot->given, &size);
  if (FR_UNLIKELY(!text)) {
    PyErr_Clear();
    if (!(slot->held = PyUnicode_AsEncodedString(slot->given, "utf-8", "surrogateescape"))) return -1;
    text = PyBytes_AS_STRING(slot->held);
    size = PyBytes_GET_SIZE(slot->held);
  }
  if (!arg->rank && memchr(text, 0, size))
    return fr_fail(PyExc_ValueError, arg, "holds a zero, where C would end the string");
  return place_flat(arg, &slot->place, text, size);
}

/* The slot holds a view, so that a bytearray cannot be resized under C. */
static int buffer_in(const fr_arg *arg, fr_slot *slot) {
  bool is_input = arg->pointee->flags & FR_UNWRITTEN;
  if (fr_refuse_masked(arg, slot->given) < 0) return -1;
  if (PyArray_Check(slot->given) && PyDataType_REFCHK(PyArray_DESCR((PyArrayObject *)slot->given)))
    return fail_pointer(arg, slot->given);
  if (!(slot->held = PyMemoryView_FromObject(slot->given))) return -1;
  const Py_buffer *view = PyMemoryView_GET_BUFFER(slot->held);
  bool is_contiguous = PyBuffer_IsContiguous(view, 'C');
  if (!is_input && view->readonly) {
    return PyBytes_Check(slot->given) ? fail_pointer(arg, slot->given)
                                      : fr_fail(PyExc_ValueError, arg, "is written to, but the buffer is read-only");
  }
  if (!is_input && !is_contiguous)
    return fr_fail(PyExc_ValueError, arg, "is written to, so it must be contiguous in C order");
  /* A string must end with a zero, which only bytes and bytearray are sure to have. */
  bool needs_end = is_string(arg->pointee) && !arg->rank && !PyByteArray_Check(slot->given);
  if (is_contiguous && !needs_end) return place_flat(arg, &slot->place, view->buf, view->len);
  Py_SETREF(slot->held, PyObject_Bytes(slot->held));
  return slot->held ? place_flat(arg, &slot->place, PyBytes_AS_STRING(slot->held), PyBytes_GET_SIZE(slot->held)) : -1;
}

FR_INLINE int place_array(const fr_arg *arg, fr_place *place, PyArrayObject *array) {
  int rank = PyArray_NDIM(array);
  if (!arg->rank || (arg->flags & FR_FLAT))
    return place_flat(arg, place, PyArray_DATA(array), arg->rank ? PyArray_SIZE(array) : 0);
  if (FR_UNLIKELY(rank > arg->rank)) return fr_fail_rank(arg, rank, (const int64_t *)PyArray_DIMS(array));
  place_flat(arg, place, PyArray_DATA(array), 1);
  for (int axis = 0; axis < rank; axis++) place->extents[axis] = PyArray_DIM(array, rank - 1 - axis);
  return 0;
}

FR_INLINE bool lies_right(const fr_pointee *pointee, PyArrayObject *array) {
  int needed = pointee->flags & FR_UNWRITTEN ? NPY_ARRAY_CARRAY_RO : NPY_ARRAY_CARRAY;
  return PyArray_TYPE(array) == fr_numbers[pointee->type].storage && PyArray_CHKFLAGS(array, needed) &&
         PyArray_ISNOTSWAPPED(array);
}

static int array_in(const fr_arg *arg, fr_slot *slot) {
  fr_arg typed = {.name = arg->name, .type = arg->pointee->type};
  if (!(arg->pointee->flags & FR_UNWRITTEN)) {
    PyArrayObject *array = (PyArrayObject *)slot->given;
    if (fr_check_written(&typed, slot->given) < 0) return -1;
    if (PyArray_ISCARRAY(array)) return place_array(arg, &slot->place, array);
    return fr_fail(PyExc_ValueError, arg,
                   "is a pointer that C may keep, so it cannot be copied: pass an aligned array in "
                   "C order (numpy.ascontiguousarray)");
  }
  PyObject *array = (PyObject *)fr_as_array(&typed, slot->given);
  if (!array) return -1;
  slot->held = PyArray_FROM_OTF(array, fr_numbers[typed.type].storage, NPY_ARRAY_CARRAY_RO | NPY_ARRAY_FORCECAST);
  Py_DECREF(array);
  return slot->held ? place_array(arg, &slot->place, (PyArrayObject *)slot->held) : -1;
}

static int function_in(const fr_arg *arg, fr_slot *slot) {
  void *native = fr_bound_address(slot->given, arg->pointee->callback->native);
  if (native) return place_flat(arg, &slot->place, native, 0);
  if (!arg->pointee->callback->trampoline)
    return fr_fail(PyExc_TypeError, arg,
                   "cannot call Python, so it takes only None or a function that the library gave out");
  return fr_callable_in(&(fr_arg){.name = arg->name, .flags = FR_KEPT, .callback = arg->pointee->callback}, slot);
}

/* What the slot's pointer leads into; NULL if there is nothing to keep alive. */
FR_INLINE PyObject *storage_of(const fr_slot *slot) {
  return !slot->place.address ? NULL : slot->buffer ? slot->buffer : slot->held ? slot->held : slot->given;
}

/* Writes one pointer at `address`, and leaves what it leads into in the slot, which must be released afterwards. */
static int point_to(const fr_arg *arg, fr_slot *slot, PyObject *value, void *address) {
  if (fr_convert_alone(arg, slot, value) < 0) return -1;
  if (slot->buffer && !(arg->pointee->flags & FR_UNWRITTEN))
    return fr_fail(PyExc_TypeError, arg,
                   "may be written through, and what C wrote to a copy of this sequence would be lost");
  memcpy(address, &slot->place.address, sizeof(void *));
  return 0;
}

/* A table of pointers, with a null one after its end. The slot holds it, and all that they lead into. */
static int pointers_in(const fr_arg *arg, fr_slot *slot) {
  if (!PyList_Check(slot->given) && !PyTuple_Check(slot->given)) return fr_fail_type(arg, "a list", slot->given);
  fr_arg element = {.name = arg->name, .type = FR_C_POINTER, .flags = FR_TAKES_NONE, .pointee = arg->pointee->next};
  if (!(slot->held = PySequence_List(slot->given))) return -1;
  Py_ssize_t count = PyList_GET_SIZE(slot->held);
  PyObject *table = PyBytes_FromStringAndSize(NULL, (count + 1) * sizeof(void *));
  int status = table ? PyList_Append(slot->held, table) : -1;
  Py_XDECREF(table);
  if (status < 0) return -1;
  void **pointers = memset(PyBytes_AS_STRING(table), 0, PyBytes_GET_SIZE(table));
  for (Py_ssize_t index = 0; status == 0 && index < count; index++) {
    fr_slot item;
    status = point_to(&element, &item, PyList_GET_ITEM(slot->held, index), &pointers[index]);
    if (status == 0 && storage_of(&item)) status = PyList_Append(slot->held, storage_of(&item));
    fr_release(&item);
  }
  return status < 0 ? -1 : place_flat(arg, &slot->place, pointers, count);
}

static __attribute__((noinline)) int other_in(const fr_arg *arg, fr_slot *slot) {
  const fr_pointee *pointee = arg->pointee;
  PyObject *value = slot->given;
  if (value == null_handle || value == Py_None) {
    if (value == Py_None ? arg->flags & FR_TAKES_NONE : !(arg->flags & FR_NONNULL))
      return place_flat(arg, &slot->place, NULL, 0);
    return fail_pointer(arg, value);
  }
  if (is_handle(value)) return handle_in(arg, slot);
  bool is_struct = fr_is_object(value) && ((fr_object *)value)->class && !Py_IS_TYPE(value, &fr_object_array_type);
  if (is_struct && (pointee->class ? PyObject_TypeCheck(value, pointee->class->type) : pointee->type == FR_VOID))
    return struct_in(arg, slot);
  if (arg->flags & FR_FREED) return fr_fail_type(arg, "a pointer that the library gave out", value);
  if (pointee->next && arg->rank) return pointers_in(arg, slot);
  if (pointee->callback) return function_in(arg, slot);
  if (pointee->class) {
    bool is_data = PyArray_Check(value) && PyArray_TYPE((PyArrayObject *)value) != NPY_OBJECT;
    bool is_list = pointee->class->layout && fr_is_sequence(value) && !is_data;
    return is_list ? structs_in(arg, slot) : fail_pointer(arg, value);
  }
  if (PyUnicode_Check(value)) return is_string(pointee) ? string_in(arg, slot) : fail_pointer(arg, value);
  if (!(pointee->flags & FR_BYTES)) return fr_is_number(pointee->type) ? array_in(arg, slot) : fail_pointer(arg, value);
  /* An array stands for its elements and not its bytes where they are `int8_t`, or where extents are written. */
  bool is_numbers =
      (pointee->type == FR_INT8 && !(pointee->flags & FR_CHARACTERS)) || (arg->rank && !(arg->flags & FR_FLAT));
  bool by_element = pointee->type != FR_VOID && !is_string(pointee) &&
                    (PyList_Check(value) || PyTuple_Check(value) || (PyArray_Check(value) && is_numbers));
  return by_element                    ? array_in(arg, slot)
         : PyObject_CheckBuffer(value) ? buffer_in(arg, slot)
                                       : fail_pointer(arg, value);
}

/* The pointer for a value that needs no converting, holding or registering. NULL for any other. */
void *fr_plain_pointer(const fr_pointee *pointee, PyObject *value) {
  if (pointee->class) {
    const fr_object *object = (fr_object *)value;
    bool is_ready = Py_IS_TYPE(value, pointee->class->type) && object->identity && fr_is_alive(object);
    return is_ready && (!object->lender.read_only || (pointee->flags & FR_UNWRITTEN)) ? object->address : NULL;
  }
  if (PyBytes_CheckExact(value))
    return (pointee->flags & FR_BYTES) && (pointee->flags & FR_UNWRITTEN) ? PyBytes_AS_STRING(value) : NULL;
  if (is_string(pointee)) {
    bool is_ascii = PyUnicode_CheckExact(value) && PyUnicode_IS_COMPACT_ASCII(value);
    return is_ascii && strlen(PyUnicode_DATA(value)) == (size_t)PyUnicode_GET_LENGTH(value) ? PyUnicode_DATA(value)
                                                                                            : NULL;
  }
  PyArrayObject *array = (PyArrayObject *)value;
  return PyArray_CheckExact(value) && fr_is_number(pointee->type) && lies_right(pointee, array) ? PyArray_DATA(array)
                                                                                                : NULL;
}

int fr_pointer_in(const fr_arg *arg, fr_slot *slot) {
  void *address = arg->flags & FR_FREED ? NULL : fr_plain_pointer(arg->pointee, slot->given);
  if (address && !arg->rank) return place_flat(arg, &slot->place, address, 0);
  if (address && PyArray_CheckExact(slot->given)) return place_array(arg, &slot->place, (PyArrayObject *)slot->given);
  bool is_bytes = address && PyBytes_CheckExact(slot->given);
  return is_bytes ? place_flat(arg, &slot->place, address, PyBytes_GET_SIZE(slot->given)) : other_in(arg, slot);
}

/* Stores a pointer at `address`, which lies in `holder` or, without one, in static storage. */
int fr_store_pointer(const fr_arg *arg, fr_object *holder, void *address, PyObject *value) {
  fr_slot slot;
  int status = point_to(arg, &slot, value, address);
  if (status == 0) status = keep_at(holder, address, storage_of(&slot));
  if (status == 0 && slot.buffer) status = fr_keep_with_copy(holder, address, slot.held);
  fr_release(&slot);
  return status;
}

/* A pointer that a callback returns stays valid until a callback of the same type returns another. */
int fr_return_pointer(const fr_arg *arg, void *address, PyObject *value) {
  fr_slot slot;
  int status = fr_convert_alone(arg, &slot, value);
  if (status == 0) *(void **)address = slot.place.address;
  if (status == 0) status = keep_at(NULL, arg, storage_of(&slot));
  fr_release(&slot);
  return status;
}
