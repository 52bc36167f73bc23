import { lastAtMost } from "../source/collections.js";
import type { Position, SourceFile } from "../source/source-map.js";

/** What the compiler and the command line say before the first line is read. */
export interface MacroOptions {
  /** The compiler's own macros: name (with its parameter list, if any) to body. */
  readonly predefined: Readonly<Record<string, string>>;
  /** `-D`, in the same form. `-DX` is `{ X: "1" }`. */
  readonly defines: Readonly<Record<string, string>>;
  /** `-U`, applied last. */
  readonly undefines: readonly string[];
  readonly includeDirs: readonly string[];
}

/** Text put together from runs of other texts. The run that begins at `starts[i]` came from `positions[i]`. */
export interface MappedText {
  readonly text: string;
  /** Ascending, and the first is 0. */
  readonly starts: readonly number[];
  readonly positions: readonly Position[];
}

/** A file that needs no preprocessing. */
export function mapFile(file: SourceFile): MappedText {
  return { text: file.text, starts: [0], positions: [file.base] };
}

/** The index of the run that holds `offset`. */
export function runAt({ starts }: MappedText, offset: number): number {
  return lastAtMost(starts, offset);
}

/** Where `text[offset]` came from. The end of the text has a position too. */
export function positionAt(mapped: MappedText, offset: number): Position {
  const run = runAt(mapped, offset);
  return (mapped.positions[run] as Position) + offset - (mapped.starts[run] as number);
}

export class MappedTextBuilder {
  #text = "";
  readonly #starts: number[] = [];
  readonly #positions: Position[] = [];
  #expected: Position = -1;

  get length(): number {
    return this.#text.length;
  }

  /** Appends text whose characters lie one after another from `at`. */
  append(text: string, at: Position): void {
    if (text === "") return;
    if (at !== this.#expected) {
      this.#starts.push(this.#text.length);
      this.#positions.push(at);
    }
    this.#text += text;
    this.#expected = at + text.length;
  }

  /** Appends `source.text.slice(from, to)`, with its positions moved on by `shift`. */
  copy(source: MappedText, from: number, to: number, shift = 0): void {
    for (let offset = from, run = runAt(source, from); offset < to; run++) {
      const end = Math.min(to, source.starts[run + 1] ?? to);
      const at = (source.positions[run] as Position) + offset - (source.starts[run] as number);
      this.append(source.text.slice(offset, end), at + shift);
      offset = end;
    }
  }

  /** `whenEmpty` is the position of a text with no characters. */
  build(whenEmpty: Position): MappedText {
    if (this.#text === "") return { text: "", starts: [0], positions: [whenEmpty] };
    return { text: this.#text, starts: this.#starts, positions: this.#positions };
  }
}
