/** Writes the IR's types and shapes as Fortran. */
import { namesIn } from "../../policy/formulas.js";
import type { Argument } from "../../policy/plan.js";
import type { Bounds, Data, Dummy, Expression, Operator, Type } from "../../semantics/ir.js";
import type { Unit } from "./unit.js";

/** `length` stands for a string's. */
export function typeSpec(unit: Unit, type: Type, length = "*"): string {
  switch (type.tag) {
    case "number":
      return `${type.family}(${type.kind})`;
    case "character":
      return `character(len=${length}, kind=${type.kind})`;
    case "record":
      return `${type.polymorphic ? "class" : "type"}(${unit.entity(type.record)})`;
    case "any":
      return "class(*)";
    case "address":
      return type.of === "data" ? "type(c_ptr)" : "type(c_funptr)";
    default:
      throw new Error(`the glue cannot declare a value of the type '${type.tag}'`);
  }
}

export function specOf(unit: Unit, { element, declared }: Argument, length?: string): string {
  if (element.tag !== "callable") return typeSpec(unit, declared.type, length);
  const { restated, hasResult, args } = unit.plan.callbacks[element.callback] ?? {};
  if (!restated) return `procedure(${unit.trampoline(element.callback)})`;
  return `procedure(${hasResult && args?.[0] ? specOf(unit, args[0]) : ""})`;
}

/** `(:, :)`, `(..)` or nothing. */
export function deferredShape(rank: Argument["rank"]): string {
  if (rank === "any") return "(..)";
  return rank === 0 ? "" : `(${Array(rank).fill(":").join(", ")})`;
}

/** An assumed size that says nothing but the rank. */
export function looseShape(rank: Argument["rank"]): string {
  return `(${"1, ".repeat(Number(rank) - 1)}*)`;
}

/** The name is the user's text, so only what a symbol may hold gets through. */
export function bindClause(name: string): string {
  return `bind(c, name="${name.replace(/[^\w$]/g, "")}")`;
}

/** A constant length, `:`, or else `otherwise`. */
export function declaredLength({ type }: Data, otherwise: string): string {
  if (type.tag !== "character" || type.length === "assumed") return otherwise;
  if (type.length === "deferred") return ":";
  return type.length.tag === "integer" ? String(type.length.value) : otherwise;
}

const functions: Partial<Record<Operator, string>> = {
  mod: "mod",
  modulo: "modulo",
  "|": "ior",
  "&": "iand",
  min: "min",
  max: "max",
  abs: "abs",
};
const comparisons: readonly Operator[] = ["==", "!=", "<", "<=", ">", ">="];

function operationText(operator: Operator, [first, second, third]: readonly string[]): string {
  const name = functions[operator];
  if (name) return `${name}(${second === undefined ? first : `${first}, ${second}`})`;
  if (comparisons.includes(operator)) return `merge(1, 0, ${first} ${operator === "!=" ? "/=" : operator} ${second})`;
  if (operator === "and" || operator === "or") return `merge(1, 0, ${first} /= 0 .${operator}. ${second} /= 0)`;
  if (operator === "not") return `merge(1, 0, ${first} == 0)`;
  if (operator === "choose") return `merge(int(${second}, 8), int(${third}, 8), ${first} /= 0)`;
  if (operator === "//") return `((${first} - modulo(${first}, ${second})) / ${second})`;
  return operator === "negate" ? `(-${first})` : `(${first} ${operator} ${second})`;
}

const precedences: Partial<Record<Operator, number>> = { "+": 1, "-": 1, "*": 2, "/": 2 };

function dummyText(unit: Unit, dummies: readonly Dummy[], name: string, path: readonly (string | number)[]): string {
  const dummy = dummies.find((candidate) => candidate.name === name);
  const [offset] = path;
  const lower =
    dummy?.shape.tag === "explicit" && dummy.shape.bounds[0]
      ? expressionText(unit, dummies, dummy.shape.bounds[0].lower)
      : "1";
  const text = typeof offset === "number" ? `${name}(${lower} + ${offset})` : [name, ...path].join("%");
  return dummy?.type.tag === "number" && dummy.type.family === "logical" ? `merge(1, 0, ${text})` : text;
}

