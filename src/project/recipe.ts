import type { FortranFile } from "../parsers/fortran/ast.js";
import type { Plan } from "../policy/index.js";
import type { Recipe } from "../toolchain/recipe.js";
import type { Input } from "./discover.js";
import type { Project } from "./project.js";
import { compilationUnits } from "./units.js";

export function makeRecipe(
  project: Project,
  inputs: readonly Input[],
  files: readonly FortranFile[],
  plan: Plan,
): Recipe {
  const { fflags, cflags, ldflags, compile, nogil, openmp } = project.settings;
  const libraries = inputs.filter(({ kind }) => kind === "library").map(({ path }) => path);
  return {
    name: plan.name,
    compiler: project.target().compiler,
    units: compilationUnits(project, inputs, files),
    modulesOnly: !compile,
    reentry: nogil || openmp ? "concurrent" : plan.reentrant ? "reentrant" : "none",
    fflags,
    cflags,
    ldflags: [...libraries, ...ldflags],
  };
}
