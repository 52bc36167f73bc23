/** The stages, in order. Each turns one value into the next; docs/architecture.md tells what each may know. */
import { type Built, buildExtension } from "./build/extension.js";
import type { BuildHooks } from "./build/workshop.js";
import { emitFolder } from "./emit/build-files/index.js";
import { emitPackage } from "./emit/index.js";
import type { FortranFile } from "./parsers/fortran/ast.js";
import { type Plan, planPackage } from "./policy/index.js";
import { discover, type Input } from "./project/discover.js";
import type { Findings } from "./project/findings.js";
import { packageName } from "./project/package-name.js";
import type { Project } from "./project/project.js";
import { parseInputs, prebuiltModules } from "./project/read-fortran.js";
import { makeRecipe } from "./project/recipe.js";
import { selectFiles } from "./project/select.js";
import { analyzeFortran } from "./semantics/fortran/index.js";
import type { Recipe, TextFile } from "./toolchain/recipe.js";

export interface Planned {
  readonly inputs: readonly Input[];
  readonly files: readonly FortranFile[];
  readonly plan: Plan;
}

export interface Generated {
  readonly recipe: Recipe;
  readonly files: readonly TextFile[];
}

/** paths -> files -> syntax -> IR -> plan */
export function planStages(project: Project, findings: Findings): Planned {
  const { settings } = project;
  const name = packageName(settings.name, settings.sources);
  const { inputs } = findings.take(discover(settings.sources, settings.exclude));
  const { files } = findings.pass(selectFiles(parseInputs(project, inputs)));
  const target = project.target();
  const { program, effects } = findings.pass(
    analyzeFortran(files, target, { lookupConstant: prebuiltModules(project, files) }),
  );
  const { topLevel, only, skip, nogil, openmp, compile } = settings;
  const plan = planPackage(
    { program, effects, target },
    { name, topLevel, only, skip, nogil, openmp, prebuilt: !compile },
  );
  return { inputs, files, plan };
}

/** plan -> stubs, glue and the build files for `folder` */
export function emitStages(project: Project, { inputs, files, plan }: Planned, folder: string): Generated {
  const recipe = makeRecipe(project, inputs, files, plan);
  const { version, backend } = project.settings;
  return { recipe, files: emitFolder(emitPackage(plan), plan, recipe, { folder, version, backend }) };
}

/** generated files + sources -> extension */
export function buildStage(project: Project, { recipe, files }: Generated, hooks: BuildHooks): Promise<Built> {
  return buildExtension(project.toolchain, recipe, files, { ...hooks, jobs: project.settings.jobs });
}
