/** What Fortran sources mean: from the parser's models of all files to one program in the IR. */
import type { FortranFile } from "../../parsers/fortran/ast.js";
import type { Diagnostic } from "../../source/diagnostic.js";
import type { ConstantLookup } from "../../toolchain/module-lookup.js";
import type { FortranTarget } from "../../toolchain/target.js";
import type { Effects } from "../effects/effects.js";
import { callbacksIn, effectsOf, surveyBodies } from "../effects/index.js";
import type { Program } from "../ir.js";
import type { Overrides } from "../override.js";
import { overridesOf } from "./directives/overrides.js";
import { lowerProgram } from "./lowering/program.js";
import { linkProgram } from "./scopes/link.js";
import type { Environment } from "./scopes/symbols.js";

export interface AnalysisOptions {
  /** Asked for the constants of modules that have no source. */
  readonly lookupConstant?: ConstantLookup | undefined;
  /** The procedures that a link has found no definition of. */
  readonly missingSymbols?: readonly string[];
}

export interface Analysis {
  readonly program: Program;
  readonly effects: Effects;
  /** What `f2py` directives say. */
  readonly overrides: Overrides;
  readonly diagnostics: readonly Diagnostic[];
}

/** The files come in path order, which need not be the order in which they compile. */
export function analyzeFortran(
  files: readonly FortranFile[],
  target: FortranTarget,
  options: AnalysisOptions = {},
): Analysis {
  const environment: Environment = {
    target,
    lookup: askingOnce(options.lookupConstant),
    diagnostics: [],
    modules: new Map(),
    definitions: new Map(),
    identified: new Map(),
    typed: new WeakMap(),
    pending: [],
  };
  const missing = options.missingSymbols ?? [];
  const units = linkProgram(files, environment);
  const survey = surveyBodies(units, missing.length > 0);
  const lowered = lowerProgram(units, environment, callbacksIn(survey));
  return {
    program: lowered.program,
    effects: effectsOf(survey, lowered, missing),
    overrides: overridesOf(lowered, environment.diagnostics),
    diagnostics: environment.diagnostics.toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0)),
  };
}

function askingOnce(lookup: ConstantLookup | undefined): ConstantLookup {
  const answers = new Map<string, number | undefined>();
  return (module, name) => {
    const key = `${module} ${name}`;
    if (!answers.has(key)) answers.set(key, lookup?.(module, name));
    return answers.get(key);
  };
}
