/*
 * An object's state as a whole: repr, copies and pickles.
 * A pickle's state is (1, components, attributes). `components` maps each public name to its value, each name and
 * " lower" to an allocatable array's lower bounds, and each private part's name and type to its bytes.
 */

#define STATE_FORMAT 1

static PyObject *component_repr(fr_object *object, fr_member *member) {
  if (member->layout && (member->flags & FR_POINTER)) return fr_c_pointer_repr(object, member);
  PyObject *value = fr_get_member(object, member);
  if (!value && PyErr_ExceptionMatches(PyExc_TypeError)) {
    PyErr_Clear();
    return PyUnicode_FromFormat("%s=...", member->name);
  }
  /* Pointers between objects may run in a circle. */
  bool is_link = value && (member->flags & FR_POINTER) && fr_is_object(value);
  PyObject *text = !value    ? NULL
                   : is_link ? PyUnicode_FromFormat("%s=<%s>", member->name, Py_TYPE(value)->tp_name)
                             : PyUnicode_FromFormat("%s=%R", member->name, value);
  Py_XDECREF(value);
  return text;
}

PyObject *fr_object_repr(PyObject *self) {
  fr_object *object = (fr_object *)self;
  const char *name = Py_TYPE(self)->tp_name;
  if (!fr_is_alive(object)) return PyUnicode_FromFormat("<%s, whose storage is gone>", name);
  if ((object->class->flags & FR_STRUCT) && !object->class->layout)
    return PyUnicode_FromFormat("<%s at %p>", name, object->address);
  const fr_class *class = fr_class_of(Py_TYPE(self));
  if (!fr_components(class, FR_HIDDEN, NULL)) return PyUnicode_FromFormat("<%s at %p>", name, object->address);
  int is_nested = Py_ReprEnter(self);
  if (is_nested) return is_nested < 0 ? NULL : PyUnicode_FromFormat("%s(...)", name);
  fr_member *members[fr_components(class, FR_HIDDEN, NULL) + 1];
  PyObject *text = PyUnicode_FromFormat("%s(", name);
  for (int index = 0, count = fr_components(class, FR_HIDDEN, members); text && index < count; index++) {
    if (index) PyUnicode_AppendAndDel(&text, PyUnicode_FromString(", "));
    PyUnicode_AppendAndDel(&text, component_repr(object, members[index]));
  }
  if (text) PyUnicode_AppendAndDel(&text, PyUnicode_FromString(")"));
  Py_ReprLeave(self);
  return text;
}

static int check_whole(PyObject *self, uint32_t ability) {
  const fr_object *object = (fr_object *)self;
  if (!fr_is_alive(object)) return fr_fail_gone();
  if (object->exact && (object->class->flags & ability)) return 0;
  const char *reason = !object->exact ? "its dynamic type is private"
                       : object->class->flags & FR_COPYABLE
                           ? "part of its state is polymorphic, or private and allocatable"
                           : "it holds pointers";
  PyErr_Format(PyExc_TypeError, "a %s cannot be %s whole: %s", Py_TYPE(self)->tp_name,
               ability == FR_COPYABLE ? "copied" : "pickled", reason);
  return -1;
}

/* Those that a Python subclass has given the object, from its dict and its slots. */
static PyObject *attributes_of(PyObject *self) {
  PyObject *dict = PyObject_GetAttrString(self, "__dict__");
  if (!dict) {
    PyErr_Clear();
    dict = PyDict_New();
  } else Py_SETREF(dict, PyDict_Copy(dict));
  PyObject *slot_names = dict ? fr_import("copyreg", "_slotnames") : NULL;
  PyObject *names = slot_names ? PyObject_CallOneArg(slot_names, (PyObject *)Py_TYPE(self)) : NULL;
  for (Py_ssize_t index = 0; names && index < PyList_Size(names); index++) {
    PyObject *value = PyObject_GetAttr(self, PyList_GET_ITEM(names, index));
    if (value) {
      PyDict_SetItem(dict, PyList_GET_ITEM(names, index), value);
      Py_DECREF(value);
    } else PyErr_Clear();
  }
  if (!names) Py_CLEAR(dict);
  Py_XDECREF(slot_names);
  Py_XDECREF(names);
  return dict;
}

static int set_attributes(PyObject *self, PyObject *attributes) {
  PyObject *name, *value;
  for (Py_ssize_t position = 0; PyDict_Next(attributes, &position, &name, &value);)
    if (PyObject_GenericSetAttr(self, name, value) < 0) return -1;
  return 0;
}

int fr_take_attributes(PyObject *self, PyObject *original, bool shares_dict) {
  PyObject *attributes = attributes_of(original);
  int status = attributes ? set_attributes(self, attributes) : -1;
  Py_XDECREF(attributes);
  PyObject *dict = status == 0 && shares_dict ? PyObject_GenericGetDict(original, NULL) : NULL;
  if (dict) status = PyObject_GenericSetDict(self, dict, NULL);
  else if (status == 0) PyErr_Clear();
  Py_XDECREF(dict);
  return status;
}

static PyObject *native_copy(PyObject *self) {
  fr_object *object = (fr_object *)self;
  if (fr_is_alive(object) && !object->exact && (object->class->flags & FR_COPIES_PRIVATE))
    return (PyObject *)mold(Py_TYPE(self), object->class, object->box, object->size, true);
  return check_whole(self, FR_COPYABLE) < 0 ? NULL : fr_new_object(Py_TYPE(self), object);
}

