/**
 * Gives a constant expression the type that C gives it. Only integer values are worked out, for extents and enums:
 * what Python sees is computed by the compiler.
 */
import type { CType, Expression } from "../../parsers/c/ast.js";
import { applyBinary, givesTruth, isShift, PRECEDENCE } from "../../preprocessing/arithmetic.js";
import { characterValue, integerLiteral, literalPrefix, literalUnits } from "../../preprocessing/literals.js";
import type { NumberType } from "../ir.js";
import { isInteger, wrap } from "./numbers.js";
import { namedMembers, numberOf, type Resolved, recordOf, resolve, type Scope } from "./scope.js";

interface NumberValue {
  readonly tag: "number";
  readonly type: NumberType;
  readonly value: bigint | undefined;
}

export type ConstantValue =
  | NumberValue
  | { readonly tag: "string"; readonly bytes: number }
  /** An integer that is cast to a pointer. */
  | { readonly tag: "address"; readonly type: CType };

function number(type: NumberType | undefined, value?: bigint): NumberValue | undefined {
  return type && { tag: "number", type, value: value !== undefined && isInteger(type) ? wrap(value, type) : undefined };
}

export function integerValue(scope: Scope, expression: Expression): bigint | undefined {
  return evaluateNumber(scope, expression)?.value;
}

export function evaluateNumber(scope: Scope, expression: Expression, live = true): NumberValue | undefined {
  const result = evaluate(scope, expression, live);
  return result?.tag === "number" ? result : undefined;
}

/** Undefined if it is no constant. `live` is false in an operand that `&&`, `||` or `?:` leaves out. */
export function evaluate(scope: Scope, expression: Expression, live = true): ConstantValue | undefined {
  const { numbers } = scope;
  switch (expression.tag) {
    case "number":
      return literal(scope, expression.text);
    case "character":
      return number(numbers.int, characterValue(expression.text, numbers.target.charIsSigned));
    case "string": {
      if (expression.parts.some((part) => !/^(?:u8)?$/.test(literalPrefix(part)))) return undefined;
      return { tag: "string", bytes: expression.parts.reduce((sum, part) => sum + literalUnits(part).length, 0) };
    }
    case "name": {
      const enumerator = scope.enumerators.get(expression.text);
      return number(enumerator?.type, enumerator?.value);
    }
    case "unary":
      return unary(scope, expression.operator, expression.operand, live);
    case "binary":
      return expression.rest.reduce(
        (left, { operator, operand }) => left && binary(scope, operator, left, operand, live),
        evaluateNumber(scope, expression.first, live),
      );
    case "conditional":
      return conditional(scope, expression, live);
    case "cast":
      return cast(scope, expression.type, evaluate(scope, expression.operand, live));
    case "call":
      return builtin(scope, expression);
    default:
      return undefined;
  }
}

const FLOATING =
  /^(?:(?:\d+\.\d*|\.\d+)(?:e[-+]?\d+)?|\d+e[-+]?\d+|0x(?=\.?[\da-f])[\da-f]*\.?[\da-f]*p[-+]?\d+)([ij]?)([fl]?)([ij]?)$/i;
const REAL_SUFFIXES: Readonly<Record<string, string>> = { "": "double", f: "float", l: "long double" };

function literal({ numbers }: Scope, text: string): NumberValue | undefined {
  const integer = integerLiteral(text);
  if (!integer) {
    const [matched, before, suffix = "", after] = FLOATING.exec(text.replaceAll("'", "")) ?? [];
    return matched
      ? number(numbers.named(REAL_SUFFIXES[suffix.toLowerCase()] ?? "", Boolean(before || after)))
      : undefined;
  }
  const candidates = ["int", "long", "long long"]
    .slice(integer.longs)
    .flatMap((name) => (integer.unsigned ? `unsigned ${name}` : integer.decimal ? name : [name, `unsigned ${name}`]));
  return number(numbers.fitting([...candidates, "unsigned long long"], [integer.value]), integer.value);
}

