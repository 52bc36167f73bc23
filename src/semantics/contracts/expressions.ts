/** The meaning of a Python expression over a procedure's arguments. */
import type { Expression as Written } from "../../parsers/pyi/ast.js";
import { parseQuoted } from "../../parsers/pyi/index.js";
import { limits } from "../../source/limits.js";
import { operation } from "../arithmetic.js";
import type { Data, Expression, NumberType, Operator, Type } from "../ir.js";
import type { Condition } from "../override.js";
import { ancestry, findEntity, isNamed, type Namespace, stale } from "./names.js";
import { invalid, literalOf, mismatch, nameOf } from "./words.js";

export interface Names {
  readonly namespace: Namespace;
  /** Those that a message may suggest. */
  readonly known: readonly string[];
  argument(name: string): Data | undefined;
  /** Told of each C pointer without extents whose size is asked for: only an array has one. */
  measure?(pointer: Data): void;
}

const same = ["+", "-", "*", "//", "**", "==", "!=", "<", "<=", ">", ">=", "and", "or", "not"] as const;
const operators: ReadonlyMap<string, Operator> = new Map([
  ...same.map((operator) => [operator, operator] as const),
  ["%", "modulo"],
]);

/** A C pointer stands for what it points to. */
function valueTypeOf({ type }: Data): Type | undefined {
  return type.tag === "pointer" ? type.target : type;
}

export function numberTypeOf(data: Data): NumberType | undefined {
  const type = valueTypeOf(data);
  return type?.tag === "number" ? type : undefined;
}

export function isWholeNumber(data: Data): boolean {
  const family = numberTypeOf(data)?.family;
  return family !== undefined && family !== "real" && family !== "complex";
}

const overReals: Partial<Record<Operator, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "**": (a, b) => a ** b,
  negate: (a) => -a,
};

/** Constants are folded. */
function combine(operator: Operator, operands: readonly Condition[]): Condition {
  if (operands.every((operand) => operand.tag === "integer")) return operation(operator, ...operands);
  const values = operands.flatMap((operand) => ("value" in operand ? operand.value : []));
  const value = values.length === operands.length ? overReals[operator]?.(values[0] ?? 0, values[1] ?? 0) : undefined;
  return value === undefined ? { tag: "operation", operator, operands } : { tag: "real", value };
}

function unreadable(node: Written): never {
  const help = "use numbers, arguments, constants, arithmetic, comparisons, len, min, max, abs, .size and .shape[i]";
  return invalid("a contract cannot work this out", node.at, help);
}

interface Reference {
  readonly name: string;
  readonly path: readonly string[];
  readonly data: Data;
}

/** An argument, or a component of one. */
function referenceOf(node: Written | undefined, names: Names, whole: Written): Reference {
  if (node?.tag === "name") {
    const data = names.argument(node.name) ?? stale(`'${node.name}' is no argument`, node.at, node.name, names.known);
    return { name: data.name, path: [], data };
  }
  if (node?.tag !== "attribute") return unreadable(whole);
  const base = referenceOf(node.base, names, whole);
  const type = valueTypeOf(base.data);
  const records = ancestry(names.namespace.program, type?.tag === "record" ? type.record : undefined);
  const components = records.flatMap((record) => record.components).filter((component) => component.public);
  const data =
    components.find(({ name }) => isNamed(name, node.name, records[0]?.c !== undefined)) ??
    stale(
      `'${base.data.name}' has no component '${node.name}'`,
      node.at,
      node.name,
      components.map(({ name }) => name),
    );
  return { name: base.name, path: [...base.path, data.name], data };
}

function indexOf(node: Written): number {
  const literal = literalOf(node);
  const isIndex = literal?.type === "int" && literal.value >= 0n && literal.value < 2n ** 31n;
  return isIndex ? Number(literal.value) : invalid("an index must be a constant that is not negative", node.at);
}

function sizeOf(
  { name, path, data }: Reference,
  dimension: number | undefined,
  node: Written,
  names: Names,
): Condition {
  const { shape, type } = data;
  if (type.tag === "pointer") {
    if (path.length > 0 || node.tag === "subscript")
      mismatch("only len() of a pointer argument can be asked for", node.at);
    if (!type.length && (type.shape.tag !== "explicit" || !type.shape.bounds.some(({ upper }) => upper)))
      names.measure?.(data);
    return { tag: "size", name, path, dimension: undefined };
  }
  const rank = shape.tag === "explicit" ? shape.bounds.length : shape.tag === "assumed" ? shape.rank : Infinity;
  if (shape.tag === "scalar") mismatch(`'${data.name}' is not an array`, node.at);
  if ((dimension ?? 0) >= rank) mismatch(`'${data.name}' has only ${rank} dimension${rank === 1 ? "" : "s"}`, node.at);
  return { tag: "size", name, path, dimension };
}

function lengthOf(reference: Reference, node: Written, names: Names): Condition {
  const { type, shape } = reference.data;
  if (type.tag === "character" && shape.tag === "scalar" && reference.path.length === 0)
    return { tag: "length", name: reference.name, trimmed: false };
  return sizeOf(reference, 0, node, names);
}

