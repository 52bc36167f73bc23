/** Finds every procedure that a call may reach: through generics, bindings, operators and pointers. */
import type * as ast from "../../parsers/fortran/ast.js";
import { attempt } from "../../source/attempt.js";
import { componentOf, lineageOf, passedDummy } from "../fortran/scopes/derived-types.js";
import { interfaceOf, possibleOrigin, resolve, resolveGenerics, resolveProcedure } from "../fortran/scopes/resolve.js";
import {
  type AnySymbol,
  has,
  type ObjectSymbol,
  type ProcedureSymbol,
  type TypeSymbol,
} from "../fortran/scopes/symbols.js";
import { expressionOf } from "../fortran/syntax.js";
import { dataOf, rankOf } from "../fortran/typing/declared.js";
import { isIntrinsicOperation, recordOf, type Typed, typeOf } from "../fortran/typing/expressions.js";
import type { Type } from "../ir.js";
import { recordCallSite } from "./callbacks.js";
import { type CallKind, callExternal, callIndirect, callProcedure, callUnseen, matchActuals } from "./calls.js";
import { callIntrinsic } from "./intrinsics.js";
import { asActual, holding, read } from "./operands.js";
import { type Actual, isTarget, markOperand, type Operand, plainValue, type Reader, trackedCell } from "./reader.js";
import { cellOf, link, written } from "./routine.js";
import type { BoundProcedure } from "./type-facts.js";

export function callNamed(reader: Reader, callee: ast.Name, actuals: readonly Actual[], kind: CallKind): Operand {
  const { scope, survey } = reader;
  const statementFunction = reader.statementFunctions.get(callee.name);
  if (statementFunction) {
    statementFunction.forEach((dummy, index) => {
      const cell = trackedCell(reader, actuals[index] ?? plainValue);
      if (cell) link(cellOf(survey, undefined, dummy), cell, false);
    });
    return plainValue;
  }
  const symbol = resolve(scope, callee.name);
  if (resolveGenerics(scope, callee.name).length === 0) return callSpecific(reader, callee, symbol, actuals, kind);
  const results = callGeneric(reader, callee.name, actuals, kind);
  // A generic may extend a structure constructor or an intrinsic.
  if (symbol?.tag === "type" || results.length === 0) {
    results.push(callSpecific(reader, callee, symbol?.tag === "type" ? symbol : undefined, actuals, kind));
  } else if (!symbol && [...typesOf(reader, actuals).values()].some(isUncertain)) {
    results.push(callIntrinsic(reader, callee.name, actuals, kind) ?? plainValue);
  }
  return either(results);
}

function isUncertain({ type, rank }: Typed): boolean {
  return type.tag === "unknown" || rank === undefined;
}

function either(results: readonly Operand[]): Operand {
  return results.length === 1 && results[0] ? results[0] : holding(results.flatMap(({ sources }) => sources));
}

function callSpecific(
  reader: Reader,
  callee: ast.Name,
  symbol: AnySymbol | undefined,
  actuals: readonly Actual[],
  kind: CallKind,
): Operand {
  const { name } = callee;
  if (symbol?.tag === "procedure") return callProcedure(reader, symbol, actuals, kind);
  if (symbol?.tag === "type") return construct(reader, actuals);
  if (symbol?.tag === "foreign") {
    return (symbol.intrinsic && callIntrinsic(reader, symbol.name, actuals, kind)) || callUnseen(reader, actuals, kind);
  }
  const object = symbol?.tag === "object" ? symbol : undefined;
  const declared = object && attempt(() => interfaceOf(object));
  if (object && (has(object, "dummy") || has(object, "pointer"))) {
    if (!declared) recordCallSite(reader, object, callee, actuals, kind);
    return callIndirect(reader, declared, actuals, kind);
  }
  if (object && has(object, "external")) return callExternal(reader, object, declared, actuals, kind);
  const intrinsic = callIntrinsic(reader, name, actuals, kind);
  // Compilers differ in which names are intrinsic, so a definition among the sources counts as well.
  if (intrinsic && !reader.scope.environment.definitions.has(name)) return intrinsic;
  if (!object && possibleOrigin(reader.scope, name) !== undefined) return callUnseen(reader, actuals, kind);
  return callExternal(reader, name, undefined, actuals, kind);
}

/** Any argument may become the target of a pointer component. */
function construct(reader: Reader, actuals: readonly Actual[]): Operand {
  for (const actual of actuals) if (actual.variable && isTarget(actual.variable)) markOperand(reader, actual, written);
  return holding(actuals.flatMap(({ sources }) => sources));
}

/** Calls each specific that the arguments do not rule out. */
export function callGeneric(reader: Reader, name: string, actuals: readonly Actual[], kind: CallKind): Operand[] {
  const generics = resolveGenerics(reader.scope, name);
  const types = generics.length > 0 ? typesOf(reader, actuals) : undefined;
  return generics.flatMap(({ scope, specifics }) =>
    specifics.flatMap((specific) => {
      const symbol = specific.tag === "name" ? attempt(() => resolveProcedure(scope, specific)) : specific;
      if (symbol?.tag === "object") return callSpecific(reader, { ...symbol, tag: "name" }, symbol, actuals, kind);
      if (!symbol) return callUnseen(reader, actuals, kind);
      return accepts(symbol, actuals, types) ? callProcedure(reader, symbol, actuals, kind) : [];
    }),
  );
}

