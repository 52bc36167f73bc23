/** Completes a generated package into a folder that builds without ferrule. */
import type { Plan } from "../../policy/index.js";
import type { Recipe, TextFile } from "../../toolchain/recipe.js";
import { exportsScript, runtimeFiles } from "../../toolchain/runtime.js";
import { emitCMake } from "./cmake.js";
import { layOut } from "./layout.js";
import { emitManifest, type Manifest } from "./manifest.js";
import { emitMeson } from "./meson.js";
import { type Backend, emitPyproject } from "./pyproject.js";

export interface FolderOptions {
  /** Where the files will lie, from which the build files find the sources. */
  readonly folder: string;
  readonly version: string;
  readonly backend: Backend;
}

export function apiOf({ report }: Plan): Manifest["api"] {
  return Object.fromEntries(
    report.flatMap((entry) => (entry.status === "wrapped" ? [[entry.name, entry.signature]] : [])),
  );
}

export function emitFolder(
  emitted: readonly TextFile[],
  plan: Plan,
  recipe: Recipe,
  options: FolderOptions,
): TextFile[] {
  const code = [...emitted, ...runtimeFiles(recipe.compiler), exportsScript];
  const layout = layOut(recipe, code, options.folder);
  const pyproject = emitPyproject(recipe.name, options.version, options.backend);
  const files = [...code, ...layout.copies, emitMeson(layout), emitCMake(layout), pyproject];
  return [...files, emitManifest(files, apiOf(plan))];
}
