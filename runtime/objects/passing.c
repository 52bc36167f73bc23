/* Single objects and class(*) values on their way into and out of native code. */

int fr_check_object(const fr_arg *arg, PyObject *value) {
  PyTypeObject *type = arg->class ? arg->class->type : &fr_object_type;
  fr_object *object = (fr_object *)value;
  if (FR_UNLIKELY(!PyObject_TypeCheck(value, type) || !object->class || Py_IS_TYPE(value, &fr_object_array_type)))
    return fr_fail_type(arg, arg->class ? arg->class->name : "an object of this package", value);
  if (FR_UNLIKELY(!arg->class) && (object->class->flags & FR_STRUCT))
    return fr_fail_type(arg, "a Fortran object", value);
  if (FR_UNLIKELY(!fr_is_alive(object))) return fr_fail_gone();
  if (FR_UNLIKELY(object->lender.read_only) && (arg->flags & FR_WRITTEN))
    return fr_fail(PyExc_ValueError, arg, "is written to, but the object is read-only");
  if (FR_UNLIKELY(object->home) && (arg->flags & (FR_KEPT | FR_GIVEN_BACK)))
    return fr_fail(PyExc_ValueError, arg,
                   "may be pointed to or replaced, but is an element of an array that a call is writing");
  return FR_UNLIKELY(object->identity < 0) ? fr_stamp(object) : 0;
}

int fr_object_in(const fr_arg *arg, fr_slot *slot) {
  if (fr_check_object(arg, slot->given) < 0) return -1;
  fr_object *object = (fr_object *)slot->given;
  bool is_lent = (arg->flags & (FR_GIVEN_BACK | FR_BORROWED | FR_POLYMORPHIC)) == FR_GIVEN_BACK;
  if (FR_UNLIKELY(is_lent) && (object->class != arg->class || !object->exact))
    return fr_fail_type(arg, arg->class->name, slot->given);
  slot->place.address = object->address;
  slot->place.length = object->size;
  slot->place.dynamic = object->class->index;
  if (arg->flags & FR_POLYMORPHIC) slot->place.box = fr_box_of(object);
  return 0;
}

static bool holds_objects(PyObject *value) {
  for (int depth = 0; depth < FR_MAX_RANK && (PyList_Check(value) || PyTuple_Check(value)); depth++) {
    if (!PySequence_Fast_GET_SIZE(value)) return false;
    value = PySequence_Fast_GET_ITEM(value, 0);
  }
  return fr_is_object(value);
}

/* The type that a number or string has as a class(*) value, or -1. */
static int type_of_value(const fr_arg *arg, PyObject *value) {
  PyArrayObject *array = (PyArrayObject *)PyArray_FROM_O(value);
  if (!array) return -1;
  int type = fr_type_of_dtype(PyArray_DESCR(array));
  Py_DECREF(array);
  if (PyLong_Check(value) && !PyBool_Check(value)) return ferrule_package.default_integer;
  if (type == FR_INT64 && (PyList_Check(value) || PyTuple_Check(value))) return ferrule_package.default_integer;
  if (type == FR_BOOL8) return ferrule_package.default_logical;
  bool is_known = type >= 0 && type != FR_LONGDOUBLE && type != FR_CLONGDOUBLE &&
                  (type == FR_TEXT || fr_numbers[type].family != 'u');
  if (is_known && !(type == FR_TEXT && arg->rank && (arg->flags & FR_WRITTEN))) return type;
  return fr_fail_type(arg, "a number, a string or an object of this package", value);
}

int fr_any_in(const fr_arg *arg, fr_slot *slot) {
  /* A number or string that is written comes back as a result, but an object changes in place. */
  if (fr_is_object(slot->given) && !(arg->flags & FR_GIVEN_BACK)) slot->place.present = 0;
  if (holds_objects(slot->given)) return arg->rank ? fr_objects_in(arg, slot) : fr_object_in(arg, slot);
  int type = type_of_value(arg, slot->given);
  if (type < 0) return -1;
  fr_arg typed = *arg;
  typed.type = (uint8_t)type;
  if (fr_convert_alone(&typed, slot, slot->given) < 0) return -1;
  if (type == FR_TEXT && fr_text_resize(&typed, slot, slot->place.length) < 0) return -1;
  if (type != FR_TEXT) slot->place.length = fr_numbers[type].bytes;
  slot->place.dynamic = -1 - type;
  if (arg->rank) return 0;
  slot->place.box = slot->place.token = fr_new_box();
  fr_box_value(&slot->place);
  return 0;
}

/* For a number or string `class` is NULL, and place->dynamic tells its type. */
int fr_classify(const fr_arg *arg, fr_place *place, fr_class **class, bool *exact) {
  *class = arg->class;
  *exact = true;
  place->token = NULL;
  place->dynamic = -1 - FR_FLOAT64;
  if (!(arg->flags & FR_POLYMORPHIC) || !place->box) return 0;
  if (arg->type == FR_ANY) fr_classify_value(place);
  if (arg->type == FR_ANY && place->dynamic < 0) return 0;
  place->dynamic = -1;
  if (ferrule_package.classify) ferrule_package.classify(place);
  if (place->dynamic < 0) return fr_fail(PyExc_TypeError, arg, "has a dynamic type that this package does not wrap");
  *class = ferrule_package.classes[place->dynamic];
  *exact = place->present;
  return 0;
}

