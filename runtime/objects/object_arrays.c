/*
 * Arrays of objects. Going in, the objects' bytes are gathered into one array and moved back afterwards, unless they
 * are written and form one already. Coming out, an array that Python gets to own becomes a list, and a borrowed one a
 * live sequence. An array that native code keeps a pointer to must be the objects' own storage, so they stay where they
 * are gathered.
 */

#define MAX_OBJECT_RANK 3

typedef struct {
  fr_object object; /* its address and size are those of the first element */
  int64_t rank, extents[MAX_OBJECT_RANK], strides[MAX_OBJECT_RANK];
} object_array;

static int measure(const fr_arg *arg, PyObject *value, fr_place *place) {
  npy_intp extents[FR_MAX_RANK];
  int rank = 0;
  if (!fr_is_sequence(value)) return fr_fail_type(arg, "a sequence of objects", value);
  for (Py_INCREF(value); value && rank < FR_MAX_RANK && fr_is_sequence(value); rank++) {
    extents[rank] = PySequence_Size(value);
    Py_SETREF(value, extents[rank] > 0 ? PySequence_GetItem(value, 0) : NULL);
  }
  Py_XDECREF(value);
  return PyErr_Occurred() ? -1 : fr_set_shape(arg, place, rank, extents);
}

/* Fills `flat` in Fortran's order. */
static int flatten(const fr_arg *arg, PyObject *value, const fr_place *place, int axis, int64_t at, int64_t step,
                   PyObject *flat) {
  if (axis == place->rank || (!fr_is_sequence(value) && step == PyList_GET_SIZE(flat)))
    return fr_check_object(arg, value) < 0 ? -1 : PyList_SetItem(flat, at, Py_NewRef(value));
  if (!fr_is_sequence(value) || PySequence_Size(value) != place->extents[axis])
    return fr_fail(PyExc_ValueError, arg, "has rows of different lengths");
  int status = 0;
  for (int64_t index = 0; status == 0 && index < place->extents[axis]; index++) {
    PyObject *item = PySequence_GetItem(value, index);
    status = item ? flatten(arg, item, place, axis + 1, at + index * step, step * place->extents[axis], flat) : -1;
    Py_XDECREF(item);
  }
  return status;
}

static int refuse_repeats(const fr_arg *arg, PyObject *flat) {
  PyObject *seen = PySet_New(NULL);
  for (Py_ssize_t index = 0; seen && index < PyList_GET_SIZE(flat) && !PyErr_Occurred(); index++) {
    PyObject *address = PyLong_FromVoidPtr(fr_object_at(flat, index)->address);
    if (address && PySet_Add(seen, address) == 0 && PySet_GET_SIZE(seen) <= index)
      fr_fail(PyExc_ValueError, arg, "is written or pointed to, but holds one object twice");
    Py_XDECREF(address);
  }
  Py_XDECREF(seen);
  return PyErr_Occurred() ? -1 : 0;
}

/* Whether the objects lie one after another already. */
static bool form_an_array(PyObject *objects) {
  const fr_object *first = fr_object_at(objects, 0);
  for (Py_ssize_t index = 1; index < PyList_GET_SIZE(objects); index++)
    if (fr_object_at(objects, index)->address != first->address + index * first->size) return false;
  return true;
}

/* The old storage is let go as if native code had freed it. A pin keeps it, since a call may still be using it. */
static int settle(fr_object *object, PyObject *buffer, char *address) {
  fr_object *old = fr_borrow(&fr_object_type, NULL, object->address, &(fr_lender){.pinnable = true});
  if (!old || !(object->lender.roots = Py_BuildValue("ON", buffer, old))) return -1;
  fr_place place = {.address = object->address};
  fr_move_to(object, address);
  object->owner = FR_NOT_OWNED;
  return fr_manage(object->class, FR_DESTROY, &place);
}

static int settle_all(const fr_arg *arg, fr_slot *slot) {
  Py_ssize_t count = PyList_GET_SIZE(slot->held);
  if (refuse_repeats(arg, slot->held) < 0) return -1;
  for (Py_ssize_t index = 0; index < count; index++) {
    const fr_object *object = fr_object_at(slot->held, index);
    if (!(object->class->flags & FR_MOVABLE) || object->owner != FR_OWNED_BY_CLASS || object->pin || object->identity)
      return fr_fail(PyExc_ValueError, arg,
                     "may be pointed to, and these objects cannot be moved into one array: pass a native array");
  }
  for (Py_ssize_t index = 0; index < count; index++) {
    char *address = (char *)slot->place.address + index * slot->place.length;
    if (settle(fr_object_at(slot->held, index), slot->buffer, address) < 0) return -1;
  }
  return 0;
}

