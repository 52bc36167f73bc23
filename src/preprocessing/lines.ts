/** What must be known of a text before it has tokens: splices, comments, quotes, and where lines end. */
import type { Position, SourceFile } from "../source/source-map.js";
import { type MappedText, MappedTextBuilder, mapFile, positionAt } from "./mapped-text.js";

/** The lexical rules in which the modes differ. */
export interface Syntax {
  /** `//` starts a comment. */
  readonly lineComments: boolean;
  /** `!` starts a Fortran comment, in which nothing is expanded. */
  readonly bangComments: boolean;
  /** Blanks may stand before the `#` of a directive. */
  readonly indentedDirectives: boolean;
  /** `\` hides the quote that follows it. */
  readonly escapes: boolean;
  /** C23, which has digit separators and more keywords. */
  readonly c23: boolean;
  readonly trigraphs: boolean;
}

/** The part of a text from `offset` up to `end`. */
export interface Span {
  readonly source: MappedText;
  readonly offset: number;
  readonly end: number;
}

/** A span that is being read. */
export interface Cursor extends Span {
  offset: number;
}

export interface Comment {
  /** With its marks. */
  readonly text: string;
  readonly at: Position;
  /** The position just past it. */
  readonly end: Position;
}

export const NEWLINE = 10;
export const BANG = 33;
export const DOUBLE_QUOTE = 34;
export const HASH = 35;
export const QUOTE = 39;
const STAR = 42;
export const SLASH = 47;
export const BACKSLASH = 92;

export const isDigit = (code: number): boolean => code >= 48 && code <= 57;
export const isLetter = (code: number): boolean => ((code | 32) >= 97 && (code | 32) <= 122) || code === 95;
export const isBlank = (code: number): boolean => code === 32 || code === 9 || (code >= 11 && code <= 13) || code === 0;

export function wholeOf(source: MappedText): Cursor {
  return { source, offset: 0, end: source.text.length };
}

export function textOf({ source, offset, end }: Span): string {
  return source.text.slice(offset, end);
}

const TRIGRAPHS = "=/'()!<>-";
const TRIGRAPH_MEANINGS = "#\\^[]|{}~";

/** The file without its backslash splices. As compilers do, it allows blanks after the backslash. */
export function splice(file: SourceFile, { trigraphs }: Syntax): MappedText {
  const pattern = trigraphs ? /(?:\\|\?\?\/)[ \t]*\n|\?\?[=/'()!<>-]/g : /\\[ \t]*\n/g;
  const result = new MappedTextBuilder();
  let done = 0;
  for (const { 0: found, index } of file.text.matchAll(pattern)) {
    result.append(file.text.slice(done, index), file.base + done);
    if (!found.endsWith("\n")) {
      result.append(TRIGRAPH_MEANINGS.charAt(TRIGRAPHS.indexOf(found.charAt(2))), file.base + index);
    }
    done = index + found.length;
  }
  if (done === 0) return mapFile(file);
  result.append(file.text.slice(done), file.base + done);
  return result.build(file.base);
}

export function physicalLineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

/** The end of the comment that starts at `offset`, or `offset` if none does. An unclosed one ends past the text. */
export function commentEnd(text: string, offset: number, syntax: Syntax): number {
  if (text.charCodeAt(offset) !== SLASH) return offset;
  const second = text.charCodeAt(offset + 1);
  if (second === SLASH && syntax.lineComments) return physicalLineEnd(text, offset);
  if (second !== STAR) return offset;
  const close = text.indexOf("*/", offset + 2);
  return close < 0 ? text.length + 1 : close + 2;
}

export function commentAt(source: MappedText, offset: number, end: number): Comment {
  return { text: source.text.slice(offset, end), at: positionAt(source, offset), end: positionAt(source, end - 1) + 1 };
}

/** The offset of the quote that closes the one at `offset`, or else of the end of the line. */
export function closingQuote(text: string, offset: number, { escapes }: Syntax): number {
  const quote = text.charCodeAt(offset);
  let index = offset + 1;
  for (; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === quote || code === NEWLINE) return index;
    if (code === BACKSLASH && escapes && text.charCodeAt(index + 1) !== NEWLINE) index++;
  }
  return text.length;
}

/** Skips blanks and comments, and line ends too if asked. */
export function skipBlank(text: string, offset: number, syntax: Syntax, lines = false): number {
  for (let index = offset; ; ) {
    const code = text.charCodeAt(index);
    const next = isBlank(code) || (lines && code === NEWLINE) ? index + 1 : commentEnd(text, index, syntax);
    if (next === index) return Math.min(index, text.length);
    index = next;
  }
}

/** The end of the logical line, which comments may carry over several physical ones. */
export function lineEnd(source: MappedText, offset: number, syntax: Syntax, comments?: Comment[]): number {
  const { text } = source;
  let index = offset;
  while (index < text.length) {
    const code = text.charCodeAt(index);
    if (code === NEWLINE) return index;
    if (code === QUOTE || code === DOUBLE_QUOTE) {
      index = closingQuote(text, index, syntax);
      if (text.charCodeAt(index) === code) index++;
    } else if (code === SLASH) {
      const end = commentEnd(text, index, syntax);
      if (end > index) comments?.push(commentAt(source, index, end));
      index = Math.max(end, index + 1);
    } else if (code === BANG && syntax.bangComments && text.charCodeAt(index + 1) === 32) {
      return physicalLineEnd(text, index);
    } else if (syntax.c23 && isDigit(code) && !isLetter(text.charCodeAt(index - 1))) {
      index = numberEnd(text, index, syntax);
    } else index++;
  }
  return text.length;
}

/** If the line that starts at `offset` is a directive, the offset of its `#`; otherwise -1. */
export function directiveStart(text: string, offset: number, syntax: Syntax): number {
  const start = syntax.indentedDirectives ? skipBlank(text, offset, syntax) : offset;
  if (text.charCodeAt(start) !== HASH) return syntax.lineComments && text.startsWith("%:", start) ? start : -1;
  // In column 6 of fixed form, `#` marks a continuation line.
  return syntax.bangComments && text.startsWith("     #", offset) ? -1 : start;
}

/** pp-number: `.`? digit (letter | digit | `.` | [eEpP] sign | `'` (letter | digit))* */
export function numberEnd(text: string, offset: number, { c23 }: Syntax): number {
  for (let index = offset + 1; ; index++) {
    const code = text.charCodeAt(index);
    if (isLetter(code) || isDigit(code) || code === 46 || code === 36) continue;
    const before = text.charCodeAt(index - 1) | 32;
    if ((code === 43 || code === 45) && (before === 101 || before === 112)) continue;
    const after = text.charCodeAt(index + 1);
    if (!(code === QUOTE && c23 && (isLetter(after) || isDigit(after)))) return index;
  }
}
