/* Strings and arrays of them: UTF-8 or UCS-4, padded with blanks. Bytes that are not UTF-8 survive a round trip. */

typedef struct {
  const char *bytes;
  Py_ssize_t size;
  PyObject *owner; /* of `bytes`, unless the value itself is */
} encoded;

static int encode(const fr_arg *arg, PyObject *value, encoded *text) {
  text->owner = NULL;
  if (PyBytes_Check(value) && arg->type == FR_WIDE_TEXT) {
    PyObject *decoded = PyUnicode_FromEncodedObject(value, "utf-8", NULL);
    int status = decoded ? encode(arg, decoded, text) : -1;
    Py_XDECREF(decoded);
    return status;
  }
  if (PyUnicode_Check(value)) {
    if (arg->type == FR_TEXT && PyUnicode_IS_COMPACT_ASCII(value)) {
      text->bytes = PyUnicode_DATA(value);
      text->size = PyUnicode_GET_LENGTH(value);
      return 0;
    }
    const char *wide = PY_LITTLE_ENDIAN ? "utf-32-le" : "utf-32-be";
    value = text->owner = arg->type == FR_TEXT ? PyUnicode_AsEncodedString(value, "utf-8", "surrogateescape")
                                               : PyUnicode_AsEncodedString(value, wide, "surrogatepass");
    if (!value) return -1;
  } else if (!PyBytes_Check(value)) {
    return fr_fail_type(arg, arg->rank ? "a sequence of strings" : "a string", value);
  }
  text->bytes = PyBytes_AS_STRING(value);
  text->size = PyBytes_GET_SIZE(value);
  return 0;
}

static void copy_padded(int type, char *to, int64_t room, const char *from, int64_t size) {
  if (size) memmove(to, from, size);
  if (type == FR_TEXT) memset(to + size, ' ', room - size);
  else
    for (int64_t at = size; at < room; at += 4) memcpy(to + at, &(uint32_t){' '}, 4);
}

static int64_t trimmed_size(int type, const char *bytes, int64_t size) {
  if (type == FR_WIDE_TEXT) {
    while (size > 0 && memcmp(bytes + size - 4, &(uint32_t){' '}, 4) == 0) size -= 4;
    return size;
  }
  while (size >= 8 && memcmp(bytes + size - 8, "        ", 8) == 0) size -= 8;
  while (size > 0 && bytes[size - 1] == ' ') size--;
  return size;
}

/* `shortest` is the least length that the strings get: the width of their dtype, if they had one. */
static int pack_strings(const fr_arg *arg, fr_slot *slot, PyObject *const *elements, int64_t shortest) {
  fr_place *place = &slot->place;
  int64_t count = fr_count(place);
  place->length = shortest;
  for (int pass = 0; pass < 2; pass++) {
    if (pass == 1 && !(place->address = fr_new_buffer(slot, count, place->length))) return -1;
    for (int64_t index = 0; index < count; index++) {
      encoded text;
      if (encode(arg, elements[index], &text) < 0) return -1;
      if (pass == 0) place->length = Py_MAX(place->length, text.size);
      else copy_padded(arg->type, (char *)place->address + index * place->length, place->length, text.bytes, text.size);
      Py_XDECREF(text.owner);
    }
  }
  fr_pack_strides(place);
  return 0;
}

/* NumPy pads bytes with zeros, and Fortran with blanks. */
static int pad_bytes(const fr_arg *arg, fr_slot *slot, PyArrayObject *array) {
  fr_place *place = &slot->place;
  if (fr_set_shape(arg, place, PyArray_NDIM(array), PyArray_DIMS(array)) < 0) return -1;
  int64_t count = fr_count(place), width = place->length = PyArray_ITEMSIZE(array);
  char *text = place->address = fr_new_buffer(slot, count, width);
  if (!text) return -1;
  memcpy(text, PyArray_DATA(array), count * width);
  for (; count-- > 0; text += width)
    for (int64_t end = width; end-- > 0 && !text[end];) text[end] = ' ';
  fr_pack_strides(place);
  return 0;
}

/* A vector of single characters is how bind(C) takes a string. Bytes end with a zero that their length leaves out. */
static int spell_out(const fr_arg *arg, fr_slot *slot) {
  const int64_t *length = arg->length;
  bool takes_characters = arg->rank == 1 && arg->type == FR_TEXT && length && length[0] == FR_INTEGER &&
                          length[1] == 1 && length[2] == FR_END;
  if (!takes_characters) return fr_fail_type(arg, "a sequence of strings", slot->given);
  encoded text;
  if (encode(arg, slot->given, &text) < 0) return -1;
  fr_place *place = &slot->place;
  if ((place->address = fr_new_buffer(slot, text.size, 1))) memcpy(place->address, text.bytes, text.size);
  Py_XDECREF(text.owner);
  place->rank = place->length = place->strides[0] = 1;
  place->extents[0] = text.size;
  return place->address ? 0 : -1;
}

