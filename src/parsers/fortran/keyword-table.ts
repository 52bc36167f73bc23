import { folded, isBlank, isLetter, isNameCharacter, UNDERSCORE } from "../../preprocessing/fortran/characters.js";
import type { Cursor } from "./cursor.js";

const blank = 26;
const underscore = 27;
const symbols = 28;

function symbolOf(code: number): number {
  if (isLetter(code)) return folded(code) - 97;
  return isBlank(code) ? blank : code === UNDERSCORE ? underscore : -1;
}

/** A trie that finds which of some keywords is at a cursor. A blank in a keyword may be left out. */
export class KeywordTable<Word extends string> {
  /** The state after `state` and `symbol` is at `state * symbols + symbol`; 0 is none. */
  readonly #transitions: number[] = new Array(symbols).fill(0);
  readonly #words: (Word | undefined)[] = [undefined];

  constructor(words: readonly Word[]) {
    for (const word of words) this.#insert(word, 0, 0);
  }

  /**
   * Takes the longest keyword, since fixed form has nothing to end one. In free form no name may run on after it,
   * unless `runsOn` allows that.
   */
  accept(cursor: Cursor, runsOn = cursor.fixed): Word | undefined {
    cursor.peek();
    const { text, fixed } = cursor;
    let found: Word | undefined;
    let state = 0;
    let previous = -1;
    for (let offset = cursor.offset; offset < text.length; offset++) {
      const symbol = symbolOf(text.charCodeAt(offset));
      if (symbol === blank && (fixed || previous === blank)) continue;
      previous = symbol;
      state = symbol < 0 ? 0 : (this.#transitions[state * symbols + symbol] as number);
      if (state === 0) break;
      const word = this.#words[state];
      if (
        word !== undefined &&
        (runsOn || offset + 1 === text.length || !isNameCharacter(text.charCodeAt(offset + 1)))
      ) {
        found = word;
        cursor.offset = offset + 1;
      }
    }
    return found;
  }

  #insert(word: Word, index: number, state: number): void {
    if (index === word.length) {
      this.#words[state] = word;
      return;
    }
    const symbol = symbolOf(word.charCodeAt(index));
    if (symbol === blank) this.#insert(word, index + 1, state);
    const slot = state * symbols + symbol;
    if (this.#transitions[slot] === 0) {
      this.#transitions[slot] = this.#words.push(undefined) - 1;
      for (let count = 0; count < symbols; count++) this.#transitions.push(0);
    }
    this.#insert(word, index + 1, this.#transitions[slot] as number);
  }
}
