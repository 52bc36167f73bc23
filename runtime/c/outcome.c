/* After a call with pointers: who now keeps, owns or has freed what. */

/* Longer strings do not tell one callable's key from another's. */
#define KEY_TEXT_BYTES 128

FR_INLINE bool is_pointer_input(const fr_arg *arg) { return arg->type == FR_C_POINTER && arg->source == FR_PASSED; }

/* The parameter and the integers before it. A callable is often registered under a name, so for one the strings count
 * too. */
static PyObject *key_of(const fr_procedure *procedure, const fr_slot *slots, int index) {
  const fr_arg *kept = &procedure->args[index];
  char key[sizeof kept + (index + 1) * KEY_TEXT_BYTES], *end = mempcpy(key, &kept, sizeof kept);
  if (kept->flags & FR_ACCUMULATES) end = mempcpy(end, &slots[index].place.address, sizeof(void *));
  for (const fr_arg *arg = procedure->args; arg < kept; arg++) {
    const char *value = slots[arg - procedure->args].place.address;
    if (arg->source != FR_PASSED || !value) continue;
    if (arg->type <= FR_UINT64) end = mempcpy(end, value, fr_numbers[arg->type].bytes);
    else if (kept->pointee && kept->pointee->callback && arg->pointee && is_string(arg->pointee) && !arg->rank &&
             !is_sentinel(value))
      end = mempcpy(end, value, strnlen(value, KEY_TEXT_BYTES));
  }
  return PyBytes_FromStringAndSize(key, end - key);
}

static int keep_argument(const fr_procedure *procedure, const fr_slot *slots, int index, fr_object *holder) {
  PyObject *storage = storage_of(&slots[index]);
  if (storage ? storage == (PyObject *)holder : !*keeps_of(holder)) return 0;
  /* Gathered structs may point to what their originals keep. */
  PyObject *kept = storage && slots[index].buffer ? PyTuple_Pack(2, storage, slots[index].held) : Py_XNewRef(storage);
  int status = storage && !kept ? -1 : keep(holder, key_of(procedure, slots, index), kept);
  Py_XDECREF(kept);
  return status;
}

enum selection { EVERYTHING, ALL_BUT_HANDLES, ONLY_MARKED };

static int keep_arguments(const fr_procedure *procedure, const fr_slot *slots, fr_object *holder,
                          enum selection selection) {
  for (int index = 0; index < procedure->count; index++) {
    const fr_arg *arg = &procedure->args[index];
    PyObject *given = slots[index].given;
    bool is_copied = arg->type == FR_OBJECT && arg->source == FR_PASSED && (arg->class->flags & FR_REFERS);
    if ((!is_pointer_input(arg) && !is_copied) || arg->kept_by || (arg->flags & FR_FREED)) continue;
    if (selection == ONLY_MARKED && !(arg->flags & FR_KEPT)) continue;
    if (selection == ALL_BUT_HANDLES && given && fr_is_object(given) && ((fr_object *)given)->owner == FR_NOT_OWNED)
      continue;
    if (keep_argument(procedure, slots, index, holder) < 0) return -1;
  }
  return 0;
}

/* Where a contract names the keeper. Without one at hand, the package keeps the value. */
static int keep_as_told(const fr_procedure *procedure, const fr_slot *slots) {
  for (int index = 0; index < procedure->count; index++) {
    if (procedure->args[index].kept_by <= 0) continue;
    const fr_slot *slot = &slots[procedure->args[index].kept_by - 1];
    PyObject *holder = slot->result ? slot->result : slot->given ? slot->given : slot->held;
    if (keep_argument(procedure, slots, index, holder && fr_is_object(holder) ? (fr_object *)holder : NULL) < 0)
      return -1;
  }
  return 0;
}

/* A struct of Python's own with no pointer in it has nowhere to keep one. */
static bool can_keep(fr_object *object) {
  const fr_object *root = root_of(object);
  return !root || root->owner == FR_NOT_OWNED || (root->class->flags & FR_REFERS);
}

/* Makes the object of an output, and gives it if it can keep others alive. */
static fr_object *take_output(const fr_arg *arg, fr_slot *slot) {
  if (arg->type == FR_OBJECT) return !arg->rank && (arg->class->flags & FR_REFERS) ? (fr_object *)slot->held : NULL;
  if (arg->type != FR_C_POINTER || !slot->place.address) return NULL;
  void *address = *(void **)slot->place.address;
  slot->result = fr_pointer_out(arg->pointee, address);
  bool is_object = slot->result && fr_is_object(slot->result);
  if (is_sentinel(address) || !slot->result) return NULL;
  if (arg->destroy && is_object) ((fr_object *)slot->result)->destroy = arg->destroy;
  /* A string has been copied. */
  else if (arg->destroy) arg->destroy(address);
  return is_object && can_keep((fr_object *)slot->result) ? (fr_object *)slot->result : NULL;
}

/* Gives the first handle that was passed and is still alive. */
static fr_object *finish_inputs(const fr_procedure *procedure, const fr_slot *slots) {
  fr_object *first = NULL;
  for (int index = 0; index < procedure->count; index++) {
    const fr_arg *arg = &procedure->args[index];
    const fr_slot *slot = &slots[index];
    if (!is_pointer_input(arg) || is_sentinel(slot->place.address)) continue;
    if (slot->buffer && !(arg->pointee->flags & FR_UNWRITTEN)) fr_objects_write_back(slot);
    if (!fr_is_object(slot->given)) continue;
    if (arg->flags & FR_FREED) invalidate((fr_object *)slot->given);
    else if (!first && (arg->pointee->class || arg->pointee->type == FR_VOID) && can_keep((fr_object *)slot->given))
      first = (fr_object *)slot->given;
  }
  return first;
}

static bool was_passed(const fr_procedure *procedure, const fr_slot *slots, const fr_object *object) {
  for (int index = 0; index < procedure->count; index++)
    if (slots[index].given == (PyObject *)object) return true;
  return false;
}

/*
 * The arguments stay with the handles that are returned, else with the first one passed. A returned pointer that is no
 * struct's may be an earlier `void *` that the caller will drop, so it does not stand in for the one passed.
 */
int fr_settle_pointers(const fr_procedure *procedure, fr_slot *slots) {
  fr_object *first = finish_inputs(procedure, slots), *outputs[procedure->count];
  int count = 0;
  /* All outputs come first: one may be the callable that this call replaces. */
  for (int index = 0; index < procedure->count; index++) {
    if (procedure->args[index].source != FR_MADE) continue;
    if ((outputs[count] = take_output(&procedure->args[index], &slots[index]))) count++;
    else if (PyErr_Occurred()) return -1;
  }
  bool is_settled = false;
  for (fr_object **output = outputs; output < outputs + count; output++) {
    /* An older handle, such as a statement's connection, must not keep its own dependants in a circle. */
    bool is_older = Py_REFCNT(*output) > 1 && !was_passed(procedure, slots, *output);
    if (keep_arguments(procedure, slots, *output, is_older ? ALL_BUT_HANDLES : EVERYTHING) < 0) return -1;
    is_settled |= (*output)->class && !is_older;
  }
  if (keep_as_told(procedure, slots) < 0) return -1;
  return is_settled ? 0 : keep_arguments(procedure, slots, first, first ? EVERYTHING : ONLY_MARKED);
}
