/*
 * Structs, and the members, variables and constants of C. The compiler has filled in each one's layout: its offset or
 * address, the size of one element, and its extents. For a bit-field the layout is a struct with only its bits set, and
 * that struct's size.
 */

enum { LAYOUT_START, LAYOUT_SIZE, LAYOUT_EXTENTS };

/* A class's layout is its size and its alignment. */
int fr_manage_struct(const fr_class *class, int64_t operation, fr_place *place) {
  if (!class->layout) {
    PyErr_Format(PyExc_TypeError, "%s is incomplete: only the library can make one", class->name);
    return -1;
  }
  size_t size = class->layout[0], alignment = class->layout[1];
  if (operation == FR_DESTROY) {
    free(place->address);
    return 0;
  }
  if (operation == FR_POINT) return 0;
  if (operation != FR_ASSIGN) {
    place->address = alignment > _Alignof(max_align_t) ? aligned_alloc(alignment, size + alignment - size % alignment)
                                                       : malloc(size + 1);
    place->length = size;
    if (!place->address) {
      PyErr_NoMemory();
      return -1;
    }
  }
  if (operation == FR_CREATE) memset(place->address, 0, size);
  else memmove(place->address, place->token, size);
  return 0;
}

int fr_c_member_place(fr_object *object, const fr_member *member, fr_place *place) {
  if (object && FR_UNLIKELY(!fr_is_alive(object))) return fr_fail_gone();
  place->address = (void *)((uintptr_t)(object ? object->address : NULL) + member->layout[LAYOUT_START]);
  place->rank = member->value->rank;
  place->box = NULL;
  int64_t stride = place->length = member->layout[LAYOUT_SIZE];
  for (int64_t axis = place->rank; axis-- > 0; stride *= place->extents[axis]) {
    place->extents[axis] = member->layout[LAYOUT_EXTENTS + axis];
    place->strides[axis] = stride;
  }
  return 0;
}

typedef struct {
  size_t byte;
  int shift, width;
} bit_span;

static bit_span span_of(const fr_member *member) {
  const uint8_t *mask = (const uint8_t *)member->layout[LAYOUT_START];
  bit_span span = {0};
  while (!mask[span.byte]) span.byte++;
  span.shift = __builtin_ctz(mask[span.byte]);
  for (intptr_t byte = span.byte; byte < member->layout[LAYOUT_SIZE] && mask[byte]; byte++)
    span.width += __builtin_popcount(mask[byte]);
  return span;
}

/* The bits of `value` that a field of this width holds, read as its type reads them. */
static int64_t in_width(uint64_t value, int type, int width) {
  uint64_t top = value << (64 - width);
  return fr_numbers[type].family == 'i' ? (int64_t)top >> (64 - width) : (int64_t)(top >> (64 - width));
}

static PyObject *get_bits(const fr_object *object, const fr_member *member) {
  bit_span span = span_of(member);
  unsigned __int128 window = 0;
  memcpy(&window, object->address + span.byte, (span.shift + span.width + 7) / 8);
  int64_t value = in_width((uint64_t)(window >> span.shift), member->value->type, span.width);
  return fr_number_out(member->value->type, &value);
}

static int set_bits(fr_object *object, const fr_member *member, PyObject *given) {
  const fr_arg *arg = member->value;
  bit_span span = span_of(member);
  int64_t value = 0;
  if (fr_number_in(arg, given, &value) < 0) return -1;
  value = fr_read_integer(arg->type, &value);
  if (in_width(value, arg->type, span.width) != value)
    return fr_fail(PyExc_OverflowError, arg, "is %S, which does not fit in %d bits", given, span.width);
  size_t size = (span.shift + span.width + 7) / 8;
  unsigned __int128 window = 0, mask = (((unsigned __int128)1 << span.width) - 1) << span.shift;
  memcpy(&window, object->address + span.byte, size);
  window = (window & ~mask) | (((unsigned __int128)(uint64_t)value << span.shift) & mask);
  memcpy(object->address + span.byte, &window, size);
  return 0;
}

