import type { Entry } from "./entry.js";

export const preprocessing = {
  "bad-directive": {
    severity: "error",
    explanation: "A line starts with `#`, but is no preprocessor directive, or lacks what its directive needs.",
    help: "check the directive's spelling and operands",
  },
  "bad-macro": {
    severity: "error",
    explanation: "A macro's parameter list is malformed, or its body misuses `#`, `##` or `__VA_OPT__`.",
    help: "correct the macro's definition",
  },
  "bad-macro-call": {
    severity: "error",
    explanation:
      "A macro is given the wrong number of arguments, its call is never closed, or its `##` joins two tokens into something that is no token.",
    help: "compare the call with the macro's definition",
  },
  "recursive-macro": {
    severity: "error",
    explanation: "In gfortran's traditional preprocessor, a macro whose expansion holds its own name never ends.",
    help: "give the macro a name that its body does not use",
  },
  "bad-condition": {
    severity: "error",
    explanation: "After its macros are expanded, the condition of an `#if` or `#elif` is no integer expression.",
    help: "check the condition, and that each macro in it is defined with a value (-DNAME=VALUE)",
  },
  "unbalanced-conditional": {
    severity: "error",
    explanation: "Each `#if`, `#ifdef` and `#ifndef` needs an `#endif` in the same file, and at most one `#else`.",
    help: "match each #if with one #endif",
  },
  "unclosed-comment": {
    severity: "error",
    explanation:
      "A `/*` has no `*/`. In Fortran that gfortran preprocesses, `/*` starts a C comment even within a `!` comment.",
    help: "close the comment with */",
  },
  "missing-include": {
    severity: "error",
    explanation: "An included file is neither beside the file that includes it nor in a folder that is searched.",
    help: "name its folder with -I, or install the package that has it",
  },
  "error-directive": {
    severity: "error",
    explanation: "The source reached an `#error` directive, usually because it needs a macro that was not defined.",
    help: "read the conditions around the directive, and define what they need with -D",
  },
  "warning-directive": {
    severity: "warning",
    explanation: "The source reached a `#warning` directive.",
    help: "read the conditions around the directive",
  },
} satisfies Record<string, Entry>;
