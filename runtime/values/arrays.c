/* Arrays of numbers: conversion under the scalar rules, and packing in Fortran's order. */
#include <float.h>
#include <math.h>

_Static_assert(sizeof(npy_intp) == sizeof(int64_t), "ferrule needs a 64-bit target");

int fr_refuse_masked(const fr_arg *arg, PyObject *value) {
  if (PyArray_CheckExact(value) || !PyArray_Check(value)) return 0;
  PyObject *masked_array = fr_import("numpy.ma", "MaskedArray");
  int masked = masked_array ? PyObject_IsInstance(value, masked_array) : -1;
  Py_XDECREF(masked_array);
  return masked > 0 ? fr_fail(PyExc_TypeError, arg, "is a masked array, and native code cannot see its mask") : masked;
}

/* NumPy drops the masks of the rows in a list. */
static int refuse_masked_rows(const fr_arg *arg, PyObject *value, int depth) {
  if (!PyList_Check(value) && !PyTuple_Check(value)) return fr_refuse_masked(arg, value);
  for (Py_ssize_t index = 0; depth < FR_MAX_RANK && index < PySequence_Fast_GET_SIZE(value); index++) {
    PyObject *row = PySequence_Fast_GET_ITEM(value, index);
    if (PyFloat_CheckExact(row) || PyLong_CheckExact(row)) continue;
    if (refuse_masked_rows(arg, row, depth + 1) < 0) return -1;
  }
  return 0;
}

static PyArrayObject *convert_each(const fr_arg *arg, PyObject *const *elements, int rank, const npy_intp *extents) {
  int type = fr_numbers[arg->type].family == 'b' ? FR_BOOL8 : arg->type;
  PyArrayObject *array = (PyArrayObject *)PyArray_SimpleNew(rank, extents, fr_numbers[type].shown);
  if (!array) return NULL;
  char *out = PyArray_DATA(array);
  for (npy_intp index = 0, count = PyArray_SIZE(array); index < count; index++, out += fr_numbers[type].bytes) {
    PyObject *element = elements[index] ? elements[index] : Py_None;
    if ((type == arg->type ? fr_number_in(arg, element, out) : fr_convert_number(arg, type, element, out)) == 0)
      continue;
    if (PyList_Check(element) || PyTuple_Check(element))
      fr_fail(PyExc_ValueError, arg, "has rows of different lengths");
    Py_DECREF(array);
    return NULL;
  }
  return array;
}

static bool is_plain_list(PyObject *value) { return PyList_CheckExact(value) || PyTuple_CheckExact(value); }

/*
 * Fills `out` in Fortran's order from rows of equal length that hold only floats and ints. Converting those runs no
 * Python code, which could change the lists. Gives 1 for anything else.
 */
static int fill_from_rows(const fr_arg *arg, PyObject *value, const fr_place *place, int axis, char *out) {
  if (axis == place->rank)
    return PyFloat_CheckExact(value) || PyLong_CheckExact(value) ? fr_number_in(arg, value, out) : 1;
  if (!is_plain_list(value) || PySequence_Fast_GET_SIZE(value) != place->extents[axis]) return 1;
  int status = 0;
  for (int64_t index = 0; status == 0 && index < place->extents[axis]; index++)
    status = fill_from_rows(arg, PySequence_Fast_GET_ITEM(value, index), place, axis + 1,
                            out + index * place->strides[axis]);
  return status;
}

/* NULL with no exception if the value is more than plain lists of plain numbers. */
static PyArrayObject *convert_rows(const fr_arg *arg, PyObject *value) {
  fr_place place;
  place.length = fr_numbers[arg->type].bytes;
  place.rank = 0;
  for (PyObject *row = value; row && is_plain_list(row) && place.rank < FR_MAX_RANK; place.rank++) {
    place.extents[place.rank] = PySequence_Fast_GET_SIZE(row);
    row = place.extents[place.rank] ? PySequence_Fast_GET_ITEM(row, 0) : NULL;
  }
  PyArrayObject *array = (PyArrayObject *)fr_new_array(arg->type, &place, false);
  if (array) fr_pack_strides(&place);
  if (array && fill_from_rows(arg, value, &place, 0, PyArray_DATA(array)) != 0) Py_CLEAR(array);
  return array;
}

/* NumPy's own discovery of a dtype would turn large integers into floats. */
static PyArrayObject *convert_objects(const fr_arg *arg, PyObject *value) {
  PyArrayObject *array = fr_numbers[arg->type].family == 'b' ? NULL : convert_rows(arg, value);
  if (array || PyErr_Occurred()) return array;
  if (refuse_masked_rows(arg, value, 0) < 0) return NULL;
  PyArrayObject *objects =
      (PyArrayObject *)PyArray_FROM_OTF(value, NPY_OBJECT, NPY_ARRAY_CARRAY | NPY_ARRAY_ENSURECOPY);
  if (!objects) return NULL;
  array = convert_each(arg, PyArray_DATA(objects), PyArray_NDIM(objects), PyArray_DIMS(objects));
  Py_DECREF(objects);
  return array;
}