/* A handle that is read from a pointer keeps what was assigned to that pointer, and the struct that may own it. */
static PyObject *get_pointer(fr_object *object, const fr_member *member, void *stored) {
  const fr_pointee *pointee = member->value->pointee;
  void *address = stored;
  if (!(member->flags & FR_DECAYED)) memcpy(&address, stored, sizeof address);
  if (!address && (member->value->flags & FR_CONSTANT)) return fr_null();
  PyObject *value = fr_pointer_out(pointee, address), *storage = value ? kept_at(object, stored) : NULL;
  if (!value || !fr_is_object(value)) return value;
  fr_object *target = (fr_object *)value, *root = root_of(object);
  bool may_own = root && Py_REFCNT(value) == 1 && (root->destroy || root->keeps || (member->flags & FR_DECAYED));
  if ((storage && keep_at(target, NULL, storage) < 0) || (may_own && keep_at(target, member, (PyObject *)root) < 0))
    Py_CLEAR(value);
  return value;
}

/* Strings and pointers are copied out, so an array of them is a tuple, in which no write can get lost. */
static PyObject *get_copies(fr_object *object, const fr_member *member, const fr_place *place, int axis,
                            char *address) {
  if (axis == place->rank && member->value->pointee) return get_pointer(object, member, address);
  if (axis == place->rank)
    return decode_text(address,
                       member->value->flags & FR_EXACT_TEXT ? (size_t)place->length : strnlen(address, place->length));
  PyObject *items = PyTuple_New(place->extents[axis]);
  for (int64_t index = 0; items && index < place->extents[axis]; index++) {
    PyObject *item = get_copies(object, member, place, axis + 1, address + index * place->strides[axis]);
    PyTuple_SET_ITEM(items, index, item);
    if (!item) Py_CLEAR(items);
  }
  return items;
}

/* A view, or a struct within another. */
static PyObject *get_part(fr_object *object, const fr_member *member, const fr_place *place) {
  /* The scope ends when the handle is freed. */
  if (object && object->owner == FR_NOT_OWNED && !object->lender.roots && !object->lender.scope &&
      !(object->lender.scope = fr_new_scope()))
    return NULL;
  fr_lender lender = object ? object->lender : (fr_lender){.pinnable = true};
  lender.read_only |= (member->flags & FR_READ_ONLY) != 0;
  if (!(lender.roots = lender.roots ? Py_NewRef(lender.roots) : PyTuple_Pack(object != NULL, object))) return NULL;
  PyObject *value = fr_value_out(member->value, place, &lender);
  Py_DECREF(lender.roots);
  return value;
}

PyObject *fr_get_c_member(fr_object *object, const fr_member *member) {
  const fr_arg *arg = member->value;
  fr_place place;
  if (fr_c_member_place(object, member, &place) < 0) return NULL;
  if (FR_UNLIKELY(member->flags & FR_BITS)) return get_bits(object, member);
  /* A packed struct does not align its members. */
  long double aligned[2];
  if (fr_is_number(arg->type) && !arg->rank)
    return fr_number_out(arg->type, memcpy(aligned, place.address, place.length));
  bool is_copied = arg->type == FR_TEXT || arg->type == FR_C_POINTER;
  return is_copied ? get_copies(object, member, &place, 0, place.address) : get_part(object, member, &place);
}

static int set_text(const fr_arg *arg, char *address, int64_t room, PyObject *value, bool only_check) {
  fr_slot slot;
  int status = fr_convert_alone(&(fr_arg){.name = arg->name, .type = FR_TEXT}, &slot, value);
  int64_t size = slot.place.length;
  if (status == 0 && size >= room)
    status = fr_fail(PyExc_ValueError, arg, "has room for %lld bytes and a terminating zero, not %lld",
                     (long long)room - 1, (long long)size);
  if (status == 0 && memchr(slot.place.address, 0, size) && PyUnicode_Check(value))
    status = fr_fail(PyExc_ValueError, arg, "holds a zero, where C would end the string");
  if (status == 0 && !only_check) memset(mempcpy(address, slot.place.address, size), 0, room - size);
  fr_release(&slot);
  return status;
}

