/** The signature of a dummy procedure that has no interface, from the places that call it. */
import { isDeepStrictEqual } from "node:util";
import type * as ast from "../../parsers/fortran/ast.js";
import { recover } from "../../source/attempt.js";
import type { Position } from "../../source/source-map.js";
import { operation } from "../arithmetic.js";
import { expressionText } from "../fortran/expression-text.js";
import type { Callback } from "../fortran/lowering/context.js";
import { resolve } from "../fortran/scopes/resolve.js";
import { has, newObject, type ObjectSymbol } from "../fortran/scopes/symbols.js";
import { expressionOf } from "../fortran/syntax.js";
import { dataOf, unknownType, valueTypeOf } from "../fortran/typing/declared.js";
import { type Typed, typeOf } from "../fortran/typing/expressions.js";
import { extentBetween } from "../fortran/typing/extents.js";
import { integer } from "../fortran/typing/kinds.js";
import type { Bounds, Dummy, Expression, Shape, Type } from "../ir.js";
import type { CallKind } from "./calls.js";
import type { Actual, Reader } from "./reader.js";
import { addUse, type Cell, called, cellOf, mark, type ProcedureUse, written } from "./routine.js";

export interface CallSite {
  readonly tag: "call";
  readonly at: Position;
  readonly dummies: readonly Dummy[];
  readonly result: Type | undefined;
  /** What two calls must share, whatever they name their arguments. */
  readonly outline: string;
  /** Why this call does not show a signature. */
  readonly problem: string | undefined;
  /** The variables that give the extents. The declared shapes hold only if nothing changes them. */
  readonly extents: ReadonlyMap<string, Cell>;
}

/** The extents of an array of numbers that the callee's own procedure declares, for a call that does not pass them. */
function outerBounds(
  declared: readonly Bounds[],
  array: ObjectSymbol | undefined,
  callee: ObjectSymbol,
  type: Type,
): Bounds[] | undefined {
  const bounds = declared.flatMap(({ lower, upper }): Bounds[] => {
    const outer = upper && extentBetween(lower, upper);
    return outer && !isDeepStrictEqual(outer, integer(1))
      ? [{ lower: integer(1), upper: { tag: "opaque", text: "*", outer } }]
      : [];
  });
  const isWhole = bounds.length > 0 && bounds.length === declared.length;
  return isWhole && type.tag === "number" && array?.scope === callee.scope ? bounds : undefined;
}

function isSizedOutside({ shape }: Dummy): boolean {
  return shape.tag === "explicit" && shape.bounds.some(({ upper }) => upper?.tag === "opaque");
}

export function recordCallSite(
  reader: Reader,
  callee: ObjectSymbol,
  { at }: ast.Name,
  actuals: readonly Actual[],
  kind: CallKind,
): void {
  const { survey, routine, scope, counters } = reader;
  const names = namesOf(actuals);
  const extents = new Map<string, Cell>();
  let problem: string | undefined;
  const translate = (expression: Expression | undefined, array: ObjectSymbol | undefined): Expression | undefined => {
    if (expression?.tag === "operation") {
      const operands = expression.operands.map((operand) => translate(operand, array));
      return operands.every((operand) => operand !== undefined)
        ? operation(expression.operator, ...operands)
        : undefined;
    }
    if (expression?.tag === "variable") {
      // No interface can name a procedure's own view of COMMON.
      const variable = scope.environment.identified.get(expression.entity);
      return variable?.tag === "object" && variable.scope.kind === "module" ? expression : undefined;
    }
    if (expression?.tag !== "dummy") return expression?.tag === "integer" ? expression : undefined;
    const symbol = array?.scope.symbols.get(expression.name);
    const name = names[actuals.findIndex(({ variable, whole }) => whole && variable === symbol)];
    if (name === undefined || symbol?.tag !== "object" || expression.path.length > 0) return undefined;
    extents.set(name, cellOf(survey, routine, symbol));
    return { ...expression, name };
  };
  const shapeOf = (actual: Actual, typed: Typed): Shape => {
    const { rank, shape } = typed;
    const text = expressionText(actual.value);
    const { variable, value } = actual;
    if (rank === 0 && value.tag === "apply" && variable && (variable.shape || value.base.tag === "component")) {
      problem ??= `'${text}' is an array element, which may stand for one value or for the rest of the array`;
    }
    if (rank === 0) return { tag: "scalar" };
    const declared = shape?.tag === "explicit" ? shape.bounds : [];
    const bounds = declared.flatMap(({ lower, upper }): Bounds[] => {
      const extent = upper && translate(extentBetween(lower, upper), variable);
      return extent ? [{ lower: integer(1), upper: extent }] : [];
    });
    // In old code a dummy's last extent of 1 stands for any length.
    const open = variable && has(variable, "dummy") && isDeepStrictEqual(bounds.at(-1)?.upper, integer(1));
    const outer = bounds.length === rank || open ? undefined : outerBounds(declared, variable, callee, typed.type);
    if (outer) return { tag: "explicit", bounds: outer };
    if (bounds.length !== rank || open) problem ??= `the call does not show the size of '${text}'`;
    return { tag: "explicit", bounds };
  };
  const dummies = actuals.map((actual, index): Dummy => {
    const expression = expressionOf(actual);
    const typed: Typed = expression ? typeOf(expression, scope) : { type: { tag: "label" }, rank: 0 };
    const { type } = typed;
    if (type.tag === "unknown" || type.tag === "procedure" || type.tag === "label") {
      problem ??= `the type of '${expressionText(actual.value)}' is not one that a callable can take`;
    }
    const fixed =
      !isVariable(reader, actual) ||
      actual.variable?.intent === "in" ||
      (expression?.tag === "name" && counters.includes(expression.name));
    return {
      ...dataOf(newObject(names[index] ?? "", actual.value.at, scope)),
      // A string's length travels with it, and may differ from call to call.
      type: type.tag === "character" ? { ...type, length: "assumed" } : type,
      shape: shapeOf(actual, typed),
      intent: fixed ? "in" : "inout",
      optional: false,
      value: false,
    };
  });
  const result = kind === "function" ? recover(() => valueTypeOf(callee), unknownType) : undefined;
  const cell = cellOf(survey, routine, callee);
  mark(cell, called);
  addUse(cell, { tag: "call", at, dummies, result, outline: outlineOf(dummies, result), problem, extents });
}

