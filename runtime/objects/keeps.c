/*
 * Keeps alive what native code may still point to after a call: callables, arrays and objects. They go to the
 * call's objects, or to the package where the procedure stores into static memory. Where all of the receiver's
 * pointers lie in its own bytes, a scan of those shows what it really holds, and the rest is let go.
 * A table of keeps maps the bytes of an address range to the Python object that owns that range.
 */

/* A scan of static memory that reads no more than this follows every call that may store into it. */
#define CHEAP_SCAN_BYTES (2 * 1024 * 1024)

static PyObject *registry, *static_keeps, *lasting_keeps;

static PyObject *table(PyObject **dict) { return *dict ? *dict : (*dict = PyDict_New()); }

/* The registry is weak. A proxy's identity is negative; that of any other object is its address. */
int fr_register(fr_object *object, int64_t identity) {
  PyObject *key = PyLong_FromLongLong(identity), *value = PyLong_FromVoidPtr(object);
  int status = key && value && table(&registry) ? PyDict_SetItem(registry, key, value) : -1;
  if (status == 0) {
    object->identity = identity;
    fr_closure_count += identity < 0;
  }
  Py_XDECREF(key);
  Py_XDECREF(value);
  return status;
}

fr_object *fr_registered(int64_t identity) {
  PyObject *key = registry ? PyLong_FromLongLong(identity) : NULL, *value = key ? PyDict_GetItem(registry, key) : NULL;
  Py_XDECREF(key);
  return value ? PyLong_AsVoidPtr(value) : NULL;
}

/* For a proxy whose identity has been wiped: the object in whose storage the address lies, or NULL. */
fr_object *fr_proxy_around(const void *address) {
  PyObject *value;
  for (Py_ssize_t position = 0; registry && PyDict_Next(registry, &position, NULL, &value);) {
    fr_object *object = PyLong_AsVoidPtr(value);
    if (object->identity < 0 && (uintptr_t)address - (uintptr_t)object->address < (uintptr_t)object->size)
      return object;
  }
  return NULL;
}

void fr_unregister(fr_object *object) {
  PyObject *pending = fr_take_exception(), *key = PyLong_FromLongLong(object->identity);
  if (key && fr_registered(object->identity) == object) PyDict_DelItem(registry, key);
  Py_XDECREF(key);
  fr_closure_count -= object->identity < 0;
  object->identity = 0;
  fr_restore_exception(pending);
}

/* An object and its first component share an address, so the type must agree too. */
static bool is_of_type(fr_object *object, const fr_arg *arg, const fr_place *place) {
  if (!fr_is_alive(object) || (arg->class && !PyObject_TypeCheck(object, arg->class->type))) return false;
  return !(arg->flags & FR_POLYMORPHIC) || fr_same_type(fr_box_of(object), place->box);
}

/* The object that an argument has at the address, or NULL. An array's may lie there as a gathered copy. */
static fr_object *object_of_slot(const fr_arg *arg, const fr_slot *slot, const void *address) {
  if (!fr_takes_objects(arg) || !slot->place.address) return NULL;
  PyObject *elements = fr_elements_of(arg, slot), *single = slot->held ? slot->held : slot->given;
  if (!elements) return single && fr_is_object(single) && slot->place.address == address ? (fr_object *)single : NULL;
  size_t offset = (uintptr_t)address - (uintptr_t)slot->place.address, size = slot->place.length;
  return offset < PyList_GET_SIZE(elements) * size && offset % size == 0 ? fr_object_at(elements, offset / size) : NULL;
}

/* The Python object that a native one already has, as a new reference; NULL, with no exception, if it has none. */
PyObject *fr_known_object(const fr_frame *frame, const fr_arg *arg, const fr_place *place) {
  if (place->rank || !fr_takes_objects(arg)) return NULL;
  for (; frame; frame = frame->outer) {
    for (int index = 0; frame->procedure && index < frame->procedure->count; index++) {
      fr_object *object = object_of_slot(&frame->procedure->args[index], &frame->slots[index], place->address);
      if (object && is_of_type(object, arg, place)) return Py_NewRef(object);
    }
  }
  fr_object *registered = fr_registered((intptr_t)place->address);
  return registered && is_of_type(registered, arg, place) ? Py_NewRef(registered) : NULL;
}

static int add_once(PyObject *list, PyObject *item) {
  for (Py_ssize_t index = 0; index < PyList_GET_SIZE(list); index++)
    if (PyList_GET_ITEM(list, index) == item) return 0;
  return item ? PyList_Append(list, item) : 0;
}

