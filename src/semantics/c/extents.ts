import type { Expression as Written } from "../../parsers/c/ast.js";
import { limits } from "../../source/limits.js";
import { operation } from "../arithmetic.js";
import type { Expression, Operator, Shape } from "../ir.js";
import { integerValue } from "./constants.js";
import type { Scope } from "./scope.js";

const OPERATORS: ReadonlyMap<string, Operator> = new Map([
  ...(["+", "-", "*", "/", "==", "!=", "<", "<=", ">", ">="] as const).map((same) => [same, same] as const),
  ["%", "mod"],
  ["&&", "and"],
  ["||", "or"],
]);

/** An extent that only the compiler can work out. */
export const COMPILED_EXTENT: Expression = { tag: "opaque", text: "an extent that the compiler computes" };

/** `integers` maps the names of a function's integer parameters to their dummies. */
export function lowerExtent(scope: Scope, written: Written, integers: ReadonlyMap<string, string>): Expression {
  const dummy = written.tag === "name" ? integers.get(written.text) : undefined;
  if (dummy) return { tag: "dummy", name: dummy, path: [] };
  const value = Number(integerValue(scope, written));
  if (Number.isSafeInteger(value)) return { tag: "integer", value };
  const lower = (part: Written): Expression => lowerExtent(scope, part, integers);
  const combine = (operator: Operator | undefined, ...operands: Expression[]): Expression =>
    operator && !operands.includes(COMPILED_EXTENT) ? operation(operator, ...operands) : COMPILED_EXTENT;
  if (written.tag === "binary" && written.rest.length <= limits.nesting) {
    return written.rest.reduce(
      (left, { operator, operand }) => combine(OPERATORS.get(operator), left, lower(operand)),
      lower(written.first),
    );
  }
  if (written.tag !== "conditional" || written.whenTrue === written.condition) return COMPILED_EXTENT;
  return combine("choose", lower(written.condition), lower(written.whenTrue), lower(written.whenFalse));
}

/** The bounds count from 1, so that each `upper` is the extent. */
export function shapeOf(extents: readonly (Expression | undefined)[]): Shape {
  if (extents.length === 0) return { tag: "scalar" };
  return {
    tag: "explicit",
    rowMajor: true,
    bounds: extents.map((upper) => ({ lower: { tag: "integer", value: 1 }, upper })),
  };
}
