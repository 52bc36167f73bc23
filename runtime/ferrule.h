/* The tables that a generated package fills and the runtime reads. Generated C includes nothing else of ferrule's. */
#ifndef FERRULE_H
#define FERRULE_H

#include <stddef.h>
#include <stdint.h>

#define FR_MAX_RANK 15
#define FR_ANY_RANK (-1)
#define FR_NOBODY (-1)
#define FR_MAX_LOOP_ARGS 32 /* what NumPy 1.26 can iterate over at once */

/* The type of one element. ferrule_runtime.f90 repeats the numbers. */
/* clang-format off */
enum fr_type {
  FR_INT8, FR_INT16, FR_INT32, FR_INT64,
  FR_UINT8, FR_UINT16, FR_UINT32, FR_UINT64,
  FR_FLOAT32, FR_FLOAT64, FR_LONGDOUBLE,
  FR_COMPLEX64, FR_COMPLEX128, FR_CLONGDOUBLE,
  FR_BOOL8, FR_BOOL16, FR_BOOL32, FR_BOOL64,
  FR_TEXT, FR_WIDE_TEXT,
  FR_OBJECT, FR_ANY, FR_ADDRESS, FR_CALLABLE,
  FR_C_POINTER,
  FR_VOID, FR_OPAQUE /* only as what a C pointer leads to */
};
/* clang-format on */

/* Where an argument's value comes from. */
enum fr_source {
  FR_PASSED, /* the caller, else `value` or `literal` */
  FR_MADE,   /* zeroed storage that the runtime makes, or the caller's buffer */
  FR_GIVEN,  /* the shim hands it to fr_give */
  FR_BOUND   /* the address of the procedure that the function object stands for */
};

enum fr_arg_flag {
  FR_WRITTEN = 1 << 0,
  FR_RETURNED = 1 << 1,
  FR_OPTIONAL = 1 << 2,
  FR_NULLABLE = 1 << 3,    /* None means unallocated or disassociated */
  FR_DESCRIPTOR = 1 << 4,  /* the shim takes a C descriptor */
  FR_IN_PLACE = 1 << 5,    /* the shim takes an fr_place, not the address of the data */
  FR_STRIDED = 1 << 6,     /* it need not be contiguous */
  FR_SEQUENCE = 1 << 7,    /* explicit shape or assumed size: trailing extents of 1 may be left off */
  FR_TARGET = 1 << 8,      /* native code may point to it, so a written one is never copied */
  FR_KEPT = 1 << 9,        /* native code may still point to it after the call */
  FR_INFERRED = 1 << 10,   /* `value` is the extent of an array */
  FR_GIVEN_BACK = 1 << 11, /* passed in, then handed to fr_give */
  FR_BORROWED = 1 << 12,   /* what is given stays native code's own */
  FR_CONSTANT = 1 << 13,   /* what is given must not change */
  FR_POLYMORPHIC = 1 << 14,
  FR_EXACT_TEXT = 1 << 15,    /* trailing blanks count */
  FR_SELECTOR = 1 << 16,      /* an output whose keyword may name a type */
  FR_REASSOCIATED = 1 << 17,  /* a pointer that native code may free or point elsewhere */
  FR_RECEIVED = 1 << 18,      /* in a callback: the callable receives it */
  FR_COPIED = 1 << 19,        /* native code gets a copy of an input; Python gets a result by assignment */
  FR_UNNAMED = 1 << 20,       /* no keyword passes it */
  FR_REQUIRED = 1 << 21,      /* a keyword that must be given */
  FR_SIZED_BY_CALL = 1 << 22, /* in a callback: the call that the callable was passed to gives its extents */
  /* For C. */
  FR_ACCUMULATES = 1 << 24, /* a later value does not take the place of one that is kept */
  FR_TERMINATED = 1 << 25,  /* a text output that ends at its first zero */
  FR_TAKES_NONE = 1 << 26,  /* None is the null pointer */
  FR_NONNULL = 1 << 27,
  FR_FLAT = 1 << 28,    /* its one extent counts the elements of an array of any rank */
  FR_FREED = 1 << 29,   /* the call frees what it points to */
  FR_BY_VALUE = 1 << 30 /* in a callback: a struct that is passed by value */
};

