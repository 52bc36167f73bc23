/* Fills the package and its submodules from the tables, when the package's __init__.py asks. */

PyObject *fr_fortran_error, *fr_status_error, *fr_package_name;

static PyObject *make_namespace(const fr_namespace *table, PyObject *name, bool is_module);

/* A module lists only its dict, and its variables are attributes of its class. */
static PyObject *namespace_dir(PyObject *self, PyObject *unused) {
  (void)unused;
  PyObject *dict = PyModule_GetDict(self), *all = PyDict_GetItemString(dict, "__all__"), *names = PySet_New(dict);
  for (Py_ssize_t index = 0; names && all && index < PyList_Size(all); index++)
    PySet_Add(names, PyList_GET_ITEM(all, index));
  return names;
}

/* A misspelt variable would take the value and change nothing. Modules, functions and private names may be added. */
static int namespace_set(PyObject *self, PyObject *name, PyObject *value) {
  PyObject *variable = PyDict_GetItem(Py_TYPE(self)->tp_dict, name);
  if (variable && Py_IS_TYPE(variable, &PyGetSetDescr_Type))
    return PyGetSetDescr_Type.tp_descr_set(variable, self, value);
  bool is_new = value && PyUnicode_Check(name) && !PyDict_GetItem(PyModule_GetDict(self), name);
  if (!is_new || PyModule_Check(value) || PyCallable_Check(value) || PyUnicode_FindChar(name, '_', 0, 1, 1) == 0)
    return PyObject_GenericSetAttr(self, name, value);
  const char *module = PyModule_GetName(self);
  if (module) PyErr_Format(PyExc_AttributeError, "'%s' has no variable %R", module, name);
  return -1;
}

/* Only a module with variables or constants gets a class of its own: CPython looks up a plain module's names faster. */
static int add_variable(PyObject *module, const fr_entry *entry) {
  static PyMethodDef methods[] = {{"__dir__", namespace_dir, METH_NOARGS, NULL}, {0}};
  PyType_Slot slots[] = {{Py_tp_methods, methods}, {Py_tp_setattro, (void *)namespace_set}, {0, NULL}};
  PyType_Spec spec = {"ferrule.module", 0, 0, Py_TPFLAGS_DEFAULT, slots};
  if (PyModule_CheckExact(module) &&
      set_and_drop(module, "__class__", PyType_FromSpecWithBases(&spec, (PyObject *)&PyModule_Type)) < 0)
    return -1;
  return fr_add_member((PyObject *)Py_TYPE(module), entry, false);
}

static PyObject *tuple_type(fr_tuple *tuple) {
  if (tuple->type) return Py_NewRef(tuple->type);
  PyObject *namedtuple = fr_import("collections", "namedtuple");
  PyObject *type = namedtuple ? PyObject_CallFunction(namedtuple, "ss", tuple->name, tuple->fields) : NULL;
  Py_XDECREF(namedtuple);
  if (type && (set_and_drop(type, "__module__", fr_module_name(tuple->module)) < 0 ||
               (*tuple->doc && set_and_drop(type, "__doc__", PyUnicode_FromString(tuple->doc)) < 0)))
    Py_CLEAR(type);
  tuple->type = type;
  return Py_XNewRef(type);
}

static PyObject *value_of_entry(const fr_entry *entry) {
  if (entry->kind == FR_TUPLE) return tuple_type(entry->target);
  if (entry->kind == FR_CLASS) return Py_NewRef(((fr_class *)entry->target)->type);
  if (entry->kind == FR_ENUMERATION) return fr_enumeration(entry->target);
  if (entry->kind == FR_NAMESPACE) return make_namespace(entry->target, fr_module_name(entry->name), false);
  fr_function *function = entry->target;
  if (!function->object) function->object = fr_new_function(function, NULL);
  return Py_XNewRef((PyObject *)function->object);
}

static int add_public(PyObject *module, const char *name, PyObject *value) {
  PyObject *dict = PyModule_GetDict(module), *key = PyUnicode_InternFromString(name);
  int status = key ? PyList_Append(PyDict_GetItemString(dict, "__all__"), key) : -1;
  if (status == 0 && value) status = PyDict_SetItem(dict, key, value);
  Py_XDECREF(key);
  Py_XDECREF(value);
  return status;
}

static int fill_namespace(PyObject *module, const fr_namespace *table) {
  if (set_and_drop(module, "__all__", PyList_New(0)) < 0 || PyModule_SetDocString(module, table->doc) < 0) return -1;
  for (const fr_entry *entry = table->entries; entry->kind; entry++) {
    PyObject *value = entry->kind == FR_MEMBER ? NULL : value_of_entry(entry);
    if (entry->kind == FR_MEMBER ? add_variable(module, entry) < 0 : !value) return -1;
    if (add_public(module, entry->name, value) < 0) return -1;
  }
  return 0;
}

