/** The support code in runtime/, which is compiled into every extension. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { installation } from "../installation.js";
import { fail } from "../source/diagnostic.js";
import type { Compiler } from "./compiler.js";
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

/** Whether it is compiled on its own. The C files in other folders are included by these. */
export function isRuntimeUnit({ path }: TextFile): boolean {
  return /^_runtime\/(compilers\/)?[^/]+\.(c|f90)$/.test(path);
}

/** Whether it is glue that includes no file of the users'. */
export function isPlainGlue({ units }: Recipe, { path }: TextFile): boolean {
  return path.startsWith("_glue/") && !units.some(({ glue }) => glue === path);
}

/** The functions whose calls the runtime among these files takes over, with `FR_WRAP` or a macro around it. */
export function wrappedSymbols(files: readonly TextFile[]): string[] {
  const names = files
    .filter(({ path }) => path.startsWith(`${runtimeFolder}/`))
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
