/* The life of an object: made or borrowed, then finalized once. */

/* A default object, or a copy of `original`. */
fr_object *fr_create(PyTypeObject *type, fr_class *class, const fr_object *original) {
  fr_object *object = (fr_object *)type->tp_alloc(type, 0);
  if (!object) return NULL;
  fr_place place;
  place.token = original ? original->address : NULL;
  if (fr_manage(class, original ? FR_COPY : FR_CREATE, &place) < 0) {
    Py_DECREF(object);
    return NULL;
  }
  object->address = place.address;
  object->size = place.length;
  object->class = class;
  object->owner = FR_OWNED_BY_CLASS;
  object->exact = object->lender.pinnable = true;
  return object;
}

fr_object *fr_borrow(PyTypeObject *type, fr_class *class, void *address, const fr_lender *lender) {
  fr_object *object = (fr_object *)type->tp_alloc(type, 0);
  if (!object) return NULL;
  object->address = address;
  object->class = class;
  object->exact = true;
  object->lender = *lender;
  Py_XINCREF(lender->roots);
  fr_hold(lender->scope);
  if (lender->pinnable && !(object->pin = fr_pin_address(address))) Py_CLEAR(object);
  return object;
}

void *fr_box_of(fr_object *object) {
  if (FR_LIKELY(object->box)) return object->box;
  fr_place place;
  place.address = object->address;
  place.box = object->box = fr_new_box();
  fr_manage(object->class, FR_POINT, &place);
  return object->box;
}

/* It leaves the bytes alone. */
void fr_move_to(fr_object *object, char *address) {
  object->address = address;
  if (object->box) fr_manage(object->class, FR_POINT, &(fr_place){.address = address, .box = object->box});
}

int fr_assign(fr_class *class, void *address, fr_object *value) {
  if (!(class->flags & FR_ASSIGNABLE)) {
    PyErr_Format(PyExc_TypeError,
                 "a %s cannot be assigned: it has a finalizer and pointers, and no defined "
                 "assignment, so two objects would free one pointer",
                 class->name);
    return -1;
  }
  return address == value->address
             ? 0
             : fr_manage(class, FR_ASSIGN, &(fr_place){.address = address, .token = value->address});
}

/* Moves values without assignment, so that nothing is copied deeply and no pointer gets two owners. */
void fr_swap(void *left, void *right, size_t size) {
  char held[256];
  for (size_t done = 0, step; done < size; done += step) {
    step = Py_MIN(size - done, sizeof held);
    memcpy(held, (char *)left + done, step);
    memcpy((char *)left + done, (char *)right + done, step);
    memcpy((char *)right + done, held, step);
  }
}

static void invoke_free_box(const int64_t *operation, fr_place *place) {
  (void)operation;
  fr_free_box(place->box);
}

static void end_loan(fr_object *object) {
  if (object->lends) object->pin->loans--;
  object->lends = false;
}

/* The garbage collector calls this before it clears anything, so the finalizer can still use what the object keeps. */
static void object_finalize(PyObject *self) {
  static const fr_class box_class = {.manage = invoke_free_box};
  fr_object *object = (fr_object *)self;
  if (object->destroy) {
    PyObject *pending = fr_take_exception();
    if (fr_destroy(object) < 0) PyErr_WriteUnraisable((PyObject *)Py_TYPE(self));
    fr_restore_exception(pending);
  }
  if (object->owner == FR_NOT_OWNED || !object->address) return;
  end_loan(object);
  PyObject *pending = PyErr_Occurred() ? fr_take_exception() : NULL;
  fr_place place;
  place.address = object->address;
  place.box = object->box;
  bool was_freed = !fr_is_alive(object), by_box = object->owner == FR_OWNED_BY_BOX;
  /* From here on, a callback of the finalizer cannot bring the object back. */
  object->address = NULL;
  if (by_box) object->box = NULL;
  if (!was_freed && fr_manage(by_box ? &box_class : object->class, FR_DESTROY, &place) < 0)
    PyErr_WriteUnraisable((PyObject *)Py_TYPE(self));
  fr_restore_exception(pending);
}

static int object_traverse(PyObject *self, visitproc visit, void *arg) {
  if (PyType_HasFeature(Py_TYPE(self), Py_TPFLAGS_HEAPTYPE)) Py_VISIT(Py_TYPE(self));
  Py_VISIT(((fr_object *)self)->lender.roots);
  Py_VISIT(((fr_object *)self)->keeps);
  return 0;
}

static int object_clear(PyObject *self) {
  fr_object *object = (fr_object *)self;
  if (object->identity) fr_unregister(object);
  object_finalize(self);
  object->address = NULL;
  Py_CLEAR(object->keeps);
  Py_CLEAR(object->lender.roots);
  return 0;
}

static void object_dealloc(PyObject *self) {
  fr_object *object = (fr_object *)self;
  PyTypeObject *type = Py_TYPE(self);
  PyObject_GC_UnTrack(self);
  if (object->weak_references) PyObject_ClearWeakRefs(self);
  /* The pin goes first, so that the storage is really freed. A dead one says that native code has done so. */
  if (object->pin && object->pin->dead) object->address = NULL;
  end_loan(object);
  fr_unpin(object->pin);
  object->pin = NULL;
  object_clear(self);
  if (object->box && object->owner != FR_OWNED_BY_BOX) fr_free_box(object->box);
  fr_unpin(object->lender.scope);
  type->tp_free(self);
  if (PyType_HasFeature(type, Py_TPFLAGS_HEAPTYPE)) Py_DECREF(type);
}

static PyObject *get_class(PyObject *self, void *unused) {
  (void)unused;
  return Py_NewRef(Py_TYPE(self));
}

/* All native classes look alike to CPython, which would let an object pass for one with other storage. */
static FR_COLD int set_class(PyObject *self, PyObject *type, void *unused) {
  (void)unused;
  if (type && PyType_Check(type) && fr_class_of((PyTypeObject *)type) != fr_class_of(Py_TYPE(self))) {
    PyErr_Format(PyExc_TypeError, "a %s cannot change its native type", Py_TYPE(self)->tp_name);
    return -1;
  }
  PyObject *descriptor = PyObject_GetAttrString((PyObject *)&PyBaseObject_Type, "__dict__");
  if (descriptor) Py_SETREF(descriptor, PyMapping_GetItemString(descriptor, "__class__"));
  int status = descriptor ? Py_TYPE(descriptor)->tp_descr_set(descriptor, self, type) : -1;
  Py_XDECREF(descriptor);
  return status;
}

PyTypeObject fr_object_type = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "ferrule.Object",
    .tp_basicsize = sizeof(fr_object),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC,
    .tp_weaklistoffset = offsetof(fr_object, weak_references),
    .tp_dealloc = object_dealloc,
    .tp_finalize = object_finalize,
    .tp_traverse = object_traverse,
    .tp_clear = object_clear,
    .tp_getset = (PyGetSetDef[]){{"__class__", get_class, set_class, NULL, NULL}, {0}},
};