function valueIn({ name, path, data }: Reference, index: number | undefined, node: Written): Condition {
  const isArray = data.shape.tag !== "scalar";
  const fits = isArray === (index !== undefined);
  if (!fits || (numberTypeOf(data)?.family ?? "complex") === "complex")
    mismatch(`'${data.name}' is not ${index === undefined ? "one" : "an array of"} integer, real or logical`, node.at);
  if (path.length > 0 && (isArray || !isWholeNumber(data))) unreadable(node);
  return { tag: "dummy", name, path: index === undefined ? path : [index] };
}

function constantOf(node: Extract<Written, { tag: "name" }>, names: Names): Condition {
  const { entity } =
    findEntity(names.namespace, node.name, ["constant", "variable"]) ??
    stale(`'${node.name}' is no argument, constant or variable`, node.at, node.name, names.known);
  const isOneInteger =
    entity.data.type.tag === "number" && isWholeNumber(entity.data) && entity.data.shape.tag === "scalar";
  return isOneInteger ? { tag: "variable", entity: entity.id } : mismatch(`'${node.name}' is not one integer`, node.at);
}

function callOf(node: Extract<Written, { tag: "call" }>, names: Names): Condition {
  const name = nameOf(node.callee);
  const given = node.arguments.map(({ keyword, value }) => (keyword === undefined ? value : unreadable(node)));
  const lower = (): Condition[] => given.map((operand) => conditionOf(operand, names));
  if (name === "len" && given.length === 1) return lengthOf(referenceOf(given[0], names, node), node, names);
  if (name === "abs" && given.length === 1) return combine(name, lower());
  if ((name === "min" || name === "max") && given.length > 1 && given.length <= limits.nesting)
    return lower().reduce((a, b) => combine(name, [a, b]));
  return unreadable(node);
}

function operationOf(node: Extract<Written, { tag: "operation" }>, names: Names): Condition {
  const { operator } = node;
  if (/^([|&~]|<<|>>)$/.test(operator)) return bitsOf(node, names);
  const operands = node.operands.map((operand) => conditionOf(operand, names));
  const [first = unreadable(node), second, third] = operands;
  if (second && third) return combine("choose", [second, first, third]);
  if (!second && operator !== "not") return operator === "+" ? first : combine("negate", operands);
  // In Python, these give a real.
  const isFraction = operator === "/" || (operator === "**" && second?.tag === "integer" && second.value < 0);
  if (second && isFraction) return combine(operator, [combine("*", [{ tag: "real", value: 1 }, first]), second]);
  return combine(operators.get(operator) ?? unreadable(node), operands);
}

function bitsOf(node: Extract<Written, { tag: "operation" }>, names: Names): Expression {
  const [first = unreadable(node), second] = node.operands.map((operand) => integerOf(operand, names));
  if (!second) return operation("-", { tag: "integer", value: -1 }, first);
  if (node.operator === "|" || node.operator === "&") return operation(node.operator, first, second);
  return operation(node.operator === "<<" ? "*" : "//", first, operation("**", { tag: "integer", value: 2 }, second));
}

export function conditionOf(node: Written, names: Names): Condition {
  const literal = literalOf(node);
  if (literal?.type === "float") return { tag: "real", value: literal.value };
  if (literal?.type === "int" || literal?.type === "bool") {
    const value = Number(literal.value);
    return Number.isSafeInteger(value) ? { tag: "integer", value } : invalid("this integer is too large", node.at);
  }
  switch (node.tag) {
    case "name":
      return names.argument(node.name)
        ? valueIn(referenceOf(node, names, node), undefined, node)
        : constantOf(node, names);
    case "attribute": {
      const base = referenceOf(node.base, names, node);
      const isSize =
        node.name === "size" && (base.data.shape.tag !== "scalar" || valueTypeOf(base.data)?.tag !== "record");
      return isSize ? sizeOf(base, undefined, node, names) : valueIn(referenceOf(node, names, node), undefined, node);
    }
    case "subscript":
      return node.base.tag === "attribute" && node.base.name === "shape"
        ? sizeOf(referenceOf(node.base.base, names, node), indexOf(node.index), node, names)
        : valueIn(referenceOf(node.base, names, node), indexOf(node.index), node);
    case "call":
      return callOf(node, names);
    case "operation":
      return operationOf(node, names);
    case "comparison": {
      const operands = node.operands.map((operand) => conditionOf(operand, names));
      return node.operators
        .map((operator, index) =>
          combine(operators.get(operator) ?? unreadable(node), operands.slice(index, index + 2)),
        )
        .reduce((left, right) => combine("and", [left, right]));
    }
    default:
      return unreadable(node);
  }
}

/** The expression in a string, or else the node itself. */
export function unquoted(node: Written): Written {
  return node.tag === "string" ? parseQuoted(node.value, node.at) : node;
}

function isWhole(condition: Condition, names: Names): condition is Expression {
  if (condition.tag === "operation") return condition.operands.every((operand) => isWhole(operand, names));
  if (condition.tag !== "dummy" || typeof condition.path[0] === "string") return condition.tag !== "real";
  const data = names.argument(condition.name);
  return data === undefined || isWholeNumber(data);
}

export function integerOf(node: Written, names: Names): Expression {
  const condition = conditionOf(node, names);
  if (isWhole(condition, names)) return condition;
  return mismatch("this is not an integer", node.at, "only integers are computed; divide them with //");
}
