/*
 * C may keep any pointer that it is given, and does not say so. What the pointer leads to therefore stays alive with a
 * handle, under a key that the next such value replaces.
 */

/* What is kept with no handle: callables, and the values of pointer variables. */
static PyObject *unowned_keeps;

/* The object in whose storage this one lies: itself, unless it is a member of another. NULL for a variable's part. */
static fr_object *root_of(fr_object *object) {
  if (!object || !object->lender.roots) return object;
  return PyTuple_GET_SIZE(object->lender.roots) ? (fr_object *)PyTuple_GET_ITEM(object->lender.roots, 0) : NULL;
}

static PyObject **keeps_of(fr_object *object) {
  fr_object *root = root_of(object);
  return root ? &root->keeps : &unowned_keeps;
}

/* Takes `key`. A NULL value only lets go of the earlier one. */
static int keep(fr_object *holder, PyObject *key, PyObject *value) {
  PyObject **keeps = keeps_of(holder);
  int status = key ? 0 : -1;
  if (value && fr_is_object(value) && holder && root_of((fr_object *)value) == root_of(holder)) value = NULL;
  if (key && value) status = *keeps || (*keeps = PyDict_New()) ? PyDict_SetItem(*keeps, key, value) : -1;
  else if (key && *keeps && PyDict_GetItem(*keeps, key)) status = PyDict_DelItem(*keeps, key);
  Py_XDECREF(key);
  return status;
}

/* For what is stored at an address in the holder. */
static int keep_at(fr_object *holder, const void *address, PyObject *value) {
  return keep(holder, PyLong_FromVoidPtr((void *)address), value);
}

static PyObject *kept_at(fr_object *holder, const void *address) {
  PyObject *keeps = *keeps_of(holder), *key = keeps ? PyLong_FromVoidPtr((void *)address) : NULL;
  PyObject *value = key ? PyDict_GetItem(keeps, key) : NULL;
  Py_XDECREF(key);
  return value;
}

/* A copy of a struct points to what the original points to now, whatever the original is given later. */
static int gather_keeps(PyObject *all, PyObject *giver) {
  PyObject *key, *value, *keeps = fr_is_object(giver) ? *keeps_of((fr_object *)giver) : NULL;
  for (Py_ssize_t position = 0; keeps && PyDict_Next(keeps, &position, &key, &value);) {
    bool is_gathered = PyDict_CheckExact(value);
    PyObject *identity = is_gathered ? NULL : PyLong_FromVoidPtr(value);
    int status = is_gathered ? PyDict_Update(all, value) : identity ? PyDict_SetItem(all, identity, value) : -1;
    Py_XDECREF(identity);
    if (status < 0) return -1;
  }
  if (!PyList_Check(giver) && !PyTuple_Check(giver)) return 0;
  for (Py_ssize_t index = 0; index < PySequence_Fast_GET_SIZE(giver); index++)
    if (gather_keeps(all, PySequence_Fast_GET_ITEM(giver, index)) < 0) return -1;
  return 0;
}

/* After the struct, or the structs in a sequence, were copied to `address`. */
int fr_keep_with_copy(fr_object *holder, const void *address, PyObject *giver) {
  PyObject *all = PyDict_New();
  int status = all ? gather_keeps(all, giver) : -1;
  /* The low bit tells this key from that of a pointer at the struct's start. */
  if (status == 0) status = keep_at(holder, (const char *)address + 1, PyDict_GET_SIZE(all) ? all : NULL);
  Py_XDECREF(all);
  return status;
}
