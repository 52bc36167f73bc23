/**
 * Fortran as it was written: nothing is evaluated or resolved. Names and keywords are in lower case.
 * Every position is in a field called `at` or `endAt`.
 */
export type * from "./ast/declarations.js";
export type * from "./ast/expressions.js";
export type * from "./ast/statements.js";
export type * from "./ast/units.js";
