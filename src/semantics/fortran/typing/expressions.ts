/** The type and rank of an expression, without its value. */
import type * as ast from "../../../parsers/fortran/ast.js";
import { recover } from "../../../source/attempt.js";
import type { Position } from "../../../source/source-map.js";
import type { Shape, Type } from "../../ir.js";
import { evaluateIndex, foreignConstant } from "../constants/evaluate.js";
import { cannotEvaluate, is } from "../constants/value.js";
import { componentOf } from "../scopes/derived-types.js";
import { failOnName, interfaceOf, possibleOrigin, resolve, resolveGenerics } from "../scopes/resolve.js";
import {
  has,
  identify,
  type ObjectSymbol,
  type ProcedureSymbol,
  type Scope,
  type TypeSymbol,
} from "../scopes/symbols.js";
import { chainOf, expressionOf } from "../syntax.js";
import { dataOf, implicitType, rankOf, typeFromSpec, unknownType, valueTypeOf } from "./declared.js";
import { matchIntrinsic, resultOf } from "./intrinsic-calls.js";
import { intrinsicFunctions } from "./intrinsic-table.js";
import { characterType, defaultKind, defaultType, type Family, integer, numberType } from "./kinds.js";

export interface Typed {
  readonly type: Type;
  /** Undefined where it is not known. */
  readonly rank: number | undefined;
  /** As declared, for a whole variable or component. */
  readonly shape?: Shape;
}

type Apply = Extract<ast.Expression, { tag: "apply" }>;

export function typeOf(expression: ast.Expression, scope: Scope): Typed {
  const { typed } = scope.environment;
  const known = typed.get(expression);
  if (known) return known;
  const found = recover(
    () => infer(expression, scope),
    (reason) => ({ type: unknownType(reason), rank: undefined }),
  );
  if (expression.tag === "apply" || expression.tag === "binary") typed.set(expression, found);
  return found;
}

/** The standard name of the intrinsic function that `name(...)` calls, if it calls one. */
export function intrinsicName(name: string, scope: Scope): string | undefined {
  const symbol = resolve(scope, name);
  if (symbol?.tag === "foreign")
    return symbol.intrinsic && intrinsicFunctions.has(symbol.name) ? symbol.name : undefined;
  if (!intrinsicFunctions.has(name)) return undefined;
  // A type declaration alone does not take an intrinsic function's name away.
  if (symbol?.tag !== "object") return symbol ? undefined : name;
  const onlyTyped = symbol.type !== undefined && !symbol.shape && symbol.flags.length === 0;
  return onlyTyped || has(symbol, "intrinsic") ? name : undefined;
}

export function recordOf(type: Type, scope: Scope): TypeSymbol | undefined {
  const symbol = type.tag === "record" ? scope.environment.identified.get(type.record) : undefined;
  return symbol?.tag === "type" ? symbol : undefined;
}

function infer(expression: ast.Expression, scope: Scope): Typed {
  const { at } = expression;
  const { target } = scope.environment;
  const literal = (family: Family, kind: ast.KindSuffix, otherwise = defaultKind(family, target)): Typed => ({
    type: numberType(family, kind ? evaluateIndex(kind, scope) : otherwise, target, at),
    rank: 0,
  });
  switch (expression.tag) {
    case "integer":
    case "logical":
      return literal(expression.tag, expression.kind);
    case "real":
      if (/d/i.test(expression.text)) return literal("real", undefined, target.defaultKinds.doublePrecision);
      return /q/i.test(expression.text) ? literal("real", undefined, 16) : literal("real", expression.kind);
    case "complex": {
      const type = widest(infer(expression.real, scope).type, infer(expression.imaginary, scope).type, scope, at);
      if (type.tag !== "number") return { type, rank: 0 };
      return type.family === "real" ? literal("complex", undefined, type.kind) : literal("complex", undefined);
    }
    case "string": {
      const kind = expression.kind ? evaluateIndex(expression.kind, scope) : target.defaultKinds.character;
      const length = isAscii(expression.value) ? integer(expression.value.length) : "deferred";
      return { type: characterType(kind, length, at), rank: 0 };
    }
    case "name":
      return inferName(expression, scope);
    case "parentheses":
      return asValue(infer(expression.inner, scope));
    case "unary":
      return inferOperation(expression.operator, [infer(expression.operand, scope)], scope, at);
    case "binary": {
      const known = scope.environment.typed.get(expression.left);
      if (known) return inferOperation(expression.operator, [known, infer(expression.right, scope)], scope, at);
      const [first, operations] = chainOf(expression);
      return operations.reduce(
        (left, { operator, right }) => inferOperation(operator, [left, infer(right, scope)], scope, at),
        infer(first, scope),
      );
    }
    case "array": {
      if (expression.type) return { type: typeFromSpec(expression.type, scope), rank: 1 };
      let [first] = expression.items;
      while (first?.tag === "implied-do") [first] = first.items;
      return { type: first ? infer(first, scope).type : cannotEvaluate("an empty array", at), rank: 1 };
    }
    case "component":
      return inferComponent(infer(expression.base, scope), expression.name, scope, at);
    case "coindexed":
      return infer(expression.base, scope);
    case "apply":
      return inferApply(expression, scope);
    default:
      return cannotEvaluate(`the type of a ${expression.tag} constant`, at);
  }
}

