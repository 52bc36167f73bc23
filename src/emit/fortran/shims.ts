/** The `bind(C)` procedure through which the runtime makes one call. */
import { needsBranch } from "../../policy/calls.js";
import { operatorIn } from "../../policy/operators.js";
import { has } from "../../policy/parameters.js";
import type { Argument, Call } from "../../policy/plan.js";
import { shimSymbol } from "../symbols.js";
import { accessorBody } from "./accessors.js";
import { type CallAction, calleeDeclarations, measureLines, measureName } from "./callees.js";
import { deferredShape, specOf } from "./declarations.js";
import { dummyName, type Passing, passingOf, receive } from "./passing.js";
import { extentsIn, giving } from "./places.js";
import { indent, type Lines, type Unit, when } from "./unit.js";

export interface Body {
  readonly uses?: Lines;
  readonly declarations: Lines;
  readonly statements: Lines;
  readonly internal: Lines;
}

/** By argument. An absent one and the result are undefined. */
type Actuals = readonly (string | undefined)[];

function invocation(unit: Unit, call: Call, action: CallAction, actuals: Actuals): string {
  const operator = operatorIn(action);
  if (operator !== undefined) {
    const [left, right] = actuals.filter((actual) => actual !== undefined);
    return right === undefined ? `${operator} ${left}` : `${left} ${operator} ${right}`;
  }
  const own = action.tag === "binding" ? action.object : action.tag === "indirect" ? action.argument : undefined;
  const list: string[] = [];
  let needsKeywords = call.byKeyword === true;
  call.args.forEach(({ declared }, index) => {
    const actual = actuals[index];
    if (index === own || ((call.hasResult || call.exits) && index === 0)) return;
    if (actual === undefined) needsKeywords = true;
    else list.push(needsKeywords ? `${declared.name}=${actual}` : actual);
  });
  for (const [number, place] of call.exits?.entries() ?? []) list.splice(place, 0, `*${number + 1}`);
  const object = typeof own === "number" ? actuals[own] : "fr_object";
  const callee =
    action.tag === "procedure"
      ? unit.nameOf(action.access)
      : action.tag === "external"
        ? action.name
        : action.tag === "binding"
          ? `${object}%${action.name}`
          : action.tag === "measure"
            ? measureName
            : object;
  return `${call.hasResult ? "" : "call "}${callee}(${list.join(", ")})`;
}

/** Makes the call once for each type that the object may have, where the compiler cannot dispatch it. */
function dispatch(unit: Unit, action: CallAction, actuals: Actuals, statement: (actuals: Actuals) => string): Lines {
  if (action.tag !== "binding" || !action.exactTypes || typeof action.object !== "number") return [statement(actuals)];
  const exact = statement(actuals.with(action.object, "fr_exact"));
  return [
    `select type (fr_exact => ${actuals[action.object]})`,
    ...action.exactTypes.flatMap((id) => [`type is (${unit.entity(id)})`, `  ${exact}`]),
    "class default",
    '  error stop "gfortran can call this binding only on an object of a public type"',
    "end select",
  ];
}

interface Result extends Passing {
  readonly assign: (value: string) => string;
}

function resultOf(unit: Unit, result: Argument, loops: boolean): Result {
  const assignTo = (passing: Passing, operator: string): Result => ({
    ...passing,
    assign: (value) => `${passing.actual} ${operator} ${value}`,
  });
  // gfortran fills only an `intent(out)` array without a temporary.
  if (has(result, "descriptor")) {
    const passing = receive(unit, result, 0);
    return assignTo({ ...passing, declarations: [...passing.declarations, `intent(out) :: ${passing.actual}`] }, "=");
  }
  if (result.source === "made") return assignTo(loops ? loopPassing(unit, result, 0) : receive(unit, result, 0), "=");
  // gfortran loses a string's length in a pointer assignment, and frees a polymorphic array that it passes on.
  const { storage } = result.declared;
  if (storage === "pointer" && result.element.tag !== "text") return assignTo(passingOf(unit, result, 0), "=>");
  if (storage === "allocatable" && result.rank !== 0 && has(result, "polymorphic"))
    return assignTo(passingOf(unit, result, 0), "=");
  const { statement, internal } = giving(unit, result, 0);
  if (result.extents) {
    // Allocatable, because gfortran makes any variable of a type with defined I/O static.
    const declarations = [
      `type(fr_place) :: ${dummyName(0)}`,
      `${specOf(unit, result)}, allocatable :: fr_h0${deferredShape(result.rank)}`,
    ];
    const before = [`allocate (fr_h0${extentsIn(dummyName(0), result)})`];
    const actual = `fr_h0${deferredShape(result.rank)}`;
    return assignTo({ declarations, before, actual, presence: "", after: [statement("fr_h0")], internal }, "=");
  }
  return {
    declarations: [`type(fr_place) :: ${dummyName(0)}`],
    before: [],
    actual: "",
    presence: "",
    after: [],
    internal,
    assign: statement,
  };
}

