/* Chooses among a generic's overloads: each argument has a cost for each parameter, and the cheapest sum wins. */
#include <math.h>

#define NO_FIT (1 << 24)
#define COST_SCALE 16
#define UNKNOWN_TYPE (-1)

enum cost {
  COST_ASSUMED_RANK = 1,
  COST_BROADCAST = 2,
  COST_INTEGER_TO_REAL = 10,
  COST_NARROWER_INTEGER = 20,
  COST_TO_COMPLEX = 40,
  COST_ROUNDED = 200,
  COST_LEFT_OFF_EXTENTS = 300,
  COST_UNLIMITED = 500,
  COST_OUT_OF_RANGE = 5000 /* chosen last, to raise OverflowError */
};

/* What the choice needs to know of a value, or of the type that an output's keyword names. */
typedef struct {
  int type, rank;
  bool is_python; /* a Python number, or a list of them, which has no kind of its own */
  bool is_array, is_empty;
  int bits; /* that its integers need; 0 until known */
  PyTypeObject *class;
  PyObject *value;
} traits;

static int bits_of(PyObject *integer) {
  int overflow;
  long long value = PyLong_AsLongLongAndOverflow(integer, &overflow);
  return overflow ? 128 : 64 - __builtin_clrsbll(value);
}

static int nearest_type(PyArray_Descr *dtype) {
  if (dtype->kind == 'T') return FR_TEXT; /* NumPy 2's strings of any length */
  return dtype->type_num == NPY_HALF ? FR_FLOAT32 : fr_type_of_dtype(dtype);
}

static void take_scalar_type(traits *found, PyTypeObject *type) {
  found->is_python = true;
  if (type == &PyBool_Type) found->type = FR_BOOL8;
  else if (PyType_FastSubclass(type, Py_TPFLAGS_LONG_SUBCLASS)) found->type = FR_INT64;
  else if (type == &PyFloat_Type || PyType_IsSubtype(type, &PyFloat_Type)) found->type = FR_FLOAT64;
  else if (PyType_FastSubclass(type, Py_TPFLAGS_UNICODE_SUBCLASS | Py_TPFLAGS_BYTES_SUBCLASS)) found->type = FR_TEXT;
  else if (PyType_IsSubtype(type, &PyComplex_Type)) found->type = FR_COMPLEX128;
  else if (PyType_IsSubtype(type, &fr_object_type)) {
    found->type = FR_OBJECT;
    found->class = type;
  } else if (type == &fr_pointer_type) found->type = FR_ADDRESS;
  else if (PyType_IsSubtype(type, &PyGenericArrType_Type)) {
    PyArray_Descr *dtype = PyArray_DescrFromTypeObject((PyObject *)type);
    found->type = dtype ? nearest_type(dtype) : UNKNOWN_TYPE;
    found->is_python = false;
    Py_XDECREF(dtype);
  }
}

static traits traits_of(PyObject *value, int depth);

static traits merge(traits left, traits right) {
  if (left.type == FR_OBJECT && right.type == FR_OBJECT) {
    while (!PyType_IsSubtype(right.class, left.class)) left.class = left.class->tp_base;
  } else if (left.type != right.type) {
    bool are_numbers = left.type >= 0 && right.type >= 0 && left.type < FR_BOOL8 && right.type < FR_BOOL8;
    left.type = are_numbers ? Py_MAX(left.type, right.type) : UNKNOWN_TYPE;
  }
  left.is_python |= right.is_python;
  left.bits = Py_MAX(left.bits, right.bits);
  return left;
}

static traits traits_of_elements(PyObject *sequence, int depth) {
  traits found = {.type = UNKNOWN_TYPE, .is_empty = true};
  PyObject *elements = depth < FR_MAX_RANK ? PySequence_Fast(sequence, "") : NULL;
  for (Py_ssize_t index = 0; elements && index < PySequence_Fast_GET_SIZE(elements); index++) {
    PyObject *element = PySequence_Fast_GET_ITEM(elements, index);
    if (PyFloat_CheckExact(element) && found.type == FR_FLOAT64 && found.is_python) continue;
    traits next = traits_of(element, depth + 1);
    found = index ? merge(found, next) : next;
  }
  Py_XDECREF(elements);
  found.rank++;
  found.is_array = false;
  found.value = sequence;
  return found;
}