const UNARY = new Map<string, (value: bigint) => bigint>([
  ["!", (value) => BigInt(value === 0n)],
  ["+", (value) => value],
  ["-", (value) => -value],
  ["~", (value) => ~value],
]);

function unary(scope: Scope, operator: string, operand: Expression, live: boolean): NumberValue | undefined {
  const { numbers } = scope;
  if (operator === "sizeof" || operator === "alignof") {
    const size = sizeOfExpression(scope, operand);
    return size && number(numbers.size, operator === "sizeof" ? size.bytes : undefined);
  }
  const inner = evaluateNumber(scope, operand, live);
  if (!inner) return undefined;
  const { type, value } = inner;
  const compute = UNARY.get(operator);
  if (!compute || (operator === "~" && !isInteger(type))) return undefined;
  return number(operator === "!" ? numbers.int : numbers.promoted(type), value === undefined ? value : compute(value));
}

function binary(
  scope: Scope,
  operator: string,
  left: NumberValue,
  operand: Expression,
  live: boolean,
): NumberValue | undefined {
  const { numbers } = scope;
  const decided = left.value !== undefined && operator === (left.value === 0n ? "&&" : "||");
  const right = evaluateNumber(scope, operand, live && !decided);
  if (!right || !PRECEDENCE.has(operator)) return undefined;
  const common = numbers.common(left.type, right.type);
  if (!isInteger(common) && /^(?:[%&|^]|<<|>>)$/.test(operator)) return undefined;
  if (common.family === "complex" && /^[<>]/.test(operator)) return undefined;
  const type = isShift(operator) ? numbers.promoted(left.type) : common;
  const result = givesTruth(operator) ? numbers.int : type;
  const divides = (operator === "/" || operator === "%") && isInteger(type);
  if (live && divides && right.value === 0n) return undefined;
  if (left.value === undefined || right.value === undefined) return number(result);
  return number(
    result,
    applyBinary(operator, wrap(left.value, type), isShift(operator) ? right.value : wrap(right.value, type)),
  );
}

function conditional(
  scope: Scope,
  expression: Expression & { tag: "conditional" },
  live: boolean,
): ConstantValue | undefined {
  const condition = evaluateNumber(scope, expression.condition, live);
  const holds = condition?.value === undefined ? undefined : condition.value !== 0n;
  const whenTrue =
    expression.whenTrue === expression.condition
      ? condition
      : evaluate(scope, expression.whenTrue, live && holds !== false);
  const whenFalse = evaluate(scope, expression.whenFalse, live && holds !== true);
  const chosen = holds === undefined ? undefined : holds ? whenTrue : whenFalse;
  if (whenTrue?.tag === "string" && whenFalse?.tag === "string") return chosen;
  if (!condition || whenTrue?.tag !== "number" || whenFalse?.tag !== "number") return undefined;
  return number(
    scope.numbers.common(whenTrue.type, whenFalse.type),
    chosen?.tag === "number" ? chosen.value : undefined,
  );
}

function cast(scope: Scope, written: CType, operand: ConstantValue | undefined): ConstantValue | undefined {
  const target = resolve(scope, written);
  if (!operand) return undefined;
  if (target.type.tag === "pointer") {
    if (operand.tag === "string")
      return numberOf(scope, resolve(scope, target.type.target))?.bytes === 1 ? operand : undefined;
    return operand.tag === "address" || isInteger(operand.type) ? { tag: "address", type: written } : undefined;
  }
  return operand.tag === "number" ? number(numberOf(scope, target), operand.value) : undefined;
}