static bool is_list_of_strings(PyObject *value) {
  bool is_list = PyList_CheckExact(value) || PyTuple_CheckExact(value);
  for (Py_ssize_t index = 0; is_list && index < PySequence_Fast_GET_SIZE(value); index++)
    is_list = PyUnicode_CheckExact(PySequence_Fast_GET_ITEM(value, index));
  return is_list;
}

static int strings_in(const fr_arg *arg, fr_slot *slot) {
  PyObject *value = slot->given;
  if ((arg->flags & FR_WRITTEN ? fr_check_written(arg, value) : fr_refuse_masked(arg, value)) < 0) return -1;
  if (arg->rank != FR_ANY_RANK && (PyUnicode_Check(value) || PyBytes_Check(value))) return spell_out(arg, slot);
  if (PyArray_Check(value) && PyArray_TYPE((PyArrayObject *)value) == NPY_STRING && arg->type == FR_TEXT &&
      PyArray_IS_F_CONTIGUOUS((PyArrayObject *)value))
    return pad_bytes(arg, slot, (PyArrayObject *)value);
  if (is_list_of_strings(value)) {
    if (fr_set_shape(arg, &slot->place, 1, &(npy_intp){PySequence_Fast_GET_SIZE(value)}) < 0) return -1;
    return pack_strings(arg, slot, PySequence_Fast_ITEMS(value), 0);
  }
  int64_t width = 0;
  if (PyArray_Check(value) && PyArray_ISSTRING((PyArrayObject *)value) && !arg->length) {
    PyArrayObject *array = (PyArrayObject *)value;
    width = PyArray_ITEMSIZE(array) / (PyArray_TYPE(array) == NPY_UNICODE ? 4 : 1) * fr_character_bytes(arg->type);
  }
  PyObject *strings = PyArray_FROM_OTF(value, NPY_OBJECT, NPY_ARRAY_FARRAY | NPY_ARRAY_ENSURECOPY);
  PyArrayObject *objects = (PyArrayObject *)strings;
  int status = strings ? fr_set_shape(arg, &slot->place, PyArray_NDIM(objects), PyArray_DIMS(objects)) : -1;
  if (status == 0) status = pack_strings(arg, slot, PyArray_DATA(objects), width);
  Py_XDECREF(strings);
  return status;
}

/* Leaves the text at its own length, perhaps in Python's memory. fr_text_resize gives it room of its own. */
int fr_text_in(const fr_arg *arg, fr_slot *slot) {
  if (arg->rank) return strings_in(arg, slot);
  encoded text;
  if (encode(arg, slot->given, &text) < 0) return -1;
  slot->held = text.owner;
  slot->place.address = (void *)text.bytes;
  slot->place.length = text.size;
  slot->place.rank = 0;
  return 0;
}

/* Moves the slot's strings to writable storage of the given length. A slot with no address gets blank ones. */
int fr_text_resize(const fr_arg *arg, fr_slot *slot, int64_t characters) {
  fr_place *place = &slot->place;
  int64_t count = fr_count(place), old = place->address ? place->length : 0, room;
  if (__builtin_mul_overflow(Py_MAX(characters, 0), fr_character_bytes(arg->type), &room)) return fr_fail_memory();
  const char *from = place->address;
  if (old == room && slot->buffer) return 0;
  for (int64_t index = 0; old > room && index < count; index++) {
    /* The blanks that padded an array's strings to one length are not the caller's. */
    int64_t size = place->rank ? trimmed_size(arg->type, from + index * old, old) : old;
    if (size > room)
      return fr_fail(PyExc_ValueError, arg, "has room for %lld %s, not %lld", (long long)characters,
                     arg->type == FR_TEXT ? "bytes" : "characters", (long long)size / fr_character_bytes(arg->type));
  }
  PyObject *old_buffer = slot->buffer;
  slot->buffer = NULL;
  bool is_small = !place->rank && room <= (int64_t)sizeof slot->room.text && !(arg->flags & FR_TARGET);
  char *to = is_small ? slot->room.text : fr_new_buffer(slot, count, room);
  for (int64_t index = 0; to && index < count; index++)
    copy_padded(arg->type, to + index * room, room, old ? from + index * old : NULL, Py_MIN(old, room));
  Py_XDECREF(old_buffer);
  place->address = to;
  place->length = room;
  fr_pack_strides(place);
  return to ? 0 : -1;
}

