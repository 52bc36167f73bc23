/** The support code in runtime/, which is compiled into every extension. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { installation } from "../installation.js";
import { fail } from "../source/diagnostic.js";
import type { Compiler } from "./compiler.js";
import { ownFlags } from "./flags.js";
import type { Recipe, TextFile } from "./recipe.js";
import type { FortranTarget } from "./target.js";

export const runtimeFolder = "_runtime";

/** The runtime's files for one Fortran compiler, at their paths in a package. */
export function runtimeFiles(compiler: FortranTarget["compiler"]): TextFile[] {
  const root = join(installation, "runtime");
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.(c|h|f90)$/.test(path))
    .filter((path) => !path.startsWith("compilers/") || path.startsWith(`compilers/${compiler}.`))
    .filter((path) => compiler !== "none" || !path.endsWith(".f90"))
    .sort()
    .map((path) => ({ path: `${runtimeFolder}/${path}`, text: readFileSync(join(root, path), "utf8") }));
}

export function isRuntimeFile({ path }: TextFile): boolean {
  return path.startsWith(`${runtimeFolder}/`);
}

/** Whether it is compiled on its own. The C files in other folders are included by these. */
export function isRuntimeUnit({ path }: TextFile): boolean {
  return /^_runtime\/(compilers\/)?[^/]+\.(c|f90)$/.test(path);
}

/** Files of ferrule's own that are compiled with the same flags. */
export interface OwnGroup {
  readonly name: string;
  readonly role: "runtime" | "glue";
  readonly language: "c" | "fortran";
  readonly files: readonly TextFile[];
  readonly flags: readonly string[];
}

/** The runtime, then the glue that includes no file of the users'. */
export function ownGroups(recipe: Recipe, generated: readonly TextFile[]): OwnGroup[] {
  const wrappers = new Set(recipe.units.flatMap(({ glue }) => glue ?? []));
  const glue = generated.filter(({ path }) => path.startsWith("_glue/") && !wrappers.has(path));
  const runtime = generated.filter(isRuntimeUnit);
  // Where no C is wrapped, the part for C only has to link, and optimising it would hold up a first build.
  const idle = runtime.filter(({ path }) => wrappers.size === 0 && path === `${runtimeFolder}/c.c`);
  const busy = runtime.filter((file) => !idle.includes(file));
  const group = (role: OwnGroup["role"], language: OwnGroup["language"], files: readonly TextFile[]): OwnGroup => ({
    name: `${role}_${language}`,
    role,
    language,
    files: files.filter(({ path }) => path.endsWith(language === "c" ? ".c" : ".f90")),
    flags: ownFlags(recipe, role, language),
  });
  return [
    group("runtime", "c", busy),
    { ...group("runtime", "c", idle), name: "runtime_idle", flags: [...ownFlags(recipe, "runtime", "c"), "-O0"] },
    group("runtime", "fortran", busy),
    group("glue", "c", glue),
    group("glue", "fortran", glue),
  ].filter(({ files }) => files.length > 0);
}

/** The functions whose calls the runtime among these files takes over, with `FR_WRAP` or a macro around it. */
export function wrappedSymbols(files: readonly TextFile[]): string[] {
  const names = files
    .filter(isRuntimeFile)
    .flatMap(({ text }) => Array.from(text.matchAll(/^[A-Z_]+_WRAP\((\w+)/gm), ([, name = ""]) => name));
  return [...new Set(names)].sort();
}

/** For ELF linkers: it keeps all other symbols local, so that two packages never call each other's. */
export const exportsScript: TextFile = {
  path: `${runtimeFolder}/exports.map`,
  text: "{\n  global: PyInit__native; xerbla_;\n  local: *;\n};\n",
};

/** The layout of array descriptors is each compiler's own, and so is this header. */
export function descriptorHeader(compiler: Compiler): string {
  const name = "ISO_Fortran_binding.h";
  const folders =
    compiler.family === "gnu"
      ? [
          ...compiler.includeDirs.map((folder) => join(folder, "..", "include")),
          join(dirname(compiler.backEnd), "include"),
        ]
      : [join(dirname(compiler.backEnd), "..", "include", "flang")];
  const found = folders.map((folder) => join(folder, name)).find(existsSync);
  return (
    found ??
    fail("unsupported-compiler", `${compiler.command.join(" ")} has no ${name}`, undefined, {
      help: "use gfortran 12 or newer, or flang 19 or newer with its development files",
    })
  );
}