/* With a spec and a place in sys.modules, it is as real as a module from a file. */
static int publish(PyObject *module, PyObject *name) {
  PyObject *spec_type = fr_import("importlib.machinery", "ModuleSpec");
  int status =
      spec_type ? set_and_drop(module, "__spec__", PyObject_CallFunctionObjArgs(spec_type, name, Py_None, NULL)) : -1;
  Py_XDECREF(spec_type);
  if (status < 0 || PyObject_SetAttrString(module, "__package__", fr_package_name) < 0) return -1;
  return PyDict_SetItem(PyImport_GetModuleDict(), name, module);
}

/* Takes `name`. */
static PyObject *make_namespace(const fr_namespace *table, PyObject *name, bool is_module) {
  PyObject *module = name ? PyModule_NewObject(name) : NULL;
  if (module && (fill_namespace(module, table) < 0 || (is_module && publish(module, name) < 0))) Py_CLEAR(module);
  Py_XDECREF(name);
  return module;
}

static PyObject *new_error(const char *name, const char *doc) {
  PyObject *full_name = PyUnicode_FromFormat("%U.%s", fr_package_name, name),
           *defaults = Py_BuildValue("{s:O}", "code", Py_None);
  PyObject *error = full_name && defaults
                        ? PyErr_NewExceptionWithDoc(PyUnicode_AsUTF8(full_name), doc, PyExc_RuntimeError, defaults)
                        : NULL;
  Py_XDECREF(full_name);
  Py_XDECREF(defaults);
  return error;
}

static int ready_types(void) {
  if (PyType_Ready(&fr_object_type) < 0 || PyType_Ready(&fr_object_array_type) < 0 ||
      PyType_Ready(&fr_pointer_type) < 0 || PyType_Ready(&fr_handle_type) < 0 || fr_ready_functions() < 0)
    return -1;
  /* NumPy would otherwise take `array * object` for itself, and apply it to each element. */
  if (PyDict_SetItemString(fr_object_type.tp_dict, "__array_ufunc__", Py_None) < 0) return -1;
  PyType_Modified(&fr_object_type);
  PyObject *sequence = fr_import("collections.abc", "Sequence");
  PyObject *registered = sequence ? PyObject_CallMethod(sequence, "register", "O", &fr_object_array_type) : NULL;
  Py_XDECREF(sequence);
  Py_XDECREF(registered);
  for (int64_t index = 0; registered && ferrule_package.classes[index]; index++) {
    ferrule_package.classes[index]->index = index;
    if (ferrule_package.classes[index]->proxy) ferrule_package.classes[index]->proxy->index = index;
    if (fr_ready_class(ferrule_package.classes[index]) < 0) return -1;
  }
  fr_fortran_error =
      registered ? new_error("FortranError", "Fortran stopped. `code` is the integer stop code, or None.") : NULL;
  fr_status_error = fr_fortran_error
                        ? new_error("StatusError", "A call gave a status that means failure. `code` is that status.")
                        : NULL;
  return fr_status_error ? 0 : -1;
}

static FR_COLD PyObject *install(PyObject *native, PyObject *name) {
  (void)native;
  PyObject *package = PyImport_Import(name);
  /* Nothing that is made here is garbage, and a large library would set off many collections. */
  bool was_collecting = PyGC_Disable();
  if (package && !fr_package_name) fr_package_name = Py_NewRef(name);
  int status =
      !package || (!fr_fortran_error && ready_types() < 0) ? -1 : fill_namespace(package, ferrule_package.root);
  if (status == 0) status = add_public(package, "FortranError", Py_NewRef(fr_fortran_error));
  if (status == 0 && (ferrule_package.flags & FR_RAISES_STATUS))
    status = add_public(package, "StatusError", Py_NewRef(fr_status_error));
  if (status == 0 && (ferrule_package.flags & FR_HAS_C)) status = add_public(package, "NULL", fr_null());
  for (const fr_namespace *const *table = ferrule_package.modules; status == 0 && *table; table++) {
    PyObject *module = make_namespace(*table, fr_module_name((*table)->name), true);
    status = module ? add_public(package, (*table)->name, module) : -1;
  }
  if (was_collecting) PyGC_Enable();
  Py_XDECREF(package);
  return status < 0 ? NULL : Py_NewRef(Py_None);
}

/* The tables are static, so there is one package for the whole process, and it needs the GIL. */
static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "_native",
    .m_size = -1,
    .m_methods = (PyMethodDef[]){{"install", install, METH_O, "Fills the package of the given name."}, {0}},
};

PyMODINIT_FUNC PyInit__native(void) {
  import_array();
  fr_start_compiler();
  return PyModule_Create(&definition);
}
