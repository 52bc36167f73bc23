/* What the parts of the runtime share. A function that returns int gives 0, or -1 with a Python exception set. */
#ifndef FERRULE_INTERNAL_H
#define FERRULE_INTERNAL_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#define NPY_NO_DEPRECATED_API NPY_1_7_API_VERSION
#define PY_ARRAY_UNIQUE_SYMBOL ferrule_numpy_api
#ifndef FR_IMPORTS_NUMPY
#define NO_IMPORT_ARRAY
#endif
#include <numpy/arrayobject.h>
#include <numpy/arrayscalars.h>

/* NumPy 2's names for what NumPy 1 has too. */
#if NPY_ABI_VERSION < 0x02000000
#define PyArray_MultiIter_INDEX(iterator) ((iterator)->index)
#define PyArray_MultiIter_NDIM(iterator) ((iterator)->nd)
#define PyArray_MultiIter_DIMS(iterator) ((iterator)->dimensions)
#endif

#ifdef FR_NO_FORTRAN
#include "compilers/none.h"
#else
#include <ISO_Fortran_binding.h>
#endif
#include <stdatomic.h>
#include <stdbool.h>

#include "ferrule.h"
#include "guard.h"

#pragma GCC visibility push(hidden)

#define FR_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define FR_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define FR_COLD __attribute__((cold, noinline))
#define FR_INLINE static inline __attribute__((always_inline))

typedef CFI_CDESC_T(FR_MAX_RANK) fr_descriptor;

/* One argument during one call. */
typedef struct {
  fr_place place;
  PyObject *given;  /* borrowed from the caller; NULL if omitted */
  PyObject *held;   /* owned: a converted input or a made output */
  PyObject *result; /* owned: what the shim gave */
  PyObject *buffer; /* owned: bytes that hold what does not fit in `room`, or must outlive the call */
  bool completed;   /* its default, length and extents have been dealt with */
  union {
    long double number[2];
    char text[256];
    fr_descriptor descriptor;
  } room;
} fr_slot;

/* One stay in native code. */
typedef struct fr_frame {
  fr_jump jump;
  struct fr_frame *outer;
  const fr_procedure *procedure; /* NULL if it has no slots */
  fr_slot *slots;
  PyThreadState *released; /* set while the GIL is released */
  PyObject *deferred;      /* an exception to raise when the call ends */
  int statements;          /* how many I/O statements were open at its start */
  int parallel_level;      /* of OpenMP, at its start */
  PyObject *returned;      /* a list of the objects that callbacks returned, and that keep something alive */
  bool failed;             /* fr_give has raised an exception */
  struct fr_frame *next_released;
} fr_frame;

typedef struct fr_pin {
  uintptr_t address;
  size_t holders;
  size_t loans; /* of memory that is Python's, which native code must not free */
  bool dead;
  size_t death; /* what fr_deaths became when its block was freed */
  struct fr_block *block;
  /* A scope can last for as long as a pinned word holds one address, and its outer scope lasts too. */
  struct fr_pin *word, *outer;
  void *expected;
} fr_pin;

/* What borrowed storage hangs on. */
typedef struct {
  PyObject *roots; /* a tuple of what must stay alive; NULL for none */
  fr_pin *scope;   /* ends when the callback that lent it returns, or its allocation is moved */
  bool read_only;
  bool pinnable;   /* it is static or on the heap, where a pin can guard it */
  bool is_pointee; /* a pointer led to it, so it may outlive its roots */
} fr_lender;

enum fr_owner { FR_NOT_OWNED, FR_OWNED_BY_CLASS, FR_OWNED_BY_BOX };

