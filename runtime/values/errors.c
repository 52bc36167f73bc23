/* Exceptions that name the argument at fault. */

int fr_fail(PyObject *exception, const fr_arg *arg, const char *format, ...) {
  PyErr_Clear();
  va_list values;
  va_start(values, format);
  PyObject *problem = PyUnicode_FromFormatV(format, values);
  va_end(values);
  if (problem) PyErr_Format(exception, "'%s' %U", arg->name, problem);
  Py_XDECREF(problem);
  return -1;
}

int fr_fail_type(const fr_arg *arg, const char *expected, PyObject *value) {
  if (PyArray_Check(value)) {
    PyObject *dtype = (PyObject *)PyArray_DESCR((PyArrayObject *)value);
    return fr_fail(PyExc_TypeError, arg, "must be %s, not an array of %S", expected, dtype);
  }
  return fr_fail(PyExc_TypeError, arg, "must be %s, not %s", expected,
                 value == Py_None ? "None" : Py_TYPE(value)->tp_name);
}

#define SHAPE_TEXT_BYTES (NPY_MAXDIMS * 23 + 4)

/* As Python prints a tuple, with `*` for an extent that may be anything. */
static const char *shape_text(char *text, int rank, const int64_t *extents) {
  char *end = text + sprintf(text, "(");
  for (int axis = 0; axis < rank; axis++) {
    if (axis) end += sprintf(end, ", ");
    end += extents[axis] < 0 ? sprintf(end, "*") : sprintf(end, "%lld", (long long)extents[axis]);
  }
  sprintf(end, rank == 1 ? ",)" : ")");
  return text;
}

int fr_fail_shape(const fr_arg *arg, const fr_place *expected, bool or_more, int rank, const int64_t *given) {
  char wanted[SHAPE_TEXT_BYTES], got[SHAPE_TEXT_BYTES];
  return fr_fail(PyExc_ValueError, arg, "must have shape %s%s, not %s",
                 shape_text(wanted, (int)expected->rank, expected->extents),
                 !or_more       ? ""
                 : arg->pointee ? " or a larger first extent"
                                : " or a larger last extent",
                 shape_text(got, rank, given));
}

int fr_fail_rank(const fr_arg *arg, int rank, const int64_t *given) {
  char got[SHAPE_TEXT_BYTES];
  if (arg->rank == FR_ANY_RANK) return fr_fail(PyExc_ValueError, arg, "must have at most %d dimensions", FR_MAX_RANK);
  return fr_fail(PyExc_ValueError, arg, "must have %d dimension%s, not shape %s", arg->rank, arg->rank == 1 ? "" : "s",
                 shape_text(got, rank, given));
}

int fr_fail_gone(void) {
  PyErr_SetString(PyExc_ReferenceError, "native code has freed or moved the storage of this object");
  return -1;
}

int fr_fail_memory(void) {
  PyErr_NoMemory();
  return -1;
}

/* The pending exception with its traceback, or NULL. */
PyObject *fr_take_exception(void) {
  PyObject *type, *exception, *traceback;
  PyErr_Fetch(&type, &exception, &traceback);
  if (!type) return NULL;
  PyErr_NormalizeException(&type, &exception, &traceback);
  if (traceback) PyException_SetTraceback(exception, traceback);
  Py_XDECREF(type);
  Py_XDECREF(traceback);
  return exception;
}

void fr_restore_exception(PyObject *exception) {
  if (exception) PyErr_Restore(Py_NewRef(Py_TYPE(exception)), exception, PyException_GetTraceback(exception));
}

PyObject *fr_import(const char *module, const char *name) {
  PyObject *imported = PyImport_ImportModule(module);
  PyObject *value = imported ? PyObject_GetAttrString(imported, name) : NULL;
  Py_XDECREF(imported);
  return value;
}
