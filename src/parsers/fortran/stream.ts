import { END, trimBlanks } from "../../preprocessing/fortran/characters.js";
import { CommentIndex } from "../../preprocessing/fortran/comments.js";
import { type LogicalLines, recordFault } from "../../preprocessing/fortran/lines.js";
import { positionIn } from "../../preprocessing/fortran/statement.js";
import { recover } from "../../source/attempt.js";
import { type Diagnostic, diagnostic, fail } from "../../source/diagnostic.js";
import { limits } from "../../source/limits.js";
import type { Position } from "../../source/source-map.js";
import type { Comments, Directive, Requirement } from "./ast.js";
import { Cursor } from "./cursor.js";
import { classify, type Keyword, type ScopeKeyword, scopeKeywords, unitKeywords } from "./keywords.js";
import { parseGenericSpec } from "./operators.js";

/** The statement that opens a scope. */
export interface Opening {
  readonly keyword: ScopeKeyword;
  readonly name: string | undefined;
  readonly at: Position;
}

const units: ReadonlySet<string> = new Set(unitKeywords);

const scopeEnds: ReadonlySet<Keyword> = new Set(["end", ...scopeKeywords.map((scope) => `end ${scope}` as const)]);

function closes(keyword: Keyword, scope: ScopeKeyword): boolean {
  return keyword === "end" ? units.has(scope) : keyword === `end ${scope}`;
}

/** The statements of a file, one at a time, and what is gathered while they are read. */
export class Stream {
  readonly cursor: Cursor;
  readonly diagnostics: Diagnostic[] = [];
  readonly requirements: Requirement[] = [];
  keyword: Keyword = "unknown";
  readonly #lines: LogicalLines;
  readonly #commentIndex: CommentIndex;
  readonly #open: ScopeKeyword[] = [];
  #index = -1;
  /** Whether `next` is to stay at the statement at hand. */
  #again = false;
  #directive = 0;
  #comments: Comments | undefined;
  #abandoned = false;

  constructor(lines: LogicalLines) {
    this.#lines = lines;
    this.#commentIndex = new CommentIndex(lines.comments);
    this.cursor = new Cursor(lines.form === "fixed");
  }

  /** The start of the statement at hand. */
  get at(): Position {
    return this.cursor.statement.at;
  }

  /** Moves to the next statement, with the cursor past its keyword. */
  next(): boolean {
    const index = this.#again ? this.#index : this.#index + 1;
    const statement = this.#lines.statements[index];
    if (statement === undefined || this.#abandoned) return false;
    this.#index = index;
    this.#again = false;
    this.#comments = undefined;
    this.cursor.load(statement);
    this.keyword = classify(this.cursor);
    // A BLOCK construct may be called `data`.
    if (this.keyword === "end block data" && !this.#open.includes("block data")) this.keyword = "end block";
    return true;
  }

  /** Runs `parse`, and records its fault if it has one. */
  attempt<T>(parse: () => T): T | undefined {
    return recover<T | undefined>(parse, (reason) => void this.#report(reason));
  }

  /**
   * Calls `read` at each statement up to the END of the scope, and gives the position after that. `read` returns false
   * at a statement that shows the END to be missing, which is then left for the enclosing scope.
   */
  within(opening: Opening, read: () => boolean): Position {
    if (this.#open.length >= limits.nesting) {
      this.#abandoned = true;
      fail("limit-exceeded", `scopes are nested more than ${limits.nesting} deep`, opening.at);
    }
    this.#open.push(opening.keyword);
    let closed = false;
    while (!closed && this.next()) {
      const { keyword } = this;
      const ends = scopeEnds.has(keyword);
      closed = ends && closes(keyword, opening.keyword);
      if (closed) this.attempt(() => this.#parseEnd(opening));
      else if ((ends && this.#open.some((scope) => closes(keyword, scope))) || this.attempt(read) === false) {
        this.unread();
        break;
      }
    }
    this.#open.pop();
    if (!closed && !this.#abandoned) {
      const name = opening.name === undefined ? "" : ` ${opening.name}`;
      this.#report(
        diagnostic("missing-end", `${opening.keyword}${name} has no \`end ${opening.keyword}\``, opening.at),
      );
    }
    return this.endAt();
  }

  /** Just past the last statement that was read. */
  endAt(): Position {
    const last = this.#lines.statements[this.#again ? this.#index - 1 : this.#index] ?? this.cursor.statement;
    return positionIn(last, trimBlanks(last.text, 1, last.text.length) - 1) + 1;
  }

  /** Makes `next` give the statement at hand again. */
  unread(): void {
    this.#again = true;
  }

  /** Refuses the statement at hand. */
  misplaced(place: string): never {
    if (this.keyword === "unknown") this.cursor.expected("a statement");
    const what = this.keyword === "assignment" ? "an assignment" : `\`${this.keyword}\``;
    return fail("misplaced-statement", `${what} cannot stand ${place}`, this.at);
  }

  comments(): Comments {
    this.#comments ??= this.#commentIndex.ofStatement(this.#index);
    return this.#comments;
  }

  /** `around`, with the trailing comments of the part of the statement from `start` to the cursor. */
  commentsFrom(start: number, around: Comments = this.comments()): Comments {
    if (this.comments().trailing.length === 0) return around;
    const end = trimBlanks(this.cursor.text, start, this.cursor.offset);
    return { ...around, trailing: this.#commentIndex.ofPart(this.#index, start, end) };
  }

  /** Hands out, once, the directives that come before the statement at hand. */
  takeDirectives(): Directive[] {
    const { directives } = this.#lines;
    const first = this.#directive;
    while ((directives[this.#directive]?.statement ?? Infinity) < this.#index) this.#directive++;
    return directives.slice(first, this.#directive).map(({ at, text }) => ({ at, text }));
  }

  /** end-stmt: END [keyword [name]] */
  #parseEnd(opening: Opening): void {
    const { cursor } = this;
    if (this.keyword !== "end" && cursor.peek() !== END) {
      const at = cursor.at();
      const name = parseGenericSpec(cursor);
      if (opening.name !== undefined && name !== opening.name) {
        fail("missing-end", `this closes ${opening.keyword} ${opening.name}, not ${name}`, at);
      }
    }
    cursor.expectEnd();
  }

  #report(fault: Diagnostic): void {
    recover(
      () => recordFault(this.diagnostics, fault),
      (tooMany) => {
        if (!this.#abandoned) this.diagnostics.push(tooMany);
        this.#abandoned = true;
      },
    );
  }
}
