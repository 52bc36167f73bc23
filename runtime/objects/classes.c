/* Makes the Python class of a derived type, and constructs its objects. */

/* A class's list of methods is the only pointer of ours that every type object keeps, so its table hangs on that. */
typedef struct {
  PyMethodDef no_methods[1];
  fr_class *class;
} class_link;

static PyObject *construct(PyObject *type, PyObject *const *values, size_t count, PyObject *keywords);

static bool is_native(const PyTypeObject *type) { return type->tp_vectorcall == construct; }

/* The most extended native class that the type has, or NULL. It comes first in the order, but need not be `tp_base`. */
fr_class *fr_class_of(PyTypeObject *type) {
  PyTypeObject *native = type;
  for (Py_ssize_t index = 1; !is_native(native); index++) {
    if (index == PyTuple_GET_SIZE(type->tp_mro)) return NULL;
    native = (PyTypeObject *)PyTuple_GET_ITEM(type->tp_mro, index);
  }
  return ((class_link *)native->tp_methods)->class;
}

/* Lists the components that have none of the `skipped` flags, the parent's first. Without `members`, only counts. */
int fr_components(const fr_class *class, uint32_t skipped, fr_member **members) {
  int count = class->parent ? fr_components(class->parent, skipped, members) : 0;
  for (const fr_entry *entry = class->entries; entry && entry->kind; entry++) {
    if (entry->kind != FR_MEMBER || (((fr_member *)entry->target)->flags & skipped)) continue;
    if (members) members[count] = entry->target;
    count++;
  }
  return count;
}

static int check_implemented(PyTypeObject *type, const fr_class *class) {
  if (is_native(type) || !class->proxy) {
    PyErr_Format(PyExc_TypeError,
                 class->proxy ? "%s is abstract: subclass it and implement its deferred bindings"
                              : "%s is abstract, and Python cannot implement one of its deferred bindings: its "
                                "docstring tells why",
                 class->name);
    return -1;
  }
  for (fr_callback **binding = class->proxy->deferred; *binding; binding++) {
    PyObject *method = PyObject_GetAttrString((PyObject *)type, (*binding)->name);
    bool is_missing = !method || Py_IS_TYPE(method, &fr_method_type);
    Py_XDECREF(method);
    if (is_missing) {
      PyErr_Format(PyExc_TypeError, "%s must implement '%s'", type->tp_name, (*binding)->name);
      return -1;
    }
  }
  return 0;
}

/* Writes a proxy's identity into its storage. That is needed again and again, since `intent(out)` wipes it. */
int fr_stamp(const fr_object *object) {
  fr_place place;
  place.address = object->address;
  place.dynamic = object->identity;
  return fr_manage(object->class, FR_IDENTIFY, &place);
}

/* Gives a proxy the identity through which its bindings find this object. */
int fr_identify(fr_object *object) {
  static int64_t last_identity;
  return fr_register(object, --last_identity) < 0 ? -1 : fr_stamp(object);
}

/* A default object of a native class or of a Python subclass, or a copy of `original`. */
PyObject *fr_new_object(PyTypeObject *type, const fr_object *original) {
  fr_class *class = fr_class_of(type);
  if (!(class->flags & FR_ABSTRACT)) return (PyObject *)fr_create(type, class, original);
  fr_object *object = check_implemented(type, class) < 0 ? NULL : fr_create(type, class->proxy, original);
  if (object && fr_identify(object) < 0) Py_CLEAR(object);
  return (PyObject *)object;
}

static int set_components(fr_object *object, const fr_class *class, PyObject *const *values, Py_ssize_t count,
                          PyObject *keywords) {
  fr_member *members[fr_components(class, FR_HIDDEN, NULL) + 1];
  int total = fr_components(class, FR_HIDDEN, members);
  if (count > total) {
    PyErr_Format(PyExc_TypeError, "%s() takes at most %d components (%zd given)", class->name, total, count);
    return -1;
  }
  for (Py_ssize_t position = 0; position < count + (keywords ? PyTuple_GET_SIZE(keywords) : 0); position++) {
    Py_ssize_t index = position;
    if (position >= count) {
      PyObject *name = PyTuple_GET_ITEM(keywords, position - count);
      for (index = 0; index < total && PyUnicode_CompareWithASCIIString(name, members[index]->name) != 0;) index++;
      const char *problem = index == total ? "%s() has no public component %R" : "%s() got multiple values for %R";
      if (index == total || index < count) {
        PyErr_Format(PyExc_TypeError, problem, class->name, name);
        return -1;
      }
    }
    /* A const member of a C struct gets its value here. */
    bool is_initialized = members[index]->layout && !(members[index]->flags & FR_DECAYED);
    if ((is_initialized ? fr_set_c_member(object, members[index], values[position])
                        : fr_set_member(object, members[index], values[position])) < 0)
      return -1;
  }
  return 0;
}