static FR_COLD int fail_values(const fr_arg *arg) {
  return fr_fail(PyExc_OverflowError, arg, "has a value out of range for %s", fr_numbers[arg->type].name);
}

/* In one run of native elements of the given type, in whichever order needs no copy. */
static PyArrayObject *as_one_run(PyArrayObject *array, int type) {
  if (PyArray_TYPE(array) == type && PyArray_ISONESEGMENT(array) && PyArray_ISBEHAVED_RO(array))
    return (PyArrayObject *)Py_NewRef(array);
  return (PyArrayObject *)PyArray_FROM_OTF((PyObject *)array, type, NPY_ARRAY_CARRAY_RO);
}

static int check_integer_range(const fr_arg *arg, PyArrayObject *array) {
  bool is_unsigned = PyArray_ISUNSIGNED(array);
  PyArrayObject *packed = as_one_run(array, is_unsigned ? NPY_UINT64 : NPY_INT64);
  if (!packed) return -1;
  const int64_t *values = PyArray_DATA(packed);
  int64_t least = 0, most = 0, ignored;
  for (npy_intp index = 0, count = PyArray_SIZE(packed); index < count; index++) {
    least = Py_MIN(least, values[index]);
    most = Py_MAX(most, values[index]);
  }
  Py_DECREF(packed);
  /* Only uint64 could hold such a value, and it holds all unsigned ones unchecked. */
  if (is_unsigned && least < 0) return fail_values(arg);
  return fr_write_integer(arg, arg->type, least, &ignored) < 0 ? -1 : fr_write_integer(arg, arg->type, most, &ignored);
}

static int check_real_range(const fr_arg *arg, PyArrayObject *array) {
  int type = PyArray_TYPE(array);
  bool is_long = type == NPY_LONGDOUBLE || type == NPY_CLONGDOUBLE;
  PyArrayObject *packed = as_one_run(array, type);
  if (!packed) return -1;
  const double *doubles = PyArray_DATA(packed);
  const long double *longs = PyArray_DATA(packed);
  bool to_single = arg->type == FR_FLOAT32 || arg->type == FR_COMPLEX64, overflows = false;
  for (npy_intp part = PyArray_SIZE(packed) * (PyArray_ISCOMPLEX(packed) ? 2 : 1); part-- > 0;) {
    if (!is_long) overflows |= isinf((float)doubles[part]) && !isinf(doubles[part]);
    else overflows |= (to_single ? isinf((float)longs[part]) : isinf((double)longs[part])) && !isinf(longs[part]);
  }
  Py_DECREF(packed);
  return overflows ? fail_values(arg) : 0;
}

static int check_values(const fr_arg *arg, PyArrayObject *array) {
  char from = PyArray_DESCR(array)->kind, to = fr_numbers[arg->type].family;
  if (PyArray_SIZE(array) == 0) return 0;
  if (!strchr(to == 'b' ? "b" : to == 'f' ? "biuf" : to == 'c' ? "biufc" : "biu", from)) {
    const char *expected = to == 'b' ? "bools" : to == 'f' ? "real numbers" : to == 'c' ? "numbers" : "integers";
    return fr_fail(PyExc_TypeError, arg, "must hold %s, not %S", expected, (PyObject *)PyArray_DESCR(array));
  }
  if (PyArray_CanCastSafely(PyArray_TYPE(array), fr_numbers[arg->type].shown)) return 0;
  if (to == 'i' || to == 'u') return check_integer_range(arg, array);
  return from == 'f' || from == 'c' ? check_real_range(arg, array) : 0;
}

/* Any array-like as an ndarray whose values all fit the argument's type. Its dtype and layout may still differ. */
PyArrayObject *fr_as_array(const fr_arg *arg, PyObject *value) {
  if (PyList_Check(value) || PyTuple_Check(value) || PyLong_Check(value)) return convert_objects(arg, value);
  PyArrayObject *array = (PyArrayObject *)PyArray_FROM_O(value);
  if (!array) return NULL;
  if (fr_refuse_masked(arg, (PyObject *)array) < 0) Py_CLEAR(array);
  else if (PyArray_TYPE(array) == NPY_OBJECT) Py_SETREF(array, convert_objects(arg, (PyObject *)array));
  else if (check_values(arg, array) < 0) Py_CLEAR(array);
  return array;
}

/* A copy in Fortran's order and storage. */
PyArrayObject *fr_packed_array(int type, PyArrayObject *array) {
  PyArray_Descr *dtype = PyArray_DescrFromType(fr_numbers[type].storage);
  PyArrayObject *packed = (PyArrayObject *)PyArray_NewLikeArray(array, NPY_FORTRANORDER, dtype, 0);
  if (packed && PyArray_SIZE(array) > 0 && PyArray_CopyInto(packed, array) < 0) Py_CLEAR(packed);
  return packed;
}

