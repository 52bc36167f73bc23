/** The intrinsic functions that constant expressions call. */
import type * as ast from "../../../parsers/fortran/ast.js";
import type { Position } from "../../../source/source-map.js";
import type { Scope } from "../scopes/symbols.js";
import { typeOf } from "../typing/expressions.js";
import { type IntrinsicCall, matchIntrinsic, resultOf } from "../typing/intrinsic-calls.js";
import { bytesOf } from "../typing/kinds.js";
import { arrayFunctions } from "./array-functions.js";
import { convert, evaluate } from "./evaluate.js";
import { inquiries } from "./inquiries.js";
import { binary, compare, digitsOf } from "./operators.js";
import {
  asIndex,
  asInteger,
  asNumber,
  asText,
  asTruth,
  cannotEvaluate,
  checkedSize,
  elementwise,
  real,
  type Scalar,
  toInteger,
  type Value,
} from "./value.js";

export type Evaluator = (call: IntrinsicCall) => Value;

export function callIntrinsic(name: string, given: readonly ast.Argument[], scope: Scope, at: Position): Value {
  const call = matchIntrinsic(name, given, scope, at);
  const evaluator = call && (inquiries[call.name] ?? arrayFunctions[call.name] ?? elementals[call.name]);
  return call && evaluator ? evaluator(call) : cannotEvaluate(`a call of '${name}'`, at);
}

/** The operation gets the arguments in their standard order, without `kind`. */
function elemental(operate: (call: IntrinsicCall, ...scalars: Scalar[]) => Scalar): Evaluator {
  return (call) => {
    const operands = [...call.arguments].flatMap(([name, value]) =>
      name === "kind" ? [] : [evaluate(value, call.scope)],
    );
    return elementwise(operands, (...scalars) => operate(call, ...scalars), call.at);
  };
}

function rounding(round: (value: number) => number): Evaluator {
  return elemental(({ at }, a) => toInteger(a, round, at));
}

function mathematical(compute: (value: number) => number): Evaluator {
  return elemental(({ at }, x) => real(compute(asNumber(x, at)), digitsOf([x]), at));
}

/** The result wraps round in the width of its kind. */
function bitwise(compute: (i: bigint, j: bigint, bits: number, k: bigint) => bigint): Evaluator {
  return elemental((call, i, j = 0n, k = 0n) => {
    const { type } = resultOf(call);
    const bits = type.tag === "number" ? type.bytes * 8 : cannotEvaluate("this kind", call.at);
    return BigInt.asIntN(bits, compute(asInteger(i, call.at), asInteger(j, call.at), bits, asInteger(k, call.at)));
  });
}

/** `count` gets all the bits of the argument's kind as text. */
function bitCount(count: (bits: string) => number): Evaluator {
  return elemental(({ subject, scope, at }, i) => {
    const width = 8 * (bytesOf(typeOf(subject(), scope).type) ?? cannotEvaluate("this kind", at));
    return BigInt(count(BigInt.asUintN(width, asInteger(i, at)).toString(2).padStart(width, "0")));
  });
}

function shift(i: bigint, by: bigint, bits: number): bigint {
  return by >= bits || -by >= bits ? 0n : BigInt.asUintN(bits, i) << by;
}

function extreme(sign: number): Evaluator {
  return elemental(({ at }, ...all) => all.reduce((best, next) => (sign * compare(next, best, at) > 0 ? next : best)));
}

function remainder(floors: boolean): Evaluator {
  return elemental(({ at }, a, p) => {
    const divisor = asInteger(p, at) || cannotEvaluate("a division by zero", at);
    const rest = asInteger(a, at) % divisor;
    return floors && rest !== 0n && rest < 0n !== divisor < 0n ? rest + divisor : rest;
  });
}

function withSign(value: Scalar, negative: boolean, at: Position): Scalar {
  return compare(value, 0n, at) < 0 === negative ? value : binary("-", 0n, value, at);
}

function search(matches: (text: string, other: string, index: number) => boolean): Evaluator {
  return elemental(({ at }, string, second, back = false) => {
    const [text, other] = [asText(string, at), asText(second, at)];
    const places = Array.from({ length: text.length + 1 }, (_, index) => matches(text, other, index));
    return BigInt((asTruth(back, at) ? places.lastIndexOf(true) : places.indexOf(true)) + 1);
  });
}

