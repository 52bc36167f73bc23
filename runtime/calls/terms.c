/* What a contract or a directive puts around a call: checks before it, and a status and a named tuple after it. */
#include <math.h>

FR_INLINE PyObject *result_of(const fr_arg *arg, fr_slot *slot);
static PyObject *several_results(const fr_procedure *procedure, fr_slot *slots);

static double apply_to_reals(int64_t operation, double left, double right) {
  switch (operation) {
  case FR_ADD: return left + right;
  case FR_SUBTRACT: return left - right;
  case FR_MULTIPLY: return left * right;
  case FR_DIVIDE: return left / right;
  case FR_FLOOR_DIVIDE: return floor(left / right);
  case FR_POWER: return pow(left, right);
  case FR_MOD: return fmod(left, right);
  case FR_MODULO: return left - right * floor(left / right);
  case FR_MIN: return Py_MIN(left, right);
  case FR_MAX: return Py_MAX(left, right);
  case FR_EQ: return left == right;
  case FR_NE: return left != right;
  case FR_LT: return left < right;
  case FR_LE: return left <= right;
  case FR_GT: return left > right;
  default: return left >= right;
  }
}

static double read_real(const fr_procedure *procedure, fr_slot *slots, int64_t index, int64_t offset) {
  const fr_arg *arg = &procedure->args[index];
  const fr_place *place = operand(procedure, slots, index);
  if (!place) return 0;
  if (offset >= fr_count(place))
    return fr_fail(PyExc_ValueError, arg, "must have at least %lld elements", (long long)offset + 1);
  const void *address = offset < 0 ? place->address : fr_element_address(place, offset);
  return arg->type == FR_FLOAT32   ? *(const float *)address
         : arg->type == FR_FLOAT64 ? *(const double *)address
                                   : (double)*(const long double *)address;
}

/* Moves `code` past the test. Once an exception is set, the value means nothing. */
static double test(const fr_procedure *procedure, fr_slot *slots, const int64_t **code) {
  if (PyErr_Occurred()) return 0;
  int64_t operation = *(*code)++, whole = 0;
  double first;
  if (operation == FR_WHOLE) {
    evaluate(procedure, slots, &(fr_arg){.name = "check"}, code, &whole);
    return (double)whole;
  }
  if (operation == FR_REAL) {
    memcpy(&first, (*code)++, sizeof first);
    return first;
  }
  if (operation == FR_REAL_VALUE) {
    *code += 2;
    return read_real(procedure, slots, (*code)[-2], (*code)[-1]);
  }
  if (operation == FR_CHOOSE) {
    const int64_t *lengths = *code;
    *code += 2;
    bool takes_first = test(procedure, slots, code);
    const int64_t *branch = *code + (takes_first ? 0 : lengths[0]);
    *code += lengths[0] + lengths[1];
    return test(procedure, slots, &branch);
  }
  first = test(procedure, slots, code);
  if (operation == FR_NEGATE || operation == FR_ABS) return operation == FR_ABS ? fabs(first) : -first;
  if (operation == FR_NOT) return !first;
  return apply_to_reals(operation, first, test(procedure, slots, code));
}

static __attribute__((noinline)) int run_checks(const fr_procedure *procedure, fr_slot *slots) {
  for (const fr_check *check = procedure->terms->checks; check->text; check++) {
    const int64_t *code = check->test;
    bool holds = test(procedure, slots, &code);
    if (PyErr_Occurred()) return -1;
    if (!holds) {
      PyErr_Format(PyExc_ValueError, "the arguments must satisfy %s", check->text);
      return -1;
    }
  }
  return 0;
}

/* Gives NULL, with no exception, where there is no message. */
static PyObject *message_of(const fr_status *status, PyObject *code, PyObject *const *values) {
  for (const fr_message *message = status->messages; message && message->text; message++)
    if (PyLong_Check(code) && PyLong_AsLongLong(code) == message->code) return PyUnicode_FromString(message->text);
  PyObject *text = status->described < 0 ? NULL : Py_NewRef(values[status->described]);
  for (fr_function *const *describer = status->describers; text && describer && *describer; describer++)
    Py_SETREF(text, fr_call_function(*describer, &text, 1, NULL));
  /* The status matters more than a failure to describe it, such as a handle that is null. */
  PyErr_Clear();
  if (text && !(PyUnicode_Check(text) && PyUnicode_GET_LENGTH(text))) Py_CLEAR(text);
  return text;
}

