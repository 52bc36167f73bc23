/** Specification expressions, such as `2*n + size(x)`, as the IR's integer expressions. */
import type * as ast from "../../../parsers/fortran/ast.js";
import { attempt } from "../../../source/attempt.js";
import { diagnostic } from "../../../source/diagnostic.js";
import { limits } from "../../../source/limits.js";
import { operation } from "../../arithmetic.js";
import type { Expression, Operator, Type } from "../../ir.js";
import { evaluate } from "../constants/evaluate.js";
import { asIndex } from "../constants/value.js";
import { expressionText } from "../expression-text.js";
import { possibleOrigin, resolve } from "../scopes/resolve.js";
import { has, identify, type ObjectSymbol, type Scope } from "../scopes/symbols.js";
import { chainOf, expressionOf, rootOf } from "../syntax.js";
import { constantBounds, dataOf, isImplicitlyTyped } from "./declared.js";
import { intrinsicName, typeOf } from "./expressions.js";
import { type IntrinsicCall, matchIntrinsic } from "./intrinsic-calls.js";
import { integer } from "./kinds.js";
import { portableOf } from "./portable.js";

const operators: ReadonlyMap<string, Operator> = new Map([
  ...(["+", "-", "*", "/", "**", "==", "<", "<=", ">", ">="] as const).map((same) => [same, same] as const),
  ["/=", "!="],
  [".and.", "and"],
  [".or.", "or"],
  [".eqv.", "=="],
  [".neqv.", "!="],
]);

export function extentOf(expression: ast.Expression, scope: Scope): Expression {
  const lowered = lower(expression, scope) ?? constant(expression, scope);
  if (lowered) return lowered;
  const text = expressionText(expression);
  if (expression.tag !== "name" || !isUndeclared(expression.name, scope))
    return { tag: "opaque", text, portable: portableOf(expression, scope) };
  return { tag: "opaque", text, reason: diagnostic("undefined-name", `'${text}' is not declared`, expression.at) };
}

/** Negative where the bounds are the wrong way round. */
export function extentBetween(lower: Expression, upper: Expression): Expression {
  return operation("+", upper, operation("-", integer(1), lower));
}

function isUndeclared(name: string, scope: Scope): boolean {
  return !resolve(scope, name) && !isImplicitlyTyped(name, scope) && possibleOrigin(scope, name) === undefined;
}

function constant(expression: ast.Expression, scope: Scope): Expression | undefined {
  return attempt(() => {
    const value = evaluate(expression, scope);
    return integer(typeof value === "boolean" ? Number(value) : asIndex(value, expression.at));
  });
}

function combine(operator: Operator, operands: readonly (Expression | undefined)[]): Expression | undefined {
  return operands.every((operand) => operand !== undefined) ? operation(operator, ...operands) : undefined;
}

function lower(expression: ast.Expression, scope: Scope): Expression | undefined {
  switch (expression.tag) {
    case "parentheses":
      return lower(expression.inner, scope);
    case "unary": {
      const operand = lower(expression.operand, scope);
      if (expression.operator === "+") return operand;
      const operator = expression.operator === "-" ? "negate" : expression.operator === ".not." ? "not" : undefined;
      return operator && combine(operator, [operand]);
    }
    case "binary": {
      const [first, operations] = chainOf(expression);
      if (operations.length > limits.nesting) return undefined;
      return operations.reduce(
        (left, { operator, right }) => {
          const known = operators.get(operator);
          return left && known && combine(known, [left, lower(right, scope)]);
        },
        lower(first, scope),
      );
    }
    case "apply": {
      const { base, at } = expression;
      const name = base.tag === "name" ? intrinsicName(base.name, scope) : undefined;
      const call = name === undefined ? undefined : matchIntrinsic(name, expression.arguments, scope, at);
      if (!call) return lowerDesignator(expression, scope);
      return attempt(() => lowerCall(call)) ?? constant(expression, scope);
    }
    default:
      return lowerDesignator(expression, scope);
  }
}

function isCountable(type: Type): boolean {
  return type.tag === "number" && (type.family === "integer" || type.family === "logical");
}

/** The scope's own dummy, not a host's, that the designator starts with. */
function dummyAt(expression: ast.Expression, scope: Scope): ObjectSymbol | undefined {
  const root = rootOf(expression);
  const symbol = root && scope.symbols.get(root.name);
  return symbol?.tag === "object" && has(symbol, "dummy") ? symbol : undefined;
}

function lowerDesignator(expression: ast.Expression, scope: Scope): Expression | undefined {
  const dummy = dummyAt(expression, scope);
  if (dummy) {
    const path = pathOf(expression, scope);
    const { type, rank } = typeOf(expression, scope);
    return path && rank === 0 && isCountable(type) ? { tag: "dummy", name: dummy.name, path } : undefined;
  }
  const symbol = expression.tag === "name" ? resolve(scope, expression.name) : undefined;
  if (symbol?.tag !== "object" || has(symbol, "parameter")) return constant(expression, scope);
  const { type } = dataOf(symbol);
  const isShared = symbol.scope.kind === "module" || has(symbol, "common");
  const readable = isShared && !symbol.shape && type.tag === "number" && type.family === "integer";
  return readable ? { tag: "variable", entity: identify(symbol) } : undefined;
}