function loopPassing(unit: Unit, argument: Argument, index: number): Passing {
  const passing = receive(unit, argument, index);
  return {
    ...passing,
    declarations: passing.declarations.map((line) => `${line}(0:*)`),
    actual: `${passing.actual}(fr_i * fr_steps(${index + 1}))`,
  };
}

/** What follows a call with alternate returns: its labels are their numbers. */
function exitLines({ exits }: Call): Lines {
  return (exits ?? []).flatMap((_, index) => ["return", `${index + 1} ${dummyName(0)} = ${index + 1}`]);
}

function callBody(unit: Unit, call: Call, action: CallAction): Body {
  const loops = call.flags.includes("loops");
  const result = call.hasResult && call.args[0] ? resultOf(unit, call.args[0], loops) : undefined;
  const passings = call.args.map((argument, index) =>
    result && index === 0 ? result : (loops ? loopPassing : passingOf)(unit, argument, index),
  );
  const branches = (actuals: Actuals, from: number): Lines => {
    const index = call.args.findIndex((argument, at) => at >= from && needsBranch(argument, loops, call.bindC));
    if (index >= 0)
      return when(
        passings[index]?.presence,
        branches(actuals, index + 1),
        branches(actuals.with(index, undefined), index + 1),
      );
    return dispatch(unit, action, actuals, (exact) => {
      const text = invocation(unit, call, action, exact);
      return result ? result.assign(text) : text;
    });
  };
  const calling = branches(
    passings.map((passing) => (passing === result ? undefined : passing.actual)),
    0,
  );
  // An operator cannot be renamed, and two modules' could clash at the top.
  const isOperator = action.tag === "procedure" && operatorIn(action) !== undefined;
  return {
    uses: isOperator ? [`use ${action.access.module}, only: ${action.access.name}`] : [],
    declarations: [
      ...passings.flatMap(({ declarations }) => declarations),
      ...(loops ? ["integer(8) :: fr_steps(0:*), fr_i"] : []),
      ...calleeDeclarations(unit, call, action),
    ],
    statements: [
      ...passings.flatMap(({ before }) => before),
      ...(loops ? ["do fr_i = 0, fr_steps(0) - 1", ...indent(calling), "end do"] : calling),
      ...exitLines(call),
      ...passings.flatMap(({ after }) => after),
    ],
    internal:
      action.tag === "measure" ? measureLines(unit, call, action) : passings.flatMap(({ internal }) => internal),
  };
}

export function addShim(unit: Unit, call: Call): void {
  const { action } = call;
  const {
    uses = [],
    declarations,
    statements,
    internal,
  } = "subject" in action ? accessorBody(unit, call, action) : callBody(unit, call, action);
  const dummies = call.args.map((_, index) => dummyName(index));
  if (call.flags.includes("loops")) dummies.push("fr_steps");
  const symbol = shimSymbol(call.shim);
  unit.addProcedure([
    `subroutine ${symbol}(${dummies.join(", ")}) bind(c)`,
    ...indent([...uses, ...declarations, ...statements]),
    ...(internal.length > 0 ? ["contains", ...indent(internal)] : []),
    "end subroutine",
  ]);
}
