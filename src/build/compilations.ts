/** What is compiled, and how: the runtime, the users' files and the glue. */
import { readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { digest } from "../toolchain/cache.js";
import { type Compiler, majorVersion } from "../toolchain/compiler.js";
import { anchored, flagValues, heapTrampolines, unitFlags, wrapperFlags } from "../toolchain/flags.js";
import type { Recipe, TextFile, Unit } from "../toolchain/recipe.js";
import { descriptorHeader, isRuntimeFile, type OwnGroup, ownGroups, runtimeFolder } from "../toolchain/runtime.js";
import type { Toolchain } from "../toolchain/toolchain.js";
import type { Compilation } from "./compile.js";

/** ferrule's own Fortran is plain enough to be read by pattern. */
function ownFortran(file: TextFile, compiler: Compiler, flags: readonly string[]): Compilation {
  const names = (pattern: RegExp): string[] => [
    ...new Set([...file.text.matchAll(pattern)].map(([, name = ""]) => name)),
  ];
  const provides = names(/^ *module +(\w+) *$/gm);
  return {
    label: file.path,
    compiler,
    flags,
    source: file.path,
    files: [file],
    provides,
    requires: names(/^ *use +(?::: *)?([\w$]+)/gm).filter((name) => !provides.includes(name)),
    moduleDirs: [...flagValues(flags, "-I"), resolve(".")],
  };
}

/** The runtime's headers, and a copy of the one that lies among the Fortran compiler's, which would confuse clang. */
function headerFiles(toolchain: Toolchain, recipe: Recipe, runtime: readonly TextFile[]): TextFile[] {
  const own = runtime.filter(({ path }) => path.endsWith(".h"));
  if (recipe.compiler === "none") return own;
  const descriptors = descriptorHeader(toolchain.compiler("fortran"));
  const copy = { path: `${runtimeFolder}/${basename(descriptors)}`, text: readFileSync(descriptors, "utf8") };
  return [...own, copy];
}

function ownCompilations(
  toolchain: Toolchain,
  { role, language, files, flags }: OwnGroup,
  runtime: readonly TextFile[],
  headers: readonly TextFile[],
): Compilation[] {
  const compiler = toolchain.compiler(language);
  if (language === "fortran") return files.map((file) => ownFortran(file, compiler, anchored(flags)));
  const python = role === "runtime" ? toolchain.python() : undefined;
  const includes = [runtimeFolder, ...(python?.includeDirs ?? [])].map((folder) => `-I${folder}`);
  const partsOf = ({ text }: TextFile): TextFile[] =>
    runtime.filter(({ path }) => text.includes(`#include "${path.slice(runtimeFolder.length + 1)}"`));
  return files.map((file) => ({
    label: file.path,
    compiler,
    flags: [...anchored(flags), ...includes],
    source: file.path,
    files: [file, ...headers, ...partsOf(file)],
    identity: python?.identity,
  }));
}

function hasHeapTrampolines(compiler: Compiler): boolean {
  return compiler.family === "gnu" && majorVersion(compiler) >= 14 && /^(x86_64|aarch64)/.test(compiler.triple);
}

function userCompilation(
  toolchain: Toolchain,
  recipe: Recipe,
  unit: Unit,
  generated: readonly TextFile[],
): Compilation {
  const compiler = toolchain.compiler(unit.language);
  const path = resolve(unit.path);
  const given = anchored(unitFlags(recipe, unit.language, unit.flags));
  const job = { label: unit.path, compiler, flags: given, source: path, reads: [path, ...unit.includes] };
  if (unit.glue) {
    const files = generated.filter((file) => file.path === unit.glue);
    return { ...job, flags: anchored(wrapperFlags(recipe, unit)), source: unit.glue, files, tracksHeaders: true };
  }
  if (unit.language !== "fortran") return { ...job, tracksHeaders: true };
  // The marker keeps the file's own name and lines in the compiler's messages.
  const copy = unit.text !== undefined && {
    path: `${digest(path)}/${basename(path)}`,
    text: Buffer.from(`# 1 ${JSON.stringify(path)}\n`).toString("latin1") + unit.text,
    encoding: "latin1" as const,
  };
  return {
    ...job,
    ...(copy && { source: copy.path, files: [copy] }),
    flags: [
      ...(hasHeapTrampolines(compiler) ? [heapTrampolines] : []),
      ...(copy ? [`-I${dirname(path)}`] : []),
      ...given,
      ...(recipe.modulesOnly ? ["-fsyntax-only"] : []),
    ],
    provides: unit.provides,
    requires: unit.requires,
    moduleDirs: [dirname(path), ...flagValues(given, "-I"), ...compiler.includeDirs, resolve(".")],
  };
}

/** Each comes after those whose modules it needs. The runtime is first, since with an empty cache it takes longest. */
export function allCompilations(toolchain: Toolchain, recipe: Recipe, generated: readonly TextFile[]): Compilation[] {
  const runtime = generated.filter(isRuntimeFile);
  const headers = headerFiles(toolchain, recipe, runtime);
  const groups = ownGroups(recipe, generated);
  const own = (role: OwnGroup["role"]): Compilation[] =>
    groups
      .filter((group) => group.role === role)
      .flatMap((group) => ownCompilations(toolchain, group, runtime, headers));
  return [
    ...own("runtime"),
    ...recipe.units.map((unit) => userCompilation(toolchain, recipe, unit, generated)),
    ...own("glue"),
  ];
}
