/** The values of constant expressions. Types are not kept here: inquiries ask `typeOf`, and so need no value. */
import { type Diagnostic, DiagnosticError, fail } from "../../../source/diagnostic.js";
import { limits } from "../../../source/limits.js";
import type { Position } from "../../../source/source-map.js";

export type Scalar = bigint | boolean | string | Real | Structure | Unknown;

export type Value = Scalar | ArrayValue;

export interface Real {
  readonly tag: "real";
  readonly value: number;
  /** The binary digits of its kind. */
  readonly digits: number;
}

export interface Structure {
  readonly tag: "structure";
  readonly component: (name: string) => Value;
}

/** Stands in for a value that could not be worked out, so that an array that holds it still has a size. */
export interface Unknown {
  readonly tag: "unknown";
  readonly reason: Diagnostic;
}

export interface ArrayValue {
  readonly tag: "array";
  readonly shape: readonly number[];
  /** Undefined where all are 1. */
  readonly lower?: readonly number[];
  /** In Fortran's order. */
  readonly elements: readonly Scalar[];
}

export function is<Tag extends Extract<Value, object>["tag"]>(
  value: Value | undefined,
  tag: Tag,
): value is Extract<Value, { tag: Tag }> {
  return typeof value === "object" && value.tag === tag;
}

export function cannotEvaluate(what: string, at: Position): never {
  return fail("not-constant", `cannot evaluate ${what}`, at);
}

function mismatch(value: Value | undefined, wanted: string, at: Position): never {
  if (is(value, "unknown")) throw new DiagnosticError(value.reason);
  return cannotEvaluate(`this as ${wanted}`, at);
}

export function asInteger(value: Value | undefined, at: Position): bigint {
  return typeof value === "bigint" ? value : mismatch(value, "an integer", at);
}

export function asIndex(value: Value | undefined, at: Position): number {
  const index = Number(asInteger(value, at));
  return Number.isSafeInteger(index) ? index : cannotEvaluate("so large an integer", at);
}

export function asNumber(value: Value | undefined, at: Position): number {
  return is(value, "real") ? value.value : Number(asInteger(value, at));
}

export function asText(value: Value | undefined, at: Position): string {
  return typeof value === "string" ? value : mismatch(value, "a string", at);
}

export function asTruth(value: Value | undefined, at: Position): boolean {
  return typeof value === "boolean" ? value : mismatch(value, "a logical", at);
}

export function asArray(value: Value | undefined, at: Position): ArrayValue {
  return is(value, "array") ? value : mismatch(value, "an array", at);
}

export function asStructure(value: Value, at: Position): Structure {
  return is(value, "structure") ? value : mismatch(value, "a structure", at);
}

const singleDigits = 24;
const doubleDigits = 53;

export function real(value: number, digits: number, at: Position): Real {
  const rounded = digits === singleDigits ? Math.fround(value) : value;
  if (!Number.isFinite(rounded) || digits < singleDigits) cannotEvaluate("a real of this size or kind", at);
  return { tag: "real", value: rounded, digits };
}

export function toInteger(value: Scalar, round: (value: number) => number, at: Position): bigint {
  if (!is(value, "real")) return asInteger(value, at);
  // A wider real is held as a double, which is good enough unless its last digits decide.
  const slack = value.digits > doubleDigits && !Number.isInteger(value.value) ? Math.abs(value.value) * 1e-13 : 0;
  const inexact = value.digits > doubleDigits && Math.abs(value.value) > Number.MAX_SAFE_INTEGER;
  if (inexact || round(value.value - slack) !== round(value.value + slack)) cannotEvaluate("so precise a real", at);
  return BigInt(round(value.value));
}

export function checkedSize(size: number, at: Position): number {
  return size <= limits.constantElements ? Math.max(0, size) : cannotEvaluate("so large a constant", at);
}

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, extent) => size * extent, 1);
}

export function vector(elements: readonly Scalar[]): ArrayValue {
  return { tag: "array", shape: [elements.length], elements };
}

export function elementsOf(value: Value): readonly Scalar[] {
  return is(value, "array") ? value.elements : [value];
}

/** Applies an operation on scalars to each element, with scalar operands repeated. */
export function elementwise(
  operands: readonly Value[],
  operate: (...scalars: Scalar[]) => Scalar,
  at: Position,
): Value {
  const apply = (index: number): Scalar => {
    const scalars = operands.map((operand) => (is(operand, "array") ? (operand.elements[index] as Scalar) : operand));
    return scalars.find((scalar) => is(scalar, "unknown")) ?? operate(...scalars);
  };
  const [first, ...others] = operands.filter((operand) => is(operand, "array"));
  if (!first) return apply(0);
  if (others.some(({ shape }) => `${shape}` !== `${first.shape}`)) cannotEvaluate("arrays of different shapes", at);
  return { tag: "array", shape: first.shape, elements: first.elements.map((_, index) => apply(index)) };
}