int fr_check_written(const fr_arg *arg, PyObject *value) {
  const char *name = fr_is_text(arg->type) ? "str_ or bytes_" : fr_numbers[arg->type].name;
  if (!PyArray_Check(value))
    return fr_fail(PyExc_TypeError, arg, "is written to, so it must be an ndarray of %s, not %s", name,
                   Py_TYPE(value)->tp_name);
  if (fr_refuse_masked(arg, value) < 0) return -1;
  PyArrayObject *array = (PyArrayObject *)value;
  int wanted = fr_is_text(arg->type) ? FR_TEXT : fr_numbers[arg->type].family == 'b' ? FR_BOOL8 : arg->type;
  if (fr_type_of_dtype(PyArray_DESCR(array)) != wanted || !PyArray_ISNOTSWAPPED(array))
    return fr_fail(PyExc_TypeError, arg, "is written to, so its dtype must be %s, not %S", name,
                   (PyObject *)PyArray_DESCR(array));
  return PyArray_ISWRITEABLE(array) ? 0 : fr_fail(PyExc_ValueError, arg, "is written to, but the array is read-only");
}

int fr_set_shape(const fr_arg *arg, fr_place *place, int rank, const npy_intp *extents) {
  bool fits = arg->rank == FR_ANY_RANK ? rank <= FR_MAX_RANK
                                       : rank == arg->rank || (rank < arg->rank && (arg->flags & FR_SEQUENCE));
  if (!fits) return fr_fail_rank(arg, rank, (const int64_t *)extents);
  place->rank = arg->rank == FR_ANY_RANK ? rank : arg->rank;
  for (int axis = 0; axis < place->rank; axis++) place->extents[axis] = axis < rank ? extents[axis] : 1;
  return 0;
}

void fr_pack_strides(fr_place *place) {
  int64_t stride = place->length;
  for (int axis = 0; axis < place->rank; stride *= place->extents[axis++]) place->strides[axis] = stride;
}

/* What is unchanged is not written: a callback's argument with no intent may be a constant, in read-only memory. */
FR_INLINE void copy_run(void *native, void *packed, size_t size, bool to_native) {
  if (!to_native) memmove(packed, native, size);
  else if (memcmp(native, packed, size) != 0) memmove(native, packed, size);
}

/* Between a place of any strides and packed memory. */
void fr_copy_elements(const fr_place *place, void *packed, bool to_place) {
  if (place->rank == 1 && place->strides[0] == place->length) {
    copy_run(place->address, packed, place->extents[0] * place->length, to_place);
    return;
  }
  int64_t run = place->length, index[FR_MAX_RANK];
  if (fr_count(place) == 0) return;
  int first = 0;
  for (; first < place->rank && (place->strides[first] == run || place->extents[first] == 1); first++)
    run *= place->extents[first];
  for (int axis = first; axis < place->rank; axis++) index[axis] = 0;
  char *at = place->address;
  for (char *next = packed;; next += run) {
    copy_run(at, next, run, to_place);
    int axis = first;
    for (; axis < place->rank && ++index[axis] == place->extents[axis]; axis++) {
      at -= (place->extents[axis] - 1) * place->strides[axis];
      index[axis] = 0;
    }
    if (axis == place->rank) return;
    at += place->strides[axis];
  }
}

/* Below this size memset beats asking NumPy for zeros; above it, calloc's untouched pages win. */
#define MEMSET_ELEMENTS 4096

PyObject *fr_new_array(int type, const fr_place *place, bool zeroed) {
  static PyArray_Descr *dtypes[FR_TEXT];
  if (FR_UNLIKELY(!dtypes[type])) dtypes[type] = PyArray_DescrFromType(fr_numbers[type].storage);
  Py_INCREF(dtypes[type]);
  const npy_intp *extents = (const npy_intp *)place->extents;
  double count = 1;
  for (int axis = 0; axis < place->rank; axis++) count *= (double)extents[axis];
  if (zeroed && count > MEMSET_ELEMENTS) return PyArray_Zeros((int)place->rank, extents, dtypes[type], 1);
  PyObject *array = PyArray_NewFromDescr(&PyArray_Type, dtypes[type], (int)place->rank, extents, NULL, NULL, 1, NULL);
  if (array && zeroed) memset(PyArray_DATA((PyArrayObject *)array), 0, (size_t)count * fr_numbers[type].bytes);
  return array;
}

/* Takes an array in native storage, and gives it as Python sees it: a wide logical becomes bool. */
PyObject *fr_shown_array(int type, PyObject *array) {
  if (array && fr_numbers[type].shown != fr_numbers[type].storage)
    Py_SETREF(array, PyArray_CastToType((PyArrayObject *)array, PyArray_DescrFromType(NPY_BOOL), 1));
  return array;
}
