/** What both modes share: the stack of open files, the macro table, and the record of what happened. */
import { realpathSync } from "node:fs";
import { type Diagnostic, DiagnosticError, diagnostic, fail } from "../source/diagnostic.js";
import { limits } from "../source/limits.js";
import { readSource } from "../source/read.js";
import type { Position, SourceFile, SourceMap } from "../source/source-map.js";
import { BUILTINS } from "./builtins.js";
import { type FoundFile, IncludeSearch, type SearchPaths } from "./includes.js";
import { type Comment, type Cursor, type Span, type Syntax, skipBlank, splice } from "./lines.js";
import { type Macro, MacroTable, readDefinition } from "./macros.js";
import { type MacroOptions, mapFile, positionAt } from "./mapped-text.js";
import type { Token } from "./tokens.js";

/** What a mode gives the directives. */
export interface Mode {
  /** The tokens of a directive's operands after expansion. In a condition, the operand of `defined` is spared. */
  expandOperands(line: Span, condition: boolean): Token[];
  /** Fails if the mode cannot use this definition. */
  checkDefinition(macro: Macro): void;
  /** Takes a directive that is meant for the compiler. */
  passOn(name: "pragma" | "embed", line: Span, at: Position): void;
}

export interface Conditional {
  readonly at: Position;
  taken: boolean;
  hasElse: boolean;
  /** The macro of an `#ifndef` that opens the file, for as long as it may be an include guard. */
  guard: string | undefined;
}

export interface OpenFile extends Cursor {
  readonly found: FoundFile;
  /** The offset of the first thing that is neither blank nor comment. */
  readonly contentStart: number;
  readonly conditionals: Conditional[];
}

export interface Inclusion {
  readonly path: string;
  readonly at: Position;
  readonly system: boolean;
}

/** Reading a file again counts as one step of expansion for so many characters, and the file's opening as many steps. */
const REREAD_COST = 16;

export class Engine {
  readonly macros = new MacroTable();
  readonly search: IncludeSearch;
  readonly diagnostics: Diagnostic[] = [];
  /** Every `#include` that found its file, also where a guard made it a no-op. */
  readonly inclusions: Inclusion[] = [];
  /** Every `#define` in a file, in order. */
  readonly definitions: Macro[] = [];
  readonly comments: Comment[] = [];
  /** The innermost open file. */
  file: OpenFile;
  readonly #outerFiles: OpenFile[] = [];
  readonly #texts = new Map<string, string>();
  readonly #guards = new Map<string, string>();
  readonly #onceOnly = new Set<string>();
  #stepsLeft: number = limits.expansionSteps;
  #counter = 0;
  #isTrial = false;
  readonly #builtInAt: Position;

  constructor(
    readonly sources: SourceMap,
    readonly main: SourceFile,
    readonly syntax: Syntax,
    options: MacroOptions,
    searchPaths: SearchPaths = { quote: [], system: [] },
  ) {
    this.search = new IncludeSearch(options.includeDirs, searchPaths);
    this.#builtInAt = this.#defineAll("<built-in>", options.predefined);
    for (const name of [...Object.keys(BUILTINS), "__has_include", "__has_include_next"]) this.defineBuiltin(name);
    this.#defineAll("<command line>", options.defines);
    for (const name of options.undefines) this.macros.undefine(name);
    this.#stepsLeft += main.text.length;
    this.file = this.#open(main, { path: main.path, nextFolder: undefined, system: false });
  }

  get includeDepth(): number {
    return this.#outerFiles.length;
  }

