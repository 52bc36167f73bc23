import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import type { FortranFile } from "../parsers/fortran/ast.js";
import { parseFortran } from "../parsers/fortran/index.js";
import { anchored, flagValues } from "../toolchain/flags.js";
import { type ConstantLookup, constantLookup } from "../toolchain/module-lookup.js";
import type { Input } from "./discover.js";
import type { Project } from "./project.js";
import type { Parsed } from "./select.js";

/**
 * Declarations teach V8 that expression nodes live long, so it would put the passing trees of bodies in the old heap
 * too, and let that grow fourfold between collections. Changing its flags slows the rest of a small run.
 */
function keepHeapSmall(): void {
  const { setFlagsFromString } = createRequire(import.meta.url)("node:v8") as typeof import("node:v8");
  setFlagsFromString("--no-allocation-site-pretenuring");
  setFlagsFromString("--heap-growing-percent=30");
}

const manyFiles = 200;

export function parseInputs(project: Project, inputs: readonly Input[]): Parsed[] {
  if (inputs.length > manyFiles) keepHeapSmall();
  return inputs
    .filter(({ kind }) => kind === "fortran")
    .map((input) => ({ input, ...parseFortran(project.sources, input.path, project.fortranOptions(input.path)) }));
}

/** Asks the compiler about modules that have no source, looking where the compiles of `files` would. */
export function prebuiltModules(project: Project, files: readonly FortranFile[]): ConstantLookup {
  return (module, name) => {
    const compiler = project.compilerIfAny();
    const user = files.find(({ requires }) => requires.some((needed) => needed.name === module))?.path ?? ".";
    const flags = anchored([...project.ownFlags(user), ...project.settings.fflags]);
    const folders = [resolve(dirname(user)), ...flagValues(flags, "-I"), resolve(".")];
    return compiler && constantLookup(project.toolchain.cache, compiler, flags, folders)(module, name);
  };
}
