/* Fortran assumes that what it writes shares no element with any other argument. */

/* The array whose memory the argument stands for, or NULL. */
FR_INLINE PyArrayObject *array_of(const fr_arg *arg, const fr_slot *slot) {
  if (!arg->rank || !fr_is_number(arg->type) || !slot->given || !slot->place.address) return NULL;
  return (PyArrayObject *)(slot->held && !(arg->flags & FR_WRITTEN) ? slot->held : slot->given);
}

static void span_of(PyArrayObject *array, char **low, char **high) {
  *low = PyArray_BYTES(array);
  *high = *low + PyArray_ITEMSIZE(array);
  for (int axis = 0; axis < PyArray_NDIM(array); axis++)
    *(PyArray_STRIDE(array, axis) < 0 ? low : high) += (PyArray_DIM(array, axis) - 1) * PyArray_STRIDE(array, axis);
}

FR_INLINE bool spans_meet(PyArrayObject *left, PyArrayObject *right) {
  if (left != right && (PyArray_FLAGS(left) & PyArray_FLAGS(right) & NPY_ARRAY_OWNDATA)) return false;
  char *low[2], *high[2];
  span_of(left, &low[0], &high[0]);
  span_of(right, &low[1], &high[1]);
  return low[1] < high[0] && low[0] < high[1];
}

static FR_COLD int share_an_element(PyArrayObject *left, PyArrayObject *right) {
  PyObject *shares_memory = fr_import("numpy", "shares_memory");
  PyObject *answer = shares_memory ? PyObject_CallFunctionObjArgs(shares_memory, left, right, NULL) : NULL;
  int shares = answer ? PyObject_IsTrue(answer) : -1;
  Py_XDECREF(shares_memory);
  Py_XDECREF(answer);
  return shares;
}

static int separate_arrays(const fr_procedure *procedure, fr_slot *slots) {
  const fr_arg *args = procedure->args;
  for (int index = 0; index < procedure->count; index++) {
    PyArrayObject *written = args[index].flags & FR_WRITTEN ? array_of(&args[index], &slots[index]) : NULL;
    for (int other = 0; written && other < procedure->count; other++) {
      bool both_written = args[other].flags & FR_WRITTEN;
      PyArrayObject *array = both_written && other <= index ? NULL : array_of(&args[other], &slots[other]);
      if (!array || !spans_meet(written, array)) continue;
      int shares = share_an_element(written, array);
      if (shares > 0 && both_written)
        return fr_fail(PyExc_ValueError, &args[index], "and '%s' are both written to, but share memory",
                       args[other].name);
      if (shares < 0 || (shares && hold_packed(&args[other], &slots[other], array) < 0)) return -1;
    }
  }
  return 0;
}

/* An input that is a view of native storage, or an object, may lie in an object that the call writes. */
static int detach_inputs(const fr_procedure *procedure, fr_slot *slots) {
  for (int index = 0; index < procedure->count; index++) {
    const fr_arg *arg = &procedure->args[index];
    PyArrayObject *array = arg->flags & (FR_WRITTEN | FR_TARGET) ? NULL : array_of(arg, &slots[index]);
    if (fr_native_base((PyObject *)array) && hold_packed(arg, &slots[index], array) < 0) return -1;
  }
  return procedure->prepared->needs & NEEDS_UNALIASING ? fr_separate_objects(procedure, slots) : 0;
}