/** The components, and perhaps a last constant offset, that lead from a variable to the designator. */
function pathOf(expression: ast.Expression, scope: Scope): (string | number)[] | undefined {
  if (expression.tag === "name") return [];
  if (expression.tag !== "component" && expression.tag !== "apply") return undefined;
  const path = pathOf(expression.base, scope);
  if (expression.tag === "component") {
    const isNamed = path && typeof path.at(-1) !== "number" && typeOf(expression.base, scope).type.tag === "record";
    return isNamed ? [...path, expression.name] : undefined;
  }
  const offset = offsetOf(expression.base, expression.arguments, scope);
  return path && offset !== undefined ? [...path, offset] : undefined;
}

function offsetOf(array: ast.Expression, subscripts: readonly ast.Argument[], scope: Scope): number | undefined {
  const { shape } = typeOf(array, scope);
  let offset = 0;
  let stride: number | undefined = 1;
  for (const [dimension, subscript] of subscripts.entries()) {
    const value = expressionOf(subscript);
    const index = value && constant(value, scope);
    const least = lowerBound(array, dimension, scope);
    if (index?.tag !== "integer" || least?.tag !== "integer" || stride === undefined) return undefined;
    offset += (index.value - least.value) * stride;
    const extent: number | undefined = shape && constantBounds(shape)?.[dimension]?.extent;
    stride = extent === undefined ? undefined : stride * extent;
  }
  return offset >= 0 ? offset : undefined;
}

/** Undefined for an allocatable or pointer, which carries its own bounds. */
function lowerBound(array: ast.Expression, dimension: number, scope: Scope): Expression | undefined {
  const { shape } = typeOf(array, scope);
  if (shape?.tag === "explicit") return shape.bounds[dimension]?.lower;
  const dummy = array.tag === "name" ? dummyAt(array, scope) : undefined;
  if (!dummy || typeof dummy.shape !== "object" || dataOf(dummy).storage !== "plain") return undefined;
  const written = dummy.shape[dimension]?.lower;
  return written ? lower(written, scope) : integer(1);
}

function lowerCall(call: IntrinsicCall): Expression | undefined {
  const { name, scope } = call;
  const operands = (): (Expression | undefined)[] => [...call.arguments.values()].map((value) => lower(value, scope));
  switch (name) {
    case "max":
    case "min":
      return call.arguments.size < 2 ? undefined : operands().reduce((left, right) => combine(name, [left, right]));
    case "abs":
      return call.arguments.size === 1 ? combine(name, operands()) : undefined;
    case "mod":
    case "modulo":
      return combine(name, [lower(call.required("a"), scope), lower(call.required("p"), scope)]);
    case "int":
      return lower(call.subject(), scope);
    case "merge":
      return combine(
        "choose",
        ["mask", "tsource", "fsource"].map((dummy) => lower(call.required(dummy), scope)),
      );
    case "len":
    case "len_trim":
      return lowerLength(call.subject(), name === "len_trim", scope);
    case "size":
    case "lbound":
    case "ubound":
      return lowerBounds(call);
    default:
      return undefined;
  }
}

function lowerLength(text: ast.Expression, trimmed: boolean, scope: Scope): Expression | undefined {
  if (text.tag === "apply" && text.base.tag === "name" && intrinsicName(text.base.name, scope) === "trim") {
    const inner = text.arguments[0] && expressionOf(text.arguments[0]);
    return inner && lowerLength(inner, true, scope);
  }
  const dummy = text.tag === "name" ? dummyAt(text, scope) : undefined;
  const type = dummy && dataOf(dummy).type;
  if (!dummy || type?.tag !== "character") return undefined;
  return trimmed || typeof type.length === "string" ? { tag: "length", name: dummy.name, trimmed } : type.length;
}

function lowerBounds(call: IntrinsicCall): Expression | undefined {
  const { name, scope } = call;
  const array = call.subject();
  const dummy = dummyAt(array, scope);
  const path = dummy && pathOf(array, scope);
  if (!dummy || !path?.every((step) => typeof step === "string")) return undefined;
  const { shape, rank } = typeOf(array, scope);
  const written = call.arguments.get("dim");
  const dim = written && constant(written, scope);
  if (!shape || (written && dim?.tag !== "integer")) return undefined;
  const dimension = dim?.tag === "integer" ? dim.value - 1 : undefined;
  if (dimension !== undefined && (dimension < 0 || (rank !== undefined && dimension >= rank))) return undefined;
  let size: Expression | undefined = { tag: "size", name: dummy.name, path, dimension };
  if (shape.tag === "explicit") {
    // The array that is passed may be larger than the dummy, and a component's bounds are constant.
    size = shape.bounds
      .filter((_, index) => dimension === undefined || index === dimension)
      .map(({ lower, upper }) => upper && operation("max", integer(0), extentBetween(lower, upper)))
      .reduce((left, right) => combine("*", [left, right]));
  }
  if (name === "size") return size;
  const least = dimension === undefined ? undefined : lowerBound(array, dimension, scope);
  const isOne = least?.tag === "integer" && least.value === 1;
  if (isOne) return name === "lbound" ? least : size;
  // An empty array has the bounds 1 and 0, whatever was declared.
  const bound = name === "lbound" ? least : combine("+", [size, combine("-", [least, integer(1)])]);
  return combine("choose", [combine(">", [size, integer(0)]), bound, integer(name === "lbound" ? 1 : 0)]);
}
