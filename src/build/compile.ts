/** Compiles files, each as soon as the modules that it needs are there. */
import { readFileSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { type Diagnostic, diagnostic } from "../source/diagnostic.js";
import { digest } from "../toolchain/cache.js";
import type { Compiler } from "../toolchain/compiler.js";
import { flagValues } from "../toolchain/flags.js";
import { findCompiledModule } from "../toolchain/module-lookup.js";
import type { TextFile } from "../toolchain/recipe.js";
import type { Products, Step, Workshop } from "./workshop.js";

export interface Compilation {
  readonly label: string;
  readonly compiler: Compiler;
  readonly flags: readonly string[];
  /** An absolute path, or that of one of `files`. */
  readonly source: string;
  readonly files?: readonly TextFile[];
  /** The files outside the scratch folder that it reads. */
  readonly reads?: readonly string[];
  /** Whether to ask the compiler which headers it read. */
  readonly tracksHeaders?: boolean;
  /** What else its result depends on. */
  readonly identity?: string;
  readonly provides?: readonly string[];
  readonly requires?: readonly string[];
  /** Where to look for modules that no compilation provides. */
  readonly moduleDirs?: readonly string[];
}

export interface Compiled {
  readonly label: string;
  /** The object's digest in the cache. A compilation for modules alone has none. */
  readonly object: string | undefined;
}

/** The files that gfortran or flang writes for a module or an `ancestor:name` submodule. */
function moduleFiles(name: string): string[] {
  return [`${name.replace(":", "-")}.mod`, `${name.replace(":", "@")}.smod`];
}

/** The prerequisites of a make rule, as `-MD` writes it. */
function prerequisites(rule: string): string[] {
  const words =
    rule
      .slice(rule.indexOf(":") + 1)
      .replaceAll("\\\n", " ")
      .match(/(?:\\.|\S)+/g) ?? [];
  return words.map((word) => word.replace(/\\([ #])/g, "$1").replaceAll("$$", "$"));
}

export class Compilations {
  readonly diagnostics: Diagnostic[] = [];
  readonly #providers = new Map<string, Promise<Products | undefined>>();
  readonly #started: Promise<Compiled>[] = [];

  constructor(readonly workshop: Workshop) {}

  /** The providers of its modules must have been started before it. */
  start(job: Compilation): void {
    const object = `${digest(job.source)}.o`;
    const products = this.#compile(job, object);
    for (const name of job.provides ?? []) this.#providers.set(name, products);
    const compiled = products.then((made) => ({ label: job.label, object: made?.[object] }));
    // `finish` reports a rejection; until then it must not count as unhandled.
    compiled.catch(() => {});
    this.#started.push(compiled);
    this.workshop.expect(1);
  }

  async finish(): Promise<Compiled[]> {
    await Promise.allSettled(this.#started);
    return Promise.all(this.#started);
  }

  async #compile(job: Compilation, object: string): Promise<Products | undefined> {
    const needed = (job.requires ?? []).map((name) => ({ name, provider: this.#providers.get(name) }));
    const modules: (string | undefined)[] = [];
    const prebuilt: string[] = [];
    for (const { name, provider } of needed) {
      if (provider) {
        const products = await provider;
        // The provider's failure is reported, and this one's would only repeat it.
        if (!products) return undefined;
        modules.push(...moduleFiles(name).map((file) => products[file]));
      } else prebuilt.push(...[findCompiledModule(name, job.moduleDirs ?? []) ?? []].flat());
    }
    const result = await this.workshop.perform(this.#step(job, object, modules, prebuilt));
    if ("products" in result) return result.products;
    const notes = [{ message: `${result.failure}\n` }];
    this.diagnostics.push(diagnostic("compile-failed", `${job.label} does not compile`, undefined, { notes }));
    return undefined;
  }

  #step(job: Compilation, object: string, modules: unknown, prebuilt: readonly string[]): Step {
    const { label, compiler, source, files = [], reads = [], provides = [] } = job;
    const rule = `${object}.d`;
    // Found through -I, gfortran's ieee_arithmetic would not count as intrinsic, and its procedures would not link.
    const own = compiler.includeDirs.map((folder) => resolve(folder));
    const folders = prebuilt.map((path) => dirname(path)).filter((folder) => !own.includes(resolve(folder)));
    const args = [
      ...job.flags,
      ...new Set(folders.map((folder) => `-I${folder}`)),
      ...(job.tracksHeaders ? ["-MD", "-MF", rule] : []),
      ...(job.flags.includes("-fsyntax-only") ? [source] : ["-c", source, "-o", object]),
    ];
    const headers = (): { reads: string[] } => ({
      reads: prerequisites(readFileSync(join(this.workshop.folder, rule), "utf8")).filter(isAbsolute),
    });
    return {
      label,
      key: [compiler.identity, args, job.identity, modules, files.map((file) => this.#digestOf(file))],
      reads: [...reads, ...prebuilt, ...flagValues(job.flags, "@")],
      files,
      command: [...compiler.command, ...args],
      outputs: [object, ...provides.flatMap(moduleFiles)],
      inspect: job.tracksHeaders ? headers : undefined,
    };
  }

  readonly #digests = new Map<TextFile, string>();

  /** Many compilations share the runtime's headers. */
  #digestOf(file: TextFile): string {
    const known = this.#digests.get(file) ?? digest(file.text);
    this.#digests.set(file, known);
    return known;
  }
}
