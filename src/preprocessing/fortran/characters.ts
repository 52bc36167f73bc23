/** Character codes. The readers compare these, and make no string or match for a character or token. */
export const END = -1;
export const TAB = 9;
export const BLANK = 32;
export const BANG = 33;
const QUOTE = 34;
export const HASH = 35;
export const DOLLAR = 36;
export const PERCENT = 37;
export const AMPERSAND = 38;
const APOSTROPHE = 39;
export const OPEN = 40;
export const CLOSE = 41;
export const STAR = 42;
export const PLUS = 43;
export const COMMA = 44;
export const MINUS = 45;
export const DOT = 46;
export const SLASH = 47;
export const ZERO = 48;
export const COLON = 58;
export const SEMICOLON = 59;
export const LESS = 60;
export const EQUALS = 61;
export const GREATER = 62;
export const OPEN_BRACKET = 91;
export const BACKSLASH = 92;
export const CLOSE_BRACKET = 93;
export const UNDERSCORE = 95;
export const LETTER_C = 99;
export const LETTER_D = 100;
export const LETTER_E = 101;
export const LETTER_F = 102;
export const LETTER_H = 104;
export const LETTER_I = 105;
export const LETTER_Q = 113;

/** Also form feed, a lone carriage return and the DOS end-of-file mark. */
export function isBlank(code: number): boolean {
  return code === BLANK || (code < BLANK && (code === TAB || code === 12 || code === 13 || code === 26));
}

export function isDigit(code: number): boolean {
  return code >= ZERO && code <= 57;
}

export function isLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90);
}

export function isNameCharacter(code: number): boolean {
  return isLetter(code) || isDigit(code) || code === UNDERSCORE || code === DOLLAR;
}

export function isQuote(code: number): boolean {
  return code === APOSTROPHE || code === QUOTE;
}

/** A letter in lower case. Nothing else becomes a letter. */
export function folded(code: number): number {
  return code | 32;
}

/** The first offset from `from` that is not blank, or `to`. */
export function skipBlanks(text: string, from: number, to: number): number {
  let offset = from;
  while (offset < to && isBlank(text.charCodeAt(offset))) offset++;
  return offset;
}

/** The offset just past the last character before `to` that is not blank, or `from`. */
export function trimBlanks(text: string, from: number, to: number): number {
  let offset = to;
  while (offset > from && isBlank(text.charCodeAt(offset - 1))) offset--;
  return offset;
}

/** How many bytes of the file a code unit stands for. U+FFFD took the place of a byte that was not UTF-8. */
export function bytesOf(code: number): number {
  if (code < 0x80 || code === 0xfffd) return 1;
  return code < 0x800 || (code >= 0xd800 && code <= 0xdfff) ? 2 : 3;
}

/**
 * The length of the Hollerith constant whose `H` is at `offset`, or 0 if that is part of something else, as in
 * `real*8 h` and `do10h=1,2`. `opens` says that a constant may stand at `from`.
 */
export function hollerithLength(text: string, from: number, offset: number, opens: boolean): number {
  let start = offset;
  while (start > from && isDigit(text.charCodeAt(start - 1))) start--;
  if (start === offset) return 0;
  const before = trimBlanks(text, from, start);
  const length = Number(text.slice(start, offset));
  if (before === from) return opens ? length : 0;
  const previous = text[before - 1] as string;
  if ("(,/=.+-:".includes(previous)) return length;
  // A repeat count in DATA, or the `1X` that needs no comma after it in FORMAT.
  let count = trimBlanks(text, from, before - 1);
  const countEnd = count;
  while (count > from && isDigit(text.charCodeAt(count - 1))) count--;
  const counted = count < countEnd && (count === from || !isNameCharacter(text.charCodeAt(count - 1)));
  return counted && "*xX".includes(previous) ? length : 0;
}
