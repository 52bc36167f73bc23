import { type MappedText, positionAt } from "../mapped-text.js";
import {
  AMPERSAND,
  BANG,
  BLANK,
  bytesOf,
  DOLLAR,
  folded,
  isBlank,
  isDigit,
  LETTER_C,
  LETTER_D,
  STAR,
  skipBlanks,
  TAB,
  trimBlanks,
  ZERO,
} from "./characters.js";
import type { LineReader } from "./lines.js";

const labelColumns = 5;

/** Reads the fixed-form line `start..end`: a label in columns 1 to 5, a continuation mark in 6, and code up to 72. */
export function readFixedLine(reader: LineReader, source: MappedText, start: number, end: number): void {
  const { text } = source;
  const { assembler, options } = reader;
  const marker = text.charCodeAt(start);
  let offset = start;
  if (marker === STAR || marker === BANG || folded(marker) === LETTER_C) {
    const conditional =
      options.openmp &&
      text.charCodeAt(start + 1) === DOLLAR &&
      /^(\t|[ \d]{3})/.test(text.slice(start + 2, start + 5));
    if (!conditional) {
      reader.addCommentLine(source, start, end);
      return;
    }
    offset += 2;
  } else if (folded(marker) === LETTER_D) {
    if (!options.debugLines) {
      assembler.comments.endRun(true);
      return;
    }
    offset++;
  }

  const width = options.fixedLineLength === 0 ? Infinity : options.fixedLineLength - labelColumns - 1;
  const first = skipBlanks(text, offset, end);
  if (first === end || first - start > labelColumns + width) {
    assembler.comments.addBlankLine();
    return;
  }
  if (reader.readInclude(source, first, Math.min(end, start + labelColumns + 1 + width))) return;

  let label: number | undefined;
  for (; offset < end && offset < start + labelColumns; offset++) {
    const code = text.charCodeAt(offset);
    if (code === TAB || (code === BANG && offset === first)) break;
    if (isDigit(code)) label = (label ?? 0) * 10 + code - ZERO;
    else if (!isBlank(code)) {
      reader.reportStrayLabel(positionAt(source, offset));
      return;
    }
  }
  // A tab stands for all the columns up to the code, and a digit after it for a continuation mark.
  let mark = offset < end ? text.charCodeAt(offset++) : BLANK;
  const inColumnSix = offset - start === labelColumns + 1 && first === offset - 1;
  if (text.charCodeAt(first) === BANG && !inColumnSix) {
    reader.addCommentLine(source, first, end);
    return;
  }
  if (mark === TAB && offset < end && isDigit(text.charCodeAt(offset))) mark = text.charCodeAt(offset++);
  const continues = mark !== ZERO && !isBlank(mark);

  assembler.startLine(continues);
  if (!continues && label !== undefined) assembler.setLabel(label, positionAt(source, first));
  // Compilers count columns in bytes.
  let limit = offset;
  let room = width;
  for (; limit < end && bytesOf(text.charCodeAt(limit)) <= room; limit++) room -= bytesOf(text.charCodeAt(limit));
  const codeEnd = assembler.scan(source, offset, limit);
  assembler.takeUpTo(source, codeEnd);
  if (assembler.inLiteral && width !== Infinity) assembler.pad(room);
  const rest = skipBlanks(text, codeEnd, end);
  if (rest < end && text.charCodeAt(rest) === BANG) reader.addTrailingComment(source, rest, end);
}

/** Reads the free-form line `start..end`. An `&` at its end continues it, at the next line's own `&` if that has one. */
export function readFreeLine(reader: LineReader, source: MappedText, start: number, end: number): void {
  const { text } = source;
  const { assembler } = reader;
  let first = skipBlanks(text, start, end);
  if (reader.options.openmp && text.startsWith("!$", first)) {
    const next = text.charCodeAt(first + 2);
    if (isBlank(next) || (reader.continued && next === AMPERSAND)) first = skipBlanks(text, first + 2, end);
  }
  if (first === end) {
    assembler.comments.addBlankLine();
    return;
  }
  if (text.charCodeAt(first) === BANG) {
    reader.addCommentLine(source, first, end);
    return;
  }
  if (reader.readInclude(source, first, end)) return;

  assembler.startLine(reader.continued);
  if (text.charCodeAt(first) === AMPERSAND) first++;
  else if (!assembler.inLiteral) assembler.pad(1);
  const codeEnd = assembler.scan(source, first, end);
  const last = trimBlanks(text, first, codeEnd);
  // A line with nothing but one `&` leaves the statement as open as it was.
  if (last > first) reader.continued = text.charCodeAt(last - 1) === AMPERSAND;
  const cut = reader.continued && last > first ? last - 1 : codeEnd;
  assembler.giveBack(codeEnd - cut);
  assembler.takeUpTo(source, cut);
  if (codeEnd < end) reader.addTrailingComment(source, codeEnd, end);
}