/** How many characters the compiler sees in any other string depends on the file's encoding. */
export function isAscii(text: string): boolean {
  return Buffer.byteLength(text) === text.length;
}

function asValue({ type, rank }: Typed): Typed {
  return { type, rank };
}

function typedObject(symbol: ObjectSymbol): Typed {
  const { type, shape } = dataOf(symbol);
  return { type, rank: rankOf(shape), shape };
}

function inferName(name: ast.Name, scope: Scope): Typed {
  const { environment } = scope;
  const symbol = resolve(scope, name.name);
  if (symbol?.tag === "object") return typedObject(symbol);
  if (symbol?.tag === "procedure")
    return { type: { tag: "procedure", interface: identify(symbol), result: undefined }, rank: 0 };
  if (!symbol && possibleOrigin(scope, name.name) === undefined) return { type: implicitType(name, scope), rank: 0 };
  if (symbol?.tag === "foreign" && symbol.name.match(/^c_null_(fun)?ptr$/)) {
    return { type: { tag: "address", of: symbol.name === "c_null_ptr" ? "data" : "procedure" }, rank: 0 };
  }
  const constant = symbol?.tag === "foreign" && symbol.intrinsic ? foreignConstant(symbol, environment) : undefined;
  if (!constant) return failOnName(scope, name, "constant");
  if (typeof constant.value === "string") return { type: characterType(1, integer(1), name.at), rank: 0 };
  return {
    type: numberType("integer", constant.kind, environment.target, name.at),
    rank: Number(is(constant.value, "array")),
  };
}

function inferComponent(base: Typed, name: string, scope: Scope, at: Position): Typed {
  const { type, rank } = base;
  const { target } = scope.environment;
  if (type.tag === "unknown") return { type, rank: undefined };
  if (type.tag === "number" && (name === "re" || name === "im"))
    return { type: numberType("real", type.kind, target, at), rank };
  if (type.tag !== "record" && (name === "len" || name === "kind"))
    return { type: defaultType("integer", target, at), rank: 0 };
  const record = recordOf(type, scope);
  const component = record && componentOf(record, name);
  if (!component) return cannotEvaluate(`the type of '${name}'`, at);
  if (component.tag === "type")
    return { type: { tag: "record", record: identify(component), polymorphic: false }, rank };
  const own = typedObject(component);
  return rank === 0 ? own : { type: own.type, rank };
}

