/*
 * A callback may use the objects of a list that its call writes, and their own bytes would be stale. So for the length
 * of such a call they live in the gathered array, where native code works on them.
 */

/* The objects of an array that was gathered only for the call and is written, or NULL. */
static PyObject *lodgers_of(const fr_arg *arg, const fr_slot *slot) {
  return slot->buffer && (arg->flags & (FR_WRITTEN | FR_KEPT)) == FR_WRITTEN ? fr_elements_of(arg, slot) : NULL;
}

static void free_lodging(PyObject *capsule) { fr_free_unless_pinned(PyCapsule_GetPointer(capsule, NULL)); }

/* The callback may take views of the array, so it moves to the heap that pins guard. */
static int make_lodging(fr_slot *slot) {
  size_t size = fr_count(&slot->place) * slot->place.length;
  void *storage = malloc(Py_MAX(size, 1));
  PyObject *capsule = storage ? PyCapsule_New(storage, NULL, free_lodging) : PyErr_NoMemory();
  if (!capsule) {
    fr_free_unless_pinned(storage);
    return -1;
  }
  slot->place.address = memcpy(storage, slot->place.address, size);
  Py_SETREF(slot->buffer, capsule);
  return 0;
}

int fr_lodge_objects(const fr_procedure *procedure, fr_slot *slots) {
  for (int index = 0; index < procedure->count; index++)
    if (lodgers_of(&procedure->args[index], &slots[index]) && make_lodging(&slots[index]) < 0) return -1;
  for (int index = 0; index < procedure->count; index++) {
    PyObject *objects = lodgers_of(&procedure->args[index], &slots[index]);
    for (Py_ssize_t element = 0; objects && element < PyList_GET_SIZE(objects); element++) {
      fr_object *object = fr_object_at(objects, element);
      if (object->home) continue;
      object->home = object->address;
      fr_move_to(object, fr_element_address(&slots[index].place, element));
    }
  }
  return 0;
}

/* Their values follow with fr_objects_write_back. */
void fr_send_objects_home(const fr_procedure *procedure, fr_slot *slots) {
  for (int index = 0; index < procedure->count; index++) {
    PyObject *objects = lodgers_of(&procedure->args[index], &slots[index]);
    for (Py_ssize_t element = 0; objects && element < PyList_GET_SIZE(objects); element++) {
      fr_object *object = fr_object_at(objects, element);
      if (!object->home || object->address != fr_element_address(&slots[index].place, element)) continue;
      fr_move_to(object, object->home);
      object->home = NULL;
    }
  }
}
