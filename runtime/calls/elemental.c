/* Broadcasts an elemental procedure as a ufunc would. */

static PyObject *call_matched(const fr_procedure *procedure, PyObject *const *matched, Py_ssize_t count, void *bound);

/* The operands of one call, by argument. */
typedef struct {
  const fr_procedure *procedure;
  PyObject **given;   /* borrowed; NULL if omitted */
  PyObject **buffers; /* borrowed: the arrays that receive results */
  bool *present;
} elemental_call;

static bool is_output(const elemental_call *call, int index) {
  return call->present[index] && (call->procedure->args[index].flags & FR_RETURNED);
}

static int assign_buffers(elemental_call *call, PyObject *out) {
  const fr_arg *args = call->procedure->args;
  Py_ssize_t used = 0, offered = !out ? 0 : PyTuple_Check(out) ? PyTuple_GET_SIZE(out) : 1;
  for (int index = 0; index < call->procedure->count; index++) {
    PyObject *given = call->given[index];
    bool is_optional = args[index].flags & FR_OPTIONAL;
    if (given == Py_None && (is_optional || args[index].source != FR_PASSED)) given = call->given[index] = NULL;
    call->present[index] = !is_optional || (given && (args[index].source == FR_PASSED || given != Py_False));
    call->buffers[index] = NULL;
    if (!is_output(call, index)) continue;
    PyObject *buffer = used >= offered ? NULL : PyTuple_Check(out) ? PyTuple_GET_ITEM(out, used) : out;
    used++;
    if (given && PyArray_Check(given) && (!buffer || buffer == Py_None)) buffer = given;
    if (!buffer || buffer == Py_None) continue;
    if (args[index].type >= FR_OBJECT)
      return fr_fail(PyExc_TypeError, &args[index], "holds objects, so it takes no buffer");
    if (fr_check_written(&args[index], call->buffers[index] = buffer) < 0) return -1;
  }
  if (!out || used == offered) return 0;
  PyErr_Format(PyExc_ValueError, "'out' must have one array for each of the %zd outputs", used);
  return -1;
}

static int run_loops(const elemental_call *call, NpyIter *iterator, const int *operand_of) {
  const fr_procedure *procedure = call->procedure;
  NpyIter_IterNextFunc *next = NpyIter_GetIterNext(iterator, NULL);
  if (!next || NpyIter_Reset(iterator, NULL) != NPY_SUCCEED) return -1;
  char **data = NpyIter_GetDataPtrArray(iterator);
  const npy_intp *strides = NpyIter_GetInnerStrideArray(iterator), *size = NpyIter_GetInnerLoopSizePtr(iterator);
  fr_slot slots[procedure->count];
  for (int index = 0; index < procedure->count; index++) clear_slot(&slots[index]);
  void *natives[FR_MAX_LOOP_ARGS + 1];
  int64_t steps[FR_MAX_LOOP_ARGS + 1];
  natives[procedure->count] = steps;
  do {
    steps[0] = *size;
    for (int index = 0; index < procedure->count; index++) {
      natives[index] = call->present[index] ? data[operand_of[index]] : NULL;
      steps[index + 1] =
          natives[index] ? strides[operand_of[index]] / fr_numbers[procedure->args[index].type].bytes : 0;
    }
    if (enter(procedure, slots, natives) < 0) return -1;
  } while (next(iterator));
  return PyErr_Occurred() ? -1 : 0;
}

/* Sets the array that the iterator reads or writes for an argument. It stays NULL for an output to allocate. */
static int loop_operand(const elemental_call *call, int index, PyArrayObject **operand, npy_uint32 *flags) {
  const fr_arg *arg = &call->procedure->args[index];
  PyArrayObject *buffer = (PyArrayObject *)Py_XNewRef(call->buffers[index]);
  *flags = NPY_ITER_ALIGNED | NPY_ITER_NBO | NPY_ITER_OVERLAP_ASSUME_ELEMENTWISE;
  if (arg->source == FR_MADE) {
    *operand = buffer;
    *flags |= NPY_ITER_WRITEONLY | NPY_ITER_ALLOCATE | NPY_ITER_NO_SUBTYPE;
  } else if ((*operand = fr_as_array(arg, call->given[index])) && (arg->flags & FR_WRITTEN)) {
    if (!buffer) buffer = fr_packed_array(arg->type, *operand);
    else if (PyArray_CopyInto(buffer, *operand) < 0) Py_CLEAR(buffer);
    Py_SETREF(*operand, buffer);
    *flags |= NPY_ITER_READWRITE;
  } else {
    Py_XDECREF(buffer);
    *flags |= NPY_ITER_READONLY;
  }
  if (*operand && !has_usable_strides(*operand, fr_numbers[arg->type].bytes)) *flags |= NPY_ITER_CONTIG;
  return PyErr_Occurred() ? -1 : 0;
}

