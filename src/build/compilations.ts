/** What is compiled, and with which flags: the runtime, the users' files and the glue. */
import { readFileSync } from "node:fs";
import { basename, dirname, relative, resolve } from "node:path";
import { digest } from "../toolchain/cache.js";
import { type Compiler, majorVersion } from "../toolchain/compiler.js";
import * as flags from "../toolchain/flags.js";
import type { Recipe, TextFile, Unit } from "../toolchain/recipe.js";
import { descriptorHeader, isRuntimeUnit, runtimeFolder } from "../toolchain/runtime.js";
import type { Toolchain } from "../toolchain/toolchain.js";
import type { Compilation } from "./compile.js";

/** ferrule's own Fortran is plain enough to be read by pattern. */
function ownFortran(file: TextFile, compiler: Compiler, recipe: Pick<Recipe, "compiler" | "fflags">): Compilation {
  const names = (pattern: RegExp): string[] => [
    ...new Set([...file.text.matchAll(pattern)].map(([, name = ""]) => name)),
  ];
  const provides = names(/^ *module +(\w+) *$/gm);
  const searched = flags.anchored(recipe.fflags.filter((flag) => flag.startsWith("-I")));
  return {
    label: file.path,
    compiler,
    flags: [...flags.glueFortranFlags(recipe.compiler, recipe.fflags), ...searched],
    source: file.path,
    files: [file],
    provides,
    requires: names(/^ *use +(?::: *)?([\w$]+)/gm).filter((name) => !provides.includes(name)),
    moduleDirs: [...flags.flagValues(searched, "-I"), resolve(".")],
  };
}

/** The runtime's headers, and a copy of the one that lies among the Fortran compiler's, which would confuse clang. */
export function headerFiles(toolchain: Toolchain, runtime: readonly TextFile[]): TextFile[] {
  const descriptors = descriptorHeader(toolchain.compiler("fortran"));
  const copy = { path: `${runtimeFolder}/${basename(descriptors)}`, text: readFileSync(descriptors, "utf8") };
  return [...runtime.filter(({ path }) => path.endsWith(".h")), copy];
}

export function runtimeCompilations(
  toolchain: Toolchain,
  runtime: readonly TextFile[],
  headers: readonly TextFile[],
  recipe: Pick<Recipe, "compiler" | "fflags" | "cflags">,
): Compilation[] {
  const python = toolchain.python();
  const includes = [runtimeFolder, ...python.includeDirs].map((folder) => `-I${folder}`);
  const inC = (file: TextFile): Compilation => ({
    label: file.path,
    compiler: toolchain.compiler("c"),
    flags: [...flags.runtimeCFlags, ...flags.machineFlags(recipe.cflags), ...includes],
    source: file.path,
    files: [
      file,
      ...headers,
      ...runtime.filter(({ path }) => file.text.includes(`#include "${relative(runtimeFolder, path)}"`)),
    ],
    identity: python.identity,
  });
  const compiled = runtime.filter(isRuntimeUnit);
  const plain = { compiler: recipe.compiler, fflags: flags.machineFlags(recipe.fflags) };
  return [
    ...compiled
      .filter(({ path }) => path.endsWith(".f90"))
      .map((file) => ownFortran(file, toolchain.compiler("fortran"), plain)),
    ...compiled.filter(({ path }) => path.endsWith(".c")).map(inC),
  ];
}

function userFortran(unit: Unit, compiler: Compiler, recipe: Recipe): Compilation {
  const path = resolve(unit.path);
  const hasHeapTrampolines =
    compiler.family === "gnu" && majorVersion(compiler) >= 14 && /^(x86_64|aarch64)/.test(compiler.triple);
  const all = [
    ...flags.userFortranFlags(recipe.compiler, recipe.reentry),
    ...(hasHeapTrampolines ? [flags.heapTrampolines] : []),
    ...(unit.text === undefined ? [] : [`-I${dirname(path)}`]),
    ...flags.anchored([...recipe.fflags, ...unit.flags]),
    ...(recipe.modulesOnly ? ["-fsyntax-only"] : []),
  ];
  // The marker keeps the file's own name and lines in the compiler's messages.
  const marked = `# 1 ${JSON.stringify(path)}\n${unit.text}`;
  const copy = unit.text === undefined ? undefined : { path: `${digest(path)}/${basename(path)}`, text: marked };
  return {
    label: unit.path,
    compiler,
    flags: all,
    source: copy?.path ?? path,
    files: copy && [copy],
    reads: [path, ...unit.includes],
    provides: unit.provides,
    requires: unit.requires,
    moduleDirs: [dirname(path), ...flags.flagValues(all, "-I"), ...compiler.includeDirs, resolve(".")],
  };
}

export function userCompilations(toolchain: Toolchain, recipe: Recipe): Compilation[] {
  return recipe.units.map((unit) => {
    const compiler = toolchain.compiler(unit.language);
    if (unit.language === "fortran") return userFortran(unit, compiler, recipe);
    const given = unit.language === "c" ? recipe.cflags : recipe.cflags.filter((flag) => !flag.startsWith("-std="));
    return {
      label: unit.path,
      compiler,
      flags: [...flags.userCFlags, ...flags.anchored([...given, ...unit.flags])],
      source: resolve(unit.path),
      reads: [resolve(unit.path)],
      tracksHeaders: true,
    };
  });
}

export function glueCompilations(
  toolchain: Toolchain,
  glue: readonly TextFile[],
  headers: readonly TextFile[],
  recipe: Recipe,
): Compilation[] {
  const inC = (file: TextFile): Compilation => ({
    label: file.path,
    compiler: toolchain.compiler("c"),
    flags: [...flags.glueCFlags, ...flags.machineFlags(recipe.cflags), `-I${runtimeFolder}`],
    source: file.path,
    files: [file, ...headers],
  });
  return [
    ...glue
      .filter(({ path }) => path.endsWith(".f90"))
      .map((file) => ownFortran(file, toolchain.compiler("fortran"), recipe)),
    ...glue.filter(({ path }) => path.endsWith(".c")).map(inC),
  ];
}
