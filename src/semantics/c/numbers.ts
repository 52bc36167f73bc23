/** C's arithmetic types on one target, and the conversions between them. */
import type { CTarget } from "../../toolchain/c-target.js";
import type { NumberType } from "../ir.js";

export function integerType(bytes: number, unsigned: boolean): NumberType {
  return { tag: "number", family: unsigned ? "unsigned" : "integer", kind: bytes, bytes, digits: 0 };
}

export const isInteger = ({ family }: NumberType): boolean => family !== "real" && family !== "complex";

/** `value` converted to an integer type. */
export function wrap(value: bigint, { family, bytes }: NumberType): bigint {
  if (family === "logical") return BigInt(value !== 0n);
  return family === "unsigned" ? BigInt.asUintN(8 * bytes, value) : BigInt.asIntN(8 * bytes, value);
}

const REALS: ReadonlyMap<string, readonly ["float" | "double" | "long double", string]> = new Map([
  ["float", ["float", "FLT"]],
  ["_Float32", ["float", "FLT"]],
  ["double", ["double", "DBL"]],
  ["_Float64", ["double", "DBL"]],
  ["_Float32x", ["double", "DBL"]],
  ["long double", ["long double", "LDBL"]],
]);

export class Numbers {
  readonly int: NumberType;
  readonly size: NumberType;
  readonly #known = new Map<string, NumberType | undefined>();

  constructor(readonly target: CTarget) {
    this.int = integerType(target.types.int.bytes, false);
    this.size = integerType(target.types["void *"].bytes, true);
  }

  /** Undefined for `void`, and for a type that NumPy lacks. */
  named(name: string, complex = false): NumberType | undefined {
    const key = complex ? `${name} _Complex` : name;
    if (!this.#known.has(key)) this.#known.set(key, this.#describe(name, complex));
    return this.#known.get(key);
  }

  #describe(name: string, complex: boolean): NumberType | undefined {
    const { types, macros, charIsSigned } = this.target;
    const real = REALS.get(name);
    if (real) {
      const kind = types[real[0]].bytes;
      const digits = Number(macros[`__${real[1]}_MANT_DIG__`]);
      return { tag: "number", family: complex ? "complex" : "real", kind, bytes: complex ? 2 * kind : kind, digits };
    }
    if (complex) return undefined;
    if (name === "_Bool") return { ...integerType(types._Bool.bytes, true), family: "logical" };
    if (name === "char") return { ...integerType(1, !charIsSigned), character: true };
    const core = name.replace(/^(?:un)?signed /, "");
    const known = core === "char" || core === "short" || core === "int" || core === "long" || core === "long long";
    return known ? integerType(types[core].bytes, name.startsWith("unsigned")) : undefined;
  }

  promoted(type: NumberType): NumberType {
    return isInteger(type) && type.bytes < this.int.bytes ? this.int : type;
  }

  /** The usual arithmetic conversions. */
  common(left: NumberType, right: NumberType): NumberType {
    const [a, b] = [this.promoted(left), this.promoted(right)];
    if (isInteger(a) && isInteger(b))
      return a.bytes > b.bytes || (a.bytes === b.bytes && a.family === "unsigned") ? a : b;
    const wider = a.digits > b.digits ? a : b;
    const complex = a.family === "complex" || b.family === "complex";
    return complex ? { ...wider, family: "complex", bytes: 2 * wider.kind } : wider;
  }

  /** The first of these types that holds all the values. */
  fitting(candidates: readonly string[], values: readonly bigint[]): NumberType | undefined {
    return candidates
      .map((name) => this.named(name))
      .find((type) => type && values.every((value) => wrap(value, type) === value));
  }
}