/* Integer expressions, in postfix. Each ends with FR_END; an array has one for each dimension. */
enum fr_op {
  FR_END,
  FR_UNKNOWN, /* alone: the extent is not checked */
  FR_INTEGER, /* value */
  FR_VALUE,   /* argument */
  FR_ELEMENT, /* argument, offset */
  FR_SIZE,    /* argument, dimension or -1 */
  FR_LENGTH,  /* argument, trimmed */
  FR_READ, /* argument or -1, path, and a dimension, -1 for the size, -2 for the value or -3 less an element's offset */
  FR_SKIP, /* how many words */
  FR_SKIP_UNLESS,
  FR_MEASURE, /* path, count, and that many arguments: what the member's getter gives for them */
  FR_NEGATE,
  FR_ABS,
  FR_NOT,
  FR_ADD,
  FR_SUBTRACT,
  FR_MULTIPLY,
  FR_DIVIDE,
  FR_FLOOR_DIVIDE,
  FR_POWER,
  FR_MOD,
  FR_MODULO,
  FR_BIT_OR,
  FR_BIT_AND,
  FR_MIN,
  FR_MAX,
  FR_EQ,
  FR_NE,
  FR_LT,
  FR_LE,
  FR_GT,
  FR_GE,
  /* Only in a check, which is in prefix and works with doubles. */
  FR_CHOOSE,    /* the words in each branch; then the condition and the branches */
  FR_WHOLE,     /* an integer expression */
  FR_REAL,      /* the bits of a double */
  FR_REAL_VALUE /* argument, offset or -1 */
};

#define FR_CODE(...) ((const int64_t[]){__VA_ARGS__})
#define FR_LIST(type, ...) ((type[]){__VA_ARGS__})

typedef void (*fr_code)(void);
/* Calls `code` with the given pointers. */
typedef void (*fr_invoke)(fr_code code, void **natives);

typedef struct fr_class fr_class;
typedef struct fr_callback fr_callback;
typedef struct fr_member fr_member;

enum fr_pointee_flag {
  FR_UNWRITTEN = 1 << 0, /* const */
  FR_BYTES = 1 << 1,     /* it takes anything bytes-like */
  FR_CHARACTERS = 1 << 2
};

/* What a C pointer leads to. */
typedef struct fr_pointee {
  const char *name;
  uint16_t id; /* the same for types that differ only in `const` */
  uint8_t type, flags;
  fr_class *class;
  fr_callback *callback;
  const struct fr_pointee *next; /* for a pointer to a pointer */
} fr_pointee;
typedef struct fr_terms fr_terms;

/* A value as it lies in memory, for whatever a bind(C) argument cannot carry. ferrule_runtime.f90 has its twin. */
typedef struct {
  void *address;
  void *box;   /* a Fortran fr_box that points to it with its dynamic type */
  void *token; /* a second address, for those who need one */
  int64_t present;
  int64_t length;  /* of one element, in bytes */
  int64_t dynamic; /* an index into the package's classes, or -1 - fr_type */
  int64_t rank;
  int64_t extents[FR_MAX_RANK];
  int64_t strides[FR_MAX_RANK];
} fr_place;

typedef struct {
  const char *name;
  uint8_t type;
  int8_t rank;
  uint8_t source;
  uint32_t flags;
  const int64_t *extents;
  const int64_t *length; /* in characters; NULL if assumed or deferred */
  const int64_t *value;  /* the default, or what is computed for an argument that is no parameter; it fills an array */
  const char *literal;   /* the default as a Python literal */
  fr_class *class;
  fr_callback *callback;
  const fr_pointee *pointee;
  void (*destroy)(void *); /* frees a C pointer that is returned */
  int16_t kept_by; /* one more than the argument that keeps a C pointer alive, or FR_NOBODY; 0 for the usual rule */
} fr_arg;

