/* The Python objects for functions and methods. */

/*
 * A function is a built-in one, which the interpreter calls fastest, and its `self` leads to its table. That `self`
 * is a kind of module, because only then does a built-in function print and pickle under its plain name.
 */
typedef struct {
  char module[128];
  fr_function *function;
  fr_procedure *procedure; /* its first, to save a load on each call */
  void *bound;
  PyMethodDef definition;
} function_self;

typedef struct {
  PyObject_HEAD
  vectorcallfunc call;
  fr_function *function;
  PyObject *class;
} method;

static PyObject *call_plain(PyObject *self, PyObject *const *values, Py_ssize_t count, PyObject *keywords) {
  const function_self *own = (function_self *)self;
  return fr_call(own->function, own->procedure, own->bound, values, count, keywords);
}

static PyObject *call_generic(PyObject *self, PyObject *const *values, Py_ssize_t count, PyObject *keywords) {
  return fr_call_function(((function_self *)self)->function, values, count, keywords);
}

PyObject *fr_module_name(const char *module) {
  return *module ? PyUnicode_FromFormat("%U.%s", fr_package_name, module) : Py_NewRef(fr_package_name);
}

/* `bound` is the address that an FR_BOUND argument gets. */
PyObject *fr_new_function(fr_function *function, void *bound) {
  PyObject *nothing = PyTuple_New(0), *module = fr_module_name(function->module), *made = NULL;
  function_self *self = module ? (function_self *)PyModule_Type.tp_new(&fr_function_self_type, nothing, NULL) : NULL;
  if (self) {
    PyCFunction call = (PyCFunction)(fr_code)(function->flags & FR_GENERIC ? call_generic : call_plain);
    self->function = function;
    self->procedure = function->overloads;
    self->bound = bound;
    self->definition = (PyMethodDef){function->name, call, METH_FASTCALL | METH_KEYWORDS, function->doc};
    made = PyCFunction_NewEx(&self->definition, (PyObject *)self, module);
  }
  Py_XDECREF((PyObject *)self);
  Py_XDECREF(module);
  Py_XDECREF(nothing);
  return made;
}

/* The address that `callable` stands for, if it was made of this function; else NULL. */
void *fr_bound_address(PyObject *callable, const fr_function *function) {
  PyObject *self = PyCFunction_Check(callable) ? PyCFunction_GET_SELF(callable) : NULL;
  bool is_made = self && Py_IS_TYPE(self, &fr_function_self_type) && ((function_self *)self)->function == function;
  return is_made ? ((function_self *)self)->bound : NULL;
}

PyTypeObject fr_function_self_type = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "ferrule.Table",
    .tp_basicsize = sizeof(function_self),
    .tp_flags = Py_TPFLAGS_DEFAULT,
};

static PyObject *call_method(PyObject *self, PyObject *const *values, size_t count, PyObject *keywords) {
  return fr_call_function(((method *)self)->function, values, PyVectorcall_NARGS(count), keywords);
}

static PyObject *bind_method(PyObject *self, PyObject *object, PyObject *type) {
  (void)type;
  return object && object != Py_None ? PyMethod_New(self, object) : Py_NewRef(self);
}

/* A built-in function knows how to split the table's text into a signature and a docstring. */
static PyObject *function_attribute(PyObject *self, void *name) {
  PyObject *function = fr_new_function(((method *)self)->function, NULL);
  PyObject *value = function ? PyObject_GetAttrString(function, name) : NULL;
  Py_XDECREF(function);
  return value;
}

static PyObject *method_qualified_name(PyObject *self, void *unused) {
  (void)unused;
  PyObject *class_name = ((PyHeapTypeObject *)((method *)self)->class)->ht_qualname;
  return PyUnicode_FromFormat("%U.%s", class_name, ((method *)self)->function->name);
}

static PyObject *method_repr(PyObject *self) {
  return PyUnicode_FromFormat("<method '%s' of '%s' objects>", ((method *)self)->function->name,
                              ((PyTypeObject *)((method *)self)->class)->tp_name);
}

static PyObject *method_reduce(PyObject *self, PyObject *unused) {
  (void)unused;
  return Py_BuildValue("N(Os)", fr_import("builtins", "getattr"), ((method *)self)->class,
                       ((method *)self)->function->name);
}

PyTypeObject fr_method_type = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "ferrule.Method",
    .tp_basicsize = sizeof(method),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_METHOD_DESCRIPTOR,
    .tp_vectorcall_offset = offsetof(method, call),
    .tp_call = PyVectorcall_Call,
    .tp_descr_get = bind_method,
    .tp_repr = method_repr,
    .tp_methods = (PyMethodDef[]){{"__reduce__", method_reduce, METH_NOARGS, NULL}, {0}},
    .tp_getset = (PyGetSetDef[]){{"__doc__", function_attribute, NULL, NULL, "__doc__"},
                                 {"__name__", function_attribute, NULL, NULL, "__name__"},
                                 {"__text_signature__", function_attribute, NULL, NULL, "__text_signature__"},
                                 {"__qualname__", method_qualified_name, NULL, NULL, NULL},
                                 {0}},
};

/* The package's classes are never freed, so `class` is not counted. */
PyObject *fr_new_method(fr_function *function, PyObject *class) {
  if (function->flags & FR_STATIC) return fr_new_function(function, NULL);
  method *self = PyObject_New(method, &fr_method_type);
  if (!self) return NULL;
  self->call = call_method;
  self->function = function;
  self->class = class;
  return (PyObject *)self;
}

int fr_ready_functions(void) {
  if (PyModule_Type.tp_basicsize > (Py_ssize_t)offsetof(function_self, function)) {
    PyErr_SetString(PyExc_ImportError, "this Python's module objects are larger than ferrule's runtime allows for");
    return -1;
  }
  fr_function_self_type.tp_base = &PyModule_Type;
  return PyType_Ready(&fr_function_self_type) < 0 || PyType_Ready(&fr_closure_type) < 0 ? -1
                                                                                        : PyType_Ready(&fr_method_type);
}
