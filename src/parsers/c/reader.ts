import { type Token, token } from "../../preprocessing/tokens.js";
import { type Diagnostic, DiagnosticError, fail } from "../../source/diagnostic.js";
import { limits } from "../../source/limits.js";

const CLOSERS: ReadonlyMap<string, string> = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
]);

const isCloser = (text: string): boolean => text === ")" || text === "]" || text === "}";

/** A place in a list of tokens. Past the last one it gives a token with no text. */
export class Reader {
  index = 0;
  #depth = 0;
  readonly #end: Token;

  constructor(readonly tokens: readonly Token[]) {
    this.#end = token("other", "", tokens.at(-1)?.at ?? 0);
  }

  get done(): boolean {
    return this.index >= this.tokens.length;
  }

  peek(ahead = 0): Token {
    return this.tokens[this.index + ahead] ?? this.#end;
  }

  at(text: string, ahead = 0): boolean {
    return this.peek(ahead).text === text;
  }

  take(): Token {
    return this.tokens[this.index++] ?? this.#end;
  }

  accept(text: string): boolean {
    const found = this.at(text);
    if (found) this.index++;
    return found;
  }

  expect(text: string): Token {
    return this.at(text) ? this.take() : this.expected(`'${text}'`);
  }

  expected(what: string): never {
    const { text, at } = this.peek();
    const found = this.done ? "at the end of the input" : `before '${text.slice(0, 40)}'`;
    return fail("c-syntax", `expected ${what} ${found}`, at);
  }

  /** Skips the bracket that comes next, up to its partner. */
  skipGroup(): void {
    const open = [this.take()];
    for (let last = open.at(-1); last; last = open.at(-1)) {
      if (this.done) fail("c-syntax", `this '${last.text}' is never closed`, last.at);
      const next = this.peek();
      if (CLOSERS.has(next.text)) open.push(next);
      else if (next.text === CLOSERS.get(last.text)) open.pop();
      else if (isCloser(next.text)) this.expected(`'${CLOSERS.get(last.text)}'`);
      this.index++;
    }
  }

  /** Skips whole groups, up to a `,`, a `;` or a closing bracket. Gives the tokens skipped. */
  skipItem(): readonly Token[] {
    const start = this.index;
    while (!this.done && !this.at(",") && !this.at(";") && !isCloser(this.peek().text)) {
      if (CLOSERS.has(this.peek().text)) this.skipGroup();
      else this.index++;
    }
    return this.since(start);
  }

  since(start: number): readonly Token[] {
    return this.tokens.slice(start, this.index);
  }

  /** Runs `read` one level deeper. */
  nested<T>(read: () => T): T {
    this.checkDepth(++this.#depth);
    const result = read();
    this.#depth--;
    return result;
  }

  checkDepth(depth: number): void {
    if (depth > limits.nesting)
      fail("limit-exceeded", `this is nested more than ${limits.nesting} deep`, this.peek().at);
  }

  /** Reads one declaration. If it is faulty, reports that and moves to the next. */
  recovering(diagnostics: Diagnostic[], read: () => void): void {
    const [start, depth] = [this.index, this.#depth];
    try {
      read();
    } catch (error) {
      if (
        !(error instanceof DiagnosticError) ||
        (depth > 0 && (this.done || error.diagnostic.code === "limit-exceeded"))
      ) {
        throw error;
      }
      diagnostics.push(error.diagnostic);
      this.#depth = depth;
      this.#skipDeclaration(start, depth > 0);
    }
  }

  /** It ends, at or after the fault, with a `;` or a function's body. Only braces are trusted to balance. */
  #skipDeclaration(start: number, member: boolean): void {
    const fault = this.index;
    let isBody = false;
    this.index = start;
    for (let braces = 0; !this.done; ) {
      if (member && braces === 0 && this.at("}")) return;
      const { text } = this.take();
      if (text === "{" && braces++ === 0) isBody = this.at(")", -2);
      if (text === "}" && braces > 0) braces--;
      if (this.index > fault && braces === 0 && (text === ";" || (text === "}" && isBody))) return;
    }
  }
}