/* The objects whose storage holds the given ones. A borrowed object's are its roots, so chains do not grow. */
static int add_roots(PyObject *roots, PyObject *value) {
  if (value && PyList_CheckExact(value)) {
    for (Py_ssize_t index = 0; index < PyList_GET_SIZE(value); index++) {
      PyObject *item = PyList_GET_ITEM(value, index);
      bool is_owned = item && fr_is_object(item) && ((fr_object *)item)->owner != FR_NOT_OWNED;
      if ((is_owned ? PyList_Append(roots, item) : add_roots(roots, item)) < 0) return -1;
    }
  }
  if (!value || !fr_is_object(value)) return 0;
  const fr_object *object = (fr_object *)value;
  if (object->owner != FR_NOT_OWNED) return add_once(roots, value);
  for (Py_ssize_t index = 0; object->lender.roots && index < PyTuple_GET_SIZE(object->lender.roots); index++)
    if (add_once(roots, PyTuple_GET_ITEM(object->lender.roots, index)) < 0) return -1;
  return 0;
}

static fr_range range_of(PyObject *key) {
  fr_range range;
  memcpy(&range, PyBytes_AS_STRING(key), sizeof range);
  return range;
}

static PyObject *keeper_in(PyObject *keeps, uintptr_t address) {
  PyObject *key, *value;
  for (Py_ssize_t position = 0; keeps && PyDict_Next(keeps, &position, &key, &value);)
    if (range_of(key).low <= address && address < range_of(key).high) return value;
  return NULL;
}

/* What an argument's storage belongs to. */
static PyObject *keeper_of_slot(const fr_slot *slot) {
  return slot->buffer ? slot->buffer : slot->held ? slot->held : slot->given;
}

/* What must stay alive for as long as something borrowed from a call is: a tuple. */
PyObject *fr_roots_of_call(const fr_frame *frame, void *address) {
  PyObject *roots = PyList_New(0);
  for (int index = 0; roots && frame && frame->procedure && index < frame->procedure->count; index++) {
    const fr_arg *arg = &frame->procedure->args[index];
    const fr_slot *slot = &frame->slots[index];
    if (fr_takes_objects(arg)) add_roots(roots, slot->held ? slot->held : slot->given);
    PyObject *keeper = arg->flags & FR_TARGET ? keeper_of_slot(slot) : NULL;
    if (keeper && !fr_is_object(keeper)) add_once(roots, keeper);
  }
  /* The pointer may lead into something that its holder keeps now, and may let go of later. */
  for (Py_ssize_t index = roots ? PyList_GET_SIZE(roots) : 0; index-- > 0;)
    if (fr_is_object(PyList_GET_ITEM(roots, index)))
      add_once(roots, keeper_in(fr_object_at(roots, index)->keeps, (uintptr_t)address));
  if (roots) add_once(roots, keeper_in(static_keeps, (uintptr_t)address));
  PyObject *tuple = PyErr_Occurred() ? NULL : PyList_AsTuple(roots);
  Py_XDECREF(roots);
  return tuple;
}

static int keep(PyObject **keeps, fr_range range, PyObject *keeper) {
  PyObject *key = PyBytes_FromStringAndSize((const char *)&range, sizeof range);
  int status = key && table(keeps) ? PyDict_SetItem(*keeps, key, keeper) : -1;
  Py_XDECREF(key);
  return status;
}

/* Native code that points to an object may give it back, or even free it. */
static int keep_object(PyObject **keeps, fr_object *object) {
  if (!fr_is_alive(object)) return 0;
  if (!object->identity && fr_register(object, (intptr_t)object->address) < 0) return -1;
  if (!object->pin && object->lender.pinnable && !(object->pin = fr_pin_address(object->address))) return -1;
  uintptr_t low = (uintptr_t)object->address;
  return fr_box_of(object) ? keep(keeps, (fr_range){low, low + Py_MAX(object->size, 1)}, (PyObject *)object) : -1;
}

/* Static memory is read whole, with the gaps that AddressSanitizer puts between variables. */
static __attribute__((no_sanitize_address)) bool points_into(const char *start, size_t size, fr_range range) {
  for (size_t at = -(uintptr_t)start % sizeof(uintptr_t); at + sizeof(uintptr_t) <= size; at += sizeof(uintptr_t)) {
    uintptr_t word;
    memcpy(&word, start + at, sizeof word);
    if (word - range.low < range.high - range.low) return true;
  }
  return false;
}

static int add_keeps_of(PyObject **more, PyObject *giver);

/* Adds what the kept objects keep, at any depth: native code may have followed their pointers. */
static int add_reachable(PyObject *keeps) {
  PyObject *keepers = PyDict_Values(keeps);
  int status = keepers ? 0 : -1;
  for (Py_ssize_t index = 0; status == 0 && index < PyList_GET_SIZE(keepers); index++) {
    PyObject *more = NULL, *key, *keeper;
    status = add_keeps_of(&more, PyList_GET_ITEM(keepers, index));
    for (Py_ssize_t position = 0; status == 0 && more && PyDict_Next(more, &position, &key, &keeper);)
      if (!PyDict_GetItem(keeps, key)) status = PyDict_SetItem(keeps, key, keeper) | PyList_Append(keepers, keeper);
    Py_XDECREF(more);
  }
  Py_XDECREF(keepers);
  return status;
}