static int gather(const fr_arg *arg, fr_slot *slot) {
  fr_place *place = &slot->place;
  Py_ssize_t count = PyList_GET_SIZE(slot->held);
  const fr_object *first = count ? fr_object_at(slot->held, 0) : NULL;
  const fr_class *class = first && (arg->flags & FR_POLYMORPHIC) ? first->class : arg->class;
  for (Py_ssize_t index = 0; index < count; index++) {
    const fr_object *object = fr_object_at(slot->held, index);
    if (object->class != class || !object->exact)
      return fr_fail(PyExc_TypeError, arg, "is one array, so its objects must all be of one public type");
  }
  place->length = first ? first->size : 0;
  place->dynamic = first ? class->index : -1;
  fr_pack_strides(place);
  bool is_fortran = first && !(class->flags & FR_STRUCT), is_kept = is_fortran && (arg->flags & FR_KEPT);
  if (is_fortran && (arg->flags & (FR_KEPT | FR_WRITTEN)) && form_an_array(slot->held)) {
    place->address = first->address;
    return 0;
  }
  /* A struct may ask for more alignment than a buffer has. Its size is a multiple of that, so one more gives room. */
  uintptr_t alignment = class && (class->flags & FR_STRUCT) ? class->layout[1] : 1;
  char *buffer = fr_new_buffer(slot, count + (alignment > 1), place->length);
  if (!buffer) return -1;
  place->address = buffer + (place->length ? -(uintptr_t)buffer % alignment : 0);
  for (Py_ssize_t index = 0; index < count; index++)
    memcpy((char *)place->address + index * place->length, fr_object_at(slot->held, index)->address, place->length);
  return is_kept ? settle_all(arg, slot) : 0;
}

int fr_objects_in(const fr_arg *arg, fr_slot *slot) {
  if (measure(arg, slot->given, &slot->place) < 0 || !(slot->held = PyList_New(fr_count(&slot->place)))) return -1;
  int status = flatten(arg, slot->given, &slot->place, 0, 0, 1, slot->held);
  if (status == 0 && (arg->flags & FR_WRITTEN)) status = refuse_repeats(arg, slot->held);
  return status < 0 ? -1 : gather(arg, slot);
}

/* The slot's place has the shape. */
int fr_make_objects(const fr_arg *arg, fr_slot *slot) {
  if (!arg->rank) {
    fr_object *object = fr_create(arg->class->type, arg->class, NULL);
    if (!(slot->held = (PyObject *)object)) return -1;
    slot->place.address = object->address;
    return 0;
  }
  if (!(slot->held = PyList_New(fr_count(&slot->place)))) return -1;
  for (Py_ssize_t index = 0; index < PyList_GET_SIZE(slot->held); index++) {
    PyObject *object = (PyObject *)fr_create(arg->class->type, arg->class, NULL);
    if (!object) return -1;
    PyList_SET_ITEM(slot->held, index, object);
  }
  return gather(arg, slot);
}

void fr_objects_write_back(const fr_slot *slot) {
  for (Py_ssize_t index = 0; slot->buffer && index < PyList_GET_SIZE(slot->held); index++) {
    fr_object *object = fr_object_at(slot->held, index);
    if (fr_is_alive(object)) memmove(object->address, (char *)slot->place.address + index * object->size, object->size);
  }
}

static PyObject *nest(PyObject *flat, const fr_place *place, int axis, int64_t at, int64_t step) {
  if (axis == place->rank) return Py_NewRef(PyList_GET_ITEM(flat, at));
  PyObject *rows = PyList_New(place->extents[axis]);
  for (int64_t index = 0; rows && index < place->extents[axis]; index++) {
    PyObject *row = nest(flat, place, axis + 1, at + index * step, step * place->extents[axis]);
    PyList_SET_ITEM(rows, index, row);
    if (!row) Py_CLEAR(rows);
  }
  return rows;
}

/* Lists within lists, from a list in Fortran's order. */
PyObject *fr_nest(PyObject *flat, const fr_place *place) { return nest(flat, place, 0, 0, 1); }

static PyObject *live_array(fr_class *class, const fr_place *place, int first_axis, const fr_lender *lender) {
  object_array *array = (object_array *)fr_borrow(&fr_object_array_type, class, place->address, lender);
  if (!array) return NULL;
  array->object.size = place->length;
  array->rank = place->rank - first_axis;
  memcpy(array->extents, place->extents + first_axis, array->rank * sizeof(int64_t));
  memcpy(array->strides, place->strides + first_axis, array->rank * sizeof(int64_t));
  return (PyObject *)array;
}

