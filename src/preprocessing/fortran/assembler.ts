import type { Position } from "../../source/source-map.js";
import { type MappedText, positionAt, runAt } from "../mapped-text.js";
import {
  BACKSLASH,
  BANG,
  folded,
  hollerithLength,
  isDigit,
  isNameCharacter,
  isQuote,
  LETTER_H,
  SEMICOLON,
  skipBlanks,
  trimBlanks,
} from "./characters.js";
import { CommentCollector } from "./comments.js";
import type { StatementText } from "./statement.js";

const escapes: Readonly<Record<string, string>> = {
  0: "\0",
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
  "\\": "\\",
};

/** Joins the code on physical lines into statements, in either source form. It knows strings, `!` and `;`. */
export class Assembler {
  readonly statements: StatementText[] = [];
  readonly comments = new CommentCollector();
  /** Where the labels are, by the index of their statements. */
  readonly labels = new Map<number, Position>();
  #label: number | undefined;
  readonly #backslash: boolean;
  #text = "";
  #at: Position = 0;
  #breaks: number[] | undefined;
  #expected: Position = 0;
  #lineStart = 0;
  /** Where the code that was scanned, but not yet taken, starts. */
  #pendingFrom = 0;
  /** Whether a constant may come next, judging by the earlier lines. */
  #opens = false;
  /** The quote of the open string, or 0. */
  #quote = 0;
  /** How many characters an open Hollerith constant still takes. */
  #hollerith = 0;

  constructor(backslash: boolean) {
    this.#backslash = backslash;
  }

  get inLiteral(): boolean {
    return this.#quote !== 0 || this.#hollerith > 0;
  }

  /** The index of the last statement that has begun. */
  get latest(): number {
    return this.statements.length - (this.#text === "" ? 1 : 0);
  }

  /** Call it before each line of code. */
  startLine(continues: boolean): void {
    if (!continues) this.finish();
    const slot = 2 * this.statements.length + (this.#text === "" ? 0 : 1);
    this.comments.place(slot, this.#lineStart, this.#text.length);
    this.#lineStart = this.#text.length;
  }

  setLabel(label: number, at: Position): void {
    this.#label = label;
    this.labels.set(this.statements.length, at);
  }

  /** The offset of the `!` that starts a comment in the code `from..to`, or `to`. It takes the statements before a `;`. */
  scan(source: MappedText, from: number, to: number): number {
    const { text } = source;
    let start = from;
    let offset = this.#skipHollerith(from, to);
    // Where a Hollerith constant ends, another may begin.
    let context = offset;
    for (; offset < to; offset++) {
      const code = text.charCodeAt(offset);
      if (this.#quote !== 0) {
        if (code === this.#quote) this.#quote = 0;
        else if (code === BACKSLASH && this.#backslash && offset + 1 < to) {
          const next = text[offset + 1] as string;
          const meant = next.charCodeAt(0) === this.#quote ? next + next : escapes[next];
          if (meant === undefined) continue;
          this.#take(source, start, offset);
          this.#append(meant, positionAt(source, offset++));
          start = offset + 1;
        }
      } else if (code > SEMICOLON) {
        if (folded(code) !== LETTER_H || offset === context || !isDigit(text.charCodeAt(offset - 1))) continue;
        this.#hollerith = hollerithLength(text, context, offset, this.#opens);
        if (this.#hollerith === 0) continue;
        context = this.#skipHollerith(offset + 1, to);
        offset = context - 1;
        this.#opens = true;
      } else if (isQuote(code)) this.#quote = code;
      else if (code === BANG) break;
      else if (code === SEMICOLON) {
        this.#take(source, start, offset);
        this.finish();
        start = context = offset + 1;
      }
    }
    this.#pendingFrom = start;
    return offset;
  }

  /** Adds the code that was scanned, up to `to`. */
  takeUpTo(source: MappedText, to: number): void {
    const end = trimBlanks(source.text, this.#pendingFrom, to);
    if (end > this.#pendingFrom) this.#opens = !isNameCharacter(source.text.charCodeAt(end - 1));
    this.#take(source, this.#pendingFrom, to);
  }

  /** Adds blanks that the source implies. */
  pad(count: number): void {
    if (this.#text === "" || count <= 0) return;
    this.#append(" ".repeat(count), this.#expected);
    this.#hollerith = Math.max(0, this.#hollerith - count);
  }

  /** The `&` that ends a free-form line was counted as a character of the open Hollerith constant. */
  giveBack(count: number): void {
    if (this.#hollerith > 0) this.#hollerith += count;
  }

  addTrailingComment(source: MappedText, from: number, to: number): void {
    this.comments.addLine(source, from, to);
    // After `a = 1;` no statement is open, and the comment follows all of the last one.
    const lineEnd = this.#text.length || (this.statements.at(-1)?.text.length ?? 0);
    const slot = Math.max(this.comments.comments.at(-1)?.slot ?? 0, 2 * this.latest + 1);
    this.comments.place(slot, this.#lineStart, lineEnd);
  }

  finish(): void {
    if (this.#text !== "") {
      // The copy drops the spare room of a grown array.
      const breaks = this.#breaks?.slice();
      this.statements.push({ tag: "text", at: this.#at, label: this.#label, text: this.#text, breaks });
    } else if (this.#label !== undefined) this.labels.delete(this.statements.length);
    this.#text = "";
    this.#label = this.#breaks = undefined;
    this.#quote = this.#hollerith = this.#lineStart = 0;
    this.#opens = false;
  }

  #skipHollerith(from: number, to: number): number {
    const taken = Math.min(this.#hollerith, to - from);
    this.#hollerith -= taken;
    return from + taken;
  }

  #take(source: MappedText, from: number, to: number): void {
    let offset = this.#text === "" ? this.#takeLabel(source, from, to) : from;
    for (let run = runAt(source, offset); offset < to; run++) {
      const end = run + 1 < source.starts.length ? Math.min(to, source.starts[run + 1] as number) : to;
      const at = (source.positions[run] as Position) + offset - (source.starts[run] as number);
      this.#append(source.text.slice(offset, end), at);
      offset = end;
    }
  }

  /** Skips the blanks and the label before a statement. */
  #takeLabel(source: MappedText, from: number, to: number): number {
    const { text } = source;
    const start = skipBlanks(text, from, to);
    let end = start;
    while (end < to && isDigit(text.charCodeAt(end))) end++;
    if (end === start || end - start > 5 || this.#label !== undefined) return start;
    this.setLabel(Number(text.slice(start, end)), positionAt(source, start));
    return skipBlanks(text, end, to);
  }

  #append(text: string, at: Position): void {
    if (this.#text === "") this.#at = at;
    else if (at !== this.#expected) {
      if (this.#breaks === undefined) this.#breaks = [this.#text.length, at];
      else this.#breaks.push(this.#text.length, at);
    }
    this.#text += text;
    this.#expected = at + text.length;
  }
}
