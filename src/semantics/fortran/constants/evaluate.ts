/** Constant expressions, by Fortran's own arithmetic. What cannot be worked out fails with `not-constant`. */
import type * as ast from "../../../parsers/fortran/ast.js";
import { recover } from "../../../source/attempt.js";
import { DiagnosticError } from "../../../source/diagnostic.js";
import type { Position } from "../../../source/source-map.js";
import type { Type } from "../../ir.js";
import { allComponents } from "../scopes/derived-types.js";
import { cCharacters } from "../scopes/intrinsic-modules.js";
import { onDemand } from "../scopes/on-demand.js";
import { failOnName, resolve, resolveValue } from "../scopes/resolve.js";
import {
  addFlag,
  type Environment,
  type ForeignSymbol,
  has,
  newObject,
  newScope,
  type ObjectSymbol,
  type Scope,
  type TypeSymbol,
} from "../scopes/symbols.js";
import { chainOf, expressionOf } from "../syntax.js";
import { constantBounds, dataOf, typeFromSpec } from "../typing/declared.js";
import { intrinsicName, isAscii, typeOf } from "../typing/expressions.js";
import { callIntrinsic } from "./intrinsics.js";
import { binary, unary } from "./operators.js";
import { subscript } from "./subscripts.js";
import {
  asIndex,
  asNumber,
  asStructure,
  asText,
  cannotEvaluate,
  checkedSize,
  elementsOf,
  elementwise,
  is,
  real,
  type Scalar,
  sizeOf,
  toInteger,
  type Value,
  vector,
} from "./value.js";

export function evaluateIndex(expression: ast.Expression, scope: Scope): number {
  return asIndex(evaluate(expression, scope), expression.at);
}

export function evaluateText(expression: ast.Expression, scope: Scope): string {
  return asText(evaluate(expression, scope), expression.at);
}

export function evaluate(expression: ast.Expression, scope: Scope): Value {
  const { at } = expression;
  switch (expression.tag) {
    case "integer":
      return BigInt(expression.digits);
    case "boz":
      return BigInt(`0${{ 2: "b", 8: "o", 16: "x" }[expression.radix]}${expression.digits}`);
    case "real":
      return convert(
        { tag: "real", value: Number(expression.text.replace(/[dq]/i, "e")), digits: 0 },
        typeOf(expression, scope).type,
        at,
      );
    case "logical":
      return expression.value;
    case "string":
      return isAscii(expression.value) ? expression.value : cannotEvaluate("a string that is not ASCII", at);
    case "name":
      return evaluateName(expression, scope);
    case "parentheses":
      return evaluate(expression.inner, scope);
    case "unary":
      return elementwise([evaluate(expression.operand, scope)], (a) => unary(expression.operator, a, at), at);
    case "binary": {
      const [first, operations] = chainOf(expression);
      return operations.reduce(
        (left, { operator, right }) =>
          elementwise([left, evaluate(right, scope)], (a, b) => binary(operator, a, b, at), at),
        evaluate(first, scope),
      );
    }
    case "array": {
      const elements: Scalar[] = [];
      collect(expression.items, scope, elements, { steps: 0 });
      return expression.type ? convert(vector(elements), typeFromSpec(expression.type, scope), at) : vector(elements);
    }
    case "component": {
      if (isTypeParameterInquiry(expression, scope)) {
        return callIntrinsic(expression.name, [{ keyword: undefined, value: expression.base }], scope, at);
      }
      const base = evaluate(expression.base, scope);
      const select = (parent: Value): Value => asStructure(parent, at).component(expression.name);
      return is(base, "array") ? elementwise([base], (parent) => select(parent) as Scalar, at) : select(base);
    }
    case "apply":
      return evaluateApply(expression, scope);
    default:
      return cannotEvaluate(`a ${expression.tag} constant`, at);
  }
}

/** `x%kind` and `s%len` mean `kind(x)` and `len(s)`. */
function isTypeParameterInquiry({ base, name }: Extract<ast.Expression, { tag: "component" }>, scope: Scope): boolean {
  return (name === "kind" || name === "len") && typeOf(base, scope).type.tag !== "record";
}

function evaluateName(name: ast.Name, scope: Scope): Value {
  const symbol = resolveValue(scope, name.name);
  if (symbol?.tag === "object" && has(symbol, "parameter")) return constantValue(symbol);
  const value = symbol?.tag === "foreign" ? foreignConstant(symbol, scope.environment)?.value : undefined;
  return value ?? failOnName(scope, name, "constant");
}

/** The kind is one that holds an integer constant's value. */
export function foreignConstant(
  { module, name, intrinsic }: ForeignSymbol,
  { target, lookup }: Environment,
): { readonly value: Value; readonly kind: number } | undefined {
  const found = intrinsic ? (target.intrinsicConstants[module]?.[name] ?? cCharacters.get(name)) : lookup(module, name);
  const kind = typeof found === "number" && found !== (found | 0) ? 8 : target.defaultKinds.integer;
  if (typeof found === "object") return { value: vector(found.map(BigInt)), kind };
  return found === undefined ? undefined : { value: typeof found === "number" ? BigInt(found) : found, kind };
}