PyObject *fr_objects_out(const fr_arg *arg, const fr_place *given, const fr_lender *lender) {
  fr_place place = *given, element = *given;
  fr_class *class;
  bool exact;
  if (!fr_count(&place)) return fr_nest(NULL, &place);
  if (fr_classify(arg, &place, &class, &exact) < 0) return NULL;
  if (!class) return fr_value_out(&(fr_arg){.name = arg->name, .type = (uint8_t)(-1 - place.dynamic)}, &place, lender);
  if (!exact) {
    fr_fail(PyExc_TypeError, arg, "is an array of a private type");
    return NULL;
  }
  if (lender && (lender->pinnable || lender->scope || !(class->flags & FR_COPYABLE)))
    return live_array(class, &place, 0, lender);
  fr_arg typed = {.name = arg->name,
                  .type = FR_OBJECT,
                  .flags = lender ? FR_CONSTANT : arg->flags & (FR_CONSTANT | FR_COPIED),
                  .class = class};
  PyObject *flat = PyList_New(fr_count(&place));
  for (Py_ssize_t index = 0; flat && index < PyList_GET_SIZE(flat); index++) {
    element.address = fr_element_address(&place, index);
    PyObject *object = fr_object_out(&typed, &element, NULL);
    PyList_SET_ITEM(flat, index, object);
    if (!object) Py_CLEAR(flat);
  }
  PyObject *nested = flat ? fr_nest(flat, &place) : NULL;
  Py_XDECREF(flat);
  return nested;
}

static Py_ssize_t array_length(PyObject *self) { return ((object_array *)self)->extents[0]; }

static PyObject *array_item(PyObject *self, Py_ssize_t index) {
  object_array *array = (object_array *)self;
  fr_object *first = &array->object;
  if (!fr_is_alive(first)) {
    fr_fail_gone();
    return NULL;
  }
  if (index < 0 || index >= array->extents[0]) {
    PyErr_SetString(PyExc_IndexError, "index out of range");
    return NULL;
  }
  fr_place place = {.address = first->address + index * array->strides[0], .length = first->size, .rank = array->rank};
  memcpy(place.extents, array->extents, sizeof array->extents);
  memcpy(place.strides, array->strides, sizeof array->strides);
  if (array->rank > 1) return live_array(first->class, &place, 1, &first->lender);
  return fr_object_out(&(fr_arg){.type = FR_OBJECT, .flags = FR_TARGET, .class = first->class}, &place, &first->lender);
}

static PyObject *array_subscript(PyObject *self, PyObject *key) {
  if (PyIndex_Check(key)) {
    Py_ssize_t index = PyNumber_AsSsize_t(key, PyExc_IndexError);
    return index == -1 && PyErr_Occurred() ? NULL : PySequence_GetItem(self, index);
  }
  PyObject *found = PyTuple_Check(key) ? Py_NewRef(self) : PySequence_List(self);
  if (!PyTuple_Check(key) && found) Py_SETREF(found, PyObject_GetItem(found, key));
  for (Py_ssize_t axis = 0; found && PyTuple_Check(key) && axis < PyTuple_GET_SIZE(key); axis++) {
    PyObject *index = PyNumber_Index(PyTuple_GET_ITEM(key, axis));
    Py_SETREF(found, index ? PyObject_GetItem(found, index) : NULL);
    Py_XDECREF(index);
  }
  return found;
}

static int array_assign(PyObject *self, PyObject *key, PyObject *value) {
  fr_object *array = (fr_object *)self;
  fr_arg element = {.name = "element", .type = FR_OBJECT, .flags = FR_WRITTEN, .class = array->class};
  if (!value) {
    PyErr_SetString(PyExc_TypeError, "an element of a native array cannot be deleted");
    return -1;
  }
  PyObject *target = array_subscript(self, key);
  int status = target ? fr_check_object(&element, target) : -1;
  element.flags = 0;
  if (status == 0) status = fr_store(&element, &(fr_place){.address = ((fr_object *)target)->address}, value);
  if (status == 0)
    status = array->class->flags & FR_STRUCT ? fr_keep_with_copy(array, ((fr_object *)target)->address, value)
                                             : fr_share_keeps(array, value);
  Py_XDECREF(target);
  return status;
}

static PyObject *array_repr(PyObject *self) {
  PyObject *list = PySequence_List(self), *text = list ? PyObject_Repr(list) : NULL;
  Py_XDECREF(list);
  return text;
}

static PyObject *array_reduce(PyObject *self, PyObject *unused) {
  (void)unused;
  return Py_BuildValue("O(N)", &PyList_Type, PySequence_List(self));
}

PyTypeObject fr_object_array_type = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "ferrule.ObjectArray",
    .tp_doc = "A live sequence of the objects in a native array. It copies and pickles as a list.",
    .tp_base = &fr_object_type,
    .tp_basicsize = sizeof(object_array),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_SEQUENCE,
    .tp_repr = array_repr,
    .tp_as_sequence = &(PySequenceMethods){.sq_length = array_length, .sq_item = array_item},
    .tp_as_mapping = &(PyMappingMethods){.mp_subscript = array_subscript, .mp_ass_subscript = array_assign},
    .tp_methods = (PyMethodDef[]){{"__reduce__", array_reduce, METH_NOARGS, NULL}, {0}},
};
