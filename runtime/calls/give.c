/* Values that a shim hands over while they exist: results, allocatables, pointers, members and constants. */

static PyObject *borrowed_value(const fr_frame *frame, const fr_arg *arg, const fr_place *place) {
  fr_lender lender = {.read_only = arg->flags & FR_CONSTANT, .pinnable = !(ferrule_package.flags & FR_PREBUILT)};
  bool is_copied = !place->rank && !fr_takes_objects(arg);
  if (is_copied) return fr_value_out(arg, place, NULL);
  PyObject *value = fr_known_object(frame, arg, place);
  if (value) return value;
  /* An allocatable part of a constant object is constant too. What a pointer leads to is not. */
  PyObject *owner = frame->procedure->count > 1 ? frame->slots[1].given : NULL;
  if (!(arg->flags & FR_TARGET) && owner && fr_is_object(owner))
    lender.read_only |= ((fr_object *)owner)->lender.read_only;
  lender.is_pointee =
      (arg->flags & FR_TARGET) || (owner && fr_is_object(owner) && ((fr_object *)owner)->lender.is_pointee);
  if (!(lender.roots = fr_roots_of_call(frame, place->address))) return NULL;
  bool is_part = !(arg->flags & FR_TARGET) && arg->type >= FR_OBJECT && lender.pinnable && owner && fr_is_object(owner);
  if (is_part)
    lender.scope = fr_scope_of_allocation((fr_object *)owner, place->address, &frame->procedure->prepared->word_offset);
  value = is_part && !lender.scope ? NULL : fr_value_out(arg, place, &lender);
  fr_unpin(lender.scope);
  Py_DECREF(lender.roots);
  return value;
}

static PyObject *given_value(const fr_frame *frame, int64_t index, fr_place *place, bool adopted) {
  const fr_arg *arg = &frame->procedure->args[index];
  PyObject *lent = frame->slots[index].given;
  if (arg->flags & FR_BORROWED) return borrowed_value(frame, arg, place);
  if ((arg->flags & FR_GIVEN_BACK) && !arg->rank && lent && fr_is_object(lent) &&
      fr_give_back((fr_object *)lent, arg, place)) {
    if (adopted) fr_free_box(place->box);
    return Py_NewRef(lent);
  }
  return adopted ? fr_adopt(arg, place) : fr_value_out(arg, place, NULL);
}

/* `adopted`: the box is from the heap and owns the object, and both are now the runtime's. */
void fr_give_place(int64_t index, fr_place *place, bool adopted) {
  fr_frame *frame = thread.frame;
  if (!frame->procedure) {
    frame->slots->place = *place;
    return;
  }
  if (frame->failed || !place->address) return;
  PyGILState_STATE gil = frame->released ? PyGILState_Ensure() : PyGILState_LOCKED;
  frame->slots[index].result = given_value(frame, index, place, adopted);
  frame->failed = !frame->slots[index].result;
  if (frame->released) PyGILState_Release(gil);
}

void fr_give(int64_t index, const CFI_cdesc_t *descriptor) {
  fr_place place;
  fr_describe(&place, descriptor);
  /* Only a pointer can have gaps, and gfortran's strides are wrong for what an intrinsic such as `pack` allocated. */
  const fr_procedure *procedure = thread.frame->procedure;
  if (!procedure || !(procedure->args[index].flags & FR_TARGET)) fr_pack_strides(&place);
  fr_give_place(index, &place, false);
}

void fr_give_address(int64_t index, void *address) { fr_give_place(index, &(fr_place){.address = address}, false); }

void fr_lend_to(int64_t index, void *address) {
  const fr_slot *slot = &thread.frame->slots[index];
  fr_swap(slot->place.address, address, slot->place.length);
}