function textual(compute: (text: string) => Scalar): Evaluator {
  return elemental(({ at }, text) => compute(asText(text, at)));
}

const trim = (text: string): string => text.slice(0, [...text].findLastIndex((character) => character !== " ") + 1);
const nearest = (value: number): number => Math.sign(value) * Math.round(Math.abs(value));
const character = elemental(({ at }, code) => String.fromCharCode(asIndex(code, at)));
const code = textual((text) => BigInt(text.codePointAt(0) ?? 0));
const conversion = elemental((call, a) => convert(a, resultOf(call).type, call.at) as Scalar);

const elementals: Readonly<Record<string, Evaluator>> = {
  int: conversion,
  real: conversion,
  dble: conversion,
  logical: conversion,
  nint: rounding(nearest),
  floor: rounding(Math.floor),
  ceiling: rounding(Math.ceil),
  aint: mathematical(Math.trunc),
  anint: mathematical(nearest),
  sqrt: mathematical(Math.sqrt),
  exp: mathematical(Math.exp),
  log: mathematical(Math.log),
  log10: mathematical(Math.log10),
  sin: mathematical(Math.sin),
  cos: mathematical(Math.cos),
  tan: mathematical(Math.tan),
  asin: mathematical(Math.asin),
  acos: mathematical(Math.acos),
  atan: elemental(({ at }, y, x = 1n) => real(Math.atan2(asNumber(y, at), asNumber(x, at)), digitsOf([y]), at)),
  abs: elemental(({ at }, a) => withSign(a, false, at)),
  sign: elemental(({ at }, a, b) => withSign(a, compare(b, 0n, at) < 0, at)),
  dim: elemental(({ at }, x, y) => binary("-", x, compare(x, y, at) > 0 ? y : x, at)),
  max: extreme(1),
  min: extreme(-1),
  mod: remainder(false),
  modulo: remainder(true),
  iand: bitwise((i, j) => i & j),
  ior: bitwise((i, j) => i | j),
  ieor: bitwise((i, j) => i ^ j),
  not: bitwise((i) => ~i),
  ishft: bitwise(shift),
  shiftl: bitwise(shift),
  shiftr: bitwise((i, by, bits) => shift(i, -by, bits)),
  shifta: bitwise((i, by) => (by < 0n ? i : i >> by)),
  ibset: bitwise((i, position, bits) => i | shift(1n, position, bits)),
  ibclr: bitwise((i, position, bits) => i & ~shift(1n, position, bits)),
  ibits: bitwise((i, position, bits, length) => shift(i, -position, bits) & ~shift(-1n, length, bits)),
  maskr: bitwise((count, _, bits) => ~shift(-1n, count, bits)),
  maskl: bitwise((count, _, bits) => ~shift(-1n, -count, bits)),
  popcnt: bitCount((bits) => bits.replaceAll("0", "").length),
  leadz: bitCount((bits) => `${bits}1`.indexOf("1")),
  trailz: bitCount((bits) => bits.length - 1 - bits.lastIndexOf("1")),
  btest: elemental(({ at }, i, position) => (asInteger(i, at) & shift(1n, asInteger(position, at), 128)) !== 0n),
  achar: character,
  char: character,
  iachar: code,
  ichar: code,
  trim: textual(trim),
  len_trim: textual((text) => BigInt(trim(text).length)),
  adjustl: textual((text) => text.replace(/^ +/, "").padEnd(text.length)),
  adjustr: textual((text) => trim(text).padStart(text.length)),
  index: search((text, other, index) => text.startsWith(other, index)),
  scan: search((text, set, index) => index < text.length && set.includes(text.charAt(index))),
  verify: search((text, set, index) => index < text.length && !set.includes(text.charAt(index))),
  repeat: elemental(({ at }, string, copies) => {
    const [text, count] = [asText(string, at), Math.max(0, asIndex(copies, at))];
    checkedSize(text.length * count, at);
    return text.repeat(count);
  }),
  merge: elemental(({ at }, yes, no, mask) => (asTruth(mask, at) ? yes : no)),
};