function typesOf({ scope }: Reader, actuals: readonly Actual[]): Map<Actual, Typed> {
  const types = new Map<Actual, Typed>();
  for (const actual of actuals) {
    const expression = expressionOf(actual);
    if (expression) types.set(actual, typeOf(expression, scope));
  }
  return types;
}

function accepts(
  procedure: ProcedureSymbol,
  actuals: readonly Actual[],
  types: ReadonlyMap<Actual, Typed> | undefined,
): boolean {
  const matched = matchActuals(procedure, actuals);
  if (matched.filter(Boolean).length < actuals.length || matched.length > procedure.dummies.length) return false;
  return procedure.dummies.every((dummy, index) => {
    const actual = matched[index];
    if (!actual) return has(dummy, "optional");
    const given = types?.get(actual);
    const { type, shape } = dataOf(dummy);
    if (!given || given.type.tag === "procedure" || type.tag === "procedure") return true;
    const rank = procedure.node.prefixes.includes("elemental") ? undefined : rankOf(shape);
    return (rank === undefined || given.rank === undefined || rank === given.rank) && mayMatch(type, given.type, dummy);
  });
}

function mayMatch(wanted: Type, given: Type, { scope }: ObjectSymbol): boolean {
  if (given.tag === "unknown" || wanted.tag === "unknown" || wanted.tag === "any" || wanted.tag === "assumed")
    return true;
  if (wanted.tag === "number" && given.tag === "number")
    return wanted.family === given.family && wanted.kind === given.kind;
  const [wantedRecord, givenRecord] = [recordOf(wanted, scope), recordOf(given, scope)];
  if (!wantedRecord || !givenRecord) return wanted.tag === given.tag;
  // An override's passed object is of an extension of the declared type.
  return (
    lineageOf(givenRecord).includes(wantedRecord) ||
    lineageOf(wantedRecord).includes(givenRecord) ||
    !isExtensible(wantedRecord)
  );
}

function isExtensible({ node }: TypeSymbol): boolean {
  return !node.sequence && !node.attributes.some(({ tag }) => tag === "bind");
}

/** `object%name(...)`: a binding or a procedure pointer component. */
export function callBound(
  reader: Reader,
  callee: Extract<ast.Expression, { tag: "component" }>,
  object: Operand,
  actuals: readonly Actual[],
  kind: CallKind,
): Operand {
  const { scope, survey } = reader;
  const self = asActual(object, callee.base);
  const { type } = typeOf(callee.base, scope);
  const record = recordOf(type, scope);
  const component = record && componentOf(record, callee.name);
  if (component?.tag === "object") {
    const declared = attempt(() => interfaceOf(component));
    const passed = has(component, "nopass") ? undefined : (component.pass ?? declared?.dummies[0]?.name);
    return callIndirect(reader, declared, declared ? withObject(declared, passed, self, actuals) : actuals, kind);
  }
  const bound = record ? survey.types.bound(record, type.tag === "record" && type.polymorphic, callee.name) : [];
  const types = typesOf(reader, actuals);
  const results = bound.flatMap((one) => {
    const all = withObject(one.procedure, passedDummy(one.binding.attributes, one.procedure), self, actuals);
    return accepts(one.procedure, all, types) ? callBinding(reader, one, all, kind) : [];
  });
  if (results.length > 0) return either(results);
  reader.routine.callsBack = true;
  return callUnseen(reader, [self, ...actuals], kind);
}

function withObject(
  procedure: ProcedureSymbol,
  passed: string | undefined,
  self: Actual,
  actuals: readonly Actual[],
): readonly Actual[] {
  const index = procedure.dummies.findIndex(({ name }) => name === passed);
  return index < 0 ? actuals : actuals.toSpliced(index, 0, { ...self, keyword: passed });
}

export function callBinding(
  reader: Reader,
  { binding, procedure }: BoundProcedure,
  actuals: readonly Actual[],
  kind: CallKind,
): Operand {
  const deferred = binding.attributes.some(({ tag }) => tag === "deferred");
  return (deferred ? callIndirect : callProcedure)(reader, procedure, actuals, kind);
}

export function callOperator(reader: Reader, operator: string, operands: readonly Actual[]): Operand {
  if (!reader.survey.operators.has(operator)) return plainValue;
  const { scope, survey } = reader;
  const name = `operator(${operator})`;
  const types = typesOf(reader, operands);
  const known = [...types.values()].map(({ type }) => type);
  if (isIntrinsicOperation(operator, known)) return plainValue;
  const bound = known.flatMap((type) => {
    const record = recordOf(type, scope);
    return record ? survey.types.bound(record, type.tag === "record" && type.polymorphic, name) : [];
  });
  const results = bound.flatMap((one) =>
    accepts(one.procedure, operands, types) ? callBinding(reader, one, operands, "function") : [],
  );
  return holding([...results, ...callGeneric(reader, name, operands, "function")].flatMap(({ sources }) => sources));
}

export function callStatement(reader: Reader, procedure: ast.Expression, actuals: readonly Actual[]): void {
  if (procedure.tag === "name") callNamed(reader, procedure, actuals, "subroutine");
  else if (procedure.tag === "component")
    callBound(reader, procedure, read(reader, procedure.base), actuals, "subroutine");
  else callUnseen(reader, actuals, "subroutine");
}
