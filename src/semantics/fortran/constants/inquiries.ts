/** The intrinsics that ask about kinds, and about the type or shape of an argument whose value does not matter. */
import { DiagnosticError } from "../../../source/diagnostic.js";
import type { RealKind } from "../../../toolchain/target.js";
import type { NumberType, Type } from "../../ir.js";
import { constantBounds } from "../typing/declared.js";
import { typeOf } from "../typing/expressions.js";
import type { IntrinsicCall } from "../typing/intrinsic-calls.js";
import { bytesOf } from "../typing/kinds.js";
import { optionalValue } from "./array-functions.js";
import { evaluate } from "./evaluate.js";
import type { Evaluator } from "./intrinsics.js";
import { asIndex, asText, cannotEvaluate, elementsOf, is, real, sizeOf, type Value, vector } from "./value.js";

function subjectType({ subject, scope }: IntrinsicCall): Type {
  const { type } = typeOf(subject(), scope);
  if (type.tag === "unknown") throw new DiagnosticError(type.reason);
  return type;
}

function giveUp({ name, at }: IntrinsicCall): never {
  return cannotEvaluate(`'${name}' of this argument`, at);
}

function model(
  ofReal: (kind: RealKind, call: IntrinsicCall) => Value | number,
  ofInteger?: (type: NumberType) => bigint,
): Evaluator {
  return (call) => {
    const type = subjectType(call);
    if (type.tag !== "number") return giveUp(call);
    if (type.family === "integer") return ofInteger?.(type) ?? giveUp(call);
    const kind = call.scope.environment.target.reals.find(({ kind }) => kind === type.kind);
    const result = kind && type.family !== "logical" ? ofReal(kind, call) : giveUp(call);
    return typeof result === "number" ? BigInt(result) : result;
  };
}

const hugeInteger = ({ bytes }: NumberType): bigint => (1n << BigInt(bytes * 8 - 1)) - 1n;

function boundsOf(call: IntrinsicCall): readonly { readonly lower: number; readonly extent: number }[] {
  const { shape } = typeOf(call.subject(), call.scope);
  const declared = shape && constantBounds(shape);
  if (declared) return declared;
  const value = evaluate(call.subject(), call.scope);
  if (!is(value, "array")) return is(value, "unknown") ? giveUp(call) : [];
  return value.shape.map((extent) => ({ lower: 1, extent }));
}

function perDimension(pick: (bounds: { readonly lower: number; readonly extent: number }) => number): Evaluator {
  return (call) => {
    const all = boundsOf(call).map((bounds) => BigInt(pick(bounds)));
    const dim = optionalValue(call, "dim");
    return dim === undefined ? vector(all) : (all[asIndex(dim, call.at) - 1] ?? giveUp(call));
  };
}

const extents = perDimension(({ extent }) => extent);

function size(call: IntrinsicCall): bigint {
  return BigInt(sizeOf(elementsOf(extents(call)).map((extent) => asIndex(extent, call.at))));
}

function length(call: IntrinsicCall): bigint {
  const type = subjectType(call);
  const declared = type.tag === "character" && typeof type.length === "object" ? type.length : undefined;
  if (declared?.tag === "integer") return BigInt(declared.value);
  return BigInt(asText(elementsOf(evaluate(call.subject(), call.scope))[0], call.at).length);
}

function elementBytes(call: IntrinsicCall): bigint {
  return BigInt(bytesOf(subjectType(call)) ?? giveUp(call));
}

function selectedRealKind(call: IntrinsicCall): bigint {
  const [precision = 0, range = 0, radix] = ["p", "r", "radix"].map((name) => {
    const value = optionalValue(call, name);
    return value === undefined ? undefined : asIndex(value, call.at);
  });
  const { reals } = call.scope.environment.target;
  if (radix !== undefined && radix !== 2) return -5n;
  const [least] = reals
    .filter((kind) => kind.precision >= precision && kind.range >= range)
    .sort((a, b) => a.precision - b.precision || a.kind - b.kind);
  if (least) return BigInt(least.kind);
  const precise = reals.some((kind) => kind.precision >= precision);
  const wide = reals.some((kind) => kind.range >= range);
  return precise && wide ? -4n : precise ? -2n : wide ? -1n : -3n;
}

function leastKind<Kind extends { readonly kind: number }>(
  kinds: (call: IntrinsicCall) => readonly Kind[],
  capacity: (kind: Kind) => number,
): Evaluator {
  return (call) => {
    const wanted = asIndex(evaluate(call.subject(), call.scope), call.at);
    const fitting = kinds(call).filter((kind) => capacity(kind) >= wanted);
    return BigInt(fitting.sort((a, b) => capacity(a) - capacity(b))[0]?.kind ?? -1);
  };
}

export const inquiries: Readonly<Record<string, Evaluator>> = {
  kind: (call) => {
    const type = subjectType(call);
    return "kind" in type ? BigInt(type.kind) : giveUp(call);
  },
  selected_real_kind: selectedRealKind,
  ieee_selected_real_kind: selectedRealKind,
  selected_int_kind: leastKind(
    ({ scope }) => scope.environment.target.integers,
    ({ range }) => range,
  ),
  selected_logical_kind: leastKind(
    ({ scope }) => scope.environment.target.logicals,
    ({ bytes }) => bytes * 8,
  ),
  selected_char_kind: ({ subject, scope, at }) => {
    const name = asText(evaluate(subject(), scope), at).trimEnd().toLowerCase();
    return BigInt(Object.entries(scope.environment.target.characterKinds).find(([key]) => key === name)?.[1] ?? -1);
  },
  precision: model(({ precision }) => precision),
  range: model(
    ({ range }) => range,
    (type) => BigInt(`${hugeInteger(type)}`.length - 1),
  ),
  digits: model(
    ({ digits }) => digits,
    ({ bytes }) => BigInt(bytes * 8 - 1),
  ),
  radix: model(
    () => 2,
    () => 2n,
  ),
  minexponent: model(({ minExponent }) => minExponent),
  maxexponent: model(({ maxExponent }) => maxExponent),
  epsilon: model(({ digits }, { at }) => real(2 ** (1 - digits), digits, at)),
  tiny: model(({ digits, minExponent }, call) => real(2 ** (minExponent - 1) || giveUp(call), digits, call.at)),
  huge: model(
    ({ digits, maxExponent }, { at }) => real((2 - 2 ** (1 - digits)) * 2 ** (maxExponent - 1), digits, at),
    hugeInteger,
  ),
  bit_size: (call) => elementBytes(call) * 8n,
  storage_size: (call) => elementBytes(call) * 8n,
  c_sizeof: (call) => elementBytes(call) * size(call),
  sizeof: (call) => elementBytes(call) * size(call),
  len: length,
  new_line: () => "\n",
  rank: (call) => BigInt(typeOf(call.subject(), call.scope).rank ?? giveUp(call)),
  size,
  shape: extents,
  lbound: perDimension(({ lower, extent }) => (extent === 0 ? 1 : lower)),
  ubound: perDimension(({ lower, extent }) => (extent === 0 ? 0 : lower + extent - 1)),
};
