/* Matches Python's positional and keyword arguments to a procedure's parameters. */

enum need {
  NEEDS_COMPLETING = 1 << 0,
  NEEDS_SEPARATING = 1 << 1,
  NEEDS_WRITING_BACK = 1 << 2,
  NEEDS_LITERALS = 1 << 3,
  NEEDS_DESCRIBING = 1 << 4,
  NEEDS_CHECKING = 1 << 5,
  NEEDS_DETACHING = 1 << 6,
  NEEDS_LODGING = 1 << 7,
  NEEDS_UNALIASING = 1 << 8
};

/* What is worked out on a procedure's first call. */
typedef struct fr_prepared {
  unsigned needs;
  int result_count, last_result;
  bool has_bare_result; /* at most one, and no terms */
  size_t plain_counts;  /* how many numbers of positional arguments, from the least on, need no matching */
  int64_t word_offset;  /* of a getter: where its object leads to the allocation */
  bool has_direct_shapes;
  struct fr_step *steps; /* NULL if no call can be direct */
  struct {
    PyObject *name, *literal;
    uint32_t flags; /* of its argument */
  } parameters[];
} fr_prepared;

static const char *parameter_name(const fr_procedure *procedure, int parameter) {
  int index = procedure->parameters[parameter];
  return index == FR_OUT_PARAMETER ? "out" : procedure->args[index].name;
}

static void survey_args(const fr_procedure *procedure, fr_prepared *prepared) {
  int arrays = 0, objects = 0;
  bool writes_object = false;
  for (int index = 0; index < procedure->count; index++) {
    const fr_arg *arg = &procedure->args[index];
    bool is_made_later = arg->source == FR_MADE && (arg->rank || arg->type == FR_OBJECT);
    if (is_made_later || arg->extents || arg->value || fr_is_text(arg->type)) prepared->needs |= NEEDS_COMPLETING;
    if (arg->rank && (arg->flags & FR_WRITTEN)) prepared->needs |= NEEDS_WRITING_BACK;
    if (arg->rank && fr_takes_objects(arg) && (procedure->flags & FR_CALLS_BACK)) prepared->needs |= NEEDS_LODGING;
    if (arg->flags & FR_GIVEN_BACK) prepared->needs |= NEEDS_WRITING_BACK;
    if (arg->flags & (FR_DESCRIPTOR | FR_IN_PLACE)) prepared->needs |= NEEDS_DESCRIBING;
    if (arg->flags & FR_RETURNED) {
      prepared->result_count++;
      prepared->last_result = index;
    }
    if (arg->literal || (arg->flags & FR_REQUIRED)) prepared->needs |= NEEDS_LITERALS;
    writes_object |= arg->type == FR_OBJECT && (arg->flags & FR_WRITTEN);
    objects += fr_takes_objects(arg) && arg->source == FR_PASSED;
    arrays += arg->rank && fr_is_number(arg->type);
  }
  if (objects > 1 && writes_object) prepared->needs |= NEEDS_UNALIASING | NEEDS_DESCRIBING;
  if (arrays && writes_object) prepared->needs |= NEEDS_DETACHING;
  if (arrays > 1 && (prepared->needs & NEEDS_WRITING_BACK)) prepared->needs |= NEEDS_SEPARATING;
  if (procedure->terms && procedure->terms->checks) prepared->needs |= NEEDS_CHECKING | NEEDS_COMPLETING;
  prepared->has_bare_result = prepared->result_count <= 1 && !procedure->terms;
}

static void prepare_steps(const fr_procedure *procedure, fr_prepared *prepared);

static FR_COLD int prepare(fr_procedure *procedure) {
  fr_prepared *prepared =
      PyMem_Calloc(1, sizeof *prepared + procedure->parameter_count * sizeof prepared->parameters[0]);
  if (!prepared) return fr_fail_memory();
  survey_args(procedure, prepared);
  for (int parameter = 0; parameter < procedure->parameter_count; parameter++) {
    int index = procedure->parameters[parameter];
    if (!(prepared->parameters[parameter].name = PyUnicode_InternFromString(parameter_name(procedure, parameter))))
      return -1;
    if (index == FR_OUT_PARAMETER) continue;
    prepared->parameters[parameter].flags = procedure->args[index].flags;
    if (!procedure->args[index].literal) continue;
    PyObject *literal_eval = fr_import("ast", "literal_eval");
    PyObject *literal = literal_eval ? PyObject_CallFunction(literal_eval, "s", procedure->args[index].literal) : NULL;
    Py_XDECREF(literal_eval);
    if (!(prepared->parameters[parameter].literal = literal)) return -1;
  }
  if (!(procedure->flags & FR_ELEMENTAL) && !(prepared->needs & NEEDS_LITERALS))
    prepared->plain_counts = procedure->positional - procedure->required + 1;
  prepare_steps(procedure, prepared);
  procedure->prepared = prepared;
  return 0;
}

FR_INLINE int find_parameter(const fr_procedure *procedure, PyObject *name) {
  for (int parameter = 0; parameter < procedure->parameter_count; parameter++)
    if (procedure->prepared->parameters[parameter].name == name) return parameter;
  for (int parameter = 0; parameter < procedure->parameter_count; parameter++)
    if (PyUnicode_Compare(procedure->prepared->parameters[parameter].name, name) == 0) return parameter;
  return -1;
}

/* Without a function to name, a mismatch raises nothing: an overload is only being tried. */
static FR_COLD int mismatch(const fr_function *function, const char *problem, PyObject *name) {
  if (function) PyErr_Format(PyExc_TypeError, "%s() %s %R", function->name, problem, name);
  return -1;
}

/* Fills `matched`, by parameter. */
FR_INLINE int match(const fr_function *function, const fr_procedure *procedure, PyObject *const *values,
                    Py_ssize_t count, PyObject *keywords, PyObject **matched) {
  const fr_prepared *prepared = procedure->prepared;
  if (FR_UNLIKELY(count > procedure->positional)) {
    if (function)
      PyErr_Format(PyExc_TypeError, "%s() takes at most %d positional argument%s (%zd given)", function->name,
                   procedure->positional, procedure->positional == 1 ? "" : "s", count);
    return -1;
  }
  for (int parameter = 0; parameter < procedure->parameter_count; parameter++)
    matched[parameter] = parameter < count ? values[parameter] : NULL;
  for (Py_ssize_t keyword = 0; keywords && keyword < PyTuple_GET_SIZE(keywords); keyword++) {
    PyObject *name = PyTuple_GET_ITEM(keywords, keyword);
    int parameter = find_parameter(procedure, name);
    if (parameter < 0 || (prepared->parameters[parameter].flags & FR_UNNAMED))
      return mismatch(function, "got an unexpected keyword argument", name);
    if (matched[parameter]) return mismatch(function, "got multiple values for argument", name);
    matched[parameter] = values[count + keyword];
  }
  for (Py_ssize_t parameter = count; parameter < procedure->required; parameter++)
    if (!matched[parameter]) return mismatch(function, "is missing the argument", prepared->parameters[parameter].name);
  for (int parameter = 0; FR_UNLIKELY(prepared->needs & NEEDS_LITERALS) && parameter < procedure->parameter_count;
       parameter++) {
    if (matched[parameter]) continue;
    if (prepared->parameters[parameter].flags & FR_REQUIRED)
      return mismatch(function, "is missing the argument", prepared->parameters[parameter].name);
    matched[parameter] = prepared->parameters[parameter].literal;
  }
  return 0;
}