typedef struct {
  PyObject_HEAD
  char *address;
  char *home; /* its own storage, while it lives in the array of a call */
  fr_class *class;
  fr_pin *pin;
  void *box; /* made when first needed, unless the dynamic type is private */
  fr_lender lender;
  PyObject *keeps; /* a dict of what native pointers in it may lead to */
  PyObject *weak_references;
  int64_t size;
  int64_t identity;        /* its key in the registry, or 0 */
  void (*destroy)(void *); /* for a C pointer that Python has to free */
  uint8_t owner;
  bool lends; /* its pin counts one loan for it */
  bool exact; /* `class` is its dynamic type */
} fr_object;

/* A Python callable with an address that native code can call. */
typedef struct {
  PyObject_HEAD
  PyObject *callable;
  fr_callback *callback;
  struct fr_thunk *thunk;
  PyObject *key; /* in the table of kept closures */
  int extent_count;
  int64_t extents[FR_MAX_RANK]; /* of its FR_SIZED_BY_CALL arrays */
  bool has_plain_numbers;       /* it takes only single numbers that it cannot change, and returns one */
  fr_frame *frame;              /* the call that it was passed to, while that lasts */
} fr_closure;

typedef struct {
  const char *name; /* as NumPy calls it */
  uint8_t bytes;
  char family;        /* NumPy's kind letter */
  int storage, shown; /* NumPy's type numbers; they differ for wide logicals */
} fr_number_info;

extern const fr_number_info fr_numbers[FR_TEXT];
extern PyTypeObject fr_object_type, fr_object_array_type, fr_closure_type, fr_pointer_type;
extern PyTypeObject fr_function_self_type, fr_method_type, fr_handle_type;
extern PyObject *fr_fortran_error, *fr_status_error, *fr_package_name;

FR_INLINE bool fr_is_number(int type) { return type < FR_TEXT; }
FR_INLINE bool fr_is_text(int type) { return type == FR_TEXT || type == FR_WIDE_TEXT; }
FR_INLINE bool fr_takes_objects(const fr_arg *arg) { return arg->type == FR_OBJECT || arg->type == FR_ANY; }
FR_INLINE bool fr_is_object(PyObject *value) { return PyObject_TypeCheck(value, &fr_object_type); }
FR_INLINE bool fr_is_sequence(PyObject *value) {
  return PyList_Check(value) || PyTuple_Check(value) || PyArray_Check(value) ||
         Py_IS_TYPE(value, &fr_object_array_type);
}
/* `int`, `numpy.float32` or `list[str]`, as opposed to a value. */
FR_INLINE bool fr_is_type_selector(PyObject *value) {
  return PyType_Check(value) || Py_IS_TYPE(value, &Py_GenericAliasType);
}
/* The object that guards the native storage which a value is, or is a view of. */
FR_INLINE fr_object *fr_native_base(PyObject *value) {
  while (value && PyArray_Check(value)) value = PyArray_BASE((PyArrayObject *)value);
  return value && fr_is_object(value) ? (fr_object *)value : NULL;
}
/* The list of the objects of an array argument, in Fortran's order, or NULL. */
FR_INLINE PyObject *fr_elements_of(const fr_arg *arg, const fr_slot *slot) {
  return fr_takes_objects(arg) && slot->held && PyList_CheckExact(slot->held) ? slot->held : NULL;
}
FR_INLINE fr_object *fr_object_at(PyObject *list, Py_ssize_t index) {
  return (fr_object *)PyList_GET_ITEM(list, index);
}
FR_INLINE int fr_character_bytes(int type) { return type == FR_WIDE_TEXT ? 4 : 1; }
FR_INLINE int64_t fr_count(const fr_place *place) {
  int64_t count = 1;
  for (int axis = 0; axis < place->rank; axis++) count *= place->extents[axis];
  return count;
}
/* `offset` counts elements in Fortran's order. */
FR_INLINE char *fr_element_address(const fr_place *place, int64_t offset) {
  char *address = place->address;
  for (int axis = 0; axis < place->rank; offset /= place->extents[axis++])
    address += offset % place->extents[axis] * place->strides[axis];
  return address;
}
FR_INLINE bool fr_scope_lasts(const fr_pin *scope) {
  for (; scope; scope = scope->outer)
    if (scope->dead || (scope->word && (scope->word->dead || *(void **)scope->word->address != scope->expected)))
      return false;
  return true;
}
FR_INLINE bool fr_is_alive(const fr_object *object) {
  return object->address && !(object->pin && object->pin->dead) && fr_scope_lasts(object->lender.scope);
}

