/** The state of reading one body, and the few things that a statement can do to a variable. */
import type * as ast from "../../parsers/fortran/ast.js";
import { has, type ObjectSymbol, type Scope } from "../fortran/scopes/symbols.js";
import { type Cell, cellOf, type Holder, mark, type Passed, type Routine, type Survey } from "./routine.js";

export interface Reader {
  readonly survey: Survey;
  readonly routine: Routine;
  /** The innermost scope, which may be a block or an associate construct. */
  readonly scope: Scope;
  /** What associate names stand for. */
  readonly associations: Map<ObjectSymbol, Operand>;
  /** The dummies of each statement function. */
  readonly statementFunctions: Map<string, readonly ObjectSymbol[]>;
  /** The variables of the `do` loops that are running. */
  readonly counters: string[];
  /** The labels that may be jumped to. Undefined stands for any label. */
  readonly jumps: Set<number | undefined>;
}

/** What an expression refers to. `sources` are what a pointer to it, or a pointer in it, may lead to. */
export interface Operand extends Passed {
  /** The variable that it is or is a part of. */
  readonly variable: ObjectSymbol | undefined;
  readonly whole: boolean;
  /** Whether it is itself a pointer or allocatable, so that its value lies deeper than its place. */
  readonly indirect: boolean;
}

export interface Actual extends Operand {
  readonly keyword: string | undefined;
  readonly value: ast.Argument["value"];
}

export const plainValue: Operand = {
  variable: undefined,
  whole: false,
  indirect: false,
  place: undefined,
  sources: [],
};

export function isStatic(symbol: ObjectSymbol): boolean {
  if (has(symbol, "dummy") || has(symbol, "result")) return false;
  const { kind, savesAll } = symbol.scope;
  return (
    kind === "module" ||
    kind === "submodule" ||
    savesAll ||
    has(symbol, "save") ||
    has(symbol, "common") ||
    has(symbol, "static")
  );
}

export function holderOf(symbol: ObjectSymbol): Holder {
  return isStatic(symbol) ? "static" : symbol;
}

export function isTarget(variable: ObjectSymbol): boolean {
  return has(variable, "target") || has(variable, "pointer");
}

export function isLocalPointer(symbol: ObjectSymbol): boolean {
  return has(symbol, "pointer") && !has(symbol, "dummy") && !has(symbol, "result") && !isStatic(symbol);
}

/** Only dummies are asked about, and local pointers because they may stand for one. */
export function trackedCell({ survey, routine }: Reader, { variable }: Operand): Cell | undefined {
  return variable && (has(variable, "dummy") || isLocalPointer(variable))
    ? cellOf(survey, routine, variable)
    : undefined;
}

export function markOperand(reader: Reader, operand: Operand, marks: number): void {
  const cell = trackedCell(reader, operand);
  if (cell) mark(cell, marks);
}

export function store({ routine }: Reader, { place }: Passed, sources: readonly Holder[], deep: boolean): void {
  if (place)
    for (const source of sources) routine.flows.push({ holder: place.holder, deep: deep || place.deep, source });
}

/** Code that cannot be seen may put the pointers anywhere. */
export function lose({ routine }: Reader, sources: readonly Holder[]): void {
  for (const source of sources) routine.flows.push({ holder: "static", deep: true, source });
}
