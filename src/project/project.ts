import type { Settings } from "../config/settings.js";
import { type CSourceOptions, cSourceOptions } from "../preprocessing/c/options.js";
import { type FortranSourceOptions, fortranSourceOptions, isPreprocessed } from "../preprocessing/fortran/options.js";
import { DiagnosticError } from "../source/diagnostic.js";
import type { SourceMap } from "../source/source-map.js";
import { probeC } from "../toolchain/c-probe.js";
import type { CProbe, CTarget } from "../toolchain/c-target.js";
import { Cache } from "../toolchain/cache.js";
import type { Compiler, Language } from "../toolchain/compiler.js";
import { anchored, interfaceFlags, usualFlags } from "../toolchain/flags.js";
import { probeFortran } from "../toolchain/fortran-probe.js";
import { type FortranTarget, targetWithoutFortran } from "../toolchain/target.js";
import { Toolchain } from "../toolchain/toolchain.js";
import type { ContractReader } from "./read-contracts.js";

/** The flags under which a saved target holds. */
export function targetFlags({ fflags, openmp }: Settings): string[] {
  return [...new Set(interfaceFlags(fflags)), ...(openmp ? ["-fopenmp"] : [])].sort();
}

export interface SavedTarget {
  readonly fortran: FortranTarget | undefined;
  readonly c: (CTarget & Pick<CProbe, "searchPaths">) | undefined;
}

/** The settings of one run, and what follows from them and the tools. */
export class Project {
  readonly toolchain: Toolchain;
  #target: FortranTarget | undefined;
  readonly #absent = new Set<Language>();
  readonly #cProbes = new Map<string, CProbe>();

  constructor(
    readonly sources: SourceMap,
    readonly settings: Settings,
    readonly saved?: SavedTarget,
    readonly readContracts?: ContractReader,
  ) {
    this.toolchain = new Toolchain(new Cache(), settings);
    this.#target = saved?.fortran;
  }

  /** What the compiler at hand says, whatever target was saved. */
  probe(): FortranTarget {
    const flags = [...usualFlags, ...anchored(this.settings.fflags)];
    return probeFortran(this.toolchain.cache, this.toolchain.compiler("fortran"), flags);
  }

  target(): FortranTarget {
    this.#target ??= this.probe();
    return this.#target;
  }

  /** What a package is planned for. One with no Fortran has no need of that compiler. */
  targetFor(hasFortran: boolean): FortranTarget {
    return hasFortran ? this.target() : targetWithoutFortran(this.cProbe().target);
  }

  /** For what can be done without one, such as parsing, or generating for a saved target. */
  compilerIfAny(language: Language = "fortran"): Compiler | undefined {
    try {
      return this.#absent.has(language) ? undefined : this.toolchain.compiler(language);
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      this.#absent.add(language);
      return undefined;
    }
  }

  probeC(flags: readonly string[] = [...usualFlags, ...this.settings.cflags]): CProbe {
    const key = JSON.stringify(flags);
    const probe = this.#cProbes.get(key) ?? probeC(this.toolchain.cache, this.toolchain.compiler("c"), anchored(flags));
    this.#cProbes.set(key, probe);
    return probe;
  }

  /** Where there is a compiler, its search paths outrank the saved ones, which may be another machine's. */
  cProbe(flags?: readonly string[]): CProbe {
    const target = this.saved?.c;
    if (!target) return this.probeC(flags);
    if (this.compilerIfAny("c")) return { ...this.probeC(flags), target };
    return { target, searchPaths: target.searchPaths, askFeature: () => 0 };
  }

  /** `base` holds the flags that a build puts before the users' own. */
  cOptions(path: string, base: readonly string[] = []): CSourceOptions {
    const flags = [...base, ...this.ownFlags(path), ...this.settings.cflags];
    return cSourceOptions(flags, this.cProbe(flags));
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
