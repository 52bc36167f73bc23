import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Cache, fileDigest } from "./cache.js";
import type { Compiler } from "./compiler.js";
import { compileConstants } from "./fortran-constants.js";

/** The value of a scalar integer constant in a module that has no source; undefined if there is none. */
export type ConstantLookup = (module: string, name: string) => number | undefined;

/** The compiled module that a `use` would read from these folders. */
export function findCompiledModule(module: string, folders: readonly string[]): string | undefined {
  return folders.map((folder) => join(folder, `${module}.mod`)).find(existsSync);
}

export function constantLookup(
  cache: Cache,
  compiler: Compiler,
  flags: readonly string[],
  includeDirs: readonly string[],
): ConstantLookup {
  const allFlags = [...flags, ...includeDirs.map((folder) => `-I${folder}`)];
  const ask = (module: string, name: string): number | undefined => {
    const answer = compileConstants(cache, compiler, allFlags, {
      fallbacks: [],
      uses: [`use ${module}, only: &\nferrule_value => ${name}`],
      // `ior` takes only integers, so a real constant is refused rather than truncated.
      expressions: ["size(shape(ferrule_value))", "ior(ferrule_value, ferrule_value)"],
    });
    const [[rank] = [], [value] = []] = "values" in answer ? answer.values : [];
    return rank === 0 ? value : undefined;
  };
  const usable = new Map<string, boolean>();
  /** A module that is nowhere costs one run of the compiler, and not one for each name. */
  const isUsable = (module: string): boolean => {
    const query = { fallbacks: [], uses: [`use ${module}, only:`], expressions: [] };
    const answer = usable.get(module) ?? "values" in compileConstants(cache, compiler, allFlags, query);
    usable.set(module, answer);
    return answer;
  };
  return (module, name) => {
    const path = findCompiledModule(module, [...includeDirs, ...compiler.includeDirs]);
    // Nothing would tell when the answer for a module that is not in sight has changed.
    if (!path) return isUsable(module) ? ask(module, name) : undefined;
    const key = ["constant", compiler.identity, allFlags, fileDigest(path), name];
    return cache.remember(key, () => ({ value: ask(module, name) ?? null })) ?? undefined;
  };
}
