/* c_ptr and c_funptr. An integer is no pointer: a wrong one would crash Python. */

typedef struct {
  PyObject_HEAD
  void *address;
} pointer;

int fr_address_in(const fr_arg *arg, PyObject *value, void **address) {
  if (value == Py_None) {
    *address = NULL;
  } else if (Py_IS_TYPE(value, &fr_pointer_type)) {
    *address = ((pointer *)value)->address;
  } else if (PyArray_Check(value)) {
    PyArrayObject *array = (PyArrayObject *)value;
    if (fr_refuse_masked(arg, value) < 0) return -1;
    if (PyDataType_REFCHK(PyArray_DESCR(array))) return fr_fail_type(arg, "an array of plain data", value);
    if (!PyArray_ISONESEGMENT(array) || !PyArray_ISWRITEABLE(array))
      return fr_fail(PyExc_ValueError, arg, "is passed by address, so the array must be contiguous and writeable");
    *address = PyArray_DATA(array);
  } else {
    return fr_fail_type(arg, "a Pointer, an ndarray or None", value);
  }
  return 0;
}

PyObject *fr_address_out(void *address) {
  if (!address) Py_RETURN_NONE;
  pointer *self = PyObject_New(pointer, &fr_pointer_type);
  if (self) self->address = address;
  return (PyObject *)self;
}

static PyObject *pointer_repr(PyObject *self) {
  return PyUnicode_FromFormat("<Pointer %p>", ((pointer *)self)->address);
}

static PyObject *pointer_int(PyObject *self) { return PyLong_FromVoidPtr(((pointer *)self)->address); }

static Py_hash_t pointer_hash(PyObject *self) { return (Py_hash_t)((uintptr_t)((pointer *)self)->address >> 1); }

static PyObject *pointer_compare(PyObject *self, PyObject *other, int operation) {
  if (!Py_IS_TYPE(other, &fr_pointer_type) || (operation != Py_EQ && operation != Py_NE)) Py_RETURN_NOTIMPLEMENTED;
  return PyBool_FromLong((((pointer *)self)->address == ((pointer *)other)->address) == (operation == Py_EQ));
}

PyTypeObject fr_pointer_type = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "ferrule.Pointer",
    .tp_doc = "An address that native code gave out. int() gives its value.",
    .tp_basicsize = sizeof(pointer),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_repr = pointer_repr,
    .tp_hash = pointer_hash,
    .tp_richcompare = pointer_compare,
    .tp_as_number = &(PyNumberMethods){.nb_int = pointer_int},
};
