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

/** The comments in `slot` that follow a line which overlaps `from..to`. */
function inSlot(comments: readonly PlacedComment[], slot: number, from = -1, to = Infinity): readonly Comment[] {
  let low = 0;
  let high = comments.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const comment = comments[middle] as PlacedComment;
    if (comment.slot < slot || (comment.slot === slot && comment.lineEnd <= from)) low = middle + 1;
    else high = middle;
  }
  while (high < comments.length && comments[high]?.slot === slot && (comments[high]?.lineStart ?? 0) < to) high++;
  if (low === high) return none;
  return comments
    .slice(low, high)
    .map(({ at, text, touchesPrevious, touchesNext }) => ({ at, text, touchesPrevious, touchesNext }));
}

export function commentsOfStatement(comments: readonly PlacedComment[], statement: number): Comments {
  const before = inSlot(comments, 2 * statement);
  const trailing = inSlot(comments, 2 * statement + 1);
  const after = inSlot(comments, 2 * statement + 2);
  return before === none && trailing === none && after === none ? noComments : { before, trailing, after };
}

/** The comments that follow the lines on which the part `from..to` of a statement stands. */
export function commentsOfPart(
  comments: readonly PlacedComment[],
  statement: number,
  from: number,
  to: number,
): readonly Comment[] {
  return inSlot(comments, 2 * statement + 1, from, to);
}
