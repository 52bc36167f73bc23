/** Runs build steps side by side in one scratch folder, and only those whose result the cache lacks. */
import { existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import { type Cache, fileDigest, readIfPresent } from "../toolchain/cache.js";
import { makeFolder } from "../toolchain/folders.js";
import type { TextFile } from "../toolchain/recipe.js";
import { type Command, type Outcome, run } from "../toolchain/run.js";

export interface BuildHooks {
  /** Called as each compile or link starts and ends. `total` grows as work becomes known. */
  readonly onProgress?: (progress: { readonly done: number; readonly total: number; readonly label: string }) => void;
  /** Called with each command that was run, and what it printed. */
  readonly onCommand?: (command: readonly string[], output: string) => void;
}

export interface Step {
  readonly label: string;
  /** All that the result depends on, besides `reads` and what `inspect` finds. */
  readonly key: unknown;
  /** Files outside the scratch folder that it reads. */
  readonly reads: readonly string[];
  /** Files to put in the scratch folder first. */
  readonly files: readonly TextFile[];
  readonly command: Command;
  /** The files that it may write in the scratch folder. */
  readonly outputs: readonly string[];
  /** Leaves out of the command's messages what users need not see. */
  readonly tidy?: (messages: string) => string;
  /** Looks at a run that ended well: it may still refuse it, or name more files and folders that it read. */
  readonly inspect?: (outcome: Outcome) => { readonly refused?: boolean; reads?: string[]; watched?: string[] };
}

/** The digests of a step's outputs in the cache, by name. */
export type Products = Readonly<Record<string, string>>;

export type StepResult = { readonly products: Products } | { readonly failure: string };

interface Stored {
  readonly products: Products;
  readonly reads: Readonly<Record<string, string>>;
}

function isModule(name: string): boolean {
  return /\.s?mod$/.test(name);
}

function hasChangedSince(path: string, time: number): boolean {
  return existsSync(path) && statSync(path).ctimeMs > time;
}

export class Workshop {
  /** Compilers run here. They look in it first for modules, so stale ones beside the sources are never read. */
  readonly folder: string;
  /** The labels of the steps that had to run. */
  readonly ran: string[] = [];
  readonly #limit: LimitFunction;
  readonly #written = new Set<string>();
  readonly #digests = new Map<string, string>();
  #done = 0;
  #total = 0;

  constructor(
    readonly cache: Cache,
    jobs: number,
    readonly hooks: BuildHooks,
  ) {
    this.folder = cache.makeScratch();
    this.#limit = pLimit(jobs);
  }

  expect(steps: number): void {
    this.#total += steps;
  }

  async perform(step: Step): Promise<StepResult> {
    const key = ["step", step.key, step.reads.map((path) => this.#digestOf(path))];
    const products = this.#recall(key);
    if (products) {
      this.#done++;
      return { products };
    }
    return this.#limit(async () => {
      this.hooks.onProgress?.({ done: this.#done, total: this.#total, label: step.label });
      const result = await this.#run(step, key);
      this.hooks.onProgress?.({ done: ++this.#done, total: this.#total, label: step.label });
      return result;
    });
  }

  close(): void {
    this.#limit.clearQueue();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  #digestOf(path: string): string {
    const known = this.#digests.get(path) ?? fileDigest(path);
    this.#digests.set(path, known);
    return known;
  }

  #recall(key: unknown): Products | undefined {
    const stored = this.cache.recall<Stored>(key);
    if (!stored || Object.entries(stored.reads).some(([path, then]) => this.#digestOf(path) !== then)) return undefined;
    for (const [name, product] of Object.entries(stored.products)) {
      const content = this.cache.load(product);
      if (!content) return undefined;
      if (isModule(name)) writeFileSync(join(this.folder, name), content);
    }
    return stored.products;
  }

  async #run(step: Step, key: unknown): Promise<StepResult> {
    for (const { path, text, encoding } of step.files.filter(({ path }) => !this.#written.has(path))) {
      makeFolder(dirname(join(this.folder, path)));
      writeFileSync(join(this.folder, path), text, { encoding });
      this.#written.add(path);
    }
    const began = Date.now();
    const outcome = await run(step.command, this.folder);
    const messages = step.tidy?.(outcome.stderr) ?? outcome.stderr;
    this.ran.push(step.label);
    this.hooks.onCommand?.(step.command, messages);
    const { refused, reads = [], watched = [] } = (outcome.ok && step.inspect?.(outcome)) || {};
    if (!outcome.ok || refused) return { failure: (messages || outcome.stdout).trim() };
    // The result would be stored under the digest of text that it was not made from.
    const edited = step.reads.find((path) => fileDigest(path) !== this.#digestOf(path));
    if (edited) return { failure: `${edited} changed while it was being compiled` };
    const products: Record<string, string> = {};
    for (const name of step.outputs) {
      const content = readIfPresent(join(this.folder, name));
      if (content) products[name] = this.cache.store(content);
    }
    const value: Stored = { products, reads: Object.fromEntries(reads.map((path) => [path, this.#digestOf(path)])) };
    // What these held when the step read them is not known.
    if (![...reads, ...watched].some((path) => hasChangedSince(path, began)))
      this.cache.record(key, { value, watched });
    return { products };
  }
}
