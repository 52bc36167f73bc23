import type { Entry } from "./entry.js";

export const semantics = {
  "duplicate-module": {
    severity: "error",
    explanation: "Two sources define a module or submodule of the same name, so a `use` of it could mean either.",
    help: "Leave one of the files out with --exclude, or rename one of the modules.",
  },
  "duplicate-symbol": {
    severity: "error",
    explanation: "Two procedures would have the same name in the compiled library, which cannot then be linked.",
    help: "Leave one of the files out with --exclude, or rename one of the procedures.",
  },
  "duplicate-declaration": {
    severity: "error",
    explanation: "One scope declares a name twice, or gives it two types.",
    help: "Remove or rename one of the declarations.",
  },
  "circular-use": {
    severity: "error",
    explanation: "Modules use one another in a circle, so none of them can be compiled first.",
    help: "Move what they share into a module of its own, or move the procedures into a submodule.",
  },
  "circular-definition": {
    severity: "error",
    explanation: "A constant, kind, interface or parent type is defined in terms of itself.",
    help: "Define it from something that is declared earlier.",
  },
  "undefined-name": {
    severity: "error",
    explanation: "A declaration names something that is not declared there, in its host or in a module that it uses.",
    help: "Check the spelling, or add the declaration, `use` or `import` that brings the name in.",
  },
  "missing-type": {
    severity: "error",
    explanation: "Under `implicit none`, an argument, result or variable has no type declaration.",
    help: "Declare its type.",
  },
  "invalid-kind": {
    severity: "error",
    explanation:
      "The compiler has no such kind for this type. A negative kind comes from `selected_real_kind` or " +
      "`selected_int_kind` when no kind is precise or wide enough.",
    help: "Use one of the kinds that `ferrule probe` lists.",
  },
  "not-constant": {
    severity: "warning",
    explanation:
      "A kind depends on an expression whose value ferrule cannot work out. It never guesses, so what needs that " +
      "kind is left out.",
    help: "Write the kind with literals, named constants and standard intrinsic functions.",
  },
  "unknown-type": {
    severity: "warning",
    explanation:
      "The type or interface is not defined in the sources: it comes from a module that has no source, or is a " +
      "vendor extension. What needs it is left out.",
    help: "Add the source that defines it, or write a Fortran procedure that does without it.",
  },
  "unsupported-directive": {
    severity: "warning",
    explanation:
      "ferrule follows the f2py directives `intent` (`in`, `out`, `inout`, `inplace`, `hide`, `copy`), `dimension`, " +
      "`depend`, `optional`, `check` and `threadsafe`. Any other has no effect.",
    help: "Remove the directive, or say the same in a contract.",
  },
  "unreadable-directive": {
    severity: "warning",
    explanation:
      "A part of an f2py directive has no effect, because it is malformed, names no argument, or has an expression " +
      "beyond numbers, arguments, operators and `len`, `shape`, `size`, `rank`, `slen`, `min`, `max` and `abs`.",
    help: "Correct or simplify the directive.",
  },
  "unlinkable-procedure": {
    severity: "warning",
    explanation:
      "The procedure, or something that it calls, is defined by no compiled source and no library. A build leaves " +
      "it out, so that the rest of the package can be imported.",
    help: "Add the source that defines it, or its library with -l (such as -llapack -lblas).",
  },
} satisfies Record<string, Entry>;