function inferApply(expression: Apply, scope: Scope): Typed {
  const { base, arguments: given, at } = expression;
  if (base.tag === "name") {
    if (resolveGenerics(scope, base.name).length > 0) cannotEvaluate(`the type of the generic '${base.name}'`, at);
    const intrinsic = intrinsicName(base.name, scope);
    const call = intrinsic === undefined ? undefined : matchIntrinsic(intrinsic, given, scope, at);
    if (call) return resultOf(call);
    const symbol = resolve(scope, base.name);
    if (symbol?.tag === "type")
      return { type: { tag: "record", record: identify(symbol), polymorphic: false }, rank: 0 };
    if (symbol?.tag === "procedure") return inferCall(symbol, expression, scope);
    if (symbol?.tag === "object" && has(symbol, "external")) {
      const declared = interfaceOf(symbol);
      return declared ? inferCall(declared, expression, scope) : { type: valueTypeOf(symbol), rank: 0 };
    }
  }
  // The subscripts of `a%b(i)` are those of `b`: any rank that `a` has stays.
  const parent = base.tag === "component" ? infer(base.base, scope) : undefined;
  const whole =
    parent && base.tag === "component"
      ? inferComponent({ ...parent, rank: 0 }, base.name, scope, at)
      : infer(base, scope);
  const { type } = whole;
  if (type.tag === "procedure") return cannotEvaluate("the type of this call", at);
  const outer = parent ? parent.rank : 0;
  if (whole.rank === 0 || base.tag === "apply") {
    // A substring, or a function that nothing declares as one.
    const substring = type.tag === "character" && given[0]?.value.tag === "range";
    return { type: substring ? { ...type, length: "deferred" } : type, rank: outer === 0 ? whole.rank : outer };
  }
  let rank = outer;
  for (const argument of given) {
    const value = expressionOf(argument);
    const added = value ? typeOf(value, scope).rank : 1;
    rank = rank === undefined || added === undefined ? undefined : rank + added;
  }
  return { type, rank };
}

function inferCall({ result, node }: ProcedureSymbol, { arguments: given, at }: Apply, scope: Scope): Typed {
  if (!result) return cannotEvaluate("the type of a subroutine", at);
  const { type, rank } = typedObject(result);
  const value: Type = type.tag === "character" ? { ...type, length: "deferred" } : type;
  if (!node.prefixes.includes("elemental")) return { type: value, rank };
  const operands = given.flatMap((argument) => expressionOf(argument) ?? []);
  return { type: value, rank: broadcast(operands.map((operand) => typeOf(operand, scope))) };
}

export function broadcast(operands: readonly Typed[]): number | undefined {
  const array = operands.find(({ rank }) => rank);
  return array?.rank ?? (operands.every(({ rank }) => rank === 0) ? 0 : undefined);
}

const arithmetic = ["+", "-", "*", "/", "**"];
const relational = ["==", "/=", "<", "<=", ">", ">="];
const logical = [".and.", ".or.", ".not.", ".eqv.", ".neqv.", ".xor."];

/** Whether the operator has its intrinsic meaning for operands of these types. */
export function isIntrinsicOperation(operator: string, types: readonly Type[]): boolean {
  const families = types.map((type) => (type.tag === "number" ? type.family : type.tag));
  const numeric = families.every((family) => family === "integer" || family === "real" || family === "complex");
  const text = families.every((family) => family === "character");
  if (arithmetic.includes(operator)) return numeric;
  if (relational.includes(operator)) return numeric || text;
  return operator === "//" ? text : logical.includes(operator) && families.every((family) => family === "logical");
}

function inferOperation(operator: string, operands: readonly [Typed, ...Typed[]], scope: Scope, at: Position): Typed {
  const types = operands.map(({ type }) => type);
  const unknown = types.find(({ tag }) => tag === "unknown");
  if (unknown) return { type: unknown, rank: undefined };
  if (!isIntrinsicOperation(operator, types)) return cannotEvaluate(`the type of the operator ${operator}`, at);
  const rank = broadcast(operands);
  if (relational.includes(operator)) return { type: defaultType("logical", scope.environment.target, at), rank };
  const type = types.reduce((left, right) => widest(left, right, scope, at));
  return { type: type.tag === "character" ? { ...type, length: "deferred" } : type, rank };
}

/** The type of arithmetic on two numbers. */
export function widest(left: Type, right: Type, scope: Scope, at: Position): Type {
  if (left.tag !== "number") return left;
  if (right.tag !== "number") return right;
  const wider =
    left.digits > right.digits || (left.digits === right.digits && left.bytes >= right.bytes) ? left : right;
  const complex = left.family === "complex" || right.family === "complex";
  return complex ? numberType("complex", wider.kind, scope.environment.target, at) : wider;
}
