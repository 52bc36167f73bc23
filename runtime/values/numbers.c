/* One number or truth value. Nothing is truncated or wrapped; a real only rounds. */
#include <math.h>

const fr_number_info fr_numbers[FR_TEXT] = {
    [FR_INT8] = {"int8", 1, 'i', NPY_INT8, NPY_INT8},
    [FR_INT16] = {"int16", 2, 'i', NPY_INT16, NPY_INT16},
    [FR_INT32] = {"int32", 4, 'i', NPY_INT32, NPY_INT32},
    [FR_INT64] = {"int64", 8, 'i', NPY_INT64, NPY_INT64},
    [FR_UINT8] = {"uint8", 1, 'u', NPY_UINT8, NPY_UINT8},
    [FR_UINT16] = {"uint16", 2, 'u', NPY_UINT16, NPY_UINT16},
    [FR_UINT32] = {"uint32", 4, 'u', NPY_UINT32, NPY_UINT32},
    [FR_UINT64] = {"uint64", 8, 'u', NPY_UINT64, NPY_UINT64},
    [FR_FLOAT32] = {"float32", 4, 'f', NPY_FLOAT, NPY_FLOAT},
    [FR_FLOAT64] = {"float64", 8, 'f', NPY_DOUBLE, NPY_DOUBLE},
    [FR_LONGDOUBLE] = {"longdouble", sizeof(long double), 'f', NPY_LONGDOUBLE, NPY_LONGDOUBLE},
    [FR_COMPLEX64] = {"complex64", 8, 'c', NPY_CFLOAT, NPY_CFLOAT},
    [FR_COMPLEX128] = {"complex128", 16, 'c', NPY_CDOUBLE, NPY_CDOUBLE},
    [FR_CLONGDOUBLE] = {"clongdouble", 2 * sizeof(long double), 'c', NPY_CLONGDOUBLE, NPY_CLONGDOUBLE},
    [FR_BOOL8] = {"bool", 1, 'b', NPY_BOOL, NPY_BOOL},
    [FR_BOOL16] = {"bool", 2, 'b', NPY_INT16, NPY_BOOL},
    [FR_BOOL32] = {"bool", 4, 'b', NPY_INT32, NPY_BOOL},
    [FR_BOOL64] = {"bool", 8, 'b', NPY_INT64, NPY_BOOL},
};

/* The fr_type with the same values, or -1. */
int fr_type_of_dtype(PyArray_Descr *dtype) {
  int number = dtype->type_num;
  if (number == NPY_LONGLONG) return FR_INT64;
  if (number == NPY_ULONGLONG) return FR_UINT64;
  for (int type = 0; type < FR_TEXT; type++)
    if (fr_numbers[type].shown == number) return type;
  return number == NPY_UNICODE || number == NPY_STRING ? FR_TEXT : -1;
}

int64_t fr_read_integer(int type, const void *address) {
  bool is_unsigned = fr_numbers[type].family == 'u';
  switch (fr_numbers[type].bytes) {
  case 1: return is_unsigned ? (int64_t)*(const uint8_t *)address : *(const int8_t *)address;
  case 2: return is_unsigned ? (int64_t)*(const uint16_t *)address : *(const int16_t *)address;
  case 4: return is_unsigned ? (int64_t)*(const uint32_t *)address : *(const int32_t *)address;
  default: return *(const int64_t *)address;
  }
}

static FR_COLD int fail_range(const fr_arg *arg, int type) {
  return fr_fail(PyExc_OverflowError, arg, "is out of range for %s", fr_numbers[type].name);
}

int fr_write_integer(const fr_arg *arg, int type, int64_t value, void *out) {
  switch (fr_numbers[type].bytes) {
  case 1: *(int8_t *)out = (int8_t)value; break;
  case 2: *(int16_t *)out = (int16_t)value; break;
  case 4: *(int32_t *)out = (int32_t)value; break;
  default: *(int64_t *)out = value;
  }
  if (fr_read_integer(type, out) == value && (value >= 0 || fr_numbers[type].family != 'u')) return 0;
  return fr_fail(PyExc_OverflowError, arg, "is %lld, which is out of range for %s", (long long)value,
                 fr_numbers[type].name);
}

static int convert_integer(const fr_arg *arg, int type, PyObject *value, void *out) {
  if (PyArray_IsScalar(value, Bool)) return fr_write_integer(arg, type, PyArrayScalar_VAL(value, Bool), out);
  if (!PyIndex_Check(value)) return fr_fail_type(arg, "an integer", value);
  PyObject *whole = PyNumber_Index(value);
  if (!whole) return -1;
  int overflow;
  long long small = PyLong_AsLongLongAndOverflow(whole, &overflow);
  if (overflow > 0 && type == FR_UINT64) {
    *(uint64_t *)out = PyLong_AsUnsignedLongLong(whole);
    Py_DECREF(whole);
    return PyErr_Occurred() ? fail_range(arg, type) : 0;
  }
  Py_DECREF(whole);
  return overflow ? fail_range(arg, type) : fr_write_integer(arg, type, small, out);
}