static PyObject *loop_results(const elemental_call *call, PyArrayObject **operands, const int *operand_of) {
  PyObject *values[FR_MAX_LOOP_ARGS];
  int count = 0;
  for (int index = 0; index < call->procedure->count; index++) {
    if (!is_output(call, index)) continue;
    PyObject *array = Py_NewRef(call->buffers[index] ? call->buffers[index] : (PyObject *)operands[operand_of[index]]);
    values[count++] = call->buffers[index] ? array : fr_shown_array(call->procedure->args[index].type, array);
  }
  return pack_results(values, count);
}

/* All arguments are numbers, so the shim runs each inner loop. */
static PyObject *broadcast_in_loops(const elemental_call *call) {
  const fr_arg *args = call->procedure->args;
  PyArrayObject *operands[FR_MAX_LOOP_ARGS] = {0};
  PyArray_Descr *dtypes[FR_MAX_LOOP_ARGS];
  npy_uint32 flags[FR_MAX_LOOP_ARGS];
  int operand_of[FR_MAX_LOOP_ARGS], count = 0, status = 0;
  for (int index = 0; index < call->procedure->count && status == 0; index++) {
    if (!call->present[index]) continue;
    dtypes[count] = PyArray_DescrFromType(fr_numbers[args[index].type].storage);
    status = loop_operand(call, index, &operands[count], &flags[count]);
    operand_of[index] = count++;
  }
  npy_uint32 mode = NPY_ITER_EXTERNAL_LOOP | NPY_ITER_BUFFERED | NPY_ITER_GROWINNER | NPY_ITER_DELAY_BUFALLOC |
                    NPY_ITER_ZEROSIZE_OK | NPY_ITER_COPY_IF_OVERLAP;
  /* The values have been checked, so no cast loses anything. */
  NpyIter *iterator =
      status ? NULL : NpyIter_MultiNew(count, operands, mode, NPY_KEEPORDER, NPY_UNSAFE_CASTING, flags, dtypes);
  for (int index = 0; iterator && index < call->procedure->count; index++) {
    if (!call->present[index] || operands[operand_of[index]]) continue;
    PyArrayObject *made = NpyIter_GetOperandArray(iterator)[operand_of[index]];
    operands[operand_of[index]] = (PyArrayObject *)Py_NewRef(made);
    /* A function always sets its result; a subroutine may leave an output alone. */
    if (args[index].flags & FR_WRITTEN) memset(PyArray_DATA(made), 0, PyArray_NBYTES(made));
  }
  status = !iterator ? -1 : NpyIter_GetIterSize(iterator) ? run_loops(call, iterator, operand_of) : 0;
  if (iterator && NpyIter_Deallocate(iterator) != NPY_SUCCEED) status = -1;
  PyObject *result = status < 0 ? NULL : loop_results(call, operands, operand_of);
  for (int operand = 0; operand < count; operand++) {
    Py_XDECREF(operands[operand]);
    Py_DECREF(dtypes[operand]);
  }
  return result;
}

/* One output of all the elements' results, which are an array of Python objects. */
static PyObject *gather_output(const elemental_call *call, int index, PyObject *elements) {
  const fr_arg *arg = &call->procedure->args[index];
  if (arg->type >= FR_OBJECT) return PyArray_ToList((PyArrayObject *)elements);
  PyObject *array = PyArray_FROM_OTF(elements, fr_is_text(arg->type) ? NPY_UNICODE : fr_numbers[arg->type].shown,
                                     NPY_ARRAY_FORCECAST);
  PyArrayObject *buffer = (PyArrayObject *)call->buffers[index];
  if (!array || !buffer) return array;
  bool truncates =
      fr_is_text(arg->type) && !PyArray_CanCastTo(PyArray_DESCR((PyArrayObject *)array), PyArray_DESCR(buffer));
  int status = truncates ? fr_fail(PyExc_ValueError, arg, "is too narrow for the strings written to it")
                         : PyArray_CopyInto(buffer, (PyArrayObject *)array);
  Py_DECREF(array);
  return status < 0 ? NULL : Py_NewRef(buffer);
}