  defineBuiltin(name: string): void {
    this.macros.define({ name, at: this.#builtInAt, parameters: undefined, variadic: false, body: undefined });
  }

  /** Undefined for a built-in operator, such as `__has_include`. */
  builtinText(name: string, at: Position): string | undefined {
    return BUILTINS[name]?.({
      location: this.sources.presumed(at),
      mainPath: this.main.path,
      includeDepth: this.includeDepth,
      count: () => this.#counter++,
    });
  }

  /** Positions for the text that a macro gives. Nothing in a trial is reported, so it leaves no record. */
  expansion(macro: string, spelling: Position | undefined, use: Position, length: number): Position {
    return this.#isTrial ? (spelling ?? use) : this.sources.addExpansion(macro, spelling, use, length);
  }

  /** Counts work that the size of the input does not bound. */
  spend(steps: number, at: Position): void {
    this.#stepsLeft -= steps;
    if (this.#stepsLeft >= 0) return;
    fail("limit-exceeded", `macros and includes expand in more than ${limits.expansionSteps} steps`, at);
  }

  /** Runs `work` and reports its failure. Past a limit nothing can go on, so that failure is left to `run`. */
  attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof DiagnosticError) || error.diagnostic.code === "limit-exceeded") throw error;
      this.diagnostics.push(error.diagnostic);
      return undefined;
    }
  }

  /** Runs `work`, which the source did not ask for, with few steps to spend. Undefined if anything goes wrong. */
  trial<T>(steps: number, work: () => T): T | undefined {
    const [stepsLeft, reported] = [this.#stepsLeft, this.diagnostics.length];
    let result: T | undefined;
    this.#stepsLeft = steps;
    this.#isTrial = true;
    this.run(() => {
      result = work();
    });
    this.#stepsLeft = stepsLeft;
    this.#isTrial = false;
    return this.diagnostics.splice(reported).length === 0 ? result : undefined;
  }

  run(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      this.diagnostics.push(error.diagnostic);
    }
  }

  enter(found: FoundFile, at: Position): void {
    const { path, system } = found;
    this.inclusions.push({ path, at, system });
    const guard = this.#guards.get(path);
    if (guard !== undefined && this.macros.get(guard)) return;
    if (this.#onceOnly.size > 0 && this.#onceOnly.has(realpathSync.native(path))) return;
    if (this.includeDepth >= limits.includeDepth) {
      fail("limit-exceeded", `includes are nested more than ${limits.includeDepth} deep`, at);
    }
    const known = this.#texts.get(path);
    const file = known === undefined ? readSource(this.sources, path, at) : this.sources.addFile(path, known, at);
    this.spend(known === undefined ? -file.text.length : REREAD_COST + known.length / REREAD_COST, at);
    this.#texts.set(path, file.text);
    this.#outerFiles.push(this.file);
    this.file = this.#open(file, found);
  }

  /** Closes the innermost file. False if it was the main one. */
  leave(): boolean {
    const last = this.comments.at(-1);
    if (last && last.end === positionAt(this.file.source, this.file.end) + 1) {
      this.diagnostics.push(diagnostic("unclosed-comment", "this comment is never closed", last.at));
    }
    for (const { at } of this.file.conditionals.splice(0)) {
      this.diagnostics.push(diagnostic("unbalanced-conditional", "this conditional has no #endif", at));
    }
    const outer = this.#outerFiles.pop();
    if (outer) this.file = outer;
    return outer !== undefined;
  }

  /** Notes that the whole of the innermost file lies within `#ifndef name`. */
  markGuarded(name: string): void {
    this.#guards.set(this.file.found.path, name);
  }

  markOnceOnly(path: string): void {
    // The main file may be text that is on no disk.
    if (this.search.find({ name: path, angled: false }, { ...this.file.found, path: "." }, false)) {
      this.#onceOnly.add(realpathSync.native(path));
    }
  }

  #open(file: SourceFile, found: FoundFile): OpenFile {
    const source = splice(file, this.syntax);
    const contentStart = skipBlank(source.text, 0, this.syntax, true);
    return { source, offset: 0, end: source.text.length, found, contentStart, conditionals: [] };
  }

  #defineAll(origin: string, macros: Readonly<Record<string, string>>): Position {
    const lines = Object.entries(macros).map(([head, body]) => `${head} ${body.split("\n", 1)[0]}`);
    const file = this.sources.addFile(origin, lines.join("\n"));
    const source = mapFile(file);
    let offset = 0;
    for (const line of lines) {
      this.attempt(() =>
        this.macros.define(readDefinition({ source, offset, end: offset + line.length }, this.syntax)),
      );
      offset += line.length + 1;
    }
    return file.base;
  }
}
