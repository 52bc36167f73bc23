import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { recover } from "../../source/attempt.js";
import { type Diagnostic, diagnostic, fail } from "../../source/diagnostic.js";
import { limits } from "../../source/limits.js";
import { readSource } from "../../source/read.js";
import type { Position, SourceFile, SourceMap } from "../../source/source-map.js";
import { type MappedText, mapFile, positionAt } from "../mapped-text.js";
import { type PreprocessedText, preprocessTraditional } from "../traditional.js";
import { Assembler } from "./assembler.js";
import { DOLLAR, folded, HASH, isLetter, LETTER_F, LETTER_I } from "./characters.js";
import type { PlacedComment } from "./comments.js";
import { readFixedLine, readFreeLine } from "./forms.js";
import { type FortranSourceOptions, isPreprocessed, type SourceForm, sourceFormOf } from "./options.js";
import type { Directive, StatementText } from "./statement.js";

interface PlacedDirective extends Directive {
  /** The index of the statement that it follows. */
  readonly statement: number;
}

/** A file as a list of statements, with what it includes in place. */
export interface LogicalLines {
  readonly form: SourceForm;
  readonly statements: readonly StatementText[];
  /** Where the labels are, by the index of their statements. */
  readonly labels: ReadonlyMap<number, Position>;
  readonly comments: readonly PlacedComment[];
  readonly directives: readonly PlacedDirective[];
  readonly includes: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

/** The text that the compiler proper reads: after the C preprocessor, if the file gets one. */
export function compilerInput(sources: SourceMap, file: SourceFile, options: FortranSourceOptions): PreprocessedText {
  if (isPreprocessed(file.path, options)) return preprocessTraditional(sources, file, options.macros);
  return { mapped: mapFile(file), includes: [], diagnostics: [] };
}

export function readLogicalLines(sources: SourceMap, file: SourceFile, options: FortranSourceOptions): LogicalLines {
  const input = compilerInput(sources, file, options);
  const reader = new LineReader(sources, file.path, options);
  const givenUp = recover<Diagnostic | undefined>(
    () => void reader.read(input.mapped),
    (reason) => reason,
  );
  const { assembler, form, directives } = reader;
  assembler.startLine(false);
  return {
    form,
    // What was read of a file that is given up would only show faults that are none.
    statements: givenUp ? [] : assembler.statements,
    labels: assembler.labels,
    comments: assembler.comments.comments,
    directives,
    includes: [...new Set([...input.includes, ...reader.includes])],
    diagnostics: [...input.diagnostics, ...reader.diagnostics, ...(givenUp ? [givenUp] : [])],
  };
}

/** Adds a fault to a file's list, and gives the file up when there are too many. */
export function recordFault(diagnostics: Diagnostic[], fault: Diagnostic): void {
  if (diagnostics.length >= limits.faultsPerFile) {
    fail("limit-exceeded", `more than ${limits.faultsPerFile} faults: the rest of the file is not read`, fault.at);
  }
  diagnostics.push(fault);
}

const includeLine = /^i\s*n\s*c\s*l\s*u\s*d\s*e\s*(?:"([^"]*)"|'([^']*)')\s*(?:!.*)?$/is;
const lineMarker = /^#\s*(\d{1,9})\b(?:\s+"((?:[^"\\]|\\.)*)")?/;
const directiveSentinel = /^(?:(f2py)|(?:dir|dec|gcc|ms)?\$)/i;
/** What opening a file costs against the limit on all that is included, so that tiny files count too. */
const includeCost = 4096;
const strayLabelLimit = 4;

/** Takes physical lines apart into code, comments, directives and `include` lines. */
export class LineReader {
  readonly assembler: Assembler;
  readonly form: SourceForm;
  readonly directives: PlacedDirective[] = [];
  readonly includes: string[] = [];
  readonly diagnostics: Diagnostic[] = [];
  /** In free form, whether the last line of code ended with `&`. */
  continued = false;
  readonly #open: string[];
  #includedSize = 0;
  #strayLabels = 0;
  #warned = false;
  #lineStart = 0;
  /** The last comment that followed code: its column, and where the next line starts. */
  #trailing = { column: 0, next: -1 };

  constructor(
    readonly sources: SourceMap,
    readonly path: string,
    readonly options: FortranSourceOptions,
  ) {
    this.assembler = new Assembler(options.backslash);
    this.form = sourceFormOf(path, options);
    this.#open = [resolve(path)];
  }

