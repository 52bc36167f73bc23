/* A pointer on its way to Python. One to a struct is an object of its class, and any other is a Handle. */

typedef struct {
  fr_object object;
  const fr_pointee *pointee;
} handle;

static const fr_pointee untyped = {.name = "void", .type = FR_VOID};
static PyObject *null_handle;

/* An address in the first or last page is a code such as SIG_IGN or MAP_FAILED, and leads nowhere. */
FR_INLINE bool is_sentinel(const void *address) { return (uintptr_t)address + 4096 < 2 * 4096; }

FR_INLINE bool is_handle(PyObject *value) { return Py_IS_TYPE(value, &fr_handle_type); }

FR_INLINE bool is_string(const fr_pointee *pointee) {
  return (pointee->flags & (FR_CHARACTERS | FR_UNWRITTEN)) == (FR_CHARACTERS | FR_UNWRITTEN);
}

/* Its key in the registry. An address leaves its top bits free for the type. */
FR_INLINE int64_t identity_of(const void *address, const fr_pointee *pointee) {
  return (int64_t)(((uintptr_t)address ^ (uint64_t)(pointee->id + 1) << 48) & INT64_MAX);
}

static fr_object *known_object(const void *address, const fr_pointee *pointee) {
  fr_object *object = fr_registered(identity_of(address, pointee));
  return object && object->address == address && fr_is_alive(object) ? object : NULL;
}

static PyObject *decode_text(const char *text, size_t size) {
  return PyUnicode_DecodeUTF8(text, size, "surrogateescape");
}

/* One address and type have one live object. */
static PyObject *object_at(void *address, const fr_pointee *pointee) {
  bool is_constant = (pointee->flags & FR_UNWRITTEN) && !(pointee->class && !pointee->class->layout);
  fr_object *object = known_object(address, pointee);
  if (object) {
    object->lender.read_only &= is_constant;
    return Py_NewRef(object);
  }
  fr_class *class = is_sentinel(address) ? NULL : pointee->class;
  /* Where the library's own free() is ours, a pin tells when the storage is gone. */
  bool pinnable = !(ferrule_package.flags & FR_PREBUILT_C) && !is_sentinel(address);
  fr_lender lender = {.read_only = is_constant, .pinnable = pinnable, .is_pointee = true};
  if (!(object = fr_borrow(class ? class->type : &fr_handle_type, class, address, &lender))) return NULL;
  if (class) object->size = class->layout ? class->layout[0] : 0;
  else ((handle *)object)->pointee = pointee;
  if (fr_register(object, identity_of(address, pointee)) < 0) Py_CLEAR(object);
  return (PyObject *)object;
}

PyObject *fr_pointer_out(const fr_pointee *pointee, void *address) {
  if (!address) Py_RETURN_NONE;
  if (is_sentinel(address)) return object_at(address, pointee);
  if (is_string(pointee)) return decode_text(address, strlen(address));
  if (pointee->callback && (pointee->callback->native || fr_is_thunk(address)))
    return fr_callable_out(&(fr_arg){.callback = pointee->callback}, address);
  return object_at(address, pointee);
}

/* From here on, it and its members raise ReferenceError. */
static void invalidate(fr_object *object) {
  object->destroy = NULL;
  object->address = NULL;
  if (object->lender.scope) object->lender.scope->dead = true;
}

static void invoke_destroy(const int64_t *operation, fr_place *place) {
  (void)operation;
  ((void (*)(void *))place->token)(place->address);
}

/* Frees what a handle owns. The function is the user's code, and may call back. */
int fr_destroy(fr_object *object) {
  static const fr_class destroyer = {.manage = invoke_destroy};
  fr_place place = {.address = object->address, .token = (void *)object->destroy};
  bool is_owned = object->destroy && fr_is_alive(object);
  invalidate(object);
  return is_owned ? fr_manage(&destroyer, FR_DESTROY, &place) : 0;
}

static int check_readable(const handle *self, bool suits, const char *wanted) {
  if (!suits) {
    PyErr_Format(PyExc_TypeError, "a pointer to %s does not lead to %s", self->pointee->name, wanted);
    return -1;
  }
  if (self != (handle *)null_handle && !fr_is_alive(&self->object)) return fr_fail_gone();
  if (!is_sentinel(self->object.address)) return 0;
  PyErr_SetString(PyExc_ValueError, "this pointer leads nowhere");
  return -1;
}

static Py_ssize_t as_count(PyObject *value) {
  Py_ssize_t count = PyNumber_AsSsize_t(value, PyExc_OverflowError);
  if (count < 0 && !PyErr_Occurred()) PyErr_SetString(PyExc_ValueError, "a pointer has no end to count back from");
  return count;
}