/* Native state is always copied deeply, as Fortran's assignment does. `memo` is NULL for a shallow copy. */
static PyObject *object_copy(PyObject *self, PyObject *memo) {
  PyObject *copy = native_copy(self);
  PyObject *attributes = copy && fr_share_keeps((fr_object *)copy, self) == 0 ? attributes_of(self) : NULL;
  if (attributes && memo && PyDict_GET_SIZE(attributes)) {
    PyObject *key = PyLong_FromVoidPtr(self),
             *deepcopy = key && PyObject_SetItem(memo, key, copy) == 0 ? fr_import("copy", "deepcopy") : NULL;
    Py_SETREF(attributes, deepcopy ? PyObject_CallFunctionObjArgs(deepcopy, attributes, memo, NULL) : NULL);
    Py_XDECREF(key);
    Py_XDECREF(deepcopy);
  }
  if (!attributes || set_attributes(copy, attributes) < 0) Py_CLEAR(copy);
  Py_XDECREF(attributes);
  return copy;
}

static PyObject *bounds_key(const fr_member *member) { return PyUnicode_FromFormat("%s lower", member->name); }

static int save_component(fr_object *object, fr_member *member, PyObject *components) {
  fr_place place;
  PyObject *value = !(member->flags & FR_HIDDEN) ? fr_get_member(object, member)
                    : fr_member_place(object, member, &place) < 0
                        ? NULL
                        : PyBytes_FromStringAndSize(place.address, fr_count(&place) * place.length);
  int status = value ? PyDict_SetItemString(components, member->name, value) : -1;
  if (status == 0 && member->lower_bounds && value != Py_None) {
    PyObject *key = bounds_key(member),
             *bounds = key ? fr_call_unnamed(member->lower_bounds, (PyObject **)&object, 1) : NULL;
    status = bounds ? PyDict_SetItem(components, key, bounds) : -1;
    Py_XDECREF(key);
    Py_XDECREF(bounds);
  }
  Py_XDECREF(value);
  return status;
}

static PyObject *object_reduce(PyObject *self, PyObject *unused) {
  (void)unused;
  if (check_whole(self, FR_PICKLABLE) < 0) return NULL;
  const fr_class *class = fr_class_of(Py_TYPE(self));
  fr_member *members[fr_components(class, FR_UNSAVED, NULL) + 1];
  PyObject *components = PyDict_New();
  for (int index = 0, count = fr_components(class, FR_UNSAVED, members); components && index < count; index++)
    if (save_component((fr_object *)self, members[index], components) < 0) Py_CLEAR(components);
  if (!components) return NULL;
  return Py_BuildValue("N(O)(iNN)", fr_import("copyreg", "__newobj__"), Py_TYPE(self), STATE_FORMAT, components,
                       attributes_of(self));
}

/* Gives how many of the pickle's entries it used, or 0 if they do not fit the component. */
static int restore_component(fr_object *object, fr_member *member, PyObject *components) {
  PyObject *value = PyDict_GetItemString(components, member->name);
  if (!value) return 0;
  if (member->flags & FR_HIDDEN) {
    fr_place place;
    if (fr_member_place(object, member, &place) < 0) return -1;
    if (!PyBytes_Check(value) || PyBytes_GET_SIZE(value) != fr_count(&place) * place.length) return 0;
    memcpy(place.address, PyBytes_AS_STRING(value), PyBytes_GET_SIZE(value));
    return 1;
  }
  if (!member->lower_bounds || value == Py_None) return fr_set_member(object, member, value) < 0 ? -1 : 1;
  PyObject *key = bounds_key(member), *bounds = key ? PyDict_GetItem(components, key) : NULL;
  PyObject *nothing =
      bounds ? fr_call_unnamed(member->set, (PyObject *[]){(PyObject *)object, value, bounds}, 3) : NULL;
  Py_XDECREF(key);
  Py_XDECREF(nothing);
  return PyErr_Occurred() ? -1 : bounds ? 2 : 0;
}

static PyObject *object_set_state(PyObject *self, PyObject *state) {
  int format, used = 1;
  PyObject *components, *attributes;
  if (!PyTuple_Check(state)) {
    PyErr_SetString(PyExc_TypeError, "the state must be a tuple");
    return NULL;
  }
  if (check_whole(self, FR_PICKLABLE) < 0 ||
      !PyArg_ParseTuple(state, "iO!O!", &format, &PyDict_Type, &components, &PyDict_Type, &attributes))
    return NULL;
  if (format != STATE_FORMAT)
    return PyErr_Format(PyExc_ValueError, "this pickle has format %d, from a later ferrule", format);
  const fr_class *class = fr_class_of(Py_TYPE(self));
  fr_member *members[fr_components(class, FR_UNSAVED, NULL) + 1];
  Py_ssize_t unused = PyDict_GET_SIZE(components);
  for (int index = 0, count = fr_components(class, FR_UNSAVED, members); used > 0 && index < count; index++)
    unused -= used = restore_component((fr_object *)self, members[index], components);
  if (used < 0) return NULL;
  if (!used || unused)
    return PyErr_Format(PyExc_ValueError, "this pickle is of a %s with other components", class->name);
  return set_attributes(self, attributes) < 0 ? NULL : Py_NewRef(Py_None);
}

PyMethodDef fr_state_methods[] = {
    {"__copy__", object_copy, METH_NOARGS, NULL},
    {"__deepcopy__", object_copy, METH_O, NULL},
    {"__reduce__", object_reduce, METH_NOARGS, NULL},
    {"__setstate__", object_set_state, METH_O, NULL},
    {0},
};
