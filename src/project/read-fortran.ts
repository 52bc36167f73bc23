import { dirname, resolve } from "node:path";
import type { FortranFile } from "../parsers/fortran/ast.js";
import { parseFortran } from "../parsers/fortran/index.js";
import { anchored, flagValues } from "../toolchain/flags.js";
import { type ConstantLookup, constantLookup } from "../toolchain/module-lookup.js";
import type { Input } from "./discover.js";
import { tuneEngineFor } from "./engine.js";
import type { Project } from "./project.js";
import type { Parsed } from "./select.js";

export function parseInputs(project: Project, inputs: readonly Input[]): Parsed[] {
  const fortran = inputs.filter(({ kind }) => kind === "fortran");
  tuneEngineFor(fortran.map(({ path }) => path));
  return fortran.map((input) => ({
    input,
    ...parseFortran(project.sources, input.path, project.fortranOptions(input.path)),
  }));
}

/** Asks the compiler about modules that have no source, looking where the compiles of `files` would. */
export function prebuiltModules(project: Project, files: readonly FortranFile[]): ConstantLookup {
  const lookupFor = (module: string): ConstantLookup | undefined => {
    const compiler = project.compilerIfAny();
    const user = files.find(({ requires }) => requires.some((needed) => needed.name === module))?.path ?? ".";
    const flags = anchored([...project.ownFlags(user), ...project.settings.fflags]);
    const folders = [resolve(dirname(user)), ...flagValues(flags, "-I"), resolve(".")];
    return compiler && constantLookup(project.toolchain.cache, compiler, flags, folders);
  };
  const lookups = new Map<string, ConstantLookup | undefined>();
  return (module, name) => {
    if (!lookups.has(module)) lookups.set(module, lookupFor(module));
    return lookups.get(module)?.(module, name);
  };
}
