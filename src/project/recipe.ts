import type { FortranFile } from "../parsers/fortran/ast.js";
import type { Plan } from "../policy/index.js";
import type { Recipe, Unit } from "../toolchain/recipe.js";
import type { Input } from "./discover.js";
import type { Project } from "./project.js";
import type { CSelection } from "./read-c.js";
import { compilationUnits, cUnit } from "./units.js";

/** The part of a recipe that the sources decide. */
export interface Ingredients extends Pick<Recipe, "units" | "ldflags" | "compiler" | "compilerVersion"> {
  /** The C files that are compiled through the glue which includes them. */
  readonly wrapped: readonly Unit[];
}

export function gatherIngredients(
  project: Project,
  inputs: readonly Input[],
  files: readonly FortranFile[],
  c: CSelection,
): Ingredients {
  const libraries = inputs.filter(({ kind }) => kind === "library").map(({ path }) => path);
  const { compiler, version } = project.targetFor(files.length > 0);
  return {
    units: compilationUnits(project, inputs, files, c),
    wrapped: c.wrapped.map((file) => cUnit(project, file)),
    ldflags: [...libraries, ...project.settings.ldflags],
    compiler,
    compilerVersion: version,
  };
}

export function makeRecipe(project: Project, { wrapped, ...ingredients }: Ingredients, plan: Plan): Recipe {
  const { fflags, cflags, compile, nogil, openmp } = project.settings;
  return {
    ...ingredients,
    units: [
      ...ingredients.units,
      ...wrapped.map((unit) => ({ ...unit, glue: plan.headers.find(({ path }) => path === unit.path)?.glue })),
    ],
    name: plan.name,
    modulesOnly: !compile,
    reentry: nogil || openmp ? "concurrent" : plan.reentrant ? "reentrant" : "none",
    fflags,
    cflags,
  };
}
