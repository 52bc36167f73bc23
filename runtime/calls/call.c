/* The way in from Python. */

static __attribute__((noinline)) PyObject *call_in_full(const fr_procedure *procedure, PyObject *const *matched,
                                                        Py_ssize_t count, void *bound) {
  fr_slot all[procedure->count + 1];
  void *natives[procedure->count + 1];
  /* The spare slot takes the value of FR_OUT_PARAMETER. */
  fr_slot *slots = all + 1;
  for (int index = 0; index < procedure->count; index++) clear_slot(&slots[index]);
  for (Py_ssize_t parameter = 0; parameter < count; parameter++)
    slots[procedure->parameters[parameter]].given = matched[parameter];
  return run(procedure, slots, natives, bound);
}

/* The first `count` parameters have their values in `matched`, where NULL means omitted. */
static PyObject *call_matched(const fr_procedure *procedure, PyObject *const *matched, Py_ssize_t count, void *bound) {
  PyObject *result = procedure->prepared->steps ? call_directly(procedure, matched, count) : DECLINED;
  return FR_LIKELY(result != DECLINED) ? result : call_in_full(procedure, matched, count, bound);
}

static __attribute__((noinline)) PyObject *match_and_call(const fr_function *function, fr_procedure *procedure,
                                                          void *bound, PyObject *const *values, Py_ssize_t count,
                                                          PyObject *keywords) {
  PyObject *matched[procedure->parameter_count + 1];
  if (FR_UNLIKELY(!procedure->prepared) && prepare(procedure) < 0) return NULL;
  if (match(function, procedure, values, count, keywords, matched) < 0) return NULL;
  if ((procedure->flags & FR_ELEMENTAL) && needs_broadcasting(procedure, matched)) return broadcast(procedure, matched);
  return call_matched(procedure, matched, procedure->parameter_count, bound);
}

/* Keywords that go on where the positional arguments end are as good as positional. */
FR_INLINE bool follow_in_order(const fr_prepared *prepared, Py_ssize_t count, PyObject *keywords) {
  for (Py_ssize_t keyword = 0; keyword < PyTuple_GET_SIZE(keywords); keyword++, count++) {
    bool is_next = prepared->parameters[count].name == PyTuple_GET_ITEM(keywords, keyword);
    if (!is_next || (prepared->parameters[count].flags & FR_UNNAMED)) return false;
  }
  return true;
}

PyObject *fr_call(const fr_function *function, fr_procedure *procedure, void *bound, PyObject *const *values,
                  Py_ssize_t count, PyObject *keywords) {
  const fr_prepared *prepared = procedure->prepared;
  Py_ssize_t total = FR_UNLIKELY(keywords) ? count + PyTuple_GET_SIZE(keywords) : count;
  bool is_plain = prepared && (size_t)(total - procedure->required) < prepared->plain_counts &&
                  (FR_LIKELY(!keywords) || follow_in_order(prepared, count, keywords));
  return FR_LIKELY(is_plain) ? call_matched(procedure, values, total, bound)
                             : match_and_call(function, procedure, bound, values, count, keywords);
}

/* For the getters and setters of members. */
PyObject *fr_call_unnamed(fr_procedure *procedure, PyObject *const *values, Py_ssize_t count) {
  return !procedure->prepared && prepare(procedure) < 0 ? NULL : call_matched(procedure, values, count, NULL);
}

/* Gives 1 if the arguments fit the overload's parameters by count and name, and 0 if not. */
int fr_try_overload(fr_procedure *procedure, PyObject *const *values, Py_ssize_t count, PyObject *keywords,
                    PyObject **matched) {
  if (FR_UNLIKELY(!procedure->prepared) && prepare(procedure) < 0) return -1;
  return match(NULL, procedure, values, count, keywords, matched) == 0;
}

PyObject *fr_call_function(const fr_function *function, PyObject *const *values, Py_ssize_t count, PyObject *keywords) {
  fr_procedure *procedure = function->overloads;
  if (function->flags & FR_GENERIC) {
    if (fr_choose(function, values, count, keywords, &procedure) < 0) return NULL;
    if (!procedure && (function->flags & FR_OPERATOR)) Py_RETURN_NOTIMPLEMENTED;
    if (!procedure) return fr_fail_overloads(function, "no overload takes", values, count, keywords);
  }
  return fr_call(function, procedure, NULL, values, count, keywords);
}
