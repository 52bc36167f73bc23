/** Builds the IR's integer expressions with their constant parts folded. */
import type { Expression, Operator } from "./ir.js";

const compute: Readonly<Record<Exclude<Operator, "choose">, (a: number, b: number) => number | boolean>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (a - (a % b)) / b,
  "//": (a, b) => (a - floorRemainder(a, b)) / b,
  "**": (a, b) => Math.trunc(a ** b),
  mod: (a, b) => a % b,
  modulo: floorRemainder,
  "|": (a, b) => Number(BigInt(a) | BigInt(b)),
  "&": (a, b) => Number(BigInt(a) & BigInt(b)),
  min: Math.min,
  max: Math.max,
  negate: (a) => -a,
  abs: Math.abs,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  and: (a, b) => a !== 0 && b !== 0,
  or: (a, b) => a !== 0 || b !== 0,
  not: (a) => a === 0,
};

function floorRemainder(a: number, b: number): number {
  return ((a % b) + b) % b;
}

export function operation(operator: Operator, ...operands: Expression[]): Expression {
  const [first, second, third] = operands;
  const unfolded: Expression = { tag: "operation", operator, operands };
  if (operator === "choose") return (first?.tag === "integer" && (first.value ? second : third)) || unfolded;
  const b = second?.tag === "integer" ? second.value : undefined;
  if (first && b === 0 && (operator === "+" || operator === "-")) return first;
  if (first?.tag !== "integer" || (second && b === undefined)) return unfolded;
  // Adding 0 turns a negative zero into a plain one.
  const value = Number(compute[operator](first.value, b ?? 0)) + 0;
  return Number.isSafeInteger(value) ? { tag: "integer", value } : unfolded;
}

/** The expression and all that is in it. */
export function partsOf(expression: Expression): Expression[] {
  return expression.tag === "operation" ? [expression, ...expression.operands.flatMap(partsOf)] : [expression];
}
