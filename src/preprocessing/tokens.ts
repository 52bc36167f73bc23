import type { Position } from "../source/source-map.js";
import {
  BACKSLASH,
  type Comment,
  type Cursor,
  closingQuote,
  commentAt,
  commentEnd,
  DOUBLE_QUOTE,
  isBlank,
  isDigit,
  isLetter,
  NEWLINE,
  numberEnd,
  QUOTE,
  SLASH,
  type Span,
  type Syntax,
  wholeOf,
} from "./lines.js";
import { positionAt } from "./mapped-text.js";

/** A `pragma` holds all that follows `#pragma`. `other` is a stray character, or a quote that is never closed. */
export type TokenKind = "identifier" | "number" | "character" | "string" | "punctuator" | "pragma" | "other";

export interface Token {
  readonly kind: TokenKind;
  readonly text: string;
  readonly at: Position;
  /** Whether white space came before it. */
  readonly spaced: boolean;
  /** A macro's name that was met in its own expansion, and so is never replaced. */
  readonly painted: boolean;
}

export function token(kind: TokenKind, text: string, at: Position, spaced = false, painted = false): Token {
  return { kind, text, at, spaced, painted };
}

const PUNCTUATOR =
  /\.\.\.|<<=|>>=|%:%:|->|\+\+|--|<<|>>|&&|\|\||##|<:|:>|<%|%>|%:|[-+*/%&|^<>=!]=|[-+*/%&|^<>=!~?:.#]/y;
const SINGLE_PUNCTUATORS = "()[]{},;";

function identifierEnd(text: string, offset: number): number {
  for (let index = offset; ; index++) {
    const code = text.charCodeAt(index);
    if (isLetter(code) || isDigit(code) || code === 36 || code > 127) continue;
    if (code !== BACKSLASH || !/^\\(?:u[\da-f]{4}|U[\da-f]{8})/i.test(text.slice(index, index + 10))) return index;
  }
}

function punctuatorEnd(text: string, offset: number): number {
  if (SINGLE_PUNCTUATORS.includes(text.charAt(offset))) return offset + 1;
  PUNCTUATOR.lastIndex = offset;
  return PUNCTUATOR.test(text) ? PUNCTUATOR.lastIndex : offset;
}

/** Moves past white space and comments. Tells whether the cursor is then at the first token of a line. */
export function skipSpace(cursor: Cursor, syntax: Syntax, comments?: Comment[]): boolean {
  const { text } = cursor.source;
  let index = cursor.offset;
  let first = index === 0 || text.charCodeAt(index - 1) === NEWLINE;
  while (index < cursor.end) {
    const code = text.charCodeAt(index);
    if (code === NEWLINE) first = true;
    else if (code === SLASH) {
      const end = commentEnd(text, index, syntax);
      if (end === index) break;
      comments?.push(commentAt(cursor.source, index, end));
      index = end - 1;
    } else if (!isBlank(code)) break;
    index++;
  }
  cursor.offset = Math.min(index, cursor.end);
  return first;
}

/** Reads the token at the cursor, which stands at neither white space nor its end. */
export function readToken(cursor: Cursor, syntax: Syntax, spaced: boolean): Token {
  const { source, offset } = cursor;
  const { text } = source;
  const code = text.charCodeAt(offset);
  let kind: TokenKind = "identifier";
  let end: number;
  if (isDigit(code) || (code === 46 && isDigit(text.charCodeAt(offset + 1)))) {
    kind = "number";
    end = numberEnd(text, offset, syntax);
  } else {
    end = identifierEnd(text, offset);
    const quote = text.charCodeAt(end);
    if ((quote === QUOTE || quote === DOUBLE_QUOTE) && /^(?:u8|[uUL])?$/.test(text.slice(offset, end))) {
      end = closingQuote(text, end, syntax);
      kind = text.charCodeAt(end) !== quote ? "other" : quote === QUOTE ? "character" : "string";
      if (kind !== "other") end++;
    } else if (end === offset) {
      end = punctuatorEnd(text, offset);
      kind = end === offset ? "other" : "punctuator";
      if (kind === "other") end++;
    }
  }
  cursor.offset = end;
  return token(kind, text.slice(offset, end), positionAt(source, offset), spaced);
}

export function nextToken(cursor: Cursor, syntax: Syntax): Token | undefined {
  const start = cursor.offset;
  skipSpace(cursor, syntax);
  return cursor.offset < cursor.end ? readToken(cursor, syntax, cursor.offset > start) : undefined;
}

export function tokenize({ source, offset, end }: Span, syntax: Syntax): Token[] {
  const cursor = { source, offset, end };
  const tokens: Token[] = [];
  for (let next = nextToken(cursor, syntax); next; next = nextToken(cursor, syntax)) tokens.push(next);
  return tokens;
}

/** The tokens as one line, with one blank wherever there was white space between two. */
export function spell(tokens: readonly Token[]): string {
  return tokens.map(({ text, spaced }, index) => (spaced && index > 0 ? ` ${text}` : text)).join("");
}

/** The first token of a text that starts with one. */
export function leadingToken(text: string, syntax: Syntax): Token {
  return readToken(wholeOf({ text, starts: [0], positions: [0] }), syntax, false);
}

/** The index of the `)` that closes the `(` at `open`. */
export function closingIndex(tokens: readonly Token[], open: number): number | undefined {
  for (let index = open, depth = 0; index < tokens.length; index++) {
    const text = tokens[index]?.text;
    depth += Number(text === "(") - Number(text === ")");
    if (depth === 0) return index;
  }
  return undefined;
}
