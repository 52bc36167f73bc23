/** What is gathered from bodies. Statements are not kept: only the facts that the later analyses need. */
import type * as ast from "../../parsers/fortran/ast.js";
import type { Position } from "../../source/source-map.js";
import type { ObjectSymbol, ProcedureSymbol, Scope } from "../fortran/scopes/symbols.js";
import type { CallSite } from "./callbacks.js";
import type { TypeFacts } from "./type-facts.js";

/** The whole program's facts. */
export interface Survey {
  readonly types: TypeFacts;
  /** The operators that some interface or binding defines. */
  readonly operators: ReadonlySet<string>;
  /** Those asked for so far. Asking for one more adds it to what will be read. */
  readonly routines: Map<ProcedureSymbol, Routine>;
  readonly cells: Map<ObjectSymbol, Cell>;
  /** The procedures that are passed or pointed to, and so may be behind any indirect call. */
  readonly addressed: Set<ProcedureSymbol>;
  /** The only statements that are kept, as each entry reads them again. */
  readonly cutBodies: Map<ast.Procedure, CutBody>;
}

/** The `entry` statements cut a body into stretches. */
export interface CutBody {
  readonly stretches: readonly (readonly ast.Statement[])[];
  readonly statementFunctions: readonly Extract<ast.Statement, { tag: "assignment" }>[];
  /** By the name of an entry, or by a label. */
  readonly stretchOf: ReadonlyMap<string | number, number>;
}

/** A procedure or entry with a body. */
export interface Routine {
  readonly procedure: ProcedureSymbol;
  /** Where entries share dummies, each has its own cells for them. */
  readonly cells: Map<ObjectSymbol, Cell> | undefined;
  readonly callees: Set<Routine>;
  /** The external procedures that it names and no source defines. */
  readonly needs: Set<string>;
  readonly flows: Flow[];
  /** Only the calls that may move a pointer. */
  readonly calls: PointerCall[];
  readonly blocks: Scope[];
  callsBack: boolean;
}

/** What can hold or be the target of a pointer: a variable, a function's value, or all static storage as one. */
export type Holder = ObjectSymbol | { readonly tag: "value" } | "static";

/** A variable or a part of one. `deep`: it lies beyond a pointer or allocatable, outside the holder's own bytes. */
export interface Place {
  readonly holder: Holder;
  readonly deep: boolean;
}

/** A pointer to `source`, or a pointer that it holds, is put in the place. */
export interface Flow extends Place {
  readonly source: Holder;
}

export interface PointerCall {
  /** Undefined for a call through a pointer or dummy. */
  readonly callee: Routine | undefined;
  /** By the callee's dummies. */
  readonly actuals: readonly (Passed | undefined)[];
  readonly result: Holder | undefined;
}

export interface Passed {
  readonly place: Place | undefined;
  readonly sources: readonly Holder[];
}

export const written = 1;
export const unseen = 2;
/** It is called, so it is a procedure whatever its declaration says. */
export const called = 4;

/** What may happen to one dummy or local pointer. Marks only accumulate, so each edge is crossed at most thrice. */
export interface Cell {
  marks: number;
  /** The variables that it may stand for a part of. */
  readonly parts: Cell[];
  /** The scalar dummies that are passed to it whole. */
  readonly wholes: Cell[];
  /** For a procedure: how it is called here, and what else it is handed to. */
  uses: ProcedureUse[] | undefined;
}

export type ProcedureUse =
  | CallSite
  | { readonly tag: "passed"; readonly to: Cell }
  | { readonly tag: "declared"; readonly interface: ProcedureSymbol }
  | { readonly tag: "lost"; readonly at: Position };

function newCell(): Cell {
  return { marks: 0, parts: [], wholes: [], uses: undefined };
}

export function mark(start: Cell, marks: number): void {
  if ((start.marks & marks) === marks) return;
  start.marks |= marks;
  const stack = [start];
  const pass = (cell: Cell, more: number): void => {
    if ((cell.marks & more) === more) return;
    cell.marks |= more;
    stack.push(cell);
  };
  for (let cell = stack.pop(); cell; cell = stack.pop()) {
    for (const whole of cell.wholes) pass(whole, cell.marks);
    for (const part of cell.parts) pass(part, cell.marks & ~called);
  }
}

/** Whatever happens to `from`, now or later, happens to `to`. */
export function link(from: Cell, to: Cell, whole: boolean): void {
  const edges = whole ? from.wholes : from.parts;
  // Nothing more can be learnt about a part of what is already written.
  if (!whole && to.marks & written) return;
  if (edges.at(-1) !== to) edges.push(to);
  mark(to, whole ? from.marks : from.marks & ~called);
}

export function addUse(cell: Cell, use: ProcedureUse): void {
  cell.uses ??= [];
  cell.uses.push(use);
}

export function cellOf(survey: Survey, routine: Routine | undefined, symbol: ObjectSymbol): Cell {
  let cell = routine?.cells?.get(symbol) ?? survey.cells.get(symbol);
  if (!cell) {
    cell = newCell();
    survey.cells.set(symbol, cell);
  }
  return cell;
}

export function routineOf(survey: Survey, procedure: ProcedureSymbol): Routine {
  const known = survey.routines.get(procedure);
  if (known) return known;
  const cells = procedure.inner.headings.length > 1 ? new Map<ObjectSymbol, Cell>() : undefined;
  for (const dummy of cells ? procedure.dummies : []) {
    // Internal procedures, and entries whose own list lacks the dummy, mark the shared cell.
    const [shared, own] = [cellOf(survey, undefined, dummy), newCell()];
    link(shared, own, true);
    addUse(own, { tag: "passed", to: shared });
    cells?.set(dummy, own);
  }
  const routine = {
    procedure,
    cells,
    callees: new Set<Routine>(),
    needs: new Set<string>(),
    flows: [],
    calls: [],
    blocks: [],
    callsBack: false,
  };
  survey.routines.set(procedure, routine);
  return routine;
}