/* values/errors.c */
FR_COLD int fr_fail(PyObject *exception, const fr_arg *arg, const char *format, ...);
FR_COLD int fr_fail_type(const fr_arg *arg, const char *expected, PyObject *value);
FR_COLD int fr_fail_shape(const fr_arg *arg, const fr_place *expected, bool or_more, int rank, const int64_t *given);
FR_COLD int fr_fail_rank(const fr_arg *arg, int rank, const int64_t *given);
FR_COLD int fr_fail_gone(void);
FR_COLD int fr_fail_memory(void);
PyObject *fr_take_exception(void);
void fr_restore_exception(PyObject *exception);
PyObject *fr_import(const char *module, const char *name);

/* values/numbers.c */
int fr_convert_number(const fr_arg *arg, int type, PyObject *value, void *out);
PyObject *fr_other_number_out(int type, const void *address);
int64_t fr_read_integer(int type, const void *address);
int fr_write_integer(const fr_arg *arg, int type, int64_t value, void *out);
int fr_type_of_dtype(PyArray_Descr *dtype);

FR_INLINE int fr_number_in(const fr_arg *arg, PyObject *value, void *out) {
  if (arg->type == FR_FLOAT64 && PyFloat_CheckExact(value)) {
    *(double *)out = PyFloat_AS_DOUBLE(value);
    return 0;
  }
  if (arg->type == FR_INT32 && PyLong_CheckExact(value)) {
    /* An int of one 30-bit digit, as most are, is read without a call. */
#if PY_VERSION_HEX >= 0x030C0000
    if (FR_LIKELY(PyUnstable_Long_IsCompact((PyLongObject *)value))) {
      *(int32_t *)out = (int32_t)PyUnstable_Long_CompactValue((PyLongObject *)value);
      return 0;
    }
#else
    if (FR_LIKELY((size_t)(Py_SIZE(value) + 1) <= 2)) {
      *(int32_t *)out = Py_SIZE(value) ? (int32_t)(Py_SIZE(value) * ((PyLongObject *)value)->ob_digit[0]) : 0;
      return 0;
    }
#endif
  }
  return fr_convert_number(arg, arg->type, value, out);
}

FR_INLINE PyObject *fr_number_out(int type, const void *address) {
  if (type == FR_FLOAT64) return PyFloat_FromDouble(*(const double *)address);
  if (type == FR_INT32) return PyLong_FromLong(*(const int32_t *)address);
  return fr_other_number_out(type, address);
}

/* values/arrays.c */
int fr_refuse_masked(const fr_arg *arg, PyObject *value);
PyArrayObject *fr_as_array(const fr_arg *arg, PyObject *value);
PyArrayObject *fr_packed_array(int type, PyArrayObject *array);
int fr_check_written(const fr_arg *arg, PyObject *value);
int fr_set_shape(const fr_arg *arg, fr_place *place, int rank, const npy_intp *extents);
void fr_pack_strides(fr_place *place);
void fr_copy_elements(const fr_place *place, void *packed, bool to_place);
PyObject *fr_new_array(int type, const fr_place *place, bool zeroed);
PyObject *fr_shown_array(int type, PyObject *array);

/* values/text.c */
int fr_text_in(const fr_arg *arg, fr_slot *slot);
int fr_text_resize(const fr_arg *arg, fr_slot *slot, int64_t characters);
PyObject *fr_text_out(const fr_arg *arg, const fr_place *place);
int fr_text_write_back(const fr_arg *arg, fr_slot *slot);

