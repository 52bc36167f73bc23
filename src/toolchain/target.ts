/** What the compilers say about the machine that they compile for. It holds no path, so it can be saved and shared. */
export interface FortranTarget {
  readonly compiler: "gfortran" | "flang";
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
