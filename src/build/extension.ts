import type { Diagnostic } from "../source/diagnostic.js";
import { linkLanguage } from "../toolchain/flags.js";
import { linkerOf } from "../toolchain/linkers.js";
import type { Recipe, TextFile } from "../toolchain/recipe.js";
import type { Toolchain } from "../toolchain/toolchain.js";
import { allCompilations } from "./compilations.js";
import { Compilations } from "./compile.js";
import { link } from "./link.js";
import type { PackageFile } from "./package-folder.js";
import { rejectedShims } from "./rejected-shims.js";
import { type BuildHooks, Workshop } from "./workshop.js";

export interface Built {
  /** Undefined if there are errors. */
  readonly extension: PackageFile | undefined;
  /** The files that were compiled anew, and `link` if that ran. */
  readonly ran: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
  /** If the link failed for want of procedures, their names. */
  readonly missing?: readonly string[] | undefined;
  /** If only shims failed to compile, the compiler's words on each. */
  readonly rejected?: Readonly<Record<string, string>>;
}

/** Compiles and links the users' sources with the glue and the runtime among the generated files. */
export async function buildExtension(
  toolchain: Toolchain,
  recipe: Recipe,
  generated: readonly TextFile[],
  options: BuildHooks & { readonly jobs: number },
): Promise<Built> {
  const linker = linkerOf(toolchain.compiler(linkLanguage(recipe)), recipe.compiler);
  const jobs = allCompilations(toolchain, recipe, generated);
  const workshop = new Workshop(toolchain.cache, options.jobs, options);
  try {
    const compilations = new Compilations(workshop);
    for (const job of jobs) compilations.start(job);
    workshop.expect(1);
    const compiled = await compilations.finish();
    const { ran } = workshop;
    const failures = compilations.diagnostics;
    if (failures.length > 0)
      return { extension: undefined, ran, diagnostics: failures, rejected: rejectedShims(failures, generated) };
    const { extension, diagnostics, missing } = await link(workshop, toolchain, {
      linker,
      recipe,
      generated,
      compiled,
    });
    const path = `_native${toolchain.python().extensionSuffix}`;
    return { extension: extension && { path, content: extension }, ran, diagnostics, missing };
  } finally {
    workshop.close();
    if (workshop.ran.length > 0) toolchain.cache.prune();
  }
}
