import type { CTarget } from "./c-target.js";

/** What the compilers say about the machine that they compile for. It holds no path, so it can be saved and shared. */
export interface FortranTarget {
  /** `none` for a package with no Fortran in it. */
  readonly compiler: "gfortran" | "flang" | "none";
  readonly version: string;
  /** Predefined macros: name (with its parameter list, if any) to body. */
  readonly macros: Readonly<Record<string, string>>;
  readonly defaultKinds: {
    readonly integer: number;
    readonly real: number;
    readonly doublePrecision: number;
    readonly logical: number;
    readonly character: number;
  };
  readonly integers: readonly { readonly kind: number; readonly bytes: number; readonly range: number }[];
  readonly reals: readonly RealKind[];
  readonly logicals: readonly { readonly kind: number; readonly bytes: number }[];
  /** `selected_char_kind` by lower-case name: `default`, `ascii` and `iso_10646`. */
  readonly characterKinds: Readonly<Record<string, number>>;
  /** The integer constants of `iso_c_binding` and `iso_fortran_env`, by module and name. */
  readonly intrinsicConstants: Readonly<Record<string, Readonly<Record<string, number | readonly number[]>>>>;
  /** The binary digits of C's `long double`: a real kind with as many is NumPy's `longdouble`. */
  readonly longDoubleDigits: number;
}

export interface RealKind {
  readonly kind: number;
  readonly bytes: number;
  readonly digits: number;
  readonly precision: number;
  readonly range: number;
  readonly minExponent: number;
  readonly maxExponent: number;
}

/** The target of a package of C alone, which asks no Fortran compiler. A kind is a size in bytes. */
export function targetWithoutFortran({ macros, types }: CTarget): FortranTarget {
  return {
    compiler: "none",
    version: "",
    macros: {},
    defaultKinds: { integer: types.int.bytes, real: 4, doublePrecision: 8, logical: types._Bool.bytes, character: 1 },
    integers: [1, 2, 4, 8].map((bytes) => ({ kind: bytes, bytes, range: Math.floor((8 * bytes - 1) * Math.log10(2)) })),
    reals: [
      { kind: 4, bytes: 4, digits: 24, precision: 6, range: 37, minExponent: -125, maxExponent: 128 },
      { kind: 8, bytes: 8, digits: 53, precision: 15, range: 307, minExponent: -1021, maxExponent: 1024 },
    ],
    logicals: [{ kind: types._Bool.bytes, bytes: types._Bool.bytes }],
    characterKinds: {},
    intrinsicConstants: {},
    longDoubleDigits: Number(macros.__LDBL_MANT_DIG__),
  };
}