static bool is_complex(PyObject *value) { return PyComplex_Check(value) || PyArray_IsScalar(value, ComplexFloating); }

static int read_parts(const fr_arg *arg, int type, PyObject *value, long double parts[2]) {
  parts[1] = 0;
  if (PyFloat_Check(value)) {
    parts[0] = PyFloat_AS_DOUBLE(value);
    return 0;
  }
  if (PyArray_IsScalar(value, LongDouble) || PyArray_IsScalar(value, CLongDouble)) {
    PyArray_ScalarAsCtype(value, parts);
    return 0;
  }
  if (PyLong_Check(value)) {
    /* A long double holds more of an integer than a double would. */
    int overflow;
    parts[0] = PyLong_AsLongLongAndOverflow(value, &overflow);
    if (!overflow) return 0;
  }
  PyNumberMethods *number = Py_TYPE(value)->tp_as_number;
  bool is_number =
      PyArray_IsScalar(value, Generic)
          ? (PyArray_IsScalar(value, Number) && !PyArray_IsScalar(value, Timedelta)) || PyArray_IsScalar(value, Bool)
          : is_complex(value) || (number && (number->nb_float || number->nb_index));
  if (!is_number) return fr_fail_type(arg, "a number", value);
  Py_complex both = PyComplex_AsCComplex(value);
  if (both.real == -1 && PyErr_Occurred())
    return PyErr_ExceptionMatches(PyExc_OverflowError) ? fail_range(arg, type) : -1;
  parts[0] = both.real;
  parts[1] = both.imag;
  return 0;
}

static int convert_real_or_complex(const fr_arg *arg, int type, PyObject *value, void *out) {
  int count = fr_numbers[type].family == 'c' ? 2 : 1;
  if (count == 1 && !PyFloat_CheckExact(value) && is_complex(value)) return fr_fail_type(arg, "a real number", value);
  long double parts[2];
  if (read_parts(arg, type, value, parts) < 0) return -1;
  /* Another library's complex number may claim to be a float too. */
  if (count == 1 && parts[1] != 0) return fr_fail_type(arg, "a real number", value);
  for (int part = 0; part < count; part++) {
    long double stored;
    if (type == FR_FLOAT32 || type == FR_COMPLEX64) stored = ((float *)out)[part] = (float)parts[part];
    else if (type == FR_FLOAT64 || type == FR_COMPLEX128) stored = ((double *)out)[part] = (double)parts[part];
    else stored = ((long double *)out)[part] = parts[part];
    if (isinf(stored) && !isinf(parts[part])) return fail_range(arg, type);
  }
  return 0;
}

static FR_COLD int convert_array_as_number(const fr_arg *arg, int type, PyArrayObject *array, void *out) {
  if (fr_refuse_masked(arg, (PyObject *)array) < 0) return -1;
  if (PyArray_NDIM(array) > 0 || PyArray_TYPE(array) == NPY_OBJECT)
    return fr_fail_type(arg, "a single value", (PyObject *)array);
  PyObject *element = PyArray_ToScalar(PyArray_DATA(array), array);
  int status = element ? fr_convert_number(arg, type, element, out) : -1;
  Py_XDECREF(element);
  return status;
}

/* `out` may be spoilt on failure. */
int fr_convert_number(const fr_arg *arg, int type, PyObject *value, void *out) {
  bool is_builtin = PyFloat_CheckExact(value) || PyLong_Check(value);
  if (!is_builtin && PyArray_Check(value)) return convert_array_as_number(arg, type, (PyArrayObject *)value, out);
  switch (fr_numbers[type].family) {
  case 'b':
    if (!PyBool_Check(value) && !PyArray_IsScalar(value, Bool)) return fr_fail_type(arg, "a bool", value);
    return fr_write_integer(arg, type, PyObject_IsTrue(value), out);
  case 'f':
  case 'c': return convert_real_or_complex(arg, type, value, out);
  default: return convert_integer(arg, type, value, out);
  }
}

PyObject *fr_other_number_out(int type, const void *address) {
  const float *singles = address;
  const double *doubles = address;
  switch (type) {
  case FR_FLOAT32: return PyFloat_FromDouble(singles[0]);
  case FR_COMPLEX64: return PyComplex_FromDoubles(singles[0], singles[1]);
  case FR_COMPLEX128: return PyComplex_FromDoubles(doubles[0], doubles[1]);
  case FR_UINT64: return PyLong_FromUnsignedLongLong(*(const uint64_t *)address);
  case FR_LONGDOUBLE:
  case FR_CLONGDOUBLE: {
    /* Python's float would lose digits. */
    PyArray_Descr *dtype = PyArray_DescrFromType(fr_numbers[type].shown);
    PyObject *scalar = PyArray_Scalar((void *)address, dtype, NULL);
    Py_DECREF(dtype);
    return scalar;
  }
  default: {
    int64_t whole = fr_read_integer(type, address);
    return fr_numbers[type].family == 'b' ? PyBool_FromLong(whole != 0) : PyLong_FromLongLong(whole);
  }
  }
}
