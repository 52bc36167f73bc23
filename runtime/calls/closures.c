/* The Python object that owns a callable's thunk. */

/* Counts the Python subclass objects too: native code can call back as long as one of either lives. */
size_t fr_closure_count;

/* A callable that is stored again gets the same address, so that storing it in a loop keeps one closure. */
static PyObject *kept_closures;

static PyObject *key_of(const fr_callback *callback, PyObject *callable) {
  bool is_bound = PyMethod_Check(callable);
  const void *identity[] = {callback, is_bound ? PyMethod_GET_FUNCTION(callable) : callable,
                            is_bound ? PyMethod_GET_SELF(callable) : NULL};
  return PyBytes_FromStringAndSize((const char *)identity, sizeof identity);
}

#define MAX_PLAIN_NUMBERS 8

static bool has_plain_numbers(const fr_callback *callback) {
  bool is_plain =
      callback->count <= MAX_PLAIN_NUMBERS && callback->return_count == 1 && callback->args[0].source == FR_MADE;
  for (int index = 0; is_plain && index < callback->count; index++) {
    const fr_arg *arg = &callback->args[index];
    is_plain = fr_is_number(arg->type) && !arg->rank && arg->flags == (index ? FR_RECEIVED : FR_WRITTEN | FR_RETURNED);
  }
  return is_plain;
}

static fr_closure *new_closure(fr_callback *callback, PyObject *callable) {
  fr_closure *closure = (fr_closure *)PyType_GenericAlloc(&fr_closure_type, 0);
  if (!closure) return NULL;
  fr_closure_count++;
  closure->callable = Py_NewRef(callable);
  closure->callback = callback;
  closure->has_plain_numbers = has_plain_numbers(callback);
  if (!(closure->thunk = new_thunk(closure, callback->trampoline()))) Py_CLEAR(closure);
  return closure;
}

static fr_closure *kept_closure(fr_callback *callback, PyObject *callable) {
  if (!kept_closures && !(kept_closures = PyDict_New())) return NULL;
  PyObject *key = key_of(callback, callable), *found = key ? PyDict_GetItem(kept_closures, key) : NULL;
  fr_closure *closure = found ? (fr_closure *)Py_NewRef(PyLong_AsVoidPtr(found))
                        : key ? new_closure(callback, callable)
                              : NULL;
  if (closure && !found) {
    PyObject *address = PyLong_FromVoidPtr(closure);
    if (address && PyDict_SetItem(kept_closures, key, address) == 0) closure->key = Py_NewRef(key);
    else Py_CLEAR(closure);
    Py_XDECREF(address);
  }
  Py_XDECREF(key);
  return closure;
}

int fr_callable_in(const fr_arg *arg, fr_slot *slot) {
  /* Where None is the default, it stands in for a procedure that is not needed: calling it raises. */
  bool is_unneeded = arg->literal && slot->given == Py_None;
  if (!is_unneeded && !PyCallable_Check(slot->given)) return fr_fail_type(arg, "callable", slot->given);
  fr_closure *closure = (arg->flags & FR_KEPT ? kept_closure : new_closure)(arg->callback, slot->given);
  if (!(slot->held = (PyObject *)closure)) return -1;
  slot->place.address = fr_closure_address(closure);
  slot->place.length = 0;
  return 0;
}

static FR_COLD int fail_dead_callable(void) {
  PyErr_SetString(PyExc_ReferenceError, "native code still points to a Python callable that is gone");
  return -1;
}

PyObject *fr_callable_out(const fr_arg *arg, void *address) {
  fr_thunk *thunk = thunk_at(address);
  if (!thunk) return fr_new_function(arg->callback->native, address);
  if (thunk->closure && thunk->closure->callable) return Py_NewRef(thunk->closure->callable);
  fail_dead_callable();
  return NULL;
}

static int closure_traverse(PyObject *self, visitproc visit, void *arg) {
  Py_VISIT(((fr_closure *)self)->callable);
  return 0;
}

static int closure_clear(PyObject *self) {
  fr_closure *closure = (fr_closure *)self;
  if (closure->key) {
    PyObject *pending = fr_take_exception();
    PyDict_DelItem(kept_closures, closure->key);
    fr_restore_exception(pending);
    Py_CLEAR(closure->key);
  }
  Py_CLEAR(closure->callable);
  return 0;
}

static void closure_dealloc(PyObject *self) {
  PyObject_GC_UnTrack(self);
  if (((fr_closure *)self)->thunk) free_thunk(((fr_closure *)self)->thunk);
  closure_clear(self);
  fr_closure_count--;
  PyObject_GC_Del(self);
}

PyTypeObject fr_closure_type = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "ferrule.Closure",
    .tp_basicsize = sizeof(fr_closure),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC,
    .tp_traverse = closure_traverse,
    .tp_clear = closure_clear,
    .tp_dealloc = closure_dealloc,
};
