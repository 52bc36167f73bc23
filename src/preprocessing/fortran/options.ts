import { extname } from "node:path";
import { macroOptions } from "../flags.js";
import type { MacroOptions } from "../mapped-text.js";

export type SourceForm = "fixed" | "free";

export interface FortranSourceOptions {
  /** Undefined: by the file's suffix. */
  readonly form: SourceForm | undefined;
  /** Whether to run the C preprocessor. Undefined: by the file's suffix. */
  readonly cpp: boolean | undefined;
  /** The last column of a fixed-form line that counts; 0 for all. */
  readonly fixedLineLength: number;
  /** Whether `!$` lines are code. */
  readonly openmp: boolean;
  /** Whether fixed-form lines with a `D` in column 1 are code. */
  readonly debugLines: boolean;
  /** Whether a backslash in a string starts an escape, as in C. */
  readonly backslash: boolean;
  /** Its `includeDirs` serve `include` too. */
  readonly macros: MacroOptions;
}

/** Continued strings are padded to the line length, so it has a bound. */
const longestLine = 10_000;

type Settings = Omit<FortranSourceOptions, "macros">;

const switches = new Map<string, Partial<Settings>>([
  ["-cpp", { cpp: true }],
  ["-nocpp", { cpp: false }],
  ["-ffree-form", { form: "free" }],
  ["-ffixed-form", { form: "fixed" }],
  ["-ffixed-line-length-none", { fixedLineLength: 0 }],
  ["-ffixed-line-length=none", { fixedLineLength: 0 }],
  ["-fopenmp", { openmp: true }],
  ["-fno-openmp", { openmp: false }],
  ["-fd-lines-as-code", { debugLines: true }],
  ["-fd-lines-as-comments", { debugLines: false }],
  ["-fbackslash", { backslash: true }],
  ["-fno-backslash", { backslash: false }],
]);

/** Reads the flags that change how a compiler reads Fortran source, and ignores the others. The last one wins. */
export function fortranSourceOptions(
  flags: readonly string[] = [],
  predefined: MacroOptions["predefined"] = {},
): FortranSourceOptions {
  const settings: Settings = {
    form: undefined,
    cpp: undefined,
    fixedLineLength: 72,
    openmp: false,
    debugLines: false,
    backslash: false,
  };
  for (const flag of flags) {
    const length = /^-ffixed-line-length[-=](\d+)$/.exec(flag);
    Object.assign(
      settings,
      length ? { fixedLineLength: Math.min(Number(length[1]), longestLine) } : switches.get(flag),
    );
  }
  return { ...settings, macros: macroOptions(flags, predefined) };
}

const fixedSuffix = /^\.(f|for|ftn|fpp|f77)$/i;
const freeSuffix = /^\.f(90|95|03|08|18)$/i;

export function isFortranPath(path: string): boolean {
  return fixedSuffix.test(extname(path)) || freeSuffix.test(extname(path));
}

export function sourceFormOf(path: string, options: FortranSourceOptions): SourceForm {
  return options.form ?? (fixedSuffix.test(extname(path)) ? "fixed" : "free");
}

export function isPreprocessed(path: string, options: FortranSourceOptions): boolean {
  return options.cpp ?? /^\.(F|fpp$)/.test(extname(path));
}