  read(source: MappedText): void {
    const { text } = source;
    const fixed = this.form === "fixed";
    for (let start = 0; start < text.length; ) {
      const newline = text.indexOf("\n", start);
      const end = newline < 0 ? text.length : newline;
      this.#lineStart = start;
      if (text.charCodeAt(start) === HASH) this.#readHashLine(source, start, end);
      else if (fixed) readFixedLine(this, source, start, end);
      else readFreeLine(this, source, start, end);
      start = end + 1;
    }
  }

  /** A few such lines are slips. More show a file in another form, of which nothing can be made. */
  reportStrayLabel(at: Position): void {
    const message = "in fixed form, columns 1 to 5 hold only a label";
    if (++this.#strayLabels < strayLabelLimit) this.report("bad-source-form", message, at);
    else fail("bad-source-form", `${message}; this file seems to be in free form, and is not read`, at);
  }

  report(...parts: Parameters<typeof diagnostic>): void {
    recordFault(this.diagnostics, diagnostic(...parts));
  }

  addCommentLine(source: MappedText, from: number, to: number): void {
    if (this.#readDirective(source, from, to)) this.assembler.comments.endRun(true);
    else if (this.#continuesTrailing(source, from)) this.addTrailingComment(source, from, to);
    else this.assembler.comments.addLine(source, from, to);
  }

  /** A plain comment right under one that follows code goes on with that, and is not about the next statement. */
  #continuesTrailing({ text }: MappedText, from: number): boolean {
    const { column, next } = this.#trailing;
    if (next !== this.#lineStart || Math.abs(from - this.#lineStart - column) > 1) return false;
    return !"!<>|".includes(text.charAt(from + 1));
  }

  addTrailingComment(source: MappedText, from: number, to: number): void {
    if (this.#readDirective(source, from, to)) return;
    this.assembler.addTrailingComment(source, from, to);
    this.#trailing = { column: from - this.#lineStart, next: to + 1 };
  }

  /** include-line: INCLUDE char-literal-constant */
  readInclude(source: MappedText, from: number, to: number): boolean {
    if (folded(source.text.charCodeAt(from)) !== LETTER_I) return false;
    if (folded(source.text.charCodeAt(from + 1)) === LETTER_F) return false;
    const match = includeLine.exec(source.text.slice(from, to));
    if (!match) return false;
    const at = positionAt(source, from);
    const file = this.#openInclude(match[1] ?? match[2] ?? "", at);
    if (!file) return true;
    this.#includedSize += file.text.length + includeCost;
    if (this.#open.length > limits.includeDepth || this.#includedSize > limits.fileBytes) {
      fail("limit-exceeded", "too much is included", at);
    }
    this.includes.push(file.path);
    this.#open.push(resolve(file.path));
    this.read(mapFile(file));
    this.#open.pop();
    return true;
  }

  #openInclude(name: string, at: Position): SourceFile | undefined {
    // gfortran looks beside the file being compiled, and flang beside the one that has the line.
    const folders = [dirname(this.path), ...this.options.macros.includeDirs, dirname(this.sources.fileOf(at).path)];
    const path = (isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name))).find(existsSync);
    if (path === undefined) this.report("missing-include", `cannot find the included file ${name}`, at);
    else if (this.#open.includes(resolve(path))) this.report("circular-include", `${name} includes itself`, at);
    else {
      return recover<SourceFile | undefined>(
        () => readSource(this.sources, path, at),
        (reason) => void recordFault(this.diagnostics, reason),
      );
    }
    return undefined;
  }

  /** Whether the comment speaks to a tool, and so is no documentation. */
  #readDirective(source: MappedText, from: number, to: number): boolean {
    // Most comments go on with a blank or a mark, and need no closer look.
    const second = source.text.charCodeAt(from + 1);
    if (second !== DOLLAR && !isLetter(second)) return false;
    const match = directiveSentinel.exec(source.text.slice(from + 1, to));
    if (!match) return false;
    if (match[1]) {
      const start = from + 1 + match[0].length;
      this.directives.push({
        statement: this.assembler.latest,
        at: positionAt(source, start),
        text: source.text.slice(start, to).trimEnd(),
      });
    }
    return true;
  }

  /** line-marker: # number ["file"] */
  #readHashLine(source: MappedText, start: number, end: number): void {
    const line = source.text.slice(start, end);
    this.assembler.comments.endRun(true);
    const marker = lineMarker.exec(line);
    if (marker) this.sources.renumber(positionAt(source, end), Number(marker[1]), marker[2]?.replace(/\\(.)/g, "$1"));
    else if (!this.#readDirective(source, start, end) && !this.#warned && !line.startsWith("#pragma")) {
      this.#warned = true;
      const message = "this file is not preprocessed, so lines that start with # are skipped";
      this.report("ignored-directive", message, positionAt(source, start));
    }
  }
}