static int set_copies(fr_object *object, const fr_member *member, const fr_place *place, int axis, char *address,
                      PyObject *value, bool only_check) {
  fr_arg element = *member->value;
  element.rank = 0;
  if (axis == place->rank && !element.pointee) return set_text(&element, address, place->length, value, only_check);
  if (axis == place->rank && !only_check) return fr_store_pointer(&element, object, address, value);
  if (axis == place->rank) {
    fr_slot slot;
    int status = fr_convert_alone(&element, &slot, value);
    fr_release(&slot);
    return status;
  }
  if (!fr_is_sequence(value)) return fr_fail_type(&element, "a sequence", value);
  if (PySequence_Size(value) != place->extents[axis])
    return fr_fail(PyExc_ValueError, &element, "must have %lld elements", (long long)place->extents[axis]);
  int status = 0;
  for (int64_t index = 0; status == 0 && index < place->extents[axis]; index++) {
    PyObject *item = PySequence_GetItem(value, index);
    status = item
                 ? set_copies(object, member, place, axis + 1, address + index * place->strides[axis], item, only_check)
                 : -1;
    Py_XDECREF(item);
  }
  return status;
}

/* A value that is refused changes nothing. */
int fr_set_c_member(fr_object *object, const fr_member *member, PyObject *value) {
  const fr_arg *arg = member->value;
  fr_place place;
  if (fr_c_member_place(object, member, &place) < 0) return -1;
  if (FR_UNLIKELY(member->flags & FR_BITS)) return set_bits(object, member, value);
  if (arg->type == FR_TEXT || arg->type == FR_C_POINTER) {
    if (arg->rank && set_copies(object, member, &place, 0, place.address, value, true) < 0) return -1;
    return set_copies(object, member, &place, 0, place.address, value, false);
  }
  if (fr_store(arg, &place, value) < 0) return -1;
  return arg->type == FR_OBJECT && (arg->class->flags & FR_REFERS) ? fr_keep_with_copy(object, place.address, value)
                                                                   : 0;
}

/* A pointer may be stale, or share its bytes with another member of a union, so it is never followed. */
PyObject *fr_c_pointer_repr(fr_object *object, const fr_member *member) {
  void *address;
  if (member->value->rank || (member->flags & FR_DECAYED)) return PyUnicode_FromFormat("%s=...", member->name);
  memcpy(&address, object->address + member->layout[LAYOUT_START], sizeof address);
  return address ? PyUnicode_FromFormat("%s=<%p>", member->name, address)
                 : PyUnicode_FromFormat("%s=None", member->name);
}

/* The IntEnum of a table whose entries are constants. */
PyObject *fr_enumeration(fr_namespace *table) {
  if (table->object) return Py_NewRef((PyObject *)table->object);
  PyObject *members = PyDict_New();
  for (const fr_entry *entry = table->entries; members && entry->kind; entry++) {
    PyObject *value = fr_get_c_member(NULL, entry->target);
    if (!value || PyDict_SetItemString(members, entry->name, value) < 0) Py_CLEAR(members);
    Py_XDECREF(value);
  }
  PyObject *base = members ? fr_import("enum", "IntEnum") : NULL;
  PyObject *class = base ? PyObject_CallFunction(base, "sO", table->name, members) : NULL;
  PyObject *doc = class ? PyUnicode_FromString(table->doc) : NULL;
  if (!doc || PyObject_SetAttrString(class, "__doc__", doc) < 0 ||
      PyObject_SetAttrString(class, "__module__", fr_package_name) < 0)
    Py_CLEAR(class);
  Py_XDECREF(members);
  Py_XDECREF(base);
  Py_XDECREF(doc);
  return Py_XNewRef(table->object = class);
}