/**
 * `binding` is the precedence that the context needs. flang tells `(n + 1)` from `n + 1` when it compares interfaces,
 * so arithmetic has no parentheses to spare.
 */
function expressionText(unit: Unit, dummies: readonly Dummy[], expression: Expression, binding = 0): string {
  switch (expression.tag) {
    case "integer": {
      const digits = `${expression.value}${Math.abs(expression.value) > 0x7fffffff ? "_8" : ""}`;
      return expression.value < 0 ? `(${digits})` : digits;
    }
    case "dummy":
      return dummyText(unit, dummies, expression.name, expression.path);
    case "variable":
      return unit.entity(expression.entity);
    case "size":
      return `size(${[expression.name, ...expression.path].join("%")}${expression.dimension === undefined ? "" : `, ${expression.dimension + 1}`})`;
    case "length":
      return `${expression.trimmed ? "len_trim" : "len"}(${expression.name})`;
    case "operation": {
      const { operator, operands } = expression;
      const own = precedences[operator];
      const needed = (position: number): number => (own ? own + position : functions[operator] ? 0 : Infinity);
      const texts = operands.map((operand, position) => expressionText(unit, dummies, operand, needed(position)));
      return own && own >= binding ? texts.join(` ${operator} `) : operationText(operator, texts);
    }
    case "opaque":
      throw new Error(`the glue cannot repeat ${expression.text}`);
  }
}

/** The shape as it was declared. */
export function shapeText(unit: Unit, dummies: readonly Dummy[], { shape }: Data): string {
  if (shape.tag !== "explicit")
    return deferredShape(shape.tag === "assumed" ? shape.rank : shape.tag === "scalar" ? 0 : "any");
  const boundsText = ({ lower, upper }: Bounds): string =>
    (lower.tag === "integer" && lower.value === 1 ? "" : `${expressionText(unit, dummies, lower)}:`) +
    (upper ? expressionText(unit, dummies, upper) : "*");
  return `(${shape.bounds.map(boundsText).join(", ")})`;
}

export function lengthText(unit: Unit, dummies: readonly Dummy[], { type }: Data): string {
  if (type.tag !== "character" || type.length === "assumed") return "*";
  return type.length === "deferred" ? ":" : expressionText(unit, dummies, type.length);
}

export function attributesOf(dummy: Dummy, isResult: boolean): string {
  const present = (["optional", "value", "target", "contiguous", "volatile", "asynchronous"] as const).filter(
    (name) => dummy[name],
  );
  const storage = dummy.storage === "plain" ? [] : [dummy.storage];
  const intent = dummy.intent && !isResult ? [`intent(${dummy.intent})`] : [];
  return [...intent, ...storage, ...present].map((attribute) => `, ${attribute}`).join("");
}

/** A dummy must be declared before the extent or length of another names it. */
export function inDeclarationOrder(args: readonly Argument[]): Argument[] {
  const ordered = new Set<Argument>();
  const visited = new Set<Argument>();
  const visit = (argument: Argument): void => {
    if (visited.has(argument)) return;
    visited.add(argument);
    const needed = namesIn(argument.declared);
    args.filter(({ declared }) => needed.includes(declared.name)).forEach(visit);
    ordered.add(argument);
  };
  args.forEach(visit);
  return [...ordered];
}

export interface Heading {
  readonly name: string;
  readonly args: readonly Argument[];
  readonly hasResult: boolean;
  readonly prefix: string;
  readonly suffix: string;
}

export const resultName = "fr_result";

/** The first line of a procedure with the dummies' own names, and its last. */
export function headingLines({ name, args, hasResult, prefix, suffix }: Heading): [string, string] {
  const dummies = args
    .slice(Number(hasResult))
    .map(({ declared }) => declared.name)
    .join(", ");
  if (!hasResult) return [`${prefix}subroutine ${name}(${dummies})${suffix}`, "end subroutine"];
  return [`${prefix}function ${name}(${dummies}) result(${resultName})${suffix}`, "end function"];
}