/* Lets go of everything that no word of the given memory points into. */
static int prune(PyObject *keeps, const char *start, size_t size) {
  PyObject *items = add_reachable(keeps) < 0 ? NULL : PyDict_Items(keeps);
  for (Py_ssize_t index = 0; items && index < PyList_GET_SIZE(items); index++) {
    PyObject *key = PyTuple_GET_ITEM(PyList_GET_ITEM(items, index), 0);
    if (!points_into(start, size, range_of(key))) PyDict_DelItem(keeps, key);
  }
  Py_XDECREF(items);
  return items ? 0 : -1;
}

static size_t bytes_kept_by(PyObject *keeps) {
  size_t bytes = 0;
  PyObject *key;
  for (Py_ssize_t position = 0; PyDict_Next(keeps, &position, &key, NULL);)
    bytes += range_of(key).high - range_of(key).low;
  return bytes;
}

/* A costly scan waits until the keeps have doubled, in number or in size. */
static int prune_static_keeps(void) {
  static fr_range memory;
  static size_t survivors, surviving_bytes;
  if (!memory.high) memory = fr_find_static_memory();
  size_t size = memory.high - memory.low;
  size_t count = PyDict_GET_SIZE(static_keeps);
  bool is_due = size * count <= CHEAP_SCAN_BYTES || count >= 2 * survivors + 16 ||
                (count <= 64 && bytes_kept_by(static_keeps) >= 2 * surviving_bytes + size);
  if (!is_due) return 0;
  int status = prune(static_keeps, (const char *)memory.low, size);
  survivors = PyDict_GET_SIZE(static_keeps);
  surviving_bytes = bytes_kept_by(static_keeps);
  return status;
}

static int merge_into(PyObject **keeps, PyObject *more) { return table(keeps) ? PyDict_Update(*keeps, more) : -1; }

static int keep_in_package(PyObject *more, bool on_heap) {
  /* A prebuilt library's static memory is not ours to scan. */
  if (on_heap || (ferrule_package.flags & FR_PREBUILT)) return merge_into(&lasting_keeps, more);
  return merge_into(&static_keeps, more) < 0 ? -1 : prune_static_keeps();
}

static int keep_in_root(fr_object *root, PyObject *more) {
  if (root->keeps == more || !root->address || !root->class || (root->exact && !(root->class->flags & FR_REFERS)))
    return 0;
  if (merge_into(&root->keeps, more) < 0) return -1;
  if (root->exact && (root->class->flags & FR_REFERS_INLINE)) return prune(root->keeps, root->address, root->size);
  /* An object that kept itself would wait for the garbage collector. */
  PyObject *key, *value;
  for (Py_ssize_t position = 0; PyDict_Next(more, &position, &key, &value);)
    if (value == (PyObject *)root) return PyDict_DelItem(root->keeps, key);
  return 0;
}

/* `receiver` is an object or a list of them. */
static int keep_in(PyObject *receiver, PyObject *more) {
  PyObject *roots = PyList_New(0);
  if (!roots || add_roots(roots, receiver) < 0) {
    Py_XDECREF(roots);
    return -1;
  }
  /* Storage that lies in no root, such as a pointer's target, lives for as long as native code likes. */
  const fr_object *object = fr_is_object(receiver) ? (fr_object *)receiver : NULL;
  bool is_unowned = object && object->owner == FR_NOT_OWNED && (object->lender.is_pointee || !PyList_GET_SIZE(roots));
  int status = is_unowned ? keep_in_package(more, true) : 0;
  for (Py_ssize_t index = 0; status == 0 && !is_unowned && index < PyList_GET_SIZE(roots); index++)
    if (fr_is_object(PyList_GET_ITEM(roots, index))) status = keep_in_root(fr_object_at(roots, index), more);
  Py_DECREF(roots);
  return status;
}

/* Adds what an object, or a list of them, keeps: a copy of it points to the same things. */
static int add_keeps_of(PyObject **more, PyObject *giver) {
  PyObject *roots = PyList_New(0);
  int status = roots ? add_roots(roots, giver) : -1;
  for (Py_ssize_t index = 0; status == 0 && index < PyList_GET_SIZE(roots); index++) {
    fr_object *root = fr_object_at(roots, index);
    if (!fr_is_object((PyObject *)root)) continue;
    if (root->keeps) status = merge_into(more, root->keeps);
    /* A copy of a proxy calls the Python object that it came from. */
    if (status == 0 && root->identity < 0)
      status = keep(more, (fr_range){root->identity, root->identity + 1}, (PyObject *)root);
  }
  Py_XDECREF(roots);
  return status;
}

