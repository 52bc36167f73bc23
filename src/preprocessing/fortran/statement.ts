import type { Position } from "../../source/source-map.js";

/** One statement, with its lines joined and without its label and comments. */
export interface StatementText {
  readonly tag: "text";
  /** The position of the first character of `text`. */
  readonly at: Position;
  readonly label: number | undefined;
  readonly text: string;
  /** Where the text stops being contiguous in the source: pairs of an offset in `text` and its position. */
  readonly breaks: readonly number[] | undefined;
}

/**
 * A comment at the end of a line, or a run of comment lines with no blank line among them. The text is raw: each line
 * has its marker (`!>`, `!!`, `*>`, `C`), and any but the first its indentation.
 */
export interface Comment {
  readonly at: Position;
  readonly text: string;
  /** Whether no blank line parts it from the statement before it. */
  readonly touchesPrevious: boolean;
  /** Whether no blank line parts it from the statement after it. */
  readonly touchesNext: boolean;
}

/** What is `after` one statement is `before` the next: only markers and blank lines tell whose it is. */
export interface Comments {
  /** Everything since the previous statement. */
  readonly before: readonly Comment[];
  /** On and among the statement's own lines. */
  readonly trailing: readonly Comment[];
  /** Everything up to the next statement. */
  readonly after: readonly Comment[];
}

/** A `Cf2py` or `!f2py` line: `text` is what follows the sentinel, and starts at `at`. */
export interface Directive {
  readonly at: Position;
  readonly text: string;
}

export function positionIn({ at, breaks }: StatementText, offset: number): Position {
  if (breaks === undefined) return at + offset;
  let low = 0;
  let high = breaks.length >> 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((breaks[2 * middle] as number) <= offset) low = middle + 1;
    else high = middle;
  }
  return low === 0 ? at + offset : (breaks[2 * low - 1] as number) + offset - (breaks[2 * low - 2] as number);
}
