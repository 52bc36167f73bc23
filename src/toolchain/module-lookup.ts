import { join } from "node:path";
import { type Cache, digest, readIfPresent } from "./cache.js";
import type { Compiler } from "./compiler.js";
import { compileConstants } from "./fortran-constants.js";

/** The value of a scalar integer constant in a module that has no source; undefined if there is none. */
export type ConstantLookup = (module: string, name: string) => number | undefined;

/** The digest of the compiled module that a `use` would read from `includeDirs`, if it is there. */
export function compiledModuleDigest(module: string, includeDirs: readonly string[]): string | undefined {
  for (const folder of includeDirs) {
    const content = readIfPresent(join(folder, `${module}.mod`));
    if (content) return digest(content);
  }
  return undefined;
}

export function constantLookup(
  cache: Cache,
  compiler: Compiler,
  flags: readonly string[],
  includeDirs: readonly string[],
): ConstantLookup {
  const allFlags = [...flags, ...includeDirs.map((folder) => `-I${folder}`)];
  return (module, name) => {
    const key = ["constant", compiler.identity, allFlags, module, compiledModuleDigest(module, includeDirs), name];
    const known = cache.recall<number>(key);
    if (known !== undefined) return known;
    const answer = compileConstants(cache, compiler, allFlags, {
      fallbacks: [],
      uses: [`use ${module}, only: &\nferrule_value => ${name}`],
      // `ior` takes only integers, so a real constant is refused rather than truncated.
      expressions: ["ior(ferrule_value, ferrule_value)"],
    });
    // A refusal is not kept: the module may be installed by the next run.
    if ("refusal" in answer || answer.values[0]?.length !== 1) return undefined;
    cache.record(key, { value: answer.values[0][0] });
    return answer.values[0][0];
  };
}