/* After an assignment from `giver`. Without a receiver, it went to a module variable. */
int fr_share_keeps(fr_object *receiver, PyObject *giver) {
  PyObject *more = NULL;
  int status = add_keeps_of(&more, giver);
  if (status == 0 && more) status = receiver ? keep_in((PyObject *)receiver, more) : keep_in_package(more, true);
  Py_XDECREF(more);
  return status;
}

static PyObject *objects_of_slot(const fr_arg *arg, const fr_slot *slot) {
  if (!fr_takes_objects(arg)) return NULL;
  return slot->result ? slot->result : slot->held ? slot->held : slot->given;
}

static int add_kept_argument(PyObject **more, const fr_arg *arg, const fr_slot *slot) {
  PyObject *keeper = keeper_of_slot(slot);
  if (fr_is_object(keeper)) return keep_object(more, (fr_object *)keeper);
  fr_range range;
  if (arg->type != FR_ADDRESS) {
    fr_bounds_of(&slot->place, &range.low, &range.high);
  } else {
    if (!PyArray_Check(keeper)) return 0;
    range.low = (uintptr_t)PyArray_DATA((PyArrayObject *)keeper);
    range.high = range.low + PyArray_NBYTES((PyArrayObject *)keeper);
  }
  range.high += range.high == range.low;
  /* The garbage collector cannot see through a view to its base. */
  if (fr_native_base(keeper)) return keep(more, range, (PyObject *)fr_native_base(keeper));
  if (PyList_CheckExact(keeper) || Py_IS_TYPE(keeper, &fr_closure_type)) return keep(more, range, keeper);
  /* A finalizer may well deallocate the pointer, and must then not free Python's memory. */
  void *address = arg->type == FR_ADDRESS ? (void *)range.low : slot->place.address;
  fr_lender lender = {.roots = PyTuple_Pack(1, keeper), .pinnable = true};
  fr_object *loan = lender.roots ? fr_borrow(&fr_object_type, NULL, address, &lender) : NULL;
  if (loan) {
    loan->lends = true;
    loan->pin->loans++;
  }
  int status = loan ? keep(more, range, (PyObject *)loan) : -1;
  Py_XDECREF(lender.roots);
  Py_XDECREF((PyObject *)loan);
  return status;
}

PyObject *fr_copy_static_keeps(void) { return table(&static_keeps) ? PyDict_Copy(static_keeps) : NULL; }

int fr_keep_references(const fr_frame *frame, PyObject *earlier_static_keeps) {
  const fr_procedure *procedure = frame->procedure;
  const fr_slot *slots = frame->slots;
  bool stores = procedure->flags & (FR_STORES_STATIC | FR_STORES_HEAP);
  bool only_points = procedure->flags & FR_ONLY_POINTS;
  int status = earlier_static_keeps ? PyDict_Merge(static_keeps, earlier_static_keeps, false) : 0, objects = 0;
  for (int index = 0; index < procedure->count; index++)
    objects += objects_of_slot(&procedure->args[index], &slots[index]) != NULL;
  PyObject *more = NULL;
  if (status == 0 && frame->returned) status = add_keeps_of(&more, frame->returned);
  for (int index = 0; status == 0 && index < procedure->count; index++) {
    const fr_arg *arg = &procedure->args[index];
    const fr_slot *slot = &slots[index];
    if ((arg->flags & FR_KEPT) && slot->place.address && keeper_of_slot(slot))
      status = add_kept_argument(&more, arg, slot);
    if (status == 0 && !only_points && (stores || objects > 1) && slot->given && fr_takes_objects(arg))
      status = add_keeps_of(&more, slot->held ? slot->held : slot->given);
  }
  for (int index = 0; more && status == 0 && index < procedure->count; index++) {
    const fr_arg *arg = &procedure->args[index];
    PyObject *receiver = objects_of_slot(arg, &slots[index]);
    /* Even an input can change in what its pointers lead to. */
    bool can_change = arg->source != FR_PASSED || (arg->flags & (FR_WRITTEN | FR_GIVEN_BACK | FR_TARGET)) ||
                      !arg->class || (arg->class->flags & (FR_REFERS | FR_REFERS_INLINE)) == FR_REFERS;
    if (receiver && can_change && !(only_points && (arg->flags & FR_KEPT))) status = keep_in(receiver, more);
  }
  if (status == 0 && more && stores) status = keep_in_package(more, procedure->flags & FR_STORES_HEAP);
  else if (status == 0 && stores && static_keeps) status = prune_static_keeps();
  Py_XDECREF(more);
  return status;
}
