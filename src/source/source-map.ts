import { lastAtMost } from "./collections.js";

/**
 * A place in the input: one integer, an offset into the ranges that a SourceMap hands out.
 * Lines and columns are worked out only when somebody asks.
 */
export type Position = number;

export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** One reading of a file. The character at `text[i]` has the position `base + i`. */
export interface SourceFile {
  readonly tag: "file";
  readonly base: Position;
  readonly path: string;
  readonly text: string;
  readonly includedFrom: Position | undefined;
}

/** Text that a macro produced. The character at `base + i` was spelled at `spelling + i`. */
export interface Expansion {
  readonly tag: "expansion";
  readonly base: Position;
  readonly macro: string;
  /** Undefined for pasted and built-in tokens, which are spelled nowhere. */
  readonly spelling: Position | undefined;
  /** The use of the macro. It may lie in another expansion. */
  readonly use: Position;
}

/** The `#line` directives of one file. */
interface Renumberings {
  /** The first physical line that each applies to. */
  readonly starts: number[];
  readonly changes: { readonly shift: number; readonly path: string }[];
}

export class SourceMap {
  readonly #ranges: (SourceFile | Expansion)[] = [];
  readonly #bases: Position[] = [];
  readonly #lineStarts = new Map<SourceFile, number[]>();
  readonly #renumberings = new Map<SourceFile, Renumberings>();
  #next: Position = 0;

  addFile(path: string, text: string, includedFrom?: Position): SourceFile {
    return this.#add({ tag: "file", base: this.#next, path, text, includedFrom }, text.length);
  }

  /** Every reading of a file, the earliest first. */
  files(): SourceFile[] {
    return this.#ranges.filter((range) => range.tag === "file");
  }

  addExpansion(macro: string, spelling: Position | undefined, use: Position, length: number): Position {
    return this.#add({ tag: "expansion", base: this.#next, macro, spelling, use }, length).base;
  }

  /** Records a `#line` directive that ends at `at`. Directives of one file must come in order. */
  renumber(at: Position, line: number, path: string = this.presumed(at).file): void {
    const file = this.fileOf(at);
    const renumberings = this.#renumberings.get(file) ?? { starts: [], changes: [] };
    const start = this.expansion(at).line + 1;
    renumberings.starts.push(start);
    renumberings.changes.push({ shift: line - start, path });
    this.#renumberings.set(file, renumberings);
  }

  rangeOf(at: Position): SourceFile | Expansion {
    const range = this.#ranges[lastAtMost(this.#bases, at)];
    if (!range) throw new RangeError(`position ${at} is in no source`);
    return range;
  }

  /** Where in a file `at` stands, or its outermost macro was used. */
  inFile(at: Position): { file: SourceFile; position: Position } {
    for (let position = at; ; ) {
      const range = this.rangeOf(position);
      if (range.tag === "file") return { file: range, position };
      position = range.use;
    }
  }

  fileOf(at: Position): SourceFile {
    return this.inFile(at).file;
  }

  /** Where the characters were typed: for a macro's token, in the macro's body. */
  spelling(at: Position): Location | undefined {
    let position = at;
    for (let range = this.rangeOf(position); range.tag === "expansion"; range = this.rangeOf(position)) {
      if (range.spelling === undefined) return undefined;
      position = range.spelling + position - range.base;
    }
    return this.expansion(position);
  }

  /** The physical place of the token, or of the outermost macro use that produced it. */
  expansion(at: Position): Location {
    const { file, position } = this.inFile(at);
    const offset = position - file.base;
    const starts = this.#startsOf(file);
    const index = lastAtMost(starts, offset);
    return { file: file.path, line: index + 1, column: offset - (starts[index] ?? 0) + 1 };
  }

  /** The expansion place as `#line` renumbers it. Diagnostics use this one. */
  presumed(at: Position): Location {
    const physical = this.expansion(at);
    const renumberings = this.#renumberings.get(this.fileOf(at));
    const latest = renumberings?.changes[lastAtMost(renumberings.starts, physical.line)];
    if (!latest) return physical;
    return { file: latest.path, line: physical.line + latest.shift, column: physical.column };
  }

  /** The text of the physical line at the expansion place. */
  lineText(at: Position): string {
    const file = this.fileOf(at);
    const starts = this.#startsOf(file);
    const { line } = this.expansion(at);
    return file.text.slice(starts[line - 1], starts[line]).trimEnd();
  }

  #add<T extends SourceFile | Expansion>(range: T, length: number): T {
    this.#ranges.push(range);
    this.#bases.push(range.base);
    // One more, so that the end of a range is a position too.
    this.#next += length + 1;
    return range;
  }

  #startsOf(file: SourceFile): number[] {
    let starts = this.#lineStarts.get(file);
    if (!starts) {
      starts = [0];
      for (let end = file.text.indexOf("\n"); end >= 0; end = file.text.indexOf("\n", end + 1)) starts.push(end + 1);
      this.#lineStarts.set(file, starts);
    }
    return starts;
  }
}
