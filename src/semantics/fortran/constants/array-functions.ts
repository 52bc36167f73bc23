/** The transformational intrinsics on constant arrays. `dim` is understood only for arrays of rank 1. */
import type { IntrinsicCall } from "../typing/intrinsic-calls.js";
import { evaluate } from "./evaluate.js";
import type { Evaluator } from "./intrinsics.js";
import { binary, compare } from "./operators.js";
import {
  asArray,
  asIndex,
  asTruth,
  cannotEvaluate,
  checkedSize,
  elementsOf,
  elementwise,
  is,
  type Scalar,
  sizeOf,
  type Value,
  vector,
} from "./value.js";

export function optionalValue(call: IntrinsicCall, name: string): Value | undefined {
  const argument = call.arguments.get(name);
  return argument && evaluate(argument, call.scope);
}

/** The elements of `array` that `mask` selects, with their one-based places. */
function selected(call: IntrinsicCall): { readonly element: Scalar; readonly place: number }[] {
  const { at } = call;
  const { shape, elements } = asArray(optionalValue(call, "array"), at);
  const dim = optionalValue(call, "dim");
  // The mask may stand where `dim` would.
  const mask = optionalValue(call, "mask") ?? (typeof dim === "bigint" ? undefined : dim) ?? true;
  if (shape.length > 1 && (typeof dim === "bigint" || call.name.endsWith("loc"))) {
    cannotEvaluate(`'${call.name}' along a dimension`, at);
  }
  return elements
    .map((element, index) => ({ element, place: index + 1 }))
    .filter((_, index) => asTruth(is(mask, "array") ? mask.elements[index] : mask, at));
}

function reduction(operator: string, start: Scalar): Evaluator {
  return (call) => selected(call).reduce((total, { element }) => binary(operator, total, element, call.at), start);
}

function best(call: IntrinsicCall, sign: number): { readonly element: Scalar; readonly place: number } | undefined {
  const all = optionalValue(call, "back") === true ? selected(call).reverse() : selected(call);
  return all.reduce(
    (most, next) => (most && sign * compare(next.element, most.element, call.at) <= 0 ? most : next),
    all[0],
  );
}

function location(call: IntrinsicCall, found: { readonly place: number } | undefined): Value {
  const place = BigInt(found?.place ?? 0);
  return typeof optionalValue(call, "dim") === "bigint" ? place : vector([place]);
}

function truths(call: IntrinsicCall): boolean[] {
  const { shape, elements } = asArray(optionalValue(call, "mask"), call.at);
  if (shape.length > 1 && call.arguments.has("dim")) cannotEvaluate(`'${call.name}' along a dimension`, call.at);
  return elements.map((element) => asTruth(element, call.at));
}

export const arrayFunctions: Readonly<Record<string, Evaluator>> = {
  sum: reduction("+", 0n),
  product: reduction("*", 1n),
  dot_product: (call) => {
    const { at } = call;
    const vectors = ["vector_a", "vector_b"].map((name) => asArray(optionalValue(call, name), at));
    const products = elementwise(vectors, (a, b) => binary("*", a, b, at), at);
    return elementsOf(products).reduce((total, product) => binary("+", total, product, at), 0n);
  },
  maxval: (call) => best(call, 1)?.element ?? cannotEvaluate("the largest of no values", call.at),
  minval: (call) => best(call, -1)?.element ?? cannotEvaluate("the least of no values", call.at),
  maxloc: (call) => location(call, best(call, 1)),
  minloc: (call) => location(call, best(call, -1)),
  findloc: (call) => {
    const [wanted = 0n] = elementsOf(evaluate(call.required("value"), call.scope));
    const matches = selected(call).filter(({ element }) =>
      typeof wanted === "boolean" ? element === wanted : compare(element, wanted, call.at) === 0,
    );
    return location(call, matches.at(optionalValue(call, "back") === true ? -1 : 0));
  },
  count: (call) => BigInt(truths(call).filter(Boolean).length),
  any: (call) => truths(call).includes(true),
  all: (call) => !truths(call).includes(false),
  pack: (call) => {
    const packed = selected(call).map(({ element }) => element);
    return vector([...packed, ...elementsOf(optionalValue(call, "vector") ?? vector([])).slice(packed.length)]);
  },
  reshape: (call) => {
    const { at } = call;
    const { elements } = asArray(optionalValue(call, "source"), at);
    const shape = asArray(optionalValue(call, "shape"), at).elements.map((extent) => asIndex(extent, at));
    const size = checkedSize(sizeOf(shape), at);
    if (call.arguments.has("order") || elements.length < size) cannotEvaluate("'reshape' with 'order' or 'pad'", at);
    return { tag: "array", shape, elements: elements.slice(0, size) };
  },
};