function evaluateApply(expression: Extract<ast.Expression, { tag: "apply" }>, scope: Scope): Value {
  const { base, at } = expression;
  if (base.tag === "name") {
    const symbol = resolve(scope, base.name);
    if (symbol?.tag === "type") return construct(symbol, expression.arguments, scope, at);
    const intrinsic = intrinsicName(base.name, scope);
    if (intrinsic !== undefined) return callIntrinsic(intrinsic, expression.arguments, scope, at);
    if (symbol?.tag !== "object" && symbol?.tag !== "foreign") cannotEvaluate(`a call of '${base.name}'`, at);
  }
  return subscript(evaluate(base, scope), expression.arguments, scope, at);
}

function construct(type: TypeSymbol, given: readonly ast.Argument[], scope: Scope, at: Position): Value {
  const components = allComponents(type);
  const component = (name: string): Value => {
    const index = components.findIndex((other) => other.name === name);
    const symbol = components[index];
    const argument = given.find(({ keyword }, position) => (keyword ?? components[position]?.name) === name);
    // A parent that is given whole hides the defaults of its components.
    const parentGiven = given.some(({ keyword }) => keyword && !components.some((other) => other.name === keyword));
    if (symbol && argument) return assign(symbol, evaluateArgument(argument, scope));
    if (!symbol?.initializer || parentGiven) return cannotEvaluate(`the component '${name}'`, at);
    return constantValue(symbol);
  };
  const values = new Map<string, Value>();
  const remembered = (name: string): Value => {
    const value = values.get(name) ?? component(name);
    values.set(name, value);
    return value;
  };
  return { tag: "structure", component: remembered };
}

export function evaluateArgument(argument: ast.Argument, scope: Scope): Value {
  return evaluate(expressionOf(argument) ?? cannotEvaluate("this argument", argument.value.at), scope);
}

function collect(items: readonly ast.ListItem[], scope: Scope, elements: Scalar[], budget: { steps: number }): void {
  for (const item of items) {
    if (item.tag !== "implied-do") {
      const value = recover<Value>(
        () => evaluate(item, scope),
        (reason) => ({ tag: "unknown", reason }),
      );
      if (is(value, "unknown") && typeOf(item, scope).rank !== 0) throw new DiagnosticError(value.reason);
      for (const element of elementsOf(value)) checkedSize(elements.push(element), item.at);
      continue;
    }
    const { variable, start, end, step } = item.control;
    const [first, last] = [evaluateIndex(start, scope), evaluateIndex(end, scope)];
    const stride = step ? evaluateIndex(step, scope) : 1;
    const inner = newScope("block", undefined, scope, scope);
    const counter = newObject(variable.name, variable.at, inner);
    addFlag(counter, "parameter");
    const declared = resolve(scope, variable.name);
    const type = declared?.tag === "object" ? declared.type : undefined;
    counter.type = type ?? { tag: "intrinsic", at: item.at, name: "integer", kind: undefined, bytes: undefined };
    inner.symbols.set(variable.name, counter);
    for (let index = first; stride > 0 ? index <= last : index >= last; index += stride) {
      checkedSize(++budget.steps, item.at);
      counter.value = BigInt(index);
      collect(item.items, inner, elements, budget);
    }
  }
}

/** The value of a named constant, or the default of a component. */
function constantValue(symbol: ObjectSymbol): Value {
  if (symbol.value === undefined) dataOf(symbol);
  const value =
    symbol.value ??
    onDemand(symbol, () => {
      symbol.value = recover<Value>(
        () => assign(symbol, initialValue(symbol)),
        (reason) => ({ tag: "unknown", reason }),
      );
      return symbol.value;
    });
  if (is(value, "unknown")) throw new DiagnosticError(value.reason);
  return value;
}

export function initialValue({ name, initializer, scope, at }: ObjectSymbol): Value {
  return initializer ? evaluate(initializer, scope) : cannotEvaluate(`'${name}', which has no value`, at);
}

/** The value with the symbol's type, length and bounds. */
function assign(symbol: ObjectSymbol, given: Value): Value {
  const { type, shape: declared } = dataOf(symbol);
  const value = convert(given, type, symbol.at);
  if (declared.tag === "scalar") return is(value, "array") ? cannotEvaluate("an array as a scalar", symbol.at) : value;
  const bounds = constantBounds(declared) ?? cannotEvaluate(`the shape of '${symbol.name}'`, symbol.at);
  const shape = bounds.map(({ extent }) => extent);
  const size = checkedSize(sizeOf(shape), symbol.at);
  const elements = is(value, "array") ? value.elements : new Array<Scalar>(size).fill(value);
  if (elements.length !== size) cannotEvaluate("arrays of different shapes", symbol.at);
  return { tag: "array", shape, lower: bounds.map(({ lower }) => lower), elements };
}

export function convert(value: Value, type: Type, at: Position): Value {
  if (type.tag === "unknown") throw new DiagnosticError(type.reason);
  const convertScalar = (scalar: Scalar): Scalar => {
    if (type.tag === "character" && typeof type.length === "object") {
      if (type.length.tag !== "integer") return cannotEvaluate("this length", at);
      const length = checkedSize(type.length.value, at);
      return asText(scalar, at).padEnd(length).slice(0, length);
    }
    if (type.tag !== "number" || type.family === "logical") return scalar;
    if (type.family === "real") return real(asNumber(scalar, at), type.digits, at);
    return type.family === "integer"
      ? toInteger(scalar, Math.trunc, at)
      : cannotEvaluate(`a ${type.family} constant`, at);
  };
  return elementwise([value], convertScalar, at);
}