enum fr_procedure_flag {
  FR_ELEMENTAL = 1 << 0, /* its last parameter is `out`, if it returns anything */
  FR_LOOPS = 1 << 1,     /* the shim takes a count and a step for each argument, and loops itself */
  FR_NOGIL = 1 << 2,
  FR_CALLS_BACK = 1 << 3,
  FR_NOT_REENTRANT = 1 << 4,
  FR_KEEPS = 1 << 5,         /* references may pass from its arguments into its objects */
  FR_STORES_STATIC = 1 << 6, /* or into static storage */
  FR_STORES_HEAP = 1 << 7,   /* or into memory that static storage leads to */
  FR_ONLY_POINTS = 1 << 8,   /* it sets a pointer to its argument, and no other reference moves */
  FR_SETTLES = 1 << 15       /* C may keep, free or give out pointers in it */
};

#define FR_OUT_PARAMETER (-1)

typedef struct {
  fr_invoke invoke;
  fr_code code;
  uint32_t flags;
  int16_t count; /* of args; a function's result is the first */
  int16_t parameter_count, positional, required;
  const fr_arg *args;
  const int16_t *parameters; /* indices into args, in Python's order */
  fr_member **const *paths;  /* for FR_READ: each a NULL-terminated chain of members */
  const fr_terms *terms;
  const char *signature; /* of an overload, for error messages */
  /* The runtime's own. */
  struct fr_prepared *prepared;
} fr_procedure;

enum fr_function_flag {
  FR_GENERIC = 1 << 0,
  FR_OPERATOR = 1 << 1, /* no match gives NotImplemented */
  FR_STATIC = 1 << 2
};

typedef struct {
  const char *name;
  const char *module; /* below the package; empty for the package itself */
  const char *doc;    /* starts with the signature, in the form that CPython reads */
  uint32_t flags;
  int32_t count;
  fr_procedure *overloads;
  /* The runtime's own. */
  void *object;
} fr_function;

/* Lists of these two end with one that has no text. */
typedef struct {
  const char *text;
  const int64_t *test;
} fr_check;

typedef struct {
  int64_t code;
  const char *text;
} fr_message;

typedef struct {
  const char *label;
  int16_t argument, described; /* the second gives the message, unless it is -1 */
  const int64_t *succeeds;     /* NULL for a pointer, which must not be null */
  const fr_message *messages;
  fr_function *const *describers; /* NULL-terminated: they turn `described` into the message */
} fr_status;

/* A pointer that C gives, and that Python gets as an array. A list ends with one that has no count. */
typedef struct {
  int16_t argument;
  const int64_t *count;
} fr_copied;

/* A named tuple. */
typedef struct {
  const char *name, *module, *doc, *fields;
  /* The runtime's own. */
  void *type;
} fr_tuple;

/* What a contract or a directive puts around a call. */
struct fr_terms {
  const fr_check *checks;
  const fr_copied *copied;
  const fr_status *status;
  fr_tuple *tuple;
  const int16_t *fields; /* indices into args */
};

struct fr_callback {
  const char *name;
  int16_t count, return_count, required_returns;
  const fr_arg *args;
  const int16_t *returns; /* indices into args, in the order that the callable returns them */
  fr_code (*trampoline)(void);
  fr_function *native; /* calls a native procedure of this interface */
  /* The runtime's own. */
  void **arrays;
};