static traits traits_of(PyObject *value, int depth) {
  traits found = {.type = UNKNOWN_TYPE, .value = value};
  bool is_array = !PyFloat_CheckExact(value) && !PyLong_Check(value) && PyArray_Check(value);
  if (is_array && PyArray_TYPE((PyArrayObject *)value) != NPY_OBJECT) {
    found.type = nearest_type(PyArray_DESCR((PyArrayObject *)value));
    found.rank = PyArray_NDIM((PyArrayObject *)value);
    found.is_array = true;
    return found;
  }
  if (!Py_IS_TYPE(value, &fr_object_array_type)) take_scalar_type(&found, Py_TYPE(value));
  if (PyLong_Check(value)) found.bits = bits_of(value);
  if (found.type != UNKNOWN_TYPE) return found;
  if (!PyList_Check(value) && !PyTuple_Check(value) && !is_array && !Py_IS_TYPE(value, &fr_object_array_type)) {
    /* Any other array-like, such as a range, a memoryview or a data frame's column. */
    PyObject *array =
        PySequence_Check(value) || PyObject_HasAttrString(value, "__array__") ? PyArray_FROM_O(value) : NULL;
    if (array && (PyArray_TYPE((PyArrayObject *)array) != NPY_OBJECT || PyArray_NDIM((PyArrayObject *)array)))
      found = traits_of(array, depth);
    found.value = value;
    found.is_array = false;
    Py_XDECREF(array);
  } else {
    found = traits_of_elements(value, depth);
  }
  PyErr_Clear();
  return found;
}

static traits traits_of_selector(PyObject *selector) {
  traits found = {.type = UNKNOWN_TYPE, .bits = 1};
  if (PyType_Check(selector)) {
    take_scalar_type(&found, (PyTypeObject *)selector);
    return found;
  }
  PyObject *parameters = PyObject_GetAttrString(selector, "__args__");
  PyObject *element = parameters && PyTuple_GET_SIZE(parameters) ? PyTuple_GET_ITEM(parameters, 0) : NULL;
  if (element && fr_is_type_selector(element)) found = traits_of_selector(element);
  Py_XDECREF(parameters);
  found.rank++;
  return found;
}

/* Only asked when a NumPy integer would go into a narrower one. */
static bool fits_integer(const fr_arg *arg, const traits *found) {
  int bits = 8 * fr_numbers[arg->type].bytes;
  if (found->is_python && found->bits) return found->bits <= bits;
  PyObject *array = found->value ? (PyObject *)fr_as_array(arg, found->value) : NULL;
  Py_XDECREF(array);
  PyErr_Clear();
  return array != NULL;
}

static int integer_cost(const fr_arg *arg, const traits *found) {
  int bytes = fr_numbers[arg->type].bytes;
  int preferred = fr_numbers[found->is_python ? ferrule_package.default_integer : found->type].bytes;
  bool is_safe = !found->is_python && PyArray_CanCastSafely(fr_numbers[found->type].shown, fr_numbers[arg->type].shown);
  if (!is_safe && !fits_integer(arg, found)) return COST_OUT_OF_RANGE - bytes;
  if (found->is_python ? bytes >= preferred : is_safe) return __builtin_ctz(bytes / preferred);
  /* NumPy's default of int64 is no reason to choose a real overload over an integer one. */
  return (found->is_python ? COST_NARROWER_INTEGER : 4) + __builtin_ctz(Py_MAX(preferred / bytes, 1));
}

