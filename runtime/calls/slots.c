/* Turns a Python value into native storage that lasts for a call. Extents are checked later, in shapes.c. */

FR_INLINE void clear_slot(fr_slot *slot) {
  slot->given = slot->held = slot->result = slot->buffer = NULL;
  slot->place.token = NULL;
}

FR_INLINE void release_slot(fr_slot *slot) {
  if (FR_LIKELY(
          !((uintptr_t)slot->held | (uintptr_t)slot->result | (uintptr_t)slot->buffer | (uintptr_t)slot->place.token)))
    return;
  fr_release(slot);
}

/* A slot's token is a box that was made for it. */
void fr_release(fr_slot *slot) {
  Py_XDECREF(slot->held);
  Py_XDECREF(slot->result);
  Py_XDECREF(slot->buffer);
  if (slot->place.token) fr_free_box(slot->place.token);
}

void *fr_new_buffer(fr_slot *slot, int64_t count, int64_t length) {
  int64_t size;
  if (__builtin_mul_overflow(count, length, &size)) return PyErr_NoMemory();
  slot->buffer = PyBytes_FromStringAndSize(NULL, size);
  return slot->buffer ? PyBytes_AS_STRING(slot->buffer) : NULL;
}

/* The bytes that a place spans. */
void fr_bounds_of(const fr_place *place, uintptr_t *low, uintptr_t *high) {
  *low = (uintptr_t)place->address;
  *high = *low + place->length;
  for (int axis = 0; axis < place->rank; axis++)
    *(place->strides[axis] < 0 ? low : high) += Py_MAX(place->extents[axis] - 1, 0) * place->strides[axis];
}

/* Storage for one number, which must not lie on the stack if native code may point to it. */
FR_INLINE void *scalar_room(const fr_arg *arg, fr_slot *slot) {
  slot->place.rank = 0;
  if (FR_LIKELY(!(arg->flags & FR_TARGET))) return slot->place.address = &slot->room;
  slot->place.length = sizeof slot->room.number;
  return slot->place.address = fr_new_buffer(slot, 1, slot->place.length);
}

/* gfortran misreads a stride that is zero, or no multiple of the element's size. */
FR_INLINE bool has_usable_strides(PyArrayObject *array, int bytes) {
  for (int axis = 0; axis < PyArray_NDIM(array); axis++) {
    npy_intp stride = PyArray_STRIDE(array, axis);
    if (PyArray_DIM(array, axis) > 1 && (stride == 0 || (stride & (bytes - 1)))) return false;
  }
  return true;
}

FR_INLINE bool lies_right(const fr_arg *arg, PyArrayObject *array) {
  const fr_number_info *number = &fr_numbers[arg->type];
  bool has_type = PyArray_TYPE(array) == number->storage ? number->storage == number->shown
                                                         : fr_type_of_dtype(PyArray_DESCR(array)) == arg->type;
  int needed = NPY_ARRAY_ALIGNED | (arg->flags & (FR_WRITTEN | FR_KEPT) ? NPY_ARRAY_WRITEABLE : 0);
  if (!has_type || !PyArray_ISNOTSWAPPED(array) || !PyArray_CHKFLAGS(array, needed)) return false;
  return PyArray_IS_F_CONTIGUOUS(array) || ((arg->flags & FR_STRIDED) && has_usable_strides(array, number->bytes));
}

FR_INLINE int place_array(const fr_arg *arg, fr_place *place, PyArrayObject *array) {
  int rank = PyArray_NDIM(array);
  place->address = PyArray_DATA(array);
  place->length = fr_numbers[arg->type].bytes;
  place->rank = rank;
  if (FR_UNLIKELY(rank != arg->rank) && fr_set_shape(arg, place, rank, PyArray_DIMS(array)) < 0) return -1;
  /* NumPy leaves the stride of an extent of 1 arbitrary. */
  int64_t packed = place->length;
  for (int axis = 0; axis < place->rank; axis++) {
    int64_t extent = place->extents[axis] = axis < rank ? PyArray_DIM(array, axis) : 1;
    place->strides[axis] = PyArray_IS_F_CONTIGUOUS(array) || extent == 1 ? packed : PyArray_STRIDE(array, axis);
    packed *= Py_MAX(extent, 1);
  }
  return 0;
}

static int hold_packed(const fr_arg *arg, fr_slot *slot, PyArrayObject *array) {
  PyArrayObject *packed = fr_packed_array(arg->type, array);
  Py_XSETREF(slot->held, (PyObject *)packed);
  return packed ? place_array(arg, &slot->place, packed) : -1;
}

