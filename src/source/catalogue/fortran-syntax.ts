import type { Entry } from "./entry.js";

export const fortranSyntax = {
  "fortran-syntax": {
    severity: "error",
    explanation: "A statement does not follow Fortran's grammar. Reading goes on at the next statement.",
    help: "correct the statement; if the compiler accepts it, pass the same source-form and -D flags with --fflags",
  },
  "misplaced-statement": {
    severity: "error",
    explanation:
      "A statement stands where Fortran does not allow it, such as an assignment in a module's specification part, or an END that closes nothing.",
    help: "move the statement, or check for a missing `contains` or `end` above it",
  },
  "missing-end": {
    severity: "error",
    explanation:
      "A program unit, type, interface or construct is opened and never closed, or closed under another name.",
    help: "close it with the matching `end` statement",
  },
  "bad-source-form": {
    severity: "error",
    explanation:
      "In fixed form, columns 1 to 5 hold only a label and column 6 marks a continuation. Files named .f, .for, .ftn and .fpp are read as fixed form.",
    help: "if the file is in free form, name it .f90 or pass --fflags=-ffree-form",
  },
  "circular-include": {
    severity: "error",
    explanation: "An `include` line names a file that is already being read. Fortran has no way to end such a cycle.",
    help: "remove the line, or move what both files need into a third",
  },
  "ignored-directive": {
    severity: "warning",
    explanation:
      "A line starts with `#` in a file that is not preprocessed. As with gfortran the line is skipped, so both sides of an `#if` are read.",
    help: "give the file an upper-case suffix (.F90, .F) or pass --fflags=-cpp",
  },
} satisfies Record<string, Entry>;
