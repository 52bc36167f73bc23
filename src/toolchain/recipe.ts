/** What an extension is made of, besides its glue. ferrule's own build and the generated build files both follow it. */
import type { Language } from "./compiler.js";
import type { FortranTarget } from "./target.js";

export interface TextFile {
  /** Relative, with `/` between its parts. */
  readonly path: string;
  readonly text: string;
  /** With `latin1` each character is one byte, as in a copy of a file whose encoding is unknown. Default: UTF-8. */
  readonly encoding?: "latin1";
}

export interface Unit {
  readonly path: string;
  readonly language: Language;
  /** For this file alone. */
  readonly flags: readonly string[];
  /** What is compiled in place of the file, where that has a main program to leave out. One character a byte. */
  readonly text?: string;
  /** For a C file that is wrapped: the generated file that includes it, and is compiled in its place. */
  readonly glue?: string;
  /** Whether it goes through the C preprocessor. */
  readonly preprocessed: boolean;
  /** The files that a Fortran or C source includes. */
  readonly includes: readonly string[];
  /** Modules, and submodules as `ancestor:name`. */
  readonly provides: readonly string[];
  readonly requires: readonly string[];
}

export interface Recipe {
  readonly name: string;
  readonly compiler: FortranTarget["compiler"];
  readonly compilerVersion: string;
  /** Each comes after those whose modules it needs. */
  readonly units: readonly Unit[];
  /** Whether the units only describe a library, so that nothing but their modules is wanted of them. */
  readonly modulesOnly: boolean;
  /** Decides where local arrays live: `reentrant` if a callback may call back in, `concurrent` if threads may. */
  readonly reentry: "none" | "reentrant" | "concurrent";
  /** The users' flags, `-D`, `-U`, `-I`, `-L`, `-l` and `-fopenmp` among them. */
  readonly fflags: readonly string[];
  readonly cflags: readonly string[];
  readonly ldflags: readonly string[];
}
