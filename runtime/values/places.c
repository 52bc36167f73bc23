/* Reading and writing a value of any type where native code keeps it. */

void fr_describe(fr_place *place, const CFI_cdesc_t *descriptor) {
  place->address = descriptor->base_addr;
  place->present = 1;
  place->length = (int64_t)descriptor->elem_len;
  place->rank = descriptor->rank;
  for (int axis = 0; axis < descriptor->rank; axis++) {
    place->extents[axis] = Py_MAX(descriptor->dim[axis].extent, 0);
    place->strides[axis] = descriptor->dim[axis].sm;
  }
}

void fr_describe_scalar(fr_place *place, void *address) {
  place->address = address;
  place->present = 1;
  place->rank = 0;
}

static PyObject *read_only(PyObject *array) {
  if (array && PyArray_Check(array)) PyArray_CLEARFLAGS((PyArrayObject *)array, NPY_ARRAY_WRITEABLE);
  return array;
}

static PyObject *array_copy(int type, const fr_place *place) {
  PyObject *array = fr_new_array(type, place, false);
  if (array) fr_copy_elements(place, PyArray_DATA((PyArrayObject *)array), false);
  return fr_shown_array(type, array);
}

/* The view's base is an object without a class, which holds the pin and the roots. */
static PyObject *array_view(int type, const fr_place *place, const fr_lender *lender) {
  PyObject *base = (PyObject *)fr_borrow(&fr_object_type, NULL, place->address, lender);
  if (!base) return NULL;
  /* A wide logical is 0 or 1, so its lowest byte is a bool. */
  int lowest_byte = fr_numbers[type].family == 'b' && !PY_LITTLE_ENDIAN ? fr_numbers[type].bytes - 1 : 0;
  PyObject *view =
      PyArray_New(&PyArray_Type, (int)place->rank, (const npy_intp *)place->extents, fr_numbers[type].shown,
                  (const npy_intp *)place->strides, (char *)place->address + lowest_byte, 0,
                  lender->read_only ? 0 : NPY_ARRAY_WRITEABLE, NULL);
  if (!view) Py_DECREF(base);
  else if (PyArray_SetBaseObject((PyArrayObject *)view, base) < 0) Py_CLEAR(view);
  return view;
}

/* With a lender the storage is borrowed. Without one, numbers are copied and objects moved out. */
PyObject *fr_value_out(const fr_arg *arg, const fr_place *place, const fr_lender *lender) {
  if (!place->address) Py_RETURN_NONE;
  if (fr_is_number(arg->type) && place->rank == 0) return fr_number_out(arg->type, place->address);
  switch (arg->type) {
  case FR_ADDRESS: return fr_address_out(*(void **)place->address);
  case FR_C_POINTER: return fr_pointer_out(arg->pointee, *(void **)place->address);
  case FR_CALLABLE: return fr_callable_out(arg, place->address);
  case FR_OBJECT:
  case FR_ANY: return place->rank ? fr_objects_out(arg, place, lender) : fr_object_out(arg, place, lender);
  }
  if (fr_is_number(arg->type) && lender && lender->pinnable) return array_view(arg->type, place, lender);
  PyObject *copy = fr_is_text(arg->type) ? fr_text_out(arg, place) : array_copy(arg->type, place);
  /* A write to a copy of something live would be lost. */
  return lender || (arg->flags & FR_CONSTANT) ? read_only(copy) : copy;
}

static int assign_objects(const fr_arg *arg, const fr_place *place, PyObject *objects) {
  fr_place target = *place;
  fr_class *class;
  bool exact;
  if (PyList_GET_SIZE(objects) && fr_classify(arg, &target, &class, &exact) < 0) return -1;
  for (Py_ssize_t index = 0; index < PyList_GET_SIZE(objects); index++) {
    if (!class || !exact || !PyObject_TypeCheck(PyList_GET_ITEM(objects, index), (PyTypeObject *)class->type))
      return fr_fail(PyExc_TypeError, arg, "has a dynamic type that the value cannot be assigned to");
    if (fr_assign(class, fr_element_address(place, index), fr_object_at(objects, index)) < 0) return -1;
  }
  return 0;
}

/* Objects are copied first: one of them may be an element of the array that is about to change. */
static PyObject *copies_of(PyObject *objects) {
  PyObject *copies = PyList_New(PyList_GET_SIZE(objects));
  for (Py_ssize_t index = 0; copies && index < PyList_GET_SIZE(objects); index++) {
    fr_object *object = fr_object_at(objects, index);
    bool needs_copy = object->owner == FR_NOT_OWNED && object->exact && (object->class->flags & FR_COPYABLE);
    PyObject *copy = needs_copy ? (PyObject *)fr_create(object->class->type, object->class, object) : Py_NewRef(object);
    PyList_SET_ITEM(copies, index, copy);
    if (!copy) Py_CLEAR(copies);
  }
  return copies;
}

static int store_slot(const fr_arg *arg, const fr_place *place, fr_slot *slot) {
  if (place->rank && memcmp(place->extents, slot->place.extents, place->rank * sizeof(int64_t)) != 0)
    return fr_fail_shape(arg, place, false, (int)place->rank, slot->place.extents);
  if (arg->type == FR_OBJECT) {
    PyObject *objects = place->rank ? copies_of(slot->held) : Py_BuildValue("[O]", slot->given);
    int status = objects ? assign_objects(arg, place, objects) : -1;
    Py_XDECREF(objects);
    return status;
  }
  if (fr_is_text(arg->type) && fr_text_resize(arg, slot, place->length / fr_character_bytes(arg->type)) < 0) return -1;
  if (arg->type == FR_ADDRESS) *(void **)place->address = *(void **)slot->place.address;
  else fr_copy_elements(place, slot->place.address, true);
  return 0;
}

/* As most of what callbacks return is. */
static bool is_packed_like(const fr_arg *arg, const fr_place *place, PyObject *value) {
  if (!fr_is_number(arg->type) || !PyArray_CheckExact(value)) return false;
  PyArrayObject *array = (PyArrayObject *)value;
  const fr_number_info *number = &fr_numbers[arg->type];
  bool is_alike =
      PyArray_TYPE(array) == number->shown && number->shown == number->storage && PyArray_NDIM(array) == place->rank;
  for (int axis = 0; is_alike && axis < place->rank; axis++)
    is_alike = PyArray_DIM(array, axis) == place->extents[axis];
  return is_alike && PyArray_IS_F_CONTIGUOUS(array) && PyArray_CHKFLAGS(array, NPY_ARRAY_OWNDATA) &&
         PyArray_ISNOTSWAPPED(array);
}

/* Checks the value like an argument. If it is refused, the place is unchanged. */
int fr_store(const fr_arg *arg, const fr_place *place, PyObject *value) {
  if (fr_is_number(arg->type) && place->rank == 0) {
    long double number[2];
    if (fr_number_in(arg, value, number) < 0) return -1;
    copy_run(place->address, number, fr_numbers[arg->type].bytes, true);
    return 0;
  }
  if (is_packed_like(arg, place, value)) {
    fr_copy_elements(place, PyArray_DATA((PyArrayObject *)value), true);
    return 0;
  }
  fr_arg input = {.name = arg->name,
                  .type = arg->type,
                  .rank = (int8_t)place->rank,
                  .length = arg->length,
                  .flags = arg->flags & (FR_SEQUENCE | FR_POLYMORPHIC),
                  .class = arg->class};
  fr_slot slot;
  int status = fr_convert_alone(&input, &slot, value) < 0 ? -1 : store_slot(&input, place, &slot);
  fr_release(&slot);
  return status;
}
