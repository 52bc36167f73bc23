import type { CProbe } from "../../toolchain/c-target.js";
import { macroOptions } from "../flags.js";
import type { SearchPaths } from "../includes.js";
import type { MacroOptions } from "../mapped-text.js";
import type { Features } from "./expander.js";

export interface CSourceOptions extends MacroOptions {
  readonly searchPaths: SearchPaths;
  /** `-include` */
  readonly forcedIncludes: readonly string[];
  readonly features: Features;
}

export function isCPath(path: string): boolean {
  return /\.[ch]$/.test(path);
}

/** Reads the flags that the probe leaves to the preprocessor: `-D`, `-U`, `-I` and `-include`. */
export function cSourceOptions(flags: readonly string[], { target, searchPaths, askFeature }: CProbe): CSourceOptions {
  return {
    ...macroOptions(flags, target.macros),
    searchPaths,
    forcedIncludes: flags.filter((_, index) => flags[index - 1] === "-include"),
    features: {
      operators: target.featureOperators,
      ask: (question) => target.features[question] ?? askFeature(question),
    },
  };
}