/* The TypeError of the components then says too that the generic constructor did not fit. */
static FR_COLD void mention_overloads(const fr_class *class, PyObject *const *values, Py_ssize_t count,
                                      PyObject *keywords) {
  if (!class->constructor || !PyErr_ExceptionMatches(PyExc_TypeError)) return;
  PyObject *components = fr_take_exception();
  fr_fail_overloads(class->constructor, "no constructor takes", values, count, keywords);
  PyObject *overloads = fr_take_exception();
  PyErr_Format(PyExc_TypeError, "%S\nNor do they fit the components: %S", overloads, components);
  Py_XDECREF(components);
  Py_XDECREF(overloads);
}

/* Gives what the generic constructor makes, or else `object` (a new one if NULL) with its components set. */
static PyObject *initialize(fr_class *class, PyObject *object, PyObject *const *values, Py_ssize_t count,
                            PyObject *keywords) {
  fr_procedure *constructor = NULL;
  /* A contract's constructor is the only one. */
  if (class->constructor && !(class->constructor->flags & FR_GENERIC)) constructor = class->constructor->overloads;
  else if (class->constructor && fr_choose(class->constructor, values, count, keywords, &constructor) < 0) return NULL;
  if (constructor) return fr_call(class->constructor, constructor, NULL, values, count, keywords);
  object = object ? Py_NewRef(object) : fr_new_object(class->type, NULL);
  if (object && (count || keywords) && set_components((fr_object *)object, class, values, count, keywords) < 0)
    Py_CLEAR(object);
  if (!object) mention_overloads(class, values, count, keywords);
  return object;
}

static PyObject *construct(PyObject *type, PyObject *const *values, size_t count, PyObject *keywords) {
  return initialize(fr_class_of((PyTypeObject *)type), NULL, values, PyVectorcall_NARGS(count), keywords);
}

static PyObject *object_new(PyTypeObject *type, PyObject *values, PyObject *keywords) {
  (void)values;
  (void)keywords;
  return fr_new_object(type, NULL);
}

static PyObject *initialize_subclass(PyObject *self, PyObject *const *values, Py_ssize_t count, PyObject *keywords) {
  fr_object *object = (fr_object *)self;
  if (!fr_is_alive(object)) {
    fr_fail_gone();
    return NULL;
  }
  PyObject *made = initialize(fr_class_of(Py_TYPE(self)), self, values, count, keywords);
  if (!made || made == self) return made;
  fr_object *value = (fr_object *)made;
  if (fr_is_object(made) && value->class == object->class && value->exact && value->owner != FR_NOT_OWNED) {
    fr_swap(object->address, value->address, object->size);
    fr_share_keeps(object, made);
  } else {
    PyErr_Format(PyExc_TypeError, "this constructor gives no new %s, so it cannot start a subclass",
                 object->class->name);
  }
  if (PyErr_Occurred()) Py_CLEAR(made);
  return made;
}

/* Only Python's subclasses come this way. A built-in function turns the tuple and the dict into a vector. */
static int object_init(PyObject *self, PyObject *values, PyObject *keywords) {
  static PyMethodDef definition = {"__init__", (PyCFunction)(fr_code)initialize_subclass, METH_FASTCALL | METH_KEYWORDS,
                                   NULL};
  PyObject *function = PyCFunction_New(&definition, self),
           *result = function ? PyObject_Call(function, values, keywords) : NULL;
  Py_XDECREF(function);
  Py_XDECREF(result);
  return result ? 0 : -1;
}

/* The object would be only one of the two, and native code would take it for either. */
static int check_single_descent(PyTypeObject *type, const fr_class *class) {
  for (Py_ssize_t index = 0; index < PyTuple_GET_SIZE(type->tp_mro); index++) {
    PyTypeObject *base = (PyTypeObject *)PyTuple_GET_ITEM(type->tp_mro, index);
    if (!is_native(base) || PyType_IsSubtype(class->type, base)) continue;
    PyErr_Format(PyExc_TypeError, "%s cannot extend both %s and %s: an object has one native type", type->tp_name,
                 class->name, base->tp_name);
    return -1;
  }
  return 0;
}

