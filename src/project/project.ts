import type { Settings } from "../config/settings.js";
import { type FortranSourceOptions, fortranSourceOptions, isPreprocessed } from "../preprocessing/fortran/options.js";
import { DiagnosticError } from "../source/diagnostic.js";
import type { SourceMap } from "../source/source-map.js";
import { Cache } from "../toolchain/cache.js";
import type { Compiler } from "../toolchain/compiler.js";
import { anchored, interfaceFlags } from "../toolchain/flags.js";
import { probeFortran } from "../toolchain/fortran-probe.js";
import type { FortranTarget } from "../toolchain/target.js";
import { Toolchain } from "../toolchain/toolchain.js";

/** The flags under which a saved target holds. */
export function targetFlags({ fflags, openmp }: Settings): string[] {
  return [...new Set(interfaceFlags(fflags)), ...(openmp ? ["-fopenmp"] : [])].sort();
}

/** The settings of one run, and what follows from them and the tools. */
export class Project {
  readonly toolchain: Toolchain;
  #target: FortranTarget | undefined;
  #compiler: Compiler | null | undefined;

  constructor(
    readonly sources: SourceMap,
    readonly settings: Settings,
    savedTarget?: FortranTarget,
  ) {
    this.toolchain = new Toolchain(new Cache(), settings);
    this.#target = savedTarget;
  }

  /** What the compiler at hand says, whatever target was saved. */
  probe(): FortranTarget {
    const flags = ["-O2", "-fPIC", ...anchored(this.settings.fflags)];
    return probeFortran(this.toolchain.cache, this.toolchain.compiler("fortran"), flags);
  }

  target(): FortranTarget {
    this.#target ??= this.probe();
    return this.#target;
  }

  /** For what can be done without one, such as parsing, or generating for a saved target. */
  compilerIfAny(): Compiler | undefined {
    try {
      if (this.#compiler === undefined) this.#compiler = this.toolchain.compiler("fortran");
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      this.#compiler = null;
    }
    return this.#compiler ?? undefined;
  }

  ownFlags(path: string): readonly string[] {
    return this.settings.fileFlags.get(path) ?? [];
  }

  fortranOptions(path: string): FortranSourceOptions {
    const builtIn = this.compilerIfAny()?.includeDirs.map((folder) => `-I${folder}`) ?? [];
    const flags = [...this.ownFlags(path), ...this.settings.fflags, ...builtIn];
    const options = fortranSourceOptions(flags);
    return isPreprocessed(path, options) ? fortranSourceOptions(flags, this.target().macros) : options;
  }
}