/* values/pointers.c */
int fr_address_in(const fr_arg *arg, PyObject *value, void **address);
PyObject *fr_address_out(void *address);

/* values/places.c */
void fr_describe(fr_place *place, const CFI_cdesc_t *descriptor);
PyObject *fr_value_out(const fr_arg *arg, const fr_place *place, const fr_lender *lender);
int fr_store(const fr_arg *arg, const fr_place *place, PyObject *value);

/* calls/slots.c */
void *fr_new_buffer(fr_slot *slot, int64_t count, int64_t length);
int fr_convert_alone(const fr_arg *arg, fr_slot *slot, PyObject *value);
void fr_release(fr_slot *slot);
void fr_bounds_of(const fr_place *place, uintptr_t *low, uintptr_t *high);

/* calls/call.c and values/overloads.c */
PyObject *fr_call(const fr_function *function, fr_procedure *procedure, void *bound, PyObject *const *values,
                  Py_ssize_t count, PyObject *keywords);
PyObject *fr_call_unnamed(fr_procedure *procedure, PyObject *const *values, Py_ssize_t count);
int fr_try_overload(fr_procedure *procedure, PyObject *const *values, Py_ssize_t count, PyObject *keywords,
                    PyObject **matched);
int fr_choose(const fr_function *function, PyObject *const *values, Py_ssize_t count, PyObject *keywords,
              fr_procedure **chosen);
FR_COLD PyObject *fr_fail_overloads(const fr_function *function, const char *problem, PyObject *const *values,
                                    Py_ssize_t count, PyObject *keywords);
PyObject *fr_call_function(const fr_function *function, PyObject *const *values, Py_ssize_t count, PyObject *keywords);

/* calls/guard.c and calls/output.c */
int fr_manage(const fr_class *class, int64_t operation, fr_place *place);
int fr_locate(const fr_procedure *getter, void *object, fr_place *place);

/* calls/functions.c */
PyObject *fr_new_function(fr_function *function, void *bound);
PyObject *fr_new_method(fr_function *function, PyObject *class);
PyObject *fr_module_name(const char *module);
int fr_ready_functions(void);

/* calls/callbacks.c, calls/closures.c and calls/thunks.c */
extern size_t fr_closure_count;
int fr_watch_outputs(void);
int fr_callable_in(const fr_arg *arg, fr_slot *slot);
PyObject *fr_callable_out(const fr_arg *arg, void *address);
void *fr_closure_address(const fr_closure *closure);

/* objects/pins.c */
extern atomic_size_t fr_deaths; /* counts the times that storage went while Python still looked at it */
void fr_free_unless_pinned(void *address);
fr_pin *fr_pin_address(void *address);
fr_pin *fr_new_scope(void);
fr_pin *fr_scope_of_allocation(const fr_object *owner, void *allocation, int64_t *offset);
fr_pin *fr_hold(fr_pin *pin);
void fr_unpin(fr_pin *pin);

/* objects/object.c and objects/passing.c */
fr_object *fr_create(PyTypeObject *type, fr_class *class, const fr_object *original);
fr_object *fr_borrow(PyTypeObject *type, fr_class *class, void *address, const fr_lender *lender);
void fr_move_to(fr_object *object, char *address);
int fr_check_object(const fr_arg *arg, PyObject *value);
void *fr_box_of(fr_object *object);
int fr_object_in(const fr_arg *arg, fr_slot *slot);
int fr_any_in(const fr_arg *arg, fr_slot *slot);
int fr_classify(const fr_arg *arg, fr_place *place, fr_class **class, bool *exact);
PyObject *fr_object_out(const fr_arg *arg, const fr_place *place, const fr_lender *lender);
PyObject *fr_adopt(const fr_arg *arg, const fr_place *place);
int fr_assign(fr_class *class, void *address, fr_object *value);
bool fr_give_back(fr_object *object, const fr_arg *arg, const fr_place *place);
void fr_swap(void *left, void *right, size_t size);