enum fr_member_flag {
  FR_FIXED = 1 << 0, /* it never moves: `get` runs once to find it, and the runtime reads and writes it */
  FR_READ_ONLY = 1 << 1,
  FR_HIDDEN = 1 << 2, /* only part of the pickled state, as bytes */
  FR_POINTER = 1 << 3,
  /* For C. */
  FR_UNSAVED = 1 << 8, /* a hidden member holds its bytes for a pickle */
  FR_BITS = 1 << 9,
  FR_DECAYED = 1 << 10 /* its address is the pointer's value */
};

/* A component, variable or constant. Its procedures take the object first, if there is one. */
struct fr_member {
  const char *name;
  const char *doc;
  uint32_t flags;
  fr_procedure *get, *set, *lower_bounds;
  /* In place of those, for C. c/structs.c tells what a layout holds. */
  const fr_arg *value;
  const long *layout;
  /* The runtime's own. For a component, the address is an offset. */
  fr_place *place;
  void *constant; /* a number or string that has been read */
};

enum fr_entry_kind { FR_NO_ENTRY, FR_FUNCTION, FR_MEMBER, FR_CLASS, FR_NAMESPACE, FR_TUPLE, FR_ENUMERATION };

/* A name in a module or class. A list ends with FR_NO_ENTRY. */
typedef struct {
  const char *name;
  int kind;
  void *target;
} fr_entry;

enum fr_class_flag {
  FR_ABSTRACT = 1 << 0,
  FR_COPYABLE = 1 << 1,
  FR_PICKLABLE = 1 << 2,
  FR_ASSIGNABLE = 1 << 3,
  FR_REFERS = 1 << 4,         /* it can hold a pointer or a procedure pointer */
  FR_REFERS_INLINE = 1 << 5,  /* and all such lie in its own bytes */
  FR_MOVABLE = 1 << 6,        /* its value is its bytes, and it has no finalizer */
  FR_COPIES_PRIVATE = 1 << 7, /* the compiler can copy each private type that extends it */
  FR_FINALIZED = 1 << 8,      /* it, or a part of it, has a finalizer */
  FR_STRUCT = 1 << 15         /* of C: the runtime manages it, by its layout */
};

/* What a class's `manage` does to the object at place->address. */
enum fr_operation {
  FR_CREATE, /* sets address and length */
  FR_COPY,   /* the same, with the value at token */
  FR_DESTROY,
  FR_ASSIGN,  /* from the value at token */
  FR_POINT,   /* makes place->box point to it */
  FR_IDENTIFY /* stores `dynamic` in a proxy, as the identity of its Python object */
};

struct fr_class {
  const char *name, *module, *doc;
  uint32_t flags;
  fr_class *parent;
  void (*manage)(const int64_t *operation, fr_place *place);
  const fr_entry *entries;
  fr_function *constructor;
  fr_class *proxy;        /* of an abstract class: the native type behind Python's subclasses */
  fr_callback **deferred; /* of a proxy, NULL-terminated */
  const long *layout;     /* of a complete C struct */
  /* The runtime's own. */
  void *type;
  int64_t index;
};

/* A module, a COMMON block or a C enum. */
typedef struct {
  const char *name, *doc;
  const fr_entry *entries;
  /* The runtime's own. */
  void *object;
} fr_namespace;

enum fr_package_flag {
  FR_OPENMP = 1 << 0,
  FR_PREBUILT = 1 << 1,
  FR_RAISES_STATUS = 1 << 2,
  FR_HAS_C = 1 << 8,
  FR_PREBUILT_C = 1 << 9,
  FR_THREADED = 1 << 10 /* its C starts threads */
};

typedef struct {
  uint32_t flags;
  uint8_t default_integer, default_logical;
  const fr_namespace *root;
  const fr_namespace *const *modules; /* NULL-terminated, as is the next */
  fr_class *const *classes;
  /*
   * Sets `dynamic` to the nearest class of what place->box points to, and `present` if that is its very type.
   * For a proxy it also sets `token` to the identity.
   */
  void (*classify)(fr_place *place);
} fr_package;

extern const fr_package ferrule_package;

#endif