static PyObject *dynamic_value_out(const fr_arg *arg, const fr_place *place, const fr_lender *lender) {
  fr_arg typed = {.name = arg->name, .type = (uint8_t)(-1 - place->dynamic), .flags = arg->flags | FR_EXACT_TEXT};
  return fr_value_out(&typed, place, lender);
}

/* The Python object that a classified proxy is a copy of, or NULL. */
static fr_object *original_of(const fr_place *place) {
  return place->token ? fr_registered((intptr_t)place->token) : NULL;
}

static PyTypeObject *type_of(const fr_class *class, const fr_place *place) {
  fr_object *original = original_of(place);
  return original ? Py_TYPE(original) : class->type;
}

/* A copy of a proxy shares the original's Python attributes while it is borrowed, and has its own once it is owned. */
static PyObject *finish_object(fr_object *object, const fr_place *place) {
  fr_object *original = object ? original_of(place) : NULL;
  if (!original) return (PyObject *)object;
  object->class = original->class;
  object->exact = true;
  bool is_owned = object->owner != FR_NOT_OWNED;
  if (fr_take_attributes((PyObject *)object, (PyObject *)original, !is_owned) < 0 ||
      (is_owned && fr_identify(object) < 0))
    Py_CLEAR(object);
  return (PyObject *)object;
}

static fr_object *own_box(PyTypeObject *type, fr_class *class, bool exact, void *box, void *address, int64_t size) {
  fr_object *object = fr_borrow(type, class, address, &(fr_lender){0});
  if (!object) {
    fr_free_box(box);
    return NULL;
  }
  object->box = box;
  object->size = size;
  object->exact = exact;
  object->owner = FR_OWNED_BY_BOX;
  object->lender.pinnable = true;
  return object;
}

/* An object of the same dynamic type as the one in the box, which has no class of its own. */
static fr_object *mold(PyTypeObject *type, fr_class *class, void *model, int64_t size, bool copies) {
  void *address = NULL, *box = fr_mold_box(model, copies, &address);
  return own_box(type, class, false, box, address, size);
}

static fr_object *move_out(fr_class *class, bool exact, const fr_place *place) {
  fr_object *object = exact ? fr_create(class->type, class, NULL)
                            : mold(type_of(class, place), class, place->box, place->length, false);
  if (object) fr_swap(object->address, place->address, object->size);
  return object;
}

/* For a result that is finalized wherever its value has moved. */
static fr_object *assign_out(fr_class *class, const fr_place *place) {
  fr_object *object = fr_create(class->type, class, NULL);
  if (object && fr_assign(class, object->address, &(fr_object){.address = place->address}) < 0) Py_CLEAR(object);
  return object;
}

PyObject *fr_object_out(const fr_arg *arg, const fr_place *given, const fr_lender *lender) {
  fr_place place = *given;
  fr_class *class;
  bool exact;
  if (fr_classify(arg, &place, &class, &exact) < 0) return NULL;
  if (!class) return dynamic_value_out(arg, &place, lender);
  fr_object *original = lender ? original_of(&place) : NULL;
  if (original && original->address == place.address) return Py_NewRef(original);
  /* A prebuilt library frees without our knowing, so its allocatable parts are only safe as copies. */
  bool is_unguarded = lender && !lender->pinnable && !lender->scope && !(arg->flags & FR_TARGET);
  bool is_copied = lender ? is_unguarded && exact && (class->flags & FR_COPYABLE) : arg->flags & FR_CONSTANT;
  fr_object *object;
  if (is_copied) {
    if ((object = fr_create(class->type, class, &(fr_object){.address = place.address})))
      object->lender.read_only = true;
  } else if (!lender) {
    object = arg->flags & FR_COPIED ? assign_out(class, &place) : move_out(class, exact, &place);
  } else if ((object = fr_borrow(type_of(class, &place), class, place.address, lender))) {
    object->size = place.length;
    if (!(object->exact = exact)) object->box = fr_clone_box(place.box);
  }
  return finish_object(object, &place);
}

/* Takes over a box and the allocation that it owns. The object keeps its address, so pointers to it stay good. */
PyObject *fr_adopt(const fr_arg *arg, const fr_place *given) {
  fr_place place = *given;
  fr_class *class;
  bool exact;
  int status = fr_classify(arg, &place, &class, &exact);
  if (status == 0 && class)
    return finish_object(own_box(type_of(class, &place), class, exact, place.box, place.address, place.length), &place);
  PyObject *value = status == 0 ? dynamic_value_out(arg, &place, NULL) : NULL;
  fr_free_box(place.box);
  return value;
}

/* Moves a lent value home, if its type is still the same. */
bool fr_give_back(fr_object *object, const fr_arg *arg, const fr_place *place) {
  bool is_same = !(arg->flags & FR_POLYMORPHIC) || fr_same_type(object->box, place->box);
  if (is_same) fr_swap(object->address, place->address, object->size);
  return is_same;
}