/* A view's base, like a borrowed object, knows whether a pointer led to it. */
static FR_COLD int check_reassociated(const fr_arg *arg, PyObject *value) {
  const fr_object *base = fr_native_base(value);
  if (base && base->lender.is_pointee && !Py_IS_TYPE(base, &fr_object_array_type))
    return fr_is_alive(base) ? 0 : fr_fail_gone();
  return fr_fail(PyExc_TypeError, arg,
                 "is a pointer that may be freed, so it takes only None or what a native pointer "
                 "led to, not a %s that Python owns",
                 Py_TYPE(value)->tp_name);
}

/* An array that is returned need not be changed in place, so it may be any array-like. */
static bool takes_copy(const fr_arg *arg, PyObject *value) {
  if (arg->flags & FR_COPIED) return true;
  if (arg->source != FR_PASSED || (arg->flags & (FR_RETURNED | FR_GIVEN_BACK)) != FR_RETURNED) return false;
  if (fr_check_written(arg, value) == 0) return false;
  PyErr_Clear();
  return true;
}

/* From here on the call knows nothing of the caller's array. */
static int copy_array(const fr_arg *arg, fr_slot *slot) {
  slot->held = (PyObject *)fr_as_array(arg, slot->given);
  slot->given = NULL;
  return slot->held ? hold_packed(arg, slot, (PyArrayObject *)slot->held) : -1;
}

static __attribute__((noinline)) int convert_array(const fr_arg *arg, fr_slot *slot) {
  if (takes_copy(arg, slot->given)) return copy_array(arg, slot);
  if (!(arg->flags & FR_WRITTEN)) {
    PyArrayObject *array = fr_as_array(arg, slot->given);
    if (!(slot->held = (PyObject *)array)) return -1;
    return lies_right(arg, array) ? place_array(arg, &slot->place, array) : hold_packed(arg, slot, array);
  }
  if (fr_check_written(arg, slot->given) < 0) return -1;
  PyArrayObject *array = (PyArrayObject *)slot->given;
  if (lies_right(arg, array)) return place_array(arg, &slot->place, array);
  bool could_fit = fr_numbers[arg->type].storage == fr_numbers[arg->type].shown;
  if ((arg->flags & FR_TARGET) && (could_fit || (arg->flags & (FR_KEPT | FR_REASSOCIATED))))
    return fr_fail(PyExc_ValueError, arg,
                   "may be pointed to, so it cannot be copied: pass an aligned array in "
                   "Fortran order (numpy.asfortranarray)");
  return hold_packed(arg, slot, array);
}

FR_INLINE int array_in(const fr_arg *arg, fr_slot *slot) {
  PyArrayObject *array = (PyArrayObject *)slot->given;
  if (FR_LIKELY(PyArray_CheckExact(array) && lies_right(arg, array) && !(arg->flags & FR_COPIED)))
    return place_array(arg, &slot->place, array);
  return convert_array(arg, slot);
}

static int convert_other(const fr_arg *arg, fr_slot *slot) {
  slot->place.rank = 0;
  switch (arg->type) {
  case FR_OBJECT: return arg->rank ? fr_objects_in(arg, slot) : fr_object_in(arg, slot);
  case FR_ANY: return fr_any_in(arg, slot);
  case FR_ADDRESS: return fr_address_in(arg, slot->given, slot->place.address = &slot->room);
  case FR_CALLABLE: return fr_callable_in(arg, slot);
  case FR_C_POINTER: return fr_pointer_in(arg, slot);
  default: return fr_text_in(arg, slot);
  }
}

FR_INLINE int convert(const fr_arg *arg, fr_slot *slot) {
  slot->place.present = 1;
  if (FR_UNLIKELY(arg->flags & FR_REASSOCIATED) && check_reassociated(arg, slot->given) < 0) return -1;
  if (!fr_is_number(arg->type)) return convert_other(arg, slot);
  if (arg->rank) return array_in(arg, slot);
  return scalar_room(arg, slot) ? fr_number_in(arg, slot->given, slot->place.address) : -1;
}

/* For a value outside any call. The slot must be released afterwards, whatever the outcome. */
int fr_convert_alone(const fr_arg *arg, fr_slot *slot, PyObject *value) {
  clear_slot(slot);
  slot->given = value;
  return convert(arg, slot);
}

/* What is copied in, and not handed back by the shim, must be copied out again. */
static int write_back(const fr_arg *arg, fr_slot *slot) {
  if (!slot->given || !slot->place.address || (arg->flags & FR_GIVEN_BACK)) return 0;
  if (fr_is_text(arg->type)) return fr_text_write_back(arg, slot);
  if (slot->held && PyArray_Check(slot->held))
    return PyArray_CopyInto((PyArrayObject *)slot->given, (PyArrayObject *)slot->held);
  return 0;
}