static int number_cost(const fr_arg *arg, const traits *found) {
  char from = fr_numbers[found->type].family, to = fr_numbers[arg->type].family;
  if (from == 'b' || to == 'b')
    return from != to ? NO_FIT : arg->type != (found->is_python ? ferrule_package.default_logical : FR_BOOL8);
  bool is_whole = from == 'i' || from == 'u';
  if (to == 'i' || to == 'u') return is_whole ? integer_cost(arg, found) : NO_FIT;
  if (from == 'c' && to != 'c') return NO_FIT;
  int precision = (arg->type - FR_FLOAT32) % 3, needed = is_whole ? 1 : (found->type - FR_FLOAT32) % 3;
  int cost = (is_whole ? COST_INTEGER_TO_REAL : 0) + (from != to && to == 'c' ? COST_TO_COMPLEX : 0);
  if (precision >= needed) return cost + precision - needed;
  return found->is_python || is_whole ? cost + COST_ROUNDED : NO_FIT;
}

static int element_cost(const fr_arg *arg, const traits *found) {
  if (found->is_empty) return arg->type > FR_ANY ? NO_FIT : arg->type != FR_FLOAT64 ? COST_ROUNDED + arg->type : 0;
  if (found->type == UNKNOWN_TYPE) return NO_FIT;
  if (arg->type == FR_ANY) return found->type == FR_ADDRESS ? NO_FIT : COST_UNLIMITED;
  if (fr_is_number(arg->type)) return fr_is_number(found->type) ? number_cost(arg, found) : NO_FIT;
  if (fr_is_text(arg->type)) return found->type == FR_TEXT ? arg->type == FR_WIDE_TEXT : NO_FIT;
  if (arg->type != found->type) return NO_FIT;
  int distance = 0;
  for (PyTypeObject *class = found->class; class; class = class->tp_base, distance++)
    if (class == arg->class->type) return distance;
  return NO_FIT;
}

static int rank_cost(const fr_procedure *procedure, const fr_arg *arg, int rank) {
  if (rank == arg->rank) return procedure->flags & FR_ELEMENTAL ? COST_ASSUMED_RANK : 0;
  if (arg->rank == FR_ANY_RANK) return COST_BROADCAST;
  if (procedure->flags & FR_ELEMENTAL) return COST_BROADCAST;
  return rank > 0 && rank < arg->rank && (arg->flags & FR_SEQUENCE) ? COST_LEFT_OFF_EXTENTS * (arg->rank - rank)
                                                                    : NO_FIT;
}

static int selector_cost(const fr_procedure *procedure, const fr_arg *arg, PyObject *selector) {
  traits named = traits_of_selector(selector);
  bool same_family = !fr_is_number(arg->type) || named.type == UNKNOWN_TYPE || !fr_is_number(named.type) ||
                     fr_numbers[named.type].family == fr_numbers[arg->type].family;
  int cost = same_family ? element_cost(arg, &named) : NO_FIT;
  if (cost && !named.is_python && fr_is_number(arg->type) && fr_numbers[arg->type].family != 'b') return NO_FIT;
  /* `float` may stand for an array of them, where no overload has a single one. */
  return cost + (named.rank == 0 && arg->rank ? COST_LEFT_OFF_EXTENTS : rank_cost(procedure, arg, named.rank));
}

static int argument_cost(const fr_procedure *procedure, const fr_arg *arg, PyObject *value, const traits *found) {
  if (value == Py_None)
    return arg->source != FR_PASSED || arg->value || arg->type == FR_ADDRESS ||
                   (arg->flags & (FR_OPTIONAL | FR_NULLABLE))
               ? 0
               : NO_FIT;
  if (arg->type == FR_CALLABLE && arg->source == FR_PASSED) return PyCallable_Check(value) ? 0 : NO_FIT;
  if (arg->type == FR_ADDRESS && arg->source == FR_PASSED)
    return found->type == FR_ADDRESS ? 0 : found->is_array ? COST_UNLIMITED : NO_FIT;
  if (arg->source != FR_PASSED) {
    if (fr_is_type_selector(value)) return selector_cost(procedure, arg, value);
    if (!found->rank) return found->type == FR_BOOL8 || (fr_is_text(arg->type) && PyIndex_Check(value)) ? 0 : NO_FIT;
  }
  int cost = element_cost(arg, found);
  bool takes_copy = arg->source == FR_PASSED && (arg->flags & (FR_RETURNED | FR_GIVEN_BACK)) == FR_RETURNED;
  bool needs_exact_array = arg->rank && (arg->flags & FR_WRITTEN) && !takes_copy && fr_is_number(arg->type) &&
                           fr_numbers[arg->type].family != 'b';
  if (needs_exact_array && (!found->is_array || found->type != arg->type)) return NO_FIT;
  return cost + rank_cost(procedure, arg, found->rank);
}

