/** The stages, in order. Each turns one value into the next; docs/architecture.md tells what each may know. */

import { type Built, buildExtension } from "./build/extension.js";
import type { BuildHooks } from "./build/workshop.js";
import { emitFolder } from "./emit/build-files/index.js";
import { emitPackage } from "./emit/index.js";
import { contractFaults, type Plan, planPackage, type Setbacks } from "./policy/index.js";
import { withC } from "./project/c-program.js";
import { discover } from "./project/discover.js";
import type { Findings } from "./project/findings.js";
import { packageName, unknownTopLevel } from "./project/package-name.js";
import type { Project } from "./project/project.js";
import { readC } from "./project/read-c.js";
import { parseInputs, prebuiltModules } from "./project/read-fortran.js";
import { gatherIngredients, type Ingredients, makeRecipe } from "./project/recipe.js";
import { selectFiles } from "./project/select.js";
import { type Analysis, analyzeFortran } from "./semantics/fortran/index.js";
import type { Recipe, TextFile } from "./toolchain/recipe.js";
import type { FortranTarget } from "./toolchain/target.js";

export interface Planned {
  readonly plan: Plan;
  readonly ingredients: Ingredients;
}

export interface Generated {
  readonly recipe: Recipe;
  readonly files: readonly TextFile[];
}

/** paths -> files -> syntax -> IR. The syntax, which is most of the memory, is not kept past it. */
function readStages(
  project: Project,
  findings: Findings,
  missingSymbols: readonly string[],
): { analysis: Analysis; target: FortranTarget; ingredients: Ingredients } {
  const { settings } = project;
  const { inputs } = findings.take(discover(settings.sources, settings.exclude));
  const parsed = parseInputs(project, inputs);
  const { files } = findings.take(selectFiles(parsed));
  const c = findings.pass(
    readC(
      project,
      inputs,
      parsed.map(({ file }) => file),
    ),
  );
  const lookupConstant = prebuiltModules(project, files);
  const target = project.targetFor(files.length > 0);
  const fortran = findings.pass(analyzeFortran(files, target, { lookupConstant, missingSymbols }));
  const analysis = { ...fortran, program: withC(fortran.program, project, c, inputs, files) };
  return { analysis, target, ingredients: gatherIngredients(project, inputs, files, c) };
}

/** IR + contracts -> plan */
export function planStages(project: Project, findings: Findings, setbacks: Setbacks = {}): Planned {
  const { topLevel, only, skip, nogil, openmp, compile } = project.settings;
  const name = packageName(project.settings.name, project.settings.sources);
  const { analysis, target, ingredients } = readStages(project, findings, setbacks.missingSymbols ?? []);
  findings.add(unknownTopLevel(topLevel, analysis.program));
  const contracted = project.readContracts?.(project, findings, analysis.program, name, target);
  const plan = planPackage(
    { ...analysis, ...contracted, target },
    { name, topLevel, only, skip, nogil, openmp, prebuilt: !compile, ...setbacks },
  );
  findings.pass({ diagnostics: contractFaults(plan) });
  return { plan, ingredients };
}

/** plan -> stubs, glue and the build files for `folder` */
export function emitStages(project: Project, { plan, ingredients }: Planned, folder: string): Generated {
  const recipe = makeRecipe(project, ingredients, plan);
  const { version, backend } = project.settings;
  return { recipe, files: emitFolder(emitPackage(plan), plan, recipe, { folder, version, backend }) };
}

/** generated files + sources -> extension */
export function buildStage(project: Project, { recipe, files }: Generated, hooks: BuildHooks): Promise<Built> {
  return buildExtension(project.toolchain, recipe, files, { ...hooks, jobs: project.settings.jobs });
}
