import type { Cache } from "./cache.js";
import { type Compiler, findCompiler, type Language } from "./compiler.js";
import { findPython, type Python } from "./python.js";

export interface ToolNames {
  readonly fc?: string;
  readonly cc?: string;
  readonly python?: string;
}

/** The tools of one run. Each is looked for only when it is first needed, so a command never asks for more. */
export class Toolchain {
  readonly #compilers: Partial<Record<Language, Compiler>> = {};
  #python: Python | undefined;

  constructor(
    readonly cache: Cache,
    readonly names: ToolNames,
  ) {}

  compiler(language: Language): Compiler {
    const wanted = { fortran: this.names.fc, c: this.names.cc, "c++": process.env.CXX }[language];
    this.#compilers[language] ??= findCompiler(this.cache, language, wanted);
    return this.#compilers[language];
  }

  python(): Python {
    this.#python ??= findPython(this.cache, this.names.python);
    return this.#python;
  }
}