/** What `offsetof`, `INFINITY`, `HUGE_VAL` and `NAN` expand to. */
function builtin(
  scope: Scope,
  { callee, arguments: [first, second] }: Expression & { tag: "call" },
): NumberValue | undefined {
  if (callee.tag !== "name") return undefined;
  if (callee.text === "__builtin_offsetof" && first?.tag === "type" && second)
    return designatedType(scope, resolve(scope, first.type), second) && number(scope.numbers.size);
  const [, name, suffix = ""] = /^__builtin_(inf|huge_val|nan)([fl]?)$/.exec(callee.text) ?? [];
  const fits = name === "nan" ? first?.tag === "string" && !second : name && !first;
  return fits ? number(scope.numbers.named(REAL_SUFFIXES[suffix] ?? "")) : undefined;
}

/** designator: name (`.` name | `[` integer `]`)* */
function designatedType(scope: Scope, root: Resolved, designator: Expression): Resolved | undefined {
  if (designator.tag === "name") return memberType(scope, root, designator.text);
  if (designator.tag === "index") {
    const array = designatedType(scope, root, designator.array)?.type;
    const isConstant = integerValue(scope, designator.index) !== undefined;
    return array?.tag === "array" && isConstant ? resolve(scope, array.element) : undefined;
  }
  if (designator.tag !== "member" || designator.arrow) return undefined;
  const parent = designatedType(scope, root, designator.record);
  return parent && memberType(scope, parent, designator.name);
}

function memberType(scope: Scope, parent: Resolved, name: string): Resolved | undefined {
  const record = recordOf(parent);
  const member = record && namedMembers(scope, record).find((item) => item.name === name && !item.bits);
  return member && resolve(scope, member.type);
}

/** The types of what is commonly measured: a variable, `table[0]`, `((struct s *)0)->member`. */
function typeOf(scope: Scope, expression: Expression): Resolved | undefined {
  const pointee = (outer: Expression): Resolved | undefined => {
    const type = typeOf(scope, outer)?.type;
    return type?.tag === "pointer"
      ? resolve(scope, type.target)
      : type?.tag === "array"
        ? resolve(scope, type.element)
        : undefined;
  };
  switch (expression.tag) {
    case "type":
      return resolve(scope, expression.type);
    case "cast":
      return evaluate(scope, expression) && resolve(scope, expression.type);
    case "name": {
      const declared = scope.objects.get(expression.text)?.at(-1);
      return declared && resolve(scope, declared.type);
    }
    case "index":
      return evaluateNumber(scope, expression.index) && pointee(expression.array);
    case "unary":
      return expression.operator === "*" ? pointee(expression.operand) : undefined;
    case "member": {
      const parent = expression.arrow ? pointee(expression.record) : typeOf(scope, expression.record);
      return parent && memberType(scope, parent, expression.name);
    }
    default:
      return undefined;
  }
}

/** Undefined for what has no size. The bytes are undefined where only the compiler knows them. */
function sizeOfExpression(scope: Scope, expression: Expression): { bytes: bigint | undefined } | undefined {
  const type = expression.tag === "cast" ? undefined : typeOf(scope, expression);
  if (type) return sizeOf(scope, type);
  const value = evaluate(scope, expression, false);
  if (value?.tag === "string") return { bytes: expression.tag === "string" ? BigInt(value.bytes + 1) : undefined };
  return value && { bytes: BigInt((value.tag === "number" ? value.type : scope.numbers.size).bytes) };
}

function sizeOf(scope: Scope, resolved: Resolved): { bytes: bigint | undefined } | undefined {
  let count: bigint | undefined = 1n;
  let element = resolved;
  for (; element.type.tag === "array"; element = resolve(scope, element.type.element)) {
    if (!element.type.extent) return undefined;
    // An extent that measures something in turn is left to the compiler, so that this cannot run in a circle.
    const extent = element.type.extent.tag === "number" ? integerValue(scope, element.type.extent) : undefined;
    count = count === undefined || extent === undefined ? undefined : count * extent;
  }
  const scalar = element.type.tag === "pointer" ? scope.numbers.size : numberOf(scope, element);
  if (scalar) return { bytes: count && count * BigInt(scalar.bytes) };
  return recordOf(element)?.members && { bytes: undefined };
}
