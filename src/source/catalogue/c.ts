import type { Entry } from "./entry.js";

export const c = {
  "c-syntax": {
    severity: "error",
    explanation: "After preprocessing, a declaration is not valid C. C++ is not read.",
    help: "check that a C compiler accepts the file with the same -D and -I options",
  },
  "c-unknown-type": {
    severity: "error",
    explanation:
      "A name stands where a type belongs, but no typedef declares it. Often the header expects another to be included before it, or the name is a macro that the library's own build defines.",
    help: 'include its header first (--cflags "-include stdio.h"), or define it with -D',
  },
  "c-header-skipped": {
    severity: "warning",
    explanation:
      "A `.h` file that was found in a folder is not valid C on its own. It is taken for a fragment of the C file that includes it, or for a part of the Fortran or C++ beside it.",
    help: "name the header itself to see its errors, or leave it out with --exclude",
  },
  "c-unsupported-type": {
    severity: "warning",
    explanation:
      "A C type has no counterpart in Python or NumPy: `va_list`, a vector, `__int128`, or a floating type other than `float`, `double` and `long double`.",
    help: "add a static inline function with plainer types to a header of your own, and wrap that too",
  },
  "c-variadic": {
    severity: "warning",
    explanation: "A function that ends in `...` does not say which further arguments it takes.",
    help: "add a static inline function with fixed parameters to a header of your own, and wrap that too",
  },
  "c-missing-symbol": {
    severity: "warning",
    explanation:
      "A header declares a function or variable that neither the sources nor the libraries define. Headers often declare more than one build of their library has.",
    help: "name the file that defines it, or its library with -l or --pkg-config",
  },
  "c-unreachable": {
    severity: "warning",
    explanation:
      "The declaration is thread-local, does not state its parameters, or has an attribute that forbids using it.",
    help: "add a static inline function that gives access to a header of your own, and wrap that too",
  },
} satisfies Record<string, Entry>;