static bool is_deferred(const fr_class *class, const char *name) {
  for (fr_callback **binding = class->proxy ? class->proxy->deferred : NULL; binding && *binding; binding++)
    if (strcmp((*binding)->name, name) == 0) return true;
  return false;
}

/* Such a name is of use to Python's own callers, so it is no error. */
static int warn_of_hidden_names(PyTypeObject *type, const fr_class *class) {
  for (const fr_class *owner = class; owner && !(owner->flags & FR_STRUCT); owner = owner->parent) {
    for (const fr_entry *entry = owner->entries; entry->kind; entry++) {
      PyObject *own = *entry->name == '_' ? NULL : PyDict_GetItemString(type->tp_dict, entry->name);
      if (!own || is_deferred(class, entry->name)) continue;
      const char *reason = entry->kind == FR_MEMBER ? "it hides the component of that name"
                                                    : "Python can override only deferred bindings";
      if (PyErr_WarnFormat(PyExc_RuntimeWarning, 1, "Fortran does not see %s.%s: %s", type->tp_name, entry->name,
                           reason) < 0)
        return -1;
    }
  }
  return 0;
}

static FR_COLD PyObject *check_subclass(PyObject *self, PyObject *values, PyObject *keywords) {
  PyTypeObject *type = (PyTypeObject *)self;
  const fr_class *class = fr_class_of(type), *root = class;
  if (check_single_descent(type, class) < 0 || warn_of_hidden_names(type, class) < 0) return NULL;
  while (root->parent) root = root->parent;
  PyObject *others = PyObject_CallFunctionObjArgs((PyObject *)&PySuper_Type, root->type, self, NULL);
  PyObject *next = others ? PyObject_GetAttrString(others, "__init_subclass__") : NULL;
  PyObject *result = next ? PyObject_Call(next, values, keywords) : NULL;
  Py_XDECREF(others);
  Py_XDECREF(next);
  return result;
}

static int set_and_drop(PyObject *type, const char *name, PyObject *value) {
  int status = value ? PyObject_SetAttrString(type, name, value) : -1;
  Py_XDECREF(value);
  return status;
}

static int fill_class(fr_class *class) {
  static PyMethodDef on_subclass = {"__init_subclass__", (PyCFunction)(fr_code)check_subclass,
                                    METH_VARARGS | METH_KEYWORDS | METH_CLASS, NULL};
  PyObject *type = class->type;
  int status = set_and_drop(type, "__module__", fr_module_name(class->module));
  if (status == 0 && class->layout) status = set_and_drop(type, "sizeof", PyLong_FromLong(class->layout[0]));
  if (status == 0 && !class->parent)
    status = set_and_drop(type, on_subclass.ml_name, PyDescr_NewClassMethod(class->type, &on_subclass));
  for (PyMethodDef *method = fr_state_methods; status == 0 && !class->parent && method->ml_name; method++)
    status = set_and_drop(type, method->ml_name, PyDescr_NewMethod(class->type, method));
  for (const fr_entry *entry = class->entries; status == 0 && entry->kind; entry++) {
    status = entry->kind == FR_MEMBER ? fr_add_member(type, entry, true)
                                      : set_and_drop(type, entry->name, fr_new_method(entry->target, type));
    /* As in a class statement: objects that are equal by value, and can change, have no hash. */
    if (status == 0 && strcmp(entry->name, "__eq__") == 0) status = PyObject_SetAttrString(type, "__hash__", Py_None);
  }
  return status;
}

int fr_ready_class(fr_class *class) {
  if (class->type) return 0;
  if (class->parent && fr_ready_class(class->parent) < 0) return -1;
  /* Both last as long as the class, which is never freed. */
  class_link *link = PyMem_Calloc(1, sizeof *link);
  PyObject *name = link ? PyBytes_FromFormat("ferrule.%s", class->name) : PyErr_NoMemory();
  if (!name) return -1;
  link->class = class;
  PyType_Slot slots[] = {{Py_tp_doc, (void *)class->doc},
                         {Py_tp_methods, link},
                         {Py_tp_new, (void *)object_new},
                         {Py_tp_init, (void *)object_init},
                         {Py_tp_repr, (void *)fr_object_repr},
                         {Py_tp_dealloc, (void *)fr_object_type.tp_dealloc},
                         {0, NULL}};
  PyType_Spec spec = {PyBytes_AS_STRING(name), 0, 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
  PyTypeObject *type =
      (PyTypeObject *)PyType_FromSpecWithBases(&spec, class->parent ? class->parent->type : &fr_object_type);
  if (!(class->type = type)) return -1;
  type->tp_name = class->name;
  type->tp_vectorcall = construct;
  return fill_class(class);
}