/** A name that nothing declares is a variable of implicit type, and has no symbol. */
function isVariable({ scope }: Reader, { variable, value }: Actual): boolean {
  return variable !== undefined || (value.tag === "name" && !resolve(scope, value.name));
}

/** Each argument is named after its variable, where that tells it from the others. */
function namesOf(actuals: readonly Actual[]): string[] {
  const names: string[] = [];
  for (const { value } of actuals) {
    let name = value.tag === "name" ? value.name : `arg${names.length + 1}`;
    while (names.includes(name)) name += "_";
    names.push(name);
  }
  return names;
}

/** Undefined for a dummy that is not known to be a procedure. */
export function callbackOf(start: Cell, declaredExternal: boolean): Callback | undefined {
  if (!declaredExternal && !(start.marks & called)) return undefined;
  const uses: ProcedureUse[] = [];
  const cells = new Set([start]);
  for (const cell of cells) {
    for (const use of cell.uses ?? []) {
      if (use.tag === "passed") cells.add(use.to);
      else uses.push(use);
    }
  }
  const declared = uses.find((use) => use.tag === "declared");
  if (declared) return declared;
  const sites = uses.filter((use) => use.tag === "call").sort((a, b) => a.at - b.at);
  const [first] = sites;
  if (!first) {
    const lost = uses.find((use) => use.tag === "lost");
    // Any signature will do for one that is never called.
    if (!lost) return { tag: "derived", dummies: [], result: undefined };
    return {
      tag: "unclear",
      reason: "it is only handed on, and no call of it is among the sources",
      at: lost.at,
      dummies: [],
      result: undefined,
    };
  }
  for (const site of sites) {
    const changed = [...site.extents].find(([, cell]) => cell.marks & written)?.[0];
    const reason =
      site.problem ??
      (site.dummies.some(isSizedOutside) && !start.uses?.includes(site)
        ? "the call does not show the sizes of its arrays"
        : undefined) ??
      (changed && `the extent '${changed}' may have changed since the array was declared`) ??
      (site.outline === first.outline ? undefined : "its calls do not agree on its arguments");
    if (reason) return { tag: "unclear", reason, at: site.at, dummies: site.dummies, result: site.result };
  }
  const dummies = first.dummies.map((dummy, index): Dummy => {
    const fixed = first.extents.has(dummy.name) || sites.some((site) => site.dummies[index]?.intent === "in");
    return fixed ? { ...dummy, intent: "in" } : dummy;
  });
  return { tag: "derived", dummies, result: first.result };
}

function outlineOf(dummies: readonly Dummy[], result: Type | undefined): string {
  const positional = (expression: Expression | undefined): unknown => {
    if (expression?.tag === "operation") return [expression.operator, ...expression.operands.map(positional)];
    return expression?.tag === "dummy" ? dummies.findIndex(({ name }) => name === expression.name) : expression;
  };
  return JSON.stringify([
    result,
    dummies.map(({ type, shape }) => [
      type,
      shape.tag === "explicit" && shape.bounds.map(({ upper }) => positional(upper)),
    ]),
  ]);
}
