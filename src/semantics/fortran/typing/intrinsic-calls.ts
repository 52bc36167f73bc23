/** Calls of intrinsic functions: their arguments by name, and the type and rank of their results. */
import type * as ast from "../../../parsers/fortran/ast.js";
import type { Position } from "../../../source/source-map.js";
import type { Type } from "../../ir.js";
import { evaluateIndex } from "../constants/evaluate.js";
import { cannotEvaluate } from "../constants/value.js";
import { resolveGenerics } from "../scopes/resolve.js";
import type { Scope } from "../scopes/symbols.js";
import { expressionOf } from "../syntax.js";
import { broadcast, type Typed, typeOf, widest } from "./expressions.js";
import { type IntrinsicFunction, intrinsicFunctions } from "./intrinsic-table.js";
import { characterType, defaultKind, type Family, integer, numberType } from "./kinds.js";

export interface IntrinsicCall extends IntrinsicFunction {
  readonly scope: Scope;
  readonly at: Position;
  /** In the order of the dummies. Those beyond the named ones follow. */
  readonly arguments: ReadonlyMap<string, ast.Expression>;
  readonly required: (name: string) => ast.Expression;
  /** The first argument. */
  readonly subject: () => ast.Expression;
}

export function matchIntrinsic(
  name: string,
  given: readonly ast.Argument[],
  scope: Scope,
  at: Position,
): IntrinsicCall | undefined {
  const intrinsic = intrinsicFunctions.get(name);
  if (!intrinsic) return undefined;
  const { dummies } = intrinsic;
  const named: [string, ast.Expression][] = [];
  for (const [index, argument] of given.entries()) {
    const value = expressionOf(argument);
    if (!value) return undefined;
    named.push([argument.keyword ?? dummies[index] ?? `${index}`, value]);
  }
  // The user's own generic may extend the intrinsic to derived types.
  const extended = resolveGenerics(scope, name).length > 0;
  if (extended && named.some(([, value]) => typeOf(value, scope).type.tag === "record")) return undefined;
  const place = (dummy: string): number => (dummies.includes(dummy) ? dummies.indexOf(dummy) : dummies.length);
  const matched = new Map(named.sort(([a], [b]) => place(a) - place(b)));
  const missing = (): never => cannotEvaluate(`'${name}' without its argument`, at);
  const required = (dummy: string): ast.Expression => matched.get(dummy) ?? missing();
  return { ...intrinsic, scope, at, arguments: matched, required, subject: () => named[0]?.[1] ?? missing() };
}

export function resultOf(call: IntrinsicCall): Typed {
  return { type: resultType(call), rank: resultRank(call) };
}

function operandsOf({ arguments: given, scope }: IntrinsicCall): Typed[] {
  return [...given].flatMap(([name, value]) => (name === "kind" ? [] : [typeOf(value, scope)]));
}

function resultRank(call: IntrinsicCall): number | undefined {
  if (call.rank === "elemental") return broadcast(operandsOf(call));
  return call.rank === "scalar" || (call.rank === "reduced" && !call.arguments.has("dim")) ? 0 : undefined;
}

function resultType(call: IntrinsicCall): Type {
  const { scope, at } = call;
  const { target } = scope.environment;
  const kindArgument = call.arguments.get("kind");
  const kind = kindArgument && evaluateIndex(kindArgument, scope);
  const number = (family: Family, otherwise = defaultKind(family, target)): Type =>
    numberType(family, kind ?? otherwise, target, at);
  switch (call.type) {
    case "integer":
    case "logical":
    case "complex":
      return number(call.type);
    case "single":
      return number("real");
    case "double":
      return number("real", target.defaultKinds.doublePrecision);
    case "double complex":
      return number("complex", target.defaultKinds.doublePrecision);
    case "character":
      return characterType(kind ?? target.defaultKinds.character, integer(1), at);
    case "address":
      return { tag: "address", of: call.name === "c_loc" ? "data" : "procedure" };
    case "size":
      return number("integer", Number(target.intrinsicConstants.iso_c_binding?.c_size_t));
    case "mold":
      return typeOf(call.required("mold"), scope).type;
    case "widest":
      return operandsOf(call).reduce(
        (type, operand) => widest(type, operand.type, scope, at),
        typeOf(call.subject(), scope).type,
      );
    case "other":
      return cannotEvaluate(`the type of '${call.name}'`, at);
  }
  const { type } = typeOf(call.subject(), scope);
  if (type.tag === "character" && call.type === "text") return { ...type, length: "deferred" };
  if (type.tag !== "number") return type;
  if (type.family === "complex" && call.type !== "same") return number("real", type.kind);
  return call.type === "real" || kind !== undefined ? number("real") : type;
}
