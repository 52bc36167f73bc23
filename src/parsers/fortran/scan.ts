import {
  COLON,
  DOT,
  END,
  EQUALS,
  GREATER,
  isDigit,
  isLetter,
  isQuote,
  trimBlanks,
} from "../../preprocessing/fortran/characters.js";
import { readLogicalLines } from "../../preprocessing/fortran/lines.js";
import type { FortranSourceOptions } from "../../preprocessing/fortran/options.js";
import { positionIn } from "../../preprocessing/fortran/statement.js";
import type { Diagnostic } from "../../source/diagnostic.js";
import { readSource } from "../../source/read.js";
import type { Position, SourceMap } from "../../source/source-map.js";
import type { Cursor } from "./cursor.js";
import { parseKindSuffix, parseNumber, parsePrefixed, parseString } from "./literals.js";
import { acceptOperator } from "./operators.js";
import { Stream } from "./stream.js";

export interface FortranToken {
  /** Nothing is reserved, so only the word that starts a statement is known to be a `keyword`. */
  readonly kind: "label" | "keyword" | "name" | "literal" | "operator" | "punctuation" | "end-of-statement";
  /** As it was written, but for a continuation within it. */
  readonly text: string;
  readonly at: Position;
}

export function scanFortran(
  sources: SourceMap,
  path: string,
  options: FortranSourceOptions,
): { readonly tokens: readonly FortranToken[]; readonly diagnostics: readonly Diagnostic[] } {
  const lines = readLogicalLines(sources, readSource(sources, path), options);
  const stream = new Stream(lines);
  const tokens: FortranToken[] = [];
  for (let index = 0; stream.next(); index++) {
    const { label } = stream.cursor.statement;
    const labelAt = lines.labels.get(index);
    if (labelAt !== undefined) tokens.push({ kind: "label", text: String(label), at: labelAt });
    stream.attempt(() => scanStatement(stream, tokens));
    tokens.push({ kind: "end-of-statement", text: "", at: stream.endAt() });
  }
  return { tokens, diagnostics: [...lines.diagnostics, ...stream.diagnostics] };
}

function scanStatement({ cursor, keyword }: Stream, tokens: FortranToken[]): void {
  const keywordEnd = cursor.offset;
  cursor.offset = 0;
  const named = cursor.skipName() && cursor.accept(COLON) && cursor.offset < keywordEnd;
  if (!named) cursor.offset = 0;
  cursor.peek();
  const keywordStart = keyword === "assignment" || keyword === "unknown" ? -1 : cursor.offset;
  cursor.offset = 0;
  // In `DO 10 E1 = ...` and `REAL*8 D1` the digits are all of the number.
  let digitsOnly = false;
  while (cursor.peek() !== END) {
    const start = cursor.offset;
    let kind: FortranToken["kind"] = "keyword";
    if (start === keywordStart) cursor.offset = keywordEnd;
    else if (digitsOnly && isDigit(cursor.peek())) {
      cursor.skipDigits();
      kind = "literal";
    } else kind = skipToken(cursor);
    const text = cursor.text.slice(start, trimBlanks(cursor.text, start, cursor.offset));
    digitsOnly = kind === "keyword" ? !/^(stop|error stop|print|read)$/.test(keyword) : digitsOnly && text === "*";
    tokens.push({ kind, text, at: positionIn(cursor.statement, start) });
  }
}

function skipToken(cursor: Cursor): FortranToken["kind"] {
  const at = cursor.at();
  const code = cursor.peek();
  if (isLetter(code)) {
    const name = cursor.name();
    if (!isQuote(cursor.peekAdjacent()) || !/^[bozx]$|_$/.test(name)) return "name";
    parsePrefixed(cursor, name, at);
  } else if (isDigit(code) || (code === DOT && isDigit(cursor.peekSecond()))) parseNumber(cursor);
  else if (isQuote(code)) parseString(cursor, at, undefined);
  else if (cursor.acceptPair(COLON, COLON) || cursor.acceptPair(EQUALS, GREATER)) return "punctuation";
  else {
    const operator = acceptOperator(cursor);
    if (operator === undefined) {
      if (!"()[],:=%.&$\\".includes(String.fromCharCode(code))) cursor.expected("a token");
      cursor.offset++;
      return "punctuation";
    }
    if (operator !== ".true." && operator !== ".false.") return "operator";
    parseKindSuffix(cursor);
  }
  return "literal";
}
