/** Preprocessed text as `-E` prints it, and the list of its inputs as `-M` does. */
import type { Position, SourceFile, SourceMap } from "../source/source-map.js";
import type { PreprocessedC } from "./c/preprocess.js";
import { physicalLineEnd, type Syntax } from "./lines.js";
import { quoteString } from "./literals.js";
import { type MappedText, positionAt } from "./mapped-text.js";
import { leadingToken, type Token } from "./tokens.js";

export interface PrintOptions {
  readonly lineMarkers: boolean;
}

/** Up to so many missing lines are printed as blank ones, where a marker would be longer. */
const LONGEST_GAP = 8;

/** Collects lines, with a marker wherever one does not follow from the line before. */
class LinePrinter {
  readonly #lines: string[] = [];
  /** The main file, and the includes down to the one being printed. */
  readonly #open: SourceFile[];
  #path = "";
  #nextLine = 1;

  constructor(
    readonly sources: SourceMap,
    main: SourceFile,
    readonly options: PrintOptions,
  ) {
    this.#open = [main];
    if (options.lineMarkers) this.#mark(main.base, "");
  }

  print(text: string, at: Position): void {
    if (this.options.lineMarkers) this.#moveTo(at);
    this.#lines.push(text);
    this.#nextLine++;
  }

  text(): string {
    return this.#lines.map((line) => `${line}\n`).join("");
  }

  #moveTo(at: Position): void {
    const file = this.sources.fileOf(at);
    if (file !== this.#open.at(-1)) this.#switchTo(file);
    const { file: path, line } = this.sources.presumed(at);
    const gap = line - this.#nextLine;
    if (path !== this.#path || gap < 0 || gap > LONGEST_GAP) this.#mark(at, "");
    for (; this.#nextLine < line; this.#nextLine++) this.#lines.push("");
  }

  /** Flag 1 enters an included file, and flag 2 returns from one. */
  #switchTo(file: SourceFile): void {
    const depth = this.#open.indexOf(file);
    if (depth >= 0) {
      for (const { includedFrom } of this.#open.splice(depth + 1).reverse())
        this.#mark(includedFrom ?? file.base, " 2", 1);
      return;
    }
    if (file.includedFrom !== undefined) this.#moveTo(file.includedFrom);
    this.#open.push(file);
    this.#mark(file.base, " 1");
  }

  #mark(at: Position, flags: string, linesOn = 0): void {
    const { file, line } = this.sources.presumed(at);
    this.#path = file;
    this.#nextLine = line + linesOn;
    this.#lines.push(`# ${this.#nextLine} ${quoteString(file)}${flags}`);
  }
}

export function printMapped(sources: SourceMap, main: SourceFile, mapped: MappedText, options: PrintOptions): string {
  const printer = new LinePrinter(sources, main, options);
  for (let start = 0; start < mapped.text.length; ) {
    const end = physicalLineEnd(mapped.text, start);
    printer.print(mapped.text.slice(start, end), positionAt(mapped, start));
    start = end + 1;
  }
  return printer.text();
}

export function printTokens(
  sources: SourceMap,
  { file: main, tokens, syntax }: PreprocessedC,
  options: PrintOptions,
): string {
  const printer = new LinePrinter(sources, main, options);
  let current: { text: string; file: SourceFile; line: number; first: Token; last: Token } | undefined;
  for (const next of tokens) {
    const file = sources.fileOf(next.at);
    const { line, column } = sources.expansion(next.at);
    // A macro's arguments may lie on later lines than the rest of its expansion, so lines only ever move on.
    if (current?.file === file && line <= current.line && next.kind !== "pragma" && current.last.kind !== "pragma") {
      current.text += next.spaced || wouldJoin(current.last, next, syntax) ? ` ${next.text}` : next.text;
      current.last = next;
      continue;
    }
    if (current) printer.print(current.text, current.first.at);
    const text = next.kind === "pragma" ? `#pragma ${next.text}` : " ".repeat(column - 1) + next.text;
    current = { text, file, line, first: next, last: next };
  }
  if (current) printer.print(current.text, current.first.at);
  return printer.text();
}

/** Whether two tokens would be read back as something else, were nothing between them. */
function wouldJoin(left: Token, right: Token, syntax: Syntax): boolean {
  if (left.at + left.text.length === right.at) return false;
  const joined = left.text + right.text;
  return /^(?:\/[/*]|\.\.|%:%|::)/.test(joined) || leadingToken(joined, syntax).text !== left.text;
}

/** A rule for make and ninja. Each included file also gets an empty rule, so that removing it breaks nothing. */
export function printDepfile(target: string, source: string, includes: readonly string[]): string {
  const escaped = (path: string): string => path.replace(/[ \t#:]/g, "\\$&").replaceAll("$", "$$$$");
  const included = [...new Set(includes)].map(escaped);
  const rule = [`${escaped(target)}: ${escaped(source)}`, ...included].join(" \\\n  ");
  return [rule, ...included.map((path) => `${path}:`), ""].join("\n");
}
