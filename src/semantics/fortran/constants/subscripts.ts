import type * as ast from "../../../parsers/fortran/ast.js";
import type { Position } from "../../../source/source-map.js";
import type { Scope } from "../scopes/symbols.js";
import { evaluateArgument, evaluateIndex } from "./evaluate.js";
import {
  asIndex,
  asText,
  cannotEvaluate,
  checkedSize,
  elementsOf,
  elementwise,
  is,
  type Scalar,
  type Value,
} from "./value.js";

/** An element, section or substring of a constant. */
export function subscript(base: Value, subscripts: readonly ast.Argument[], scope: Scope, at: Position): Value {
  const range = subscripts[0]?.value;
  if (!is(base, "array")) {
    if (range?.tag !== "range") return cannotEvaluate("this subscript", at);
    const take = (text: string): string =>
      indicesOf(range, 1, text.length, scope)
        .map((index) => text[index - 1] ?? cannotEvaluate("a substring that is out of bounds", at))
        .join("");
    return elementwise([base], (text) => take(asText(text, at)), at);
  }
  if (subscripts.length !== base.shape.length) cannotEvaluate("this number of subscripts", at);
  const shape: number[] = [];
  let offsets = [0];
  let stride = 1;
  subscripts.forEach((argument, dimension) => {
    const lower = base.lower?.[dimension] ?? 1;
    const extent = base.shape[dimension] ?? 0;
    const value = argument.value.tag === "range" ? undefined : evaluateArgument(argument, scope);
    const indices =
      argument.value.tag === "range"
        ? indicesOf(argument.value, lower, lower + extent - 1, scope)
        : elementsOf(value as Value).map((index) => asIndex(index, at));
    if (indices.some((index) => index < lower || index >= lower + extent)) {
      cannotEvaluate("a subscript that is out of bounds", at);
    }
    if (value === undefined || is(value, "array")) shape.push(indices.length);
    checkedSize(indices.length * offsets.length, at);
    offsets = indices.flatMap((index) => offsets.map((offset) => offset + (index - lower) * stride));
    stride *= extent;
  });
  const elements = offsets.map((offset) => base.elements[offset] as Scalar);
  return shape.length === 0 ? (elements[0] as Scalar) : { tag: "array", shape, elements };
}

function indicesOf({ lower, upper, stride, at }: ast.Range, least: number, most: number, scope: Scope): number[] {
  const first = lower ? evaluateIndex(lower, scope) : least;
  const last = upper ? evaluateIndex(upper, scope) : most;
  const step = stride ? evaluateIndex(stride, scope) : 1;
  const length = checkedSize(Math.floor((last - first + step) / step), at);
  return Array.from({ length }, (_, index) => first + index * step);
}