static int call_each(const elemental_call *call, PyObject *const *matched, PyArrayMultiIterObject *iterator,
                     PyObject **outputs, int output_count) {
  const fr_procedure *procedure = call->procedure;
  PyObject *elements[procedure->parameter_count];
  for (; PyArray_MultiIter_NOTDONE(iterator);) {
    for (int parameter = 0, operand = 0; parameter < procedure->parameter_count; parameter++) {
      int index = procedure->parameters[parameter];
      if (index == FR_OUT_PARAMETER) elements[parameter] = NULL;
      else if (procedure->args[index].source != FR_PASSED)
        elements[parameter] = call->buffers[index] ? Py_True : matched[parameter];
      else elements[parameter] = call->given[index] ? *(PyObject **)PyArray_MultiIter_DATA(iterator, operand++) : NULL;
    }
    PyObject *result = call_matched(procedure, elements, procedure->parameter_count, NULL);
    if (!result) return -1;
    for (int output = 0; output < output_count; output++) {
      PyObject **element =
          (PyObject **)PyArray_DATA((PyArrayObject *)outputs[output]) + PyArray_MultiIter_INDEX(iterator);
      Py_XSETREF(*element, Py_NewRef(output_count == 1 ? result : PyTuple_GET_ITEM(result, output)));
    }
    Py_DECREF(result);
    PyArray_MultiIter_NEXT(iterator);
  }
  return 0;
}

/* Strings or objects take part, so each element is a call of its own. */
static PyObject *broadcast_in_calls(const elemental_call *call, PyObject *const *matched) {
  const fr_procedure *procedure = call->procedure;
  PyObject *inputs[procedure->count], *outputs[procedure->count];
  int input_count = 0, output_count = 0;
  for (int parameter = 0; parameter < procedure->parameter_count && !PyErr_Occurred(); parameter++) {
    int index = procedure->parameters[parameter];
    if (index == FR_OUT_PARAMETER || procedure->args[index].source != FR_PASSED || !call->given[index]) continue;
    if (fr_refuse_masked(&procedure->args[index], call->given[index]) == 0)
      inputs[input_count++] = PyArray_FROM_OTF(call->given[index], NPY_OBJECT, NPY_ARRAY_ENSURECOPY);
  }
  PyObject *iterator = PyErr_Occurred() ? NULL : PyArray_MultiIterFromObjects(inputs, input_count, 0);
  PyArrayMultiIterObject *multi = (PyArrayMultiIterObject *)iterator;
  for (int index = 0; index < procedure->count && !PyErr_Occurred(); index++)
    if (is_output(call, index))
      outputs[output_count++] =
          PyArray_SimpleNew(PyArray_MultiIter_NDIM(multi), PyArray_MultiIter_DIMS(multi), NPY_OBJECT);
  if (!PyErr_Occurred()) call_each(call, matched, multi, outputs, output_count);
  for (int index = 0, output = 0; output < output_count; index++) {
    if (!is_output(call, index)) continue;
    Py_XSETREF(outputs[output], PyErr_Occurred() ? NULL : gather_output(call, index, outputs[output]));
    output++;
  }
  while (input_count--) Py_XDECREF(inputs[input_count]);
  Py_XDECREF(iterator);
  PyObject *result = pack_results(outputs, output_count);
  if (PyErr_Occurred()) Py_CLEAR(result);
  return result;
}

static __attribute__((noinline)) PyObject *broadcast(const fr_procedure *procedure, PyObject *const *matched) {
  PyObject *given[procedure->count], *buffers[procedure->count], *out = NULL;
  bool present[procedure->count];
  memset(given, 0, sizeof given);
  for (int parameter = 0; parameter < procedure->parameter_count; parameter++) {
    int index = procedure->parameters[parameter];
    *(index == FR_OUT_PARAMETER ? &out : &given[index]) = matched[parameter];
  }
  elemental_call call = {procedure, given, buffers, present};
  if (assign_buffers(&call, out == Py_None ? NULL : out) < 0) return NULL;
  return procedure->flags & FR_LOOPS ? broadcast_in_loops(&call) : broadcast_in_calls(&call, matched);
}

FR_INLINE bool needs_broadcasting(const fr_procedure *procedure, PyObject *const *matched) {
  for (int parameter = 0; parameter < procedure->parameter_count; parameter++) {
    PyObject *value = matched[parameter];
    if (!value || PyFloat_CheckExact(value) || PyLong_Check(value) || value == Py_None) continue;
    if (procedure->parameters[parameter] == FR_OUT_PARAMETER) return true;
    if (PyUnicode_Check(value) || PyBytes_Check(value) || PyArray_IsScalar(value, Generic)) continue;
    if (fr_is_sequence(value) || (PySequence_Check(value) && !fr_is_object(value))) return true;
  }
  return false;
}
