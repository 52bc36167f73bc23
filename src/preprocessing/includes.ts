import { statSync } from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import { fail } from "../source/diagnostic.js";
import type { Position } from "../source/source-map.js";
import { spell, type Token } from "./tokens.js";

/** Where the compiler looks besides the `-I` folders. */
export interface SearchPaths {
  /** Only for `#include "..."`, and before the `-I` folders. */
  readonly quote: readonly string[];
  /** After the `-I` folders. */
  readonly system: readonly string[];
}

export interface HeaderName {
  readonly name: string;
  readonly angled: boolean;
}

export interface FoundFile {
  readonly path: string;
  /** Where in the list of folders an `#include_next` in this file starts. */
  readonly nextFolder: number | undefined;
  readonly system: boolean;
}

/** The operators of `#if` that take a header name. */
export const FILE_OPERATORS: ReadonlySet<string> = new Set(["__has_include", "__has_include_next", "__has_embed"]);

/** header-name: string | `<` token* `>` */
export function headerName(tokens: readonly Token[], at: Position): HeaderName {
  const [first] = tokens;
  if (first?.text.startsWith('"') && first.kind === "string") return { name: first.text.slice(1, -1), angled: false };
  const close = tokens.findIndex(({ text }) => text === ">");
  if (first?.text === "<" && close > 1) return { name: spell(tokens.slice(1, close)), angled: true };
  return fail("bad-directive", 'expected "FILE" or <FILE>', first?.at ?? at);
}

export class IncludeSearch {
  readonly #folders: readonly string[];
  readonly #firstAngled: number;
  readonly #firstSystem: number;
  readonly #exists = new Map<string, boolean>();

  constructor(includeDirs: readonly string[], { quote, system }: SearchPaths) {
    // A folder is searched once, and a system folder keeps its place: `#include_next` depends on both.
    const seen = new Set(system.map((folder) => resolve(folder)));
    const own = includeDirs.filter((folder) => !seen.has(resolve(folder)) && seen.add(resolve(folder)));
    this.#folders = [...quote, ...own, ...system];
    this.#firstAngled = quote.length;
    this.#firstSystem = quote.length + own.length;
  }

  find({ name, angled }: HeaderName, from: FoundFile, next: boolean): FoundFile | undefined {
    if (isAbsolute(name)) return this.#isFile(name) ? { path: name, nextFolder: undefined, system: false } : undefined;
    const resumed = next ? from.nextFolder : undefined;
    if (!angled && resumed === undefined) {
      const folder = dirname(from.path);
      const path = folder === "." ? name : inFolder(folder, name);
      if (this.#isFile(path)) return { path, nextFolder: 0, system: from.system };
    }
    for (let index = resumed ?? (angled ? this.#firstAngled : 0); index < this.#folders.length; index++) {
      const path = inFolder(this.#folders[index] as string, name);
      if (this.#isFile(path)) return { path, nextFolder: index + 1, system: index >= this.#firstSystem };
    }
    return undefined;
  }

  #isFile(path: string): boolean {
    let exists = this.#exists.get(path);
    if (exists === undefined) {
      try {
        exists = statSync(path, { throwIfNoEntry: false })?.isDirectory() === false;
      } catch {
        // A part of the path is a file, or the name is one that no file can have.
        exists = false;
      }
      this.#exists.set(path, exists);
    }
    return exists;
  }
}

/** Not `join`, which would fold `link/..` without following the link. */
function inFolder(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}
