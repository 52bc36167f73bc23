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
} satisfies Record<string, Entry>;