static void raise_status(const fr_status *status, PyObject *const *values) {
  PyObject *code = values[status->argument], *message = message_of(status, code, values);
  PyObject *text = message ? PyUnicode_FromFormat("%U (%s %S)", message, status->label, code)
                           : PyUnicode_FromFormat("%s %S", status->label, code);
  PyObject *error = text ? PyObject_CallOneArg(fr_status_error, text) : NULL;
  if (error && PyObject_SetAttrString(error, "code", code) == 0) PyErr_SetObject(fr_status_error, error);
  Py_XDECREF(message);
  Py_XDECREF(text);
  Py_XDECREF(error);
}

/* Every output becomes an object before it is dropped, so that what must be freed is. */
static FR_COLD PyObject *fail_status(const fr_procedure *procedure, fr_slot *slots) {
  const fr_status *status = procedure->terms->status;
  PyObject *values[procedure->count];
  int made = 0;
  for (; made < procedure->count; made++) {
    const fr_arg *arg = &procedure->args[made];
    fr_slot *slot = &slots[made];
    bool is_wanted =
        slot->place.present && ((arg->flags & FR_RETURNED) || made == status->argument || made == status->described);
    bool is_callers = slot->given && !fr_is_number(arg->type) && !fr_is_text(arg->type);
    if (!(values[made] = !is_wanted ? Py_NewRef(Py_None) : is_callers ? Py_NewRef(slot->given) : result_of(arg, slot)))
      break;
  }
  if (made == procedure->count) raise_status(status, values);
  PyObject *error = fr_take_exception();
  while (made--) Py_DECREF(values[made]);
  fr_restore_exception(error);
  return NULL;
}

static PyObject *named_results(const fr_procedure *procedure, fr_slot *slots) {
  const fr_terms *terms = procedure->terms;
  PyTypeObject *type = terms->tuple->type;
  PyObject *tuple = type->tp_alloc(type, procedure->prepared->result_count);
  for (int field = 0; tuple && field < procedure->prepared->result_count; field++) {
    int index = terms->fields[field];
    PyObject *value =
        slots[index].place.present ? result_of(&procedure->args[index], &slots[index]) : Py_NewRef(Py_None);
    if (value) PyTuple_SET_ITEM(tuple, field, value);
    else Py_CLEAR(tuple);
  }
  return tuple;
}

/* The handle goes once it is read, which frees what it owns. */
static int copy_out(const fr_procedure *procedure, fr_slot *slots, const fr_copied *copied) {
  const fr_arg *arg = &procedure->args[copied->argument];
  const int64_t *code = copied->count;
  int64_t count;
  if (evaluate(procedure, slots, arg, &code, &count) < 0) return -1;
  fr_slot *slot = &slots[copied->argument];
  slot->result = result_of(arg, slot);
  if (slot->result && slot->result != Py_None)
    Py_SETREF(slot->result, PyObject_CallMethod(slot->result, "array", "L", (long long)count));
  return slot->result ? 0 : -1;
}

static __attribute__((noinline)) PyObject *results_under_terms(const fr_procedure *procedure, fr_slot *slots) {
  const fr_status *status = procedure->terms->status;
  if (status) {
    const fr_slot *slot = &slots[status->argument];
    const int64_t *code = status->succeeds;
    bool is_c = procedure->args[status->argument].type == FR_C_POINTER;
    int64_t succeeds = is_c ? *(void **)slot->place.address != NULL : slot->result && slot->result != Py_None;
    if (code && evaluate(procedure, slots, &procedure->args[status->argument], &code, &succeeds) < 0) return NULL;
    if (!succeeds) return fail_status(procedure, slots);
  }
  for (const fr_copied *copied = procedure->terms->copied; copied && copied->count; copied++)
    if (copy_out(procedure, slots, copied) < 0) return NULL;
  return procedure->terms->tuple ? named_results(procedure, slots) : several_results(procedure, slots);
}
