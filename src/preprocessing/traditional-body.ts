/** The text that one use of a macro stands for, in the traditional mode. */
import type { Position, SourceMap } from "../source/source-map.js";
import { closingQuote, commentEnd, isDigit, isLetter, type Span, type Syntax, textOf } from "./lines.js";
import type { Macro } from "./macros.js";
import { type MappedText, MappedTextBuilder, positionAt } from "./mapped-text.js";

export type Piece =
  | { readonly tag: "text"; readonly from: number; readonly to: number }
  /** `quoted`: it stands within double quotes. `raw`: beside `##`. `string`: after `#`. */
  | { readonly tag: "parameter"; readonly index: number; readonly as: "plain" | "quoted" | "raw" | "string" };

export function wordEnd(text: string, offset: number): number {
  let end = offset + 1;
  while (isLetter(text.charCodeAt(end)) || isDigit(text.charCodeAt(end))) end++;
  return end;
}

/**
 * Comments vanish, so that they paste their neighbours. With `operators`, `#` and `##` work as in C and parameters
 * are not replaced within quotes.
 */
export function splitBody({ parameters = [] }: Macro, body: Span, syntax: Syntax, operators: boolean): Piece[] {
  const text = textOf(body);
  const pieces: Piece[] = [];
  let done = 0;
  let quoteEnd = -1;
  let pasting = false;
  const cut = (from: number, to: number): void => {
    if (from > done) pieces.push({ tag: "text", from: body.offset + done, to: body.offset + from });
    done = to;
  };
  const trimmedEnd = (end: number): number => Math.max(done, text.slice(0, end).trimEnd().length);
  const skipBlanks = (from: number): number => text.length - text.slice(from).trimStart().length;
  let index = 0;
  while (index < text.length) {
    const quoted = index <= quoteEnd;
    const character = text.charAt(index);
    const afterComment = quoted ? index : commentEnd(text, index, syntax);
    if (afterComment > index) {
      const last = skipBlanks(afterComment) === text.length;
      cut(last ? trimmedEnd(index) : index, afterComment);
      index = afterComment;
    } else if (!quoted && (character === "'" || character === '"')) {
      quoteEnd = closingQuote(text, index, syntax);
      index = operators ? quoteEnd + 1 : index + 1;
    } else if (operators && text.startsWith("##", index)) {
      const before = pieces.at(-1);
      if (before?.tag === "parameter" && before.as === "plain" && trimmedEnd(index) === done) {
        pieces.splice(-1, 1, { ...before, as: "raw" });
      }
      cut(trimmedEnd(index), skipBlanks(index + 2));
      index = done;
      pasting = true;
      continue;
    } else if (isLetter(text.charCodeAt(index)) || (operators && character === "#")) {
      const start = character === "#" ? skipBlanks(index + 1) : index;
      const end = wordEnd(text, start);
      const parameter = parameters.indexOf(text.slice(start, end));
      if (parameter >= 0) {
        const inString = quoted && text.charAt(quoteEnd) === '"';
        cut(index, end);
        const as = start > index ? "string" : pasting ? "raw" : inString ? "quoted" : "plain";
        pieces.push({ tag: "parameter", index: parameter, as });
      }
      index = parameter < 0 && start > index ? start : end;
    } else index++;
    pasting = false;
  }
  cut(trimmedEnd(text.length), text.length);
  return pieces;
}

export interface MacroUse {
  readonly macro: Macro;
  readonly body: Span;
  readonly at: Position;
  readonly args: readonly MappedText[];
  /** What an argument becomes where it is no operand of `#` or `##`. */
  prepare(argument: MappedText): MappedText;
}

export function substitute(sources: SourceMap, pieces: readonly Piece[], use: MacroUse): MappedText {
  const { macro, body, at, args } = use;
  const spelling = positionAt(body.source, body.offset);
  const base = sources.addExpansion(macro.name, spelling, at, positionAt(body.source, body.end) - spelling);
  const result = new MappedTextBuilder();
  const invent = (text: string): void =>
    result.append(text, sources.addExpansion(macro.name, undefined, at, text.length));
  for (const piece of pieces) {
    if (piece.tag === "text") {
      result.copy(body.source, piece.from, piece.to, base - spelling);
      continue;
    }
    const argument = args[piece.index];
    if (piece.as === "string") invent(`"${(argument?.text ?? "").replaceAll('"', '""')}"`);
    else if (piece.as === "quoted" && argument?.text.includes('"')) invent(argument.text.replaceAll('"', '\\"'));
    else if (argument) {
      const text = piece.as === "plain" ? use.prepare(argument) : argument;
      result.copy(text, 0, text.text.length);
    }
  }
  return result.build(base);
}
