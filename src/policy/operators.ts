/** Fortran's operators under Python's names. */
import type { Procedure } from "../semantics/ir.js";
import type { Action } from "./plan.js";

interface Spelling {
  /** Of the function that stands for it where no class can. */
  readonly word: string;
  readonly binary?: string;
  readonly reflected?: string;
  readonly unary?: string;
}

const arithmetic = (word: string, unary?: string): Spelling => ({
  word,
  binary: `__${word}__`,
  reflected: `__r${word}__`,
  unary,
});
const comparison = (word: string, mirror: string): Spelling => ({
  word,
  binary: `__${word}__`,
  reflected: `__${mirror}__`,
});

const spellings: Readonly<Record<string, Spelling>> = {
  "+": arithmetic("add", "__pos__"),
  "-": arithmetic("sub", "__neg__"),
  "*": arithmetic("mul"),
  "/": arithmetic("truediv"),
  "**": arithmetic("pow"),
  "//": arithmetic("floordiv"),
  ".and.": arithmetic("and"),
  ".or.": arithmetic("or"),
  ".neqv.": arithmetic("xor"),
  ".not.": { word: "not", unary: "__invert__" },
  "==": comparison("eq", "eq"),
  "/=": comparison("ne", "ne"),
  "<": comparison("lt", "gt"),
  "<=": comparison("le", "ge"),
  ">": comparison("gt", "lt"),
  ">=": comparison("ge", "le"),
  "=": { word: "assign", binary: "assign" },
};

/** `+` for `operator(+)` and `=` for `assignment(=)`; undefined for a plain name. */
export function operatorOf(name: string): string | undefined {
  return /^(?:operator|assignment)\((.+)\)$/.exec(name)?.[1];
}

/** The operator through which a shim makes its call, if it uses one. */
export function operatorIn(action: Action): string | undefined {
  if (action.tag === "procedure") return operatorOf(action.access.name);
  return action.tag === "binding" ? operatorOf(action.name) : undefined;
}

export function isDefinedInputOutput(name: string): boolean {
  return /^(read|write)\(/.test(name);
}

/** `.cross.` is `cross`. */
export function operatorWord(operator: string): string {
  return spellings[operator]?.word ?? operator.replaceAll(".", "");
}

/** The method through which Python reaches the specific when the operand at `position` is `self`. */
export function operatorMethod(operator: string, specific: Procedure, position: number): string | undefined {
  const spelling = spellings[operator];
  if (specific.dummies.length === 1) return spelling?.unary;
  return position === 0 ? spelling?.binary : spelling?.reflected;
}