static PyObject *handle_string(PyObject *object, PyObject *unused) {
  (void)unused;
  const handle *self = (handle *)object;
  if (check_readable(self, self->pointee->flags & FR_BYTES, "characters") < 0) return NULL;
  return decode_text(self->object.address, strlen(self->object.address));
}

/* What `void` and `char` pointers lead to is read as bytes. */
FR_INLINE int element_type(const fr_pointee *pointee) {
  return pointee->type == FR_VOID || (pointee->flags & FR_CHARACTERS) ? FR_UINT8 : pointee->type;
}

static PyObject *handle_array(PyObject *object, PyObject *length) {
  const handle *self = (handle *)object;
  int type = element_type(self->pointee);
  fr_place place = {.address = self->object.address, .rank = 1, .extents = {as_count(length)}};
  if (place.extents[0] < 0 || check_readable(self, fr_is_number(type), "numbers") < 0) return NULL;
  place.length = place.strides[0] = fr_numbers[type].bytes;
  return fr_value_out(&(fr_arg){.type = (uint8_t)type}, &place, NULL);
}

/* Describes the element that an index names. */
static void *element_at(const handle *self, PyObject *index, fr_arg *element) {
  *element = (fr_arg){.name = "element",
                      .type = (uint8_t)element_type(self->pointee),
                      .flags = FR_TAKES_NONE,
                      .pointee = self->pointee->next};
  Py_ssize_t position = as_count(index);
  if (position < 0 || check_readable(self, fr_is_number(element->type) || element->pointee, "numbers or pointers") < 0)
    return NULL;
  return self->object.address + position * (element->pointee ? sizeof(void *) : fr_numbers[element->type].bytes);
}

static PyObject *handle_item(PyObject *self, PyObject *index) {
  fr_arg element;
  void *address = element_at((handle *)self, index, &element);
  return address ? fr_value_out(&element, &(fr_place){.address = address}, NULL) : NULL;
}

static int handle_set_item(PyObject *self, PyObject *index, PyObject *value) {
  fr_arg element;
  void *address = element_at((handle *)self, index, &element);
  if (!address) return -1;
  if (!value || ((fr_object *)self)->lender.read_only) {
    PyErr_SetString(PyExc_TypeError, value ? "this pointer leads to constants" : "an element cannot be deleted");
    return -1;
  }
  if (element.pointee) return fr_store_pointer(&element, (fr_object *)self, address, value);
  return fr_store(&element, &(fr_place){.address = address}, value);
}

static PyObject *handle_repr(PyObject *self) {
  if (self == null_handle) return PyUnicode_FromString("NULL");
  const char *name = ((handle *)self)->pointee->name;
  if (!fr_is_alive((fr_object *)self)) return PyUnicode_FromFormat("<Handle to %s, whose storage is gone>", name);
  return PyUnicode_FromFormat("<Handle to %s at %p>", name, ((fr_object *)self)->address);
}

static PyObject *handle_address(PyObject *self, void *unused) {
  (void)unused;
  return PyLong_FromVoidPtr(((fr_object *)self)->address);
}

static int handle_bool(PyObject *self) { return self != null_handle; }

static PyObject *handle_reduce(PyObject *self, PyObject *unused) {
  (void)self, (void)unused;
  return PyErr_Format(PyExc_TypeError, "a Handle is an address, so it cannot be copied or pickled");
}

PyTypeObject fr_handle_type = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "ferrule.Handle",
    .tp_doc = "A C pointer. Its length is not known, so nothing that reads or writes through it is checked.",
    .tp_base = &fr_object_type,
    .tp_basicsize = sizeof(handle),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_repr = handle_repr,
    .tp_as_number = &(PyNumberMethods){.nb_bool = handle_bool},
    .tp_as_mapping = &(PyMappingMethods){.mp_subscript = handle_item, .mp_ass_subscript = handle_set_item},
    .tp_getset = (PyGetSetDef[]){{"address", handle_address, NULL, "The pointer's value.", NULL}, {0}},
    .tp_methods =
        (PyMethodDef[]){{"string", handle_string, METH_NOARGS,
                         "string($self, /)\n--\n\nA copy of the text, up to its terminating zero."},
                        {"array", handle_array, METH_O, "array($self, n, /)\n--\n\nA copy of the first n elements."},
                        {"__reduce__", handle_reduce, METH_NOARGS, NULL},
                        {0}},
};

PyObject *fr_null(void) {
  if (!null_handle && (null_handle = (PyObject *)fr_borrow(&fr_handle_type, NULL, NULL, &(fr_lender){0})))
    ((handle *)null_handle)->pointee = &untyped;
  return Py_XNewRef(null_handle);
}