/* Sets `chosen` to NULL if nothing fits. A tie is an error. */
int fr_choose(const fr_function *function, PyObject *const *values, Py_ssize_t count, PyObject *keywords,
              fr_procedure **chosen) {
  Py_ssize_t total = count + (keywords ? PyTuple_GET_SIZE(keywords) : 0), most = 0;
  for (int overload = 0; overload < function->count; overload++)
    most = Py_MAX(most, function->overloads[overload].parameter_count);
  *chosen = NULL;
  if (total > most) return 0;
  traits found[total + 1];
  PyObject *matched[most + 1];
  for (Py_ssize_t position = 0; position < total; position++) found[position] = traits_of(values[position], 0);
  int best = NO_FIT - 1;
  bool is_tied = false;
  for (fr_procedure *procedure = function->overloads; procedure < function->overloads + function->count; procedure++) {
    int fits = fr_try_overload(procedure, values, count, keywords, matched), cost = 0;
    if (fits < 0) return -1;
    for (int parameter = 0; fits && cost <= best && parameter < procedure->parameter_count; parameter++) {
      int index = procedure->parameters[parameter], position = 0;
      while (position < total && values[position] != matched[parameter]) position++;
      if (index == FR_OUT_PARAMETER) continue;
      const fr_arg *arg = &procedure->args[index];
      /* Between equals, the overload with fewer outputs that the caller has not named wins. */
      if (position == total) cost += (arg->flags & (FR_SELECTOR | FR_OPTIONAL)) == FR_SELECTOR;
      else cost += COST_SCALE * argument_cost(procedure, arg, values[position], &found[position]);
    }
    if (!fits || cost >= NO_FIT || cost > best) continue;
    is_tied = *chosen && cost == best;
    best = cost;
    *chosen = procedure;
  }
  if (!is_tied) return 0;
  fr_fail_overloads(function, "several overloads take", values, count, keywords);
  return -1;
}

static PyObject *describe_value(PyObject *value) {
  if (fr_is_type_selector(value)) return PyObject_Repr(value);
  if (!PyArray_Check(value)) return PyUnicode_FromString(Py_TYPE(value)->tp_name);
  return PyUnicode_FromFormat("%d-d %S array", PyArray_NDIM((PyArrayObject *)value),
                              PyArray_DESCR((PyArrayObject *)value));
}

PyObject *fr_fail_overloads(const fr_function *function, const char *problem, PyObject *const *values, Py_ssize_t count,
                            PyObject *keywords) {
  PyObject *text = PyUnicode_FromFormat("%s(): %s (", function->name, problem);
  for (Py_ssize_t position = 0; text && position < count + (keywords ? PyTuple_GET_SIZE(keywords) : 0); position++) {
    if (position) PyUnicode_AppendAndDel(&text, PyUnicode_FromString(", "));
    if (position >= count)
      PyUnicode_AppendAndDel(&text, PyUnicode_FromFormat("%U=", PyTuple_GET_ITEM(keywords, position - count)));
    PyUnicode_AppendAndDel(&text, describe_value(values[position]));
  }
  if (text) PyUnicode_AppendAndDel(&text, PyUnicode_FromString("). The overloads are:"));
  for (int overload = 0; text && overload < function->count; overload++)
    PyUnicode_AppendAndDel(&text, PyUnicode_FromFormat("\n    %s", function->overloads[overload].signature));
  if (text) PyErr_SetObject(PyExc_TypeError, text);
  Py_XDECREF(text);
  return NULL;
}
