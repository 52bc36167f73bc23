/* Fortran assumes that no other argument lies in an object that it writes, as in `a.add(a)` or `a.add(a.items[0])`. */

/* The objects that one argument was passed. */
typedef struct {
  fr_object **objects;
  Py_ssize_t count;
} passed_objects;

static passed_objects objects_passed(const fr_arg *arg, fr_slot *slot) {
  if (arg->source != FR_PASSED || !fr_takes_objects(arg) || !slot->given) return (passed_objects){NULL, 0};
  PyObject *elements = fr_elements_of(arg, slot), **single = slot->held ? &slot->held : &slot->given;
  if (elements) return (passed_objects){(fr_object **)PySequence_Fast_ITEMS(elements), PyList_GET_SIZE(elements)};
  return (passed_objects){(fr_object **)single, fr_is_object(*single)};
}

static int compare_ranges(const void *left, const void *right) {
  const fr_range *first = left, *second = right;
  return (first->low >= second->high) - (first->high <= second->low);
}

static fr_range bytes_of(const fr_object *object) {
  return (fr_range){(uintptr_t)object->address, (uintptr_t)object->address + Py_MAX(object->size, 1)};
}

/* Whether it is one of the objects that have these sorted ranges, or a part of one at any depth. */
static bool lies_in(const fr_object *object, const fr_range *ranges, size_t count) {
  fr_range own = bytes_of(object);
  const fr_range *met = bsearch(&own, ranges, count, sizeof own, compare_ranges);
  if (met && met->low <= own.low && own.high <= met->high) return true;
  for (const fr_pin *scope = object->lender.scope; scope; scope = scope->outer) {
    fr_range word = scope->word ? (fr_range){scope->word->address, scope->word->address + 1} : (fr_range){0, 0};
    if (bsearch(&word, ranges, count, sizeof word, compare_ranges)) return true;
  }
  return false;
}

/* One with pointers cannot be copied, and a copy's finalizer could release what the original still uses. */
static bool can_stand_in(const fr_object *object) {
  return object->exact && object->identity >= 0 &&
         (object->class->flags & (FR_COPYABLE | FR_FINALIZED | FR_STRUCT)) == FR_COPYABLE;
}

static int replace_with_copy(const fr_arg *arg, fr_slot *slot, Py_ssize_t index, const fr_object *object) {
  fr_object *copy = fr_create(object->class->type, object->class, object);
  if (!copy) return -1;
  if (arg->rank) {
    memcpy((char *)slot->place.address + index * copy->size, copy->address, copy->size);
    return PyList_SetItem(slot->held, index, (PyObject *)copy);
  }
  Py_XSETREF(slot->held, (PyObject *)copy);
  slot->place.address = copy->address;
  if (arg->flags & FR_POLYMORPHIC) slot->place.box = fr_box_of(copy);
  return 0;
}

/* Two written arguments may share an object only where native code gets the one storage for both, and one is single. */
static int separate_from(const fr_procedure *procedure, fr_slot *slots, int written, const fr_range *ranges,
                         size_t count) {
  const fr_arg *args = procedure->args;
  for (int other = 0; other < procedure->count; other++) {
    bool is_written = args[other].flags & FR_WRITTEN;
    bool clashes = (args[written].rank && args[other].rank) || slots[written].buffer || slots[other].buffer;
    if (other == written || (is_written ? !clashes : args[other].flags & (FR_TARGET | FR_GIVEN_BACK))) continue;
    passed_objects passed = objects_passed(&args[other], &slots[other]);
    for (Py_ssize_t index = 0; index < passed.count; index++) {
      fr_object *object = passed.objects[index];
      if (!lies_in(object, ranges, count)) continue;
      if (is_written)
        return fr_fail(PyExc_ValueError, &args[written], "and '%s' are both written to, but share an object",
                       args[other].name);
      if (can_stand_in(object) && replace_with_copy(&args[other], &slots[other], index, object) < 0) return -1;
    }
  }
  return 0;
}

/* Gives each input that lies in a written object a copy of its own. */
int fr_separate_objects(const fr_procedure *procedure, fr_slot *slots) {
  int status = 0;
  for (int index = 0; status == 0 && index < procedure->count; index++) {
    passed_objects written = objects_passed(&procedure->args[index], &slots[index]);
    if (!written.count || !(procedure->args[index].flags & FR_WRITTEN)) continue;
    fr_range *ranges = PyMem_New(fr_range, written.count);
    if (!ranges) return fr_fail_memory();
    for (Py_ssize_t element = 0; element < written.count; element++)
      ranges[element] = bytes_of(written.objects[element]);
    qsort(ranges, written.count, sizeof *ranges, compare_ranges);
    status = separate_from(procedure, slots, index, ranges, written.count);
    PyMem_Free(ranges);
  }
  return status;
}
