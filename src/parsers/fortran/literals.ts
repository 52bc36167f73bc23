import {
  DOT,
  END,
  folded,
  isDigit,
  isLetter,
  isNameCharacter,
  isQuote,
  LETTER_D,
  LETTER_E,
  LETTER_H,
  LETTER_Q,
  MINUS,
  PLUS,
  UNDERSCORE,
} from "../../preprocessing/fortran/characters.js";
import { fail } from "../../source/diagnostic.js";
import type { Position } from "../../source/source-map.js";
import type { Expression, IntegerLiteral, KindSuffix } from "./ast.js";
import type { Cursor } from "./cursor.js";

const radixes = new Map<string, 2 | 8 | 16>([
  ["b", 2],
  ["o", 8],
  ["z", 16],
  ["x", 16],
]);

/** Moves past `.letters.`, and tells whether that was there. */
export function skipDotted(cursor: Cursor): boolean {
  const start = cursor.offset;
  if (!cursor.accept(DOT) || !isLetter(cursor.peekAdjacent())) return cursor.backTo(start);
  while (isLetter(cursor.peekAdjacent())) cursor.offset++;
  if (cursor.peekAdjacent() !== DOT) return cursor.backTo(start);
  cursor.offset++;
  return true;
}

export function parseDigits(cursor: Cursor): IntegerLiteral {
  const at = cursor.at();
  const start = cursor.offset;
  cursor.skipDigits();
  if (cursor.offset === start) cursor.expected("a number");
  return { tag: "integer", at, digits: cursor.spelling(start), kind: undefined };
}

/** kind-param: _ (digits | name) */
export function parseKindSuffix(cursor: Cursor): KindSuffix {
  if (cursor.peekAdjacent() !== UNDERSCORE) return undefined;
  cursor.offset++;
  return isDigit(cursor.peek()) ? parseDigits(cursor) : cursor.nameNode();
}

/** number: digits [. [digits]] [(e | d | q) [sign] digits] [kind-param] | digits H characters | digits _ string */
export function parseNumber(cursor: Cursor): Expression {
  const at = cursor.at();
  const start = cursor.offset;
  cursor.skipDigits();
  const digitsEnd = cursor.offset;
  const next = cursor.peekAdjacent();
  if (folded(next) === LETTER_H) return parseHollerith(cursor, Number(cursor.spelling(start)), at);
  // In `1.eq.2` the dot belongs to the operator.
  if (next === DOT && !skipDotted(cursor)) {
    cursor.offset++;
    cursor.skipDigits();
  } else cursor.offset = digitsEnd;
  skipExponent(cursor);
  const text = cursor.spelling(start);
  if (cursor.offset > digitsEnd) return { tag: "real", at, text, kind: parseKindSuffix(cursor) };
  if (next === UNDERSCORE && isQuote(cursor.peekSecond())) {
    cursor.accept(UNDERSCORE);
    return parseString(cursor, at, { tag: "integer", at, digits: text, kind: undefined });
  }
  return { tag: "integer", at, digits: text, kind: parseKindSuffix(cursor) };
}

function skipExponent(cursor: Cursor): void {
  const start = cursor.offset;
  const letter = folded(cursor.peekAdjacent());
  if (letter === LETTER_E || letter === LETTER_D || letter === LETTER_Q) {
    cursor.offset++;
    const sign = cursor.peekAdjacent();
    if (sign === PLUS || sign === MINUS) cursor.offset++;
    if (isDigit(cursor.peekAdjacent())) {
      cursor.skipDigits();
      return;
    }
  }
  cursor.offset = start;
}

function parseHollerith(cursor: Cursor, length: number, at: Position): Expression {
  const start = cursor.offset + 1;
  if (start + length > cursor.text.length) fail("fortran-syntax", "this Hollerith constant is cut short", at);
  cursor.offset = start + length;
  return { tag: "hollerith", at, value: cursor.text.slice(start, cursor.offset) };
}

/** The text between the quotes at the cursor, in which a doubled quote stands for one. */
function parseQuoted(cursor: Cursor): string {
  const at = cursor.at();
  const { text } = cursor;
  const quote = text[cursor.offset] as string;
  let value = "";
  for (;;) {
    const end = text.indexOf(quote, cursor.offset + 1);
    if (end < 0) fail("fortran-syntax", "this string is never closed", at);
    value += text.slice(cursor.offset + 1, end);
    cursor.offset = end + 1;
    if (!text.startsWith(quote, end + 1)) return value;
    value += quote;
  }
}

/** string: [kind _] quoted | quoted (b | o | z | x) */
export function parseString(cursor: Cursor, at: Position, kind: KindSuffix): Expression {
  const value = parseQuoted(cursor);
  const end = cursor.offset;
  const letter = cursor.peekAdjacent();
  const radix = letter === END ? undefined : radixes.get(String.fromCharCode(folded(letter)));
  cursor.offset++;
  if (radix && !isNameCharacter(cursor.peekAdjacent())) return { tag: "boz", at, radix, digits: value.toLowerCase() };
  cursor.offset = end;
  return { tag: "string", at, value, kind };
}

/** The literal that `prefix` starts when a quote follows it: `z'ff'` or `ascii_'text'`. */
export function parsePrefixed(cursor: Cursor, prefix: string, at: Position): Expression {
  const radix = radixes.get(prefix);
  if (radix) return { tag: "boz", at, radix, digits: parseQuoted(cursor).toLowerCase() };
  if (!prefix.endsWith("_")) cursor.expected("an operator");
  return parseString(cursor, at, { tag: "name", at, name: prefix.slice(0, -1) });
}
