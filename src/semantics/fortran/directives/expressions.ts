/** The meaning of an expression in an `f2py` directive. */
import type { Snippet, Expression as Written } from "../../../parsers/f2py/ast.js";
import { fail } from "../../../source/diagnostic.js";
import { operation } from "../../arithmetic.js";
import type { Dummy, Expression, Operator } from "../../ir.js";
import type { Condition, Default } from "../../override.js";
import type { Scope } from "../scopes/symbols.js";
import { rankOf } from "../typing/declared.js";
import { extentOf } from "../typing/extents.js";
import { integer } from "../typing/kinds.js";

export interface Names {
  readonly dummies: ReadonlyMap<string, Dummy>;
  readonly scope: Scope;
}

const operators: ReadonlyMap<string, Operator> = new Map([
  ...(["+", "-", "*", "/", "**", "==", "!=", "<", "<=", ">", ">="] as const).map((same) => [same, same] as const),
  ["%", "mod"],
  ["&&", "and"],
  ["||", "or"],
  ["!", "not"],
  ["?", "choose"],
]);

function refuse({ text, at }: Snippet, why: string): never {
  return fail("unreadable-directive", `cannot use '${text}' from this f2py directive: ${why}`, at);
}

export function conditionOf(snippet: Snippet, names: Names): Condition {
  const { dummies, scope } = names;
  const dummyNamed = (node: Written | undefined): Dummy =>
    (node?.tag === "name" ? dummies.get(node.name) : undefined) ?? refuse(snippet, "it asks about what is no argument");
  const combine = (operator: Operator, operands: readonly Condition[]): Condition =>
    operands.every((operand) => operand.tag === "integer")
      ? operation(operator, ...operands)
      : { tag: "operation", operator, operands };
  const size = (array: Dummy, axis: Condition | undefined): Condition => {
    const valid =
      axis === undefined || (axis.tag === "integer" && axis.value >= 0 && axis.value < (rankOf(array.shape) ?? 0));
    if (!valid || array.shape.tag === "scalar") refuse(snippet, `'${array.name}' has no such dimension`);
    return { tag: "size", name: array.name, path: [], dimension: axis?.tag === "integer" ? axis.value : undefined };
  };
  const call = (name: string, given: readonly Written[]): Condition => {
    const [first, second] = given;
    if ((name === "max" || name === "min") && second) return given.map(lower).reduce((a, b) => combine(name, [a, b]));
    if ((name === "abs" || name === "fabs") && given.length === 1) return combine("abs", given.map(lower));
    if (name === "mod" && given.length === 2) return combine("mod", given.map(lower));
    if (name === "shape" && second) return size(dummyNamed(first), lower(second));
    // With a dimension, `size` is Fortran's and counts from 1.
    if (name === "size") return size(dummyNamed(first), second && combine("-", [lower(second), integer(1)]));
    if (name === "rank") return integer(rankOf(dummyNamed(first).shape) ?? refuse(snippet, "the rank is not fixed"));
    if (name !== "len" && name !== "slen") return refuse(snippet, `'${name}' is not a function that ferrule knows`);
    const dummy = dummyNamed(first);
    const text = dummy.type.tag === "character" && (name === "slen" || dummy.shape.tag === "scalar");
    return text ? { tag: "length", name: dummy.name, trimmed: false } : size(dummy, integer(0));
  };
  const value = (dummy: Dummy, path: readonly number[]): Condition => {
    const { name, type, shape } = dummy;
    const plain =
      type.tag === "number" && type.family !== "complex" && (shape.tag === "scalar") === (path.length === 0);
    return plain
      ? { tag: "dummy", name, path }
      : refuse(snippet, `'${name}' is not one real, integer or logical value`);
  };
  const lower = (node: Written): Condition => {
    switch (node.tag) {
      case "number":
        return node.integer && Number.isSafeInteger(node.value)
          ? integer(node.value)
          : { tag: "real", value: node.value };
      case "logical":
        return integer(Number(node.value));
      case "string":
        return refuse(snippet, "strings cannot be compared");
      case "name": {
        const dummy = dummies.get(node.name);
        const constant = dummy ? value(dummy, []) : extentOf({ tag: "name", name: node.name, at: snippet.at }, scope);
        return dummy || constant.tag === "integer"
          ? constant
          : refuse(snippet, `'${node.name}' is no argument or integer constant`);
      }
      case "element": {
        const index = lower(node.index);
        if (index.tag !== "integer" || index.value < 0) return refuse(snippet, "an index must be a constant");
        return value(dummyNamed({ tag: "name", name: node.name }), [index.value]);
      }
      case "call":
        return call(node.name.replace(/^f2py_/, ""), node.arguments);
      case "bounds":
        return combine("+", [lower(node.upper), combine("-", [integer(1), lower(node.lower)])]);
      case "operation": {
        const operator = node.operator === "-" && node.operands.length === 1 ? "negate" : operators.get(node.operator);
        return combine(operator ?? refuse(snippet, "its operator is not known"), node.operands.map(lower));
      }
    }
  };
  return lower(snippet.expression ?? refuse(snippet, "it is not a simple expression"));
}

function isInteger(condition: Condition, names: Names): condition is Expression {
  if (condition.tag === "operation") return condition.operands.every((operand) => isInteger(operand, names));
  const type = condition.tag === "dummy" ? names.dummies.get(condition.name)?.type : undefined;
  return condition.tag !== "real" && !(type?.tag === "number" && type.family === "real");
}

function integerOf(snippet: Snippet, names: Names): Expression {
  const condition = conditionOf(snippet, names);
  return isInteger(condition, names) ? condition : refuse(snippet, "it is not an integer");
}

/** Undefined for an extent that is left open: `*`, `:`, `0:*` or `0:`. */
export function extentIn(snippet: Snippet, names: Names): Expression | undefined {
  return /[*:]$/.test(snippet.text) ? undefined : integerOf(snippet, names);
}

export function defaultOf(snippet: Snippet, { type, shape, name }: Dummy, names: Names): Default {
  const literal = (python: string): Default => ({ tag: "literal", python });
  const isScalar = shape.tag === "scalar";
  if (type.tag === "character" && isScalar && snippet.expression?.tag === "string")
    return literal(JSON.stringify(snippet.expression.value));
  if (type.tag !== "number") return refuse(snippet, `it does not suit the type of '${name}'`);
  if (type.family === "integer") return integerOf(snippet, names);
  const value = constantOf(conditionOf(snippet, names));
  if (value === undefined || !Number.isFinite(value))
    return refuse(snippet, `the default of '${name}' must be a constant`);
  if (!isScalar)
    return Number.isSafeInteger(value) ? integer(value) : refuse(snippet, "only a whole number can fill an array");
  if (type.family === "logical") return literal(value === 0 ? "False" : "True");
  return literal(/[.e]/.test(`${value}`) ? `${value}` : `${value}.0`);
}

function constantOf(condition: Condition): number | undefined {
  if (condition.tag === "integer" || condition.tag === "real") return condition.value;
  if (condition.tag !== "operation") return undefined;
  const [a = Number.NaN, b = Number.NaN] = condition.operands.map(constantOf);
  const results: Partial<Record<Operator, number>> = {
    negate: -a,
    "+": a + b,
    "-": a - b,
    "*": a * b,
    "/": a / b,
    "**": a ** b,
  };
  return results[condition.operator];
}