/* objects/object_arrays.c */
int fr_objects_in(const fr_arg *arg, fr_slot *slot);
int fr_make_objects(const fr_arg *arg, fr_slot *slot);
void fr_objects_write_back(const fr_slot *slot);
PyObject *fr_nest(PyObject *flat, const fr_place *place);
PyObject *fr_objects_out(const fr_arg *arg, const fr_place *place, const fr_lender *lender);

/* objects/aliases.c and objects/lodging.c */
FR_COLD int fr_lodge_objects(const fr_procedure *procedure, fr_slot *slots);
FR_COLD void fr_send_objects_home(const fr_procedure *procedure, fr_slot *slots);
int fr_separate_objects(const fr_procedure *procedure, fr_slot *slots);

/* objects/keeps.c */
int fr_register(fr_object *object, int64_t identity);
void fr_unregister(fr_object *object);
fr_object *fr_registered(int64_t identity);
FR_COLD fr_object *fr_proxy_around(const void *address);
PyObject *fr_known_object(const fr_frame *frame, const fr_arg *arg, const fr_place *place);
PyObject *fr_roots_of_call(const fr_frame *frame, void *address);
PyObject *fr_copy_static_keeps(void);
int fr_keep_references(const fr_frame *frame, PyObject *earlier_static_keeps);
int fr_share_keeps(fr_object *receiver, PyObject *giver);

/* objects/members.c, objects/classes.c and objects/state.c */
PyObject *fr_get_member(fr_object *object, fr_member *member);
int fr_set_member(fr_object *object, fr_member *member, PyObject *value);
int fr_member_place(fr_object *object, fr_member *member, fr_place *place);
FR_COLD int fr_add_member(PyObject *type, const fr_entry *entry, bool of_object);
FR_COLD int fr_ready_class(fr_class *class);
fr_class *fr_class_of(PyTypeObject *type);
PyObject *fr_new_object(PyTypeObject *type, const fr_object *original);
int fr_identify(fr_object *object);
int fr_stamp(const fr_object *object);
int fr_take_attributes(PyObject *self, PyObject *original, bool shares_dict);
int fr_components(const fr_class *class, uint32_t skipped, fr_member **members);
FR_COLD PyObject *fr_object_repr(PyObject *self);
extern PyMethodDef fr_state_methods[];

/* c/, and what it needs of calls/ */
void *fr_plain_pointer(const fr_pointee *pointee, PyObject *value);
int fr_pointer_in(const fr_arg *arg, fr_slot *slot);
PyObject *fr_pointer_out(const fr_pointee *pointee, void *address);
int fr_store_pointer(const fr_arg *arg, fr_object *holder, void *address, PyObject *value);
int fr_return_pointer(const fr_arg *arg, void *address, PyObject *value);
int fr_settle_pointers(const fr_procedure *procedure, fr_slot *slots);
int fr_keep_with_copy(fr_object *holder, const void *address, PyObject *giver);
int fr_destroy(fr_object *object);
PyObject *fr_null(void);
int fr_manage_struct(const fr_class *class, int64_t operation, fr_place *place);
int fr_c_member_place(fr_object *object, const fr_member *member, fr_place *place);
PyObject *fr_get_c_member(fr_object *object, const fr_member *member);
int fr_set_c_member(fr_object *object, const fr_member *member, PyObject *value);
PyObject *fr_c_pointer_repr(fr_object *object, const fr_member *member);
PyObject *fr_enumeration(fr_namespace *table);
bool fr_is_thunk(void *address);
void *fr_bound_address(PyObject *callable, const fr_function *function);

/* ferrule_runtime.f90 */
void *fr_new_box(void);
void *fr_clone_box(void *box);
void *fr_mold_box(void *box, bool copies, void **address);
bool fr_same_type(void *left, void *right);
void fr_free_box(void *box);
void fr_box_value(fr_place *place);
void fr_classify_value(fr_place *place);

#pragma GCC visibility pop

#endif
