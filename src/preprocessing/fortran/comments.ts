import { type MappedText, positionAt } from "../mapped-text.js";
import type { Comment, Comments } from "./statement.js";

/** A comment and where it stands among the statements. */
export interface PlacedComment extends Comment {
  /** `2 * n` before statement `n`, and `2 * n + 1` within it. */
  readonly slot: number;
  /** Within a statement: the part of its text that is on the line which the comment follows. */
  readonly lineStart: number;
  readonly lineEnd: number;
}

type Pending = { -readonly [Field in keyof PlacedComment]: PlacedComment[Field] };

/** Gathers comment lines into runs. Only the next line of code tells whether they lie within a statement. */
export class CommentCollector {
  readonly comments: Pending[] = [];
  #placed = 0;
  #run: MappedText | undefined;
  #from = 0;
  #to = 0;
  #afterCode = false;

  addLine(source: MappedText, from: number, to: number): void {
    if (this.#run !== source) {
      this.endRun(false);
      this.#run = source;
      this.#from = from;
    }
    this.#to = to;
  }

  addBlankLine(): void {
    this.endRun(false);
    this.#afterCode = false;
  }

  endRun(touchesNext: boolean): void {
    const source = this.#run;
    if (source === undefined) return;
    this.comments.push({
      at: positionAt(source, this.#from),
      text: source.text.slice(this.#from, this.#to),
      touchesPrevious: this.#afterCode,
      touchesNext,
      slot: 0,
      lineStart: 0,
      lineEnd: 0,
    });
    this.#run = undefined;
  }

  /** Code follows: every comment since the last code belongs in `slot`. */
  place(slot: number, lineStart: number, lineEnd: number): void {
    this.endRun(true);
    this.#afterCode = true;
    for (; this.#placed < this.comments.length; this.#placed++) {
      const comment = this.comments[this.#placed] as Pending;
      comment.slot = slot;
      comment.lineStart = lineStart;
      comment.lineEnd = lineEnd;
    }
  }
}

const none: readonly Comment[] = [];

export const noComments: Comments = { before: none, trailing: none, after: none };

/** Finds the comments of a statement, or of a part of one. */
export class CommentIndex {
  readonly #placed: readonly PlacedComment[];
  /** The last answer, which all the entities on one line share. */
  #last = { low: 0, high: 0, comments: none };

  constructor(placed: readonly PlacedComment[]) {
    this.#placed = placed;
  }

  ofStatement(statement: number): Comments {
    const before = this.#inSlot(2 * statement, -1, Infinity);
    const trailing = this.#inSlot(2 * statement + 1, -1, Infinity);
    const after = this.#inSlot(2 * statement + 2, -1, Infinity);
    return before === none && trailing === none && after === none ? noComments : { before, trailing, after };
  }

  /** Those that follow the lines on which the part `from..to` of a statement stands. */
  ofPart(statement: number, from: number, to: number): readonly Comment[] {
    return this.#inSlot(2 * statement + 1, from, to);
  }

  #inSlot(slot: number, from: number, to: number): readonly Comment[] {
    const low = this.#count((comment) => comment.slot < slot || (comment.slot === slot && comment.lineEnd <= from));
    const high = this.#count((comment) => comment.slot < slot || (comment.slot === slot && comment.lineStart < to));
    if (low >= high) return none;
    if (low !== this.#last.low || high !== this.#last.high) {
      const comments = this.#placed
        .slice(low, high)
        .map(({ at, text, touchesPrevious, touchesNext }) => ({ at, text, touchesPrevious, touchesNext }));
      this.#last = { low, high, comments };
    }
    return this.#last.comments;
  }

  /** How many comments are `early`; those must all come first. */
  #count(early: (comment: PlacedComment) => boolean): number {
    let low = 0;
    let high = this.#placed.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (early(this.#placed[middle] as PlacedComment)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
