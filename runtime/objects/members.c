/* Components, module variables and constants, as attributes. The object is NULL for all but components. */

static FR_COLD int locate(fr_object *object, fr_member *member) {
  fr_place *place = PyMem_Malloc(sizeof *place), self = {.address = object ? object->address : NULL};
  if (!place) return fr_fail_memory();
  if (object && (member->get->args[1].flags & FR_POLYMORPHIC)) self.box = fr_box_of(object);
  if (fr_locate(member->get, &self, place) < 0) {
    PyMem_Free(place);
    return -1;
  }
  place->address = (void *)((uintptr_t)place->address - (uintptr_t)self.address);
  member->place = place;
  return 0;
}

FR_INLINE void *address_of_member(fr_object *object, fr_member *member) {
  if (object && FR_UNLIKELY(!fr_is_alive(object))) {
    fr_fail_gone();
    return NULL;
  }
  if (FR_UNLIKELY(!member->place) && locate(object, member) < 0) return NULL;
  return (void *)((uintptr_t)(object ? object->address : NULL) + (uintptr_t)member->place->address);
}

/* Of a fixed member. */
int fr_member_place(fr_object *object, fr_member *member, fr_place *place) {
  if (member->layout) return fr_c_member_place(object, member, place);
  void *address = address_of_member(object, member);
  if (!address) return -1;
  *place = *member->place;
  place->address = address;
  return 0;
}

static __attribute__((noinline)) PyObject *get_fixed(fr_object *object, fr_member *member) {
  const fr_arg *arg = member->get->args;
  fr_place place;
  if (fr_member_place(object, member, &place) < 0) return NULL;
  if (!place.rank && arg->type != FR_OBJECT) return fr_value_out(arg, &place, NULL);
  fr_lender lender = object ? object->lender : (fr_lender){.pinnable = true};
  lender.read_only |= (member->flags & FR_READ_ONLY) != 0;
  bool is_root = object && object->owner != FR_NOT_OWNED;
  if (is_root && !(lender.roots = PyTuple_Pack(1, object))) return NULL;
  PyObject *value = fr_value_out(arg, &place, &lender);
  if (is_root) Py_DECREF(lender.roots);
  return value;
}

/* The address of a C member that is one whole, aligned number, in a live object. NULL for any other. */
FR_INLINE void *c_number_address(const fr_object *object, const fr_member *member) {
  if (!fr_is_number(member->value->type) || member->value->rank || (member->flags & FR_BITS)) return NULL;
  uintptr_t address = (uintptr_t)(object ? object->address : NULL) + member->layout[0];
  return (address & (member->layout[1] - 1)) == 0 && (!object || fr_is_alive(object)) ? (void *)address : NULL;
}

static __attribute__((noinline)) PyObject *get_by_call(fr_object *object, fr_member *member) {
  const fr_arg *arg = member->get->args;
  PyObject *value = fr_call_unnamed(member->get, (PyObject **)&object, object != NULL);
  bool is_constant = !object && (arg->flags & (FR_CONSTANT | FR_BORROWED)) == FR_CONSTANT;
  if (is_constant && !arg->rank && arg->type < FR_OBJECT) member->constant = Py_XNewRef(value);
  return value;
}

PyObject *fr_get_member(fr_object *object, fr_member *member) {
  if (member->layout) {
    void *address = c_number_address(object, member);
    return address ? fr_number_out(member->value->type, address) : fr_get_c_member(object, member);
  }
  if (!(member->flags & FR_FIXED)) return member->constant ? Py_NewRef(member->constant) : get_by_call(object, member);
  const fr_arg *arg = member->get->args;
  if (arg->rank || !fr_is_number(arg->type)) return get_fixed(object, member);
  void *address = address_of_member(object, member);
  return address ? fr_number_out(arg->type, address) : NULL;
}

static __attribute__((noinline)) int set_other(fr_object *object, fr_member *member, PyObject *value) {
  if ((member->set || member->get->args->type == FR_OBJECT) && fr_watch_outputs() < 0) return -1;
  if (member->set) {
    PyObject *values[] = {(PyObject *)object, value};
    PyObject *nothing = fr_call_unnamed(member->set, values + !object, 2 - !object);
    Py_XDECREF(nothing);
    return nothing ? 0 : -1;
  }
  const fr_arg *arg = member->get->args;
  fr_place place;
  if (fr_member_place(object, member, &place) < 0 || fr_store(arg, &place, value) < 0) return -1;
  return arg->type == FR_OBJECT || arg->type == FR_ADDRESS ? fr_share_keeps(object, value) : 0;
}

int fr_set_member(fr_object *object, fr_member *member, PyObject *value) {
  if (FR_UNLIKELY(!value || (member->flags & FR_READ_ONLY) || (object && object->lender.read_only))) {
    PyErr_Format(PyExc_AttributeError, value ? "'%s' is read-only" : "'%s' cannot be deleted", member->name);
    return -1;
  }
  if (member->layout) {
    void *address =
        member->value->type == FR_FLOAT64 && PyFloat_CheckExact(value) ? c_number_address(object, member) : NULL;
    return address ? fr_number_in(member->value, value, address) : fr_set_c_member(object, member, value);
  }
  const fr_arg *arg = member->get->args;
  if (member->set || arg->rank || arg->type != FR_FLOAT64 || !PyFloat_CheckExact(value))
    return set_other(object, member, value);
  void *address = address_of_member(object, member);
  return address ? fr_number_in(arg, value, address) : -1;
}

static PyObject *get_component(PyObject *self, void *member) { return fr_get_member((fr_object *)self, member); }

static int set_component(PyObject *self, PyObject *value, void *member) {
  return fr_set_member((fr_object *)self, member, value);
}

static PyObject *get_variable(PyObject *module, void *member) {
  (void)module;
  return fr_get_member(NULL, member);
}

static int set_variable(PyObject *module, PyObject *value, void *member) {
  (void)module;
  return fr_set_member(NULL, member, value);
}

int fr_add_member(PyObject *type, const fr_entry *entry, bool of_object) {
  fr_member *member = entry->target;
  if (member->flags & FR_HIDDEN) return 0;
  /* It lasts as long as the type, which is never freed. */
  PyGetSetDef *definition = PyMem_Malloc(sizeof *definition);
  if (!definition) return fr_fail_memory();
  *definition = (PyGetSetDef){entry->name, of_object ? get_component : get_variable,
                              of_object ? set_component : set_variable, member->doc, member};
  PyObject *descriptor = PyDescr_NewGetSet((PyTypeObject *)type, definition);
  int status = descriptor ? PyObject_SetAttrString(type, entry->name, descriptor) : -1;
  Py_XDECREF(descriptor);
  return status;
}
