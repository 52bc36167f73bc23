/** All that differs between the linkers of the systems that ferrule builds for. */
import { fail } from "../source/diagnostic.js";
import type { Compiler } from "./compiler.js";
import type { Flag } from "./flags.js";
import type { Recipe, TextFile } from "./recipe.js";
import { exportsScript, wrappedSymbols } from "./runtime.js";

export interface Linker {
  /** Makes a module that leaves Python's symbols to the import, and lists the files read. Build tools have their own. */
  readonly module: readonly string[];
  /** Where that link does not tell which symbols it lacks: the flags of a second one that does, by failing. */
  readonly audit?: readonly string[];
  /**
   * Exports the entry point alone, and lets the runtime among the generated files take over calls. Code that no
   * wrapper leads to is left out, and with it its need of symbols that nothing may define.
   */
  extension(generated: readonly TextFile[]): Flag[];
  /** Also asks for the symbols that the shared libraries need. */
  readonly checkLibraries: readonly string[];
  /** The linker's own arguments for a folder in which libraries are looked for at import. */
  rpath(folder: string): string[];
  /** Those that `-l` tries. */
  readonly librarySuffixes: readonly string[];
  /** The compilers' own libraries, where the driver's choice will not do. */
  support(recipe: Pick<Recipe, "compiler" | "units">): string[];
  /** What comes before a name of C's in an object file. */
  readonly symbolPrefix: string;
}

function hasCxx(units: Recipe["units"]): boolean {
  return units.some(({ language }) => language === "c++");
}

/** GNU ld, gold and lld. */
const linux: Linker = {
  module: ["-shared", "-Wl,-z,defs,--warn-unresolved-symbols,--trace"],
  extension: (generated) => [
    { text: "-Wl,--gc-sections" },
    // The old kind of rpath also serves the libraries' own needs.
    { text: "-Wl,--disable-new-dtags" },
    { text: "-Wl,--version-script=", path: exportsScript.path },
    ...wrappedSymbols(generated).map((name) => ({ text: `-Wl,--wrap=${name}` })),
  ],
  checkLibraries: ["-Wl,--no-allow-shlib-undefined"],
  rpath: (folder) => [`-rpath=${folder}`],
  librarySuffixes: [".so", ".a"],
  // Heap trampolines lie in libgcc, and NumPy may have loaded an older one. C++ needs the shared one to unwind.
  support: ({ compiler, units }) => (hasCxx(units) ? ["-lstdc++"] : compiler === "gfortran" ? ["-static-libgcc"] : []),
  symbolPrefix: "",
};

/** Apple's. It has no `--wrap`, so runtime/systems/darwin.h does without. */
const darwin: Linker = {
  module: ["-bundle", "-Wl,-undefined,dynamic_lookup,-t"],
  // The runtime's reference to OpenMP is weak, which this linker takes for no excuse.
  audit: ["-bundle", "-Wl,-U,_omp_get_level"],
  extension: () => [{ text: "-Wl,-dead_strip" }, { text: "-Wl,-exported_symbol,_PyInit__native" }],
  checkLibraries: [],
  rpath: (folder) => ["-rpath", folder],
  librarySuffixes: [".tbd", ".dylib", ".a"],
  // Here `-static-libgcc` would make libgfortran static too, and leave the runtime no original to call.
  support: ({ units }) => (hasCxx(units) ? ["-lc++"] : []),
  symbolPrefix: "_",
};

export const linkers = { linux, darwin };

export type System = keyof typeof linkers;

/** The linker behind a compiler, for a package whose Fortran is compiled by `fortran`. */
export function linkerOf(
  { command, triple }: Pick<Compiler, "command" | "triple">,
  fortran: Recipe["compiler"],
): Linker {
  const refuse = (reason: string): never => fail("unsupported-system", `${command.join(" ")} ${reason}`);
  const system = /^(?:x86_64|aarch64|arm64)-(?:.*-)?(linux|darwin|macos)/.exec(triple)?.[1];
  if (!system) return refuse(`compiles for ${triple}, for which ferrule cannot build`);
  if (system === "linux") return linux;
  return fortran === "flang" ? refuse("is flang, with which ferrule cannot build for macOS") : darwin;
}