/* CPython's decoder takes longer to start than a short ASCII string takes to copy. */
static bool is_short_ascii(const char *bytes, int64_t size) {
  char bits = size < 2 || size > 32 ? (char)0x80 : 0;
  for (int64_t at = 0; at < size && !(bits & 0x80); at++) bits |= bytes[at];
  return !(bits & 0x80);
}

static PyObject *decode(int type, const char *bytes, int64_t size) {
  if (type == FR_TEXT && is_short_ascii(bytes, size)) {
    PyObject *text = PyUnicode_New(size, 127);
    if (text) memcpy(PyUnicode_DATA(text), bytes, size);
    return text;
  }
  if (type == FR_TEXT) return PyUnicode_DecodeUTF8(bytes, size, "surrogateescape");
  return PyUnicode_DecodeUTF32(bytes, size, "surrogatepass", &(int){PY_LITTLE_ENDIAN ? -1 : 1});
}

/* `number` is NPY_UNICODE or NPY_STRING. */
static PyObject *strings_out(const fr_arg *arg, const fr_place *place, int number, int64_t width) {
  int item_bytes = (int)Py_MAX(width, 1) * (number == NPY_UNICODE ? 4 : 1);
  int64_t count = fr_count(place);
  PyArrayObject *array = (PyArrayObject *)PyArray_New(&PyArray_Type, (int)place->rank, (const npy_intp *)place->extents,
                                                      number, NULL, NULL, item_bytes, 1, NULL);
  char *packed = array ? PyMem_Malloc(count * place->length) : NULL;
  if (array && !packed) Py_SETREF(array, (PyArrayObject *)PyErr_NoMemory());
  if (packed) fr_copy_elements(place, packed, false);
  for (int64_t index = 0; array && index < count; index++) {
    const char *bytes = packed + index * place->length;
    int64_t size = trimmed_size(arg->type, bytes, place->length);
    PyObject *text = number == NPY_STRING && arg->type == FR_TEXT ? PyBytes_FromStringAndSize(bytes, size)
                                                                  : decode(arg->type, bytes, size);
    if (text && PyObject_Length(text) > width) {
      fr_fail(PyExc_ValueError, arg, "is too narrow for %R: give it a dtype of %lld characters", text,
              (long long)place->length / fr_character_bytes(arg->type));
      Py_CLEAR(text);
    }
    if (!text || PyArray_SETITEM(array, PyArray_BYTES(array) + index * item_bytes, text) < 0) Py_CLEAR(array);
    Py_XDECREF(text);
  }
  PyMem_Free(packed);
  return (PyObject *)array;
}

/* A `len=*` output is mostly room to spare, which an array need not keep. */
static int64_t longest_size(int type, const fr_place *place) {
  int64_t longest = 0;
  for (int64_t index = fr_count(place); index-- > 0;) {
    int64_t size = trimmed_size(type, fr_element_address(place, index), place->length);
    longest = Py_MAX(longest, size);
  }
  return longest;
}

PyObject *fr_text_out(const fr_arg *arg, const fr_place *place) {
  if (arg->flags & FR_TERMINATED) return decode(arg->type, place->address, strnlen(place->address, place->length));
  bool exact = arg->flags & FR_EXACT_TEXT, has_length = exact || arg->length || (arg->flags & FR_RECEIVED);
  if (place->rank) {
    int64_t size = has_length ? place->length : longest_size(arg->type, place);
    return strings_out(arg, place, NPY_UNICODE, size / fr_character_bytes(arg->type));
  }
  /* A variable that has never been set is all zeros. */
  const char *bytes = place->address;
  if (!exact && (arg->flags & FR_BORROWED) && place->length && !*bytes &&
      memcmp(bytes, bytes + 1, place->length - 1) == 0)
    return PyUnicode_New(0, 0);
  return decode(arg->type, place->address,
                exact ? place->length : trimmed_size(arg->type, place->address, place->length));
}

int fr_text_write_back(const fr_arg *arg, fr_slot *slot) {
  PyArrayObject *array = (PyArrayObject *)slot->given;
  fr_place place = slot->place;
  place.rank = PyArray_NDIM(array);
  int number = PyArray_TYPE(array);
  PyObject *strings = strings_out(arg, &place, number, PyArray_ITEMSIZE(array) / (number == NPY_UNICODE ? 4 : 1));
  int status = strings ? PyArray_CopyInto(array, (PyArrayObject *)strings) : -1;
  Py_XDECREF(strings);
  return status;
}
