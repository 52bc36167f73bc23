import {
  BLANK,
  CLOSE,
  CLOSE_BRACKET,
  COMMA,
  END,
  folded,
  hollerithLength,
  isBlank,
  isDigit,
  isLetter,
  isNameCharacter,
  isQuote,
  LETTER_H,
  OPEN,
  OPEN_BRACKET,
} from "../../preprocessing/fortran/characters.js";
import { positionIn, type StatementText } from "../../preprocessing/fortran/statement.js";
import { fail } from "../../source/diagnostic.js";
import { limits } from "../../source/limits.js";
import type { Position } from "../../source/source-map.js";
import type { Name } from "./ast.js";

/**
 * A place in one statement. In fixed form blanks mean nothing, so only the grammar can tell where a token ends
 * (`DO10I=1,5`, `REAL*8D1`): the parser asks for the token that it expects, and no list of tokens is made.
 */
export class Cursor {
  statement: StatementText = { tag: "text", at: 0, label: undefined, text: "", breaks: undefined };
  text = "";
  offset = 0;
  /** The height of the tallest expression read since it was last cleared. */
  height = 0;
  #depth = 0;

  constructor(readonly fixed: boolean) {}

  load(statement: StatementText): void {
    this.statement = statement;
    this.text = statement.text;
    this.offset = this.height = this.#depth = 0;
  }

  /** The next character that is not blank, or END. */
  peek(): number {
    const { text } = this;
    for (let offset = this.offset; offset < text.length; offset++) {
      const code = text.charCodeAt(offset);
      if (code > BLANK || !isBlank(code)) {
        this.offset = offset;
        return code;
      }
    }
    return END;
  }

  /** The next character, if it can be part of the token at hand. */
  peekAdjacent(): number {
    if (this.fixed) return this.peek();
    return this.offset < this.text.length ? this.text.charCodeAt(this.offset) : END;
  }

  /** The character that is not blank after the next one. */
  peekSecond(): number {
    if (this.peek() === END) return END;
    const start = this.offset++;
    const code = this.peek();
    this.offset = start;
    return code;
  }

  /** The position of the next token. */
  at(): Position {
    this.peek();
    return positionIn(this.statement, this.offset);
  }

  accept(code: number): boolean {
    if (this.peek() !== code) return false;
    this.offset++;
    return true;
  }

  /** `::`, `=>` and their like. */
  acceptPair(first: number, second: number): boolean {
    if (this.peek() !== first || this.peekSecond() !== second) return false;
    this.offset++;
    return this.accept(second);
  }

  expect(code: number): void {
    if (!this.accept(code)) this.expected(`\`${String.fromCharCode(code)}\``);
  }

  expectEnd(): void {
    if (this.peek() !== END) this.expected("the end of the statement");
  }

  /** `word` is all letters. In free form, no name may run on after it. */
  acceptKeyword(word: string): boolean {
    this.peek();
    const start = this.offset;
    for (let index = 0; index < word.length; index++) {
      if (folded(this.peekAdjacent()) === word.charCodeAt(index)) this.offset++;
      else return this.backTo(start);
    }
    return this.fixed || !isNameCharacter(this.peekAdjacent()) || this.backTo(start);
  }

  /** Takes the keyword only if `next` follows it, and leaves that. */
  acceptKeywordBefore(word: string, next: number): boolean {
    const start = this.offset;
    return this.acceptKeyword(word) && (this.peek() === next || this.backTo(start));
  }

  /** Gives up a match. */
  backTo(offset: number): false {
    this.offset = offset;
    return false;
  }

  /** Moves past the name at the cursor, and tells whether there was one. */
  skipName(): boolean {
    if (!isLetter(this.peek())) return false;
    const { text, fixed } = this;
    let end = this.offset + 1;
    for (let offset = end; offset < text.length; offset++) {
      const code = text.charCodeAt(offset);
      if (isNameCharacter(code)) end = offset + 1;
      else if (!fixed || !isBlank(code)) break;
    }
    this.offset = end;
    return true;
  }

  /** The text from `start` to the cursor, in lower case and without blanks. */
  spelling(start: number): string {
    const { text, offset: end } = this;
    let upper = false;
    for (let offset = start; offset < end; offset++) {
      const code = text.charCodeAt(offset);
      if (code <= BLANK)
        return text
          .slice(start, end)
          .replace(/[^!-~]/g, "")
          .toLowerCase();
      if (code >= 65 && code <= 90) upper = true;
    }
    if (!upper) return text.slice(start, end);
    return end - start === 1
      ? String.fromCharCode(folded(text.charCodeAt(start)))
      : text.slice(start, end).toLowerCase();
  }

  optionalName(): string | undefined {
    this.peek();
    const start = this.offset;
    return this.skipName() ? this.spelling(start) : undefined;
  }

  name(): string {
    return this.optionalName() ?? this.expected("a name");
  }

  nameNode(): Name {
    return { tag: "name", at: this.at(), name: this.name() };
  }

  skipDigits(): void {
    let end = this.offset;
    while (isDigit(this.peekAdjacent())) end = ++this.offset;
    this.offset = end;
  }

  /** A label, or the bytes of `real*8`. */
  unsigned(): number {
    if (!isDigit(this.peek())) this.expected("a number");
    const start = this.offset;
    this.skipDigits();
    const value = Number(this.spelling(start));
    if (value <= 99999) return value;
    this.offset = start;
    return this.expected("a number of at most five digits");
  }

  /** Moves past the character at the cursor, or past all of the string or Hollerith constant that it opens. */
  skipCharacter(code: number): void {
    const { text, offset } = this;
    if (isQuote(code)) this.offset = text.indexOf(text[offset] as string, offset + 1) + 1 || text.length;
    else if (folded(code) !== LETTER_H) this.offset++;
    else this.offset = Math.min(text.length, offset + 1 + hollerithLength(text, 0, offset, false));
  }

  /** Moves past the parentheses or brackets at the cursor and all within them, and tells whether there were any. */
  skipGroup(): boolean {
    let depth = 0;
    for (let code = this.peek(); code !== END; code = this.peek()) {
      if (code === OPEN || code === OPEN_BRACKET) depth++;
      else if (depth === 0) return false;
      else if (code === CLOSE || code === CLOSE_BRACKET) depth--;
      this.skipCharacter(code);
      if (depth === 0) return true;
    }
    return depth > 0;
  }

  /** item (, item)* */
  list<T>(item: (cursor: Cursor) => T): T[] {
    const first = item(this);
    if (this.peek() !== COMMA) return [first];
    const items = [first];
    while (this.accept(COMMA)) items.push(item(this));
    // A grown array has spare room, which a large library's model would keep.
    return items.slice();
  }

  /** ( [item (, item)*] ) */
  parenthesized<T>(item: (cursor: Cursor) => T): T[] {
    this.expect(OPEN);
    const items = this.peek() === CLOSE ? [] : this.list(item);
    this.expect(CLOSE);
    return items;
  }

  enter(): void {
    if (++this.#depth > limits.nesting) {
      fail("limit-exceeded", `this is nested more than ${limits.nesting} deep`, this.at());
    }
  }

  leave(): void {
    this.#depth--;
  }

  expected(what: string): never {
    const at = this.at();
    const found = /^(?:\w{1,40}|::|[!-~])/.exec(this.text.slice(this.offset, this.offset + 40));
    const code = this.peek();
    const other = code === END ? "the end of the statement" : `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
    return fail("fortran-syntax", `expected ${what}, found ${found ? `\`${found[0]}\`` : other}`, at);
  }
}
