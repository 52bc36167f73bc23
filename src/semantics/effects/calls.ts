/** What a call does to its actual arguments, once the procedure is known. */
import { attempt } from "../../source/attempt.js";
import { bindName, definitionOf } from "../fortran/scopes/link.js";
import { interfaceOf } from "../fortran/scopes/resolve.js";
import { has, type ObjectSymbol, type ProcedureSymbol } from "../fortran/scopes/symbols.js";
import { isPure } from "../fortran/syntax.js";
import { dataOf } from "../fortran/typing/declared.js";
import { copied } from "./operands.js";
import {
  type Actual,
  isTarget,
  lose,
  markOperand,
  type Operand,
  plainValue,
  type Reader,
  trackedCell,
} from "./reader.js";
import {
  addUse,
  type Cell,
  cellOf,
  type Holder,
  link,
  mark,
  type Passed,
  type Routine,
  routineOf,
  unseen,
  written,
} from "./routine.js";

export type CallKind = "function" | "subroutine";

/** The actual arguments in the order of the dummies. */
export function matchActuals(
  procedure: ProcedureSymbol | undefined,
  actuals: readonly Actual[],
): readonly (Actual | undefined)[] {
  if (!procedure || actuals.every(({ keyword }) => keyword === undefined)) return actuals;
  const { dummies } = procedure;
  const matched: (Actual | undefined)[] = dummies.map(() => undefined);
  actuals.forEach((actual, position) => {
    const index = actual.keyword === undefined ? position : dummies.findIndex(({ name }) => name === actual.keyword);
    matched[index < 0 ? matched.length : index] = actual;
  });
  return matched;
}

export function callProcedure(
  reader: Reader,
  procedure: ProcedureSymbol,
  actuals: readonly Actual[],
  kind: CallKind,
): Operand {
  return callExternal(reader, procedure, procedure, actuals, kind);
}

/** `callee` is a bare name where nothing declares it. */
export function callExternal(
  reader: Reader,
  callee: ProcedureSymbol | ObjectSymbol | string,
  declared: ProcedureSymbol | undefined,
  actuals: readonly Actual[],
  kind: CallKind,
): Operand {
  const { survey, routine, scope } = reader;
  const definition = typeof callee === "string" ? scope.environment.definitions.get(callee) : definitionOf(callee);
  if (!definition) {
    routine.needs.add(typeof callee === "string" ? callee : (bindName(callee) ?? callee.name));
    return callUnseen(reader, actuals, kind, declared);
  }
  const target = routineOf(survey, definition);
  const matched = matchActuals(declared, actuals);
  routine.callees.add(target);
  matched.forEach((actual, index) => {
    const cell = actual && trackedCell(reader, actual);
    const dummy = definition.dummies[index];
    if (actual && cell) pass(cell, actual, dummy, dummy && cellOf(survey, target, dummy));
  });
  return movePointers(reader, target, definition, matched, kind);
}

/** A dummy procedure, procedure pointer or deferred binding. */
export function callIndirect(
  reader: Reader,
  declared: ProcedureSymbol | undefined,
  actuals: readonly Actual[],
  kind: CallKind,
): Operand {
  reader.routine.callsBack = true;
  const matched = matchActuals(declared, actuals);
  passByInterface(reader, declared, matched);
  return movePointers(reader, undefined, declared, matched, kind);
}

/** Code that is not among the sources. Only what its interface says is known about it. */
export function callUnseen(
  reader: Reader,
  actuals: readonly Actual[],
  kind: CallKind,
  declared?: ProcedureSymbol,
): Operand {
  const matched = matchActuals(declared, actuals);
  passByInterface(reader, declared, matched);
  const pure = declared !== undefined && isPure(declared.node);
  matched.forEach((actual, index) => {
    if (!actual) return;
    const dummy = declared?.dummies[index];
    const byValue = dummy !== undefined && has(dummy, "value");
    if (!pure) lose(reader, byValue ? copied(reader, actual, actual.value) : actual.sources);
    reader.routine.callsBack ||= actual.variable !== undefined && has(actual.variable, "external");
  });
  const sources = actuals.flatMap((actual) => actual.sources);
  return kind === "function" && sources.length > 0 ? { ...plainValue, sources } : plainValue;
}

function passByInterface(
  reader: Reader,
  declared: ProcedureSymbol | undefined,
  matched: readonly (Actual | undefined)[],
): void {
  matched.forEach((actual, index) => {
    const cell = actual && trackedCell(reader, actual);
    if (actual && cell) pass(cell, actual, declared?.dummies[index], undefined);
  });
}

/** `inside` is the dummy's cell, where its body is among the sources. */
function pass(cell: Cell, actual: Actual, dummy: ObjectSymbol | undefined, inside: Cell | undefined): void {
  const { variable, whole, value } = actual;
  if (whole && variable && !variable.shape && (has(variable, "external") || !variable.intent)) {
    const declared = dummy?.interface && attempt(() => interfaceOf(dummy));
    if (declared) addUse(cell, { tag: "declared", interface: declared });
    else addUse(cell, inside ? { tag: "passed", to: inside } : { tag: "lost", at: value.at });
  }
  if (dummy && has(dummy, "value")) return;
  // An `intent(in)` pointer's target may be written, and so may a target to which the callee hands out a pointer.
  const exposed = dummy && inside && variable && has(dummy, "target") && isTarget(variable);
  if (dummy?.intent === "in" && !has(dummy, "pointer") && !exposed) return;
  if (dummy?.intent && dummy.intent !== "in") mark(cell, written);
  else if (inside) link(inside, cell, whole && !variable?.shape);
  else mark(cell, unseen);
}

function movePointers(
  reader: Reader,
  callee: Routine | undefined,
  procedure: ProcedureSymbol | undefined,
  matched: readonly (Actual | undefined)[],
  kind: CallKind,
): Operand {
  const { survey, routine } = reader;
  const returned = kind === "function" ? procedure?.result : undefined;
  const result: Holder | undefined = returned && survey.types.canHold(returned) ? { tag: "value" } : undefined;
  // An internal procedure may move pointers among its host's variables.
  if (!result && procedure?.inner.host?.kind !== "procedure" && !matched.some((actual) => actual?.sources.length))
    return plainValue;
  const actuals = matched.map((actual, index): Passed | undefined => {
    if (!actual?.place) return actual && { place: undefined, sources: actual.sources };
    const dummy = procedure?.dummies[index];
    const deep = actual.place.deep || (actual.indirect && (!dummy || dataOf(dummy).storage === "plain"));
    return { place: { holder: actual.place.holder, deep }, sources: actual.sources };
  });
  routine.calls.push({ callee, actuals, result });
  if (!result) return plainValue;
  // A pointer result may be written through, and may point into any argument.
  const indirect = returned !== undefined && has(returned, "pointer");
  for (const actual of indirect ? matched : []) if (actual?.sources.length) markOperand(reader, actual, written);
  return { ...plainValue, indirect, place: { holder: result, deep: false }, sources: [result] };
}
