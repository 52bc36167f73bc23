/** Decides which comment describes which declaration. */

import type { Comment } from "../../preprocessing/lines.js";
import { lastAtMost } from "../../source/collections.js";
import type { Position, SourceFile, SourceMap } from "../../source/source-map.js";

/** A comment further from a declaration than so many characters is not about it. */
const REACH = 200;
const WIDEST_MARGIN = 80;

/** `/**<` and `///<` describe what stands before them. */
const looksBack = ({ text }: Comment): boolean => text.charAt(3) === "<";

export class Docs {
  readonly #comments: readonly Comment[];
  readonly #starts: readonly Position[];

  constructor(
    readonly sources: SourceMap,
    comments: readonly Comment[],
  ) {
    this.#comments = comments.toSorted((a, b) => a.at - b.at);
    this.#starts = this.#comments.map(({ at }) => at);
  }

  /** The comment on the line where it ends, else the block above it, else a block that hangs directly below it. */
  ofDeclaration(first: Position, last: Position): string {
    return this.ofItem(first, last) || this.#block(last, (gap) => /^;[ \t]*\n[ \t]*$/.test(gap), true);
  }

  /** For a member or enumerator. */
  ofItem(first: Position, last: Position): string {
    return join(
      this.#above(first),
      this.#block(last, (gap) => /^[^\n;,{}]*[;,]?[ \t]*$/.test(gap)),
    );
  }

  /** A comment after the last parameter's `);` belongs to the function. */
  ofParameter(first: Position, last: Position): string {
    return join(
      this.#above(first),
      this.#block(last, (gap) => /^[^\n;,]*,?[ \t]*$/.test(gap)),
    );
  }

  /** `end` is the end of the directive's line. */
  ofMacro(name: Position, end: Position): string {
    const { file, position } = this.sources.inFile(name);
    const lineStart = file.base + file.text.lastIndexOf("\n", position - file.base) + 1;
    const last = this.#comments[this.#firstAfter(end) - 1];
    const trails = last && last.at > name && between(file, last.end, end).trim() === "";
    return join(this.#above(lineStart), trails ? plainText([last]) : "");
  }

  #above(first: Position): string {
    const { file, position } = this.sources.inFile(first);
    const block: Comment[] = [];
    for (let index = this.#firstAfter(position) - 1; ; index--) {
      const comment = this.#comments[index];
      if (!comment || comment.at < file.base || looksBack(comment)) break;
      // Words may stand between, where they are macros that expand to nothing.
      const foreign = block.length === 0 ? /[^\w\s]|\n\s*\n/ : /\S|\n\s*\n/;
      if (foreign.test(between(file, comment.end, block.at(-1)?.at ?? position))) break;
      const before = file.text.slice(Math.max(0, comment.at - file.base - REACH), comment.at - file.base);
      if (before.slice(before.lastIndexOf("\n") + 1).trim() !== "") break;
      block.push(comment);
      if (comment.text.includes("\n")) break;
    }
    return plainText(block.reverse());
  }

  /** The comment that follows after a gap that `fits`. A `hanging` one counts only with a blank line after it. */
  #block(last: Position, fits: (gap: string) => boolean, hanging = false): string {
    const { file, position } = this.sources.inFile(last);
    let index = this.#firstAfter(position);
    let comment = this.#comments[index];
    if (!comment || comment.at > file.base + file.text.length || !fits(between(file, position, comment.at))) return "";
    if (hanging && !/^[ \t]*\n[ \t]*(?:\n|$)/.test(between(file, comment.end, comment.end + REACH))) return "";
    const block = [comment];
    for (let next = this.#comments[++index]; next && looksBack(next); next = this.#comments[++index]) {
      if (between(file, comment.end, next.at).trim() !== "") break;
      comment = next;
      block.push(next);
    }
    return plainText(block);
  }

  #firstAfter(position: Position): number {
    return lastAtMost(this.#starts, position - 1) + 1;
  }
}

/** A gap that is too long is given as one that fits nowhere. */
function between(file: SourceFile, from: Position, to: Position): string {
  return to - from > REACH ? "\n;\n" : file.text.slice(from - file.base, to - file.base);
}

function join(above: string, after: string): string {
  return above && after ? `${above}\n\n${after}` : above || after;
}

/** Without comment marks, the margin of stars, rules, and the indentation that all lines share. */
function plainText(block: readonly Comment[]): string {
  if (block.length === 0) return "";
  const text = block
    .map(({ text }) => (text.startsWith("//") ? text.replace(/^\/\/+!?<?/, "") : blockText(text)))
    .join("\n");
  return dedent(text.replace(/^[ \t]*[-=*#_]{4,}[ \t]*$|(?<![ \t])[ \t]+\**$/gm, "")).trim();
}

function blockText(comment: string): string {
  const text = comment.slice(2, -2).replace(/^[*!]*<?[ \t]*/, "");
  const second = text.indexOf("\n") + 1;
  if (second === 0) return text;
  const rest = text.slice(second);
  const hasMargin = !/^[ \t]*[^\s*]/m.test(rest);
  return text.slice(0, second) + dedent(hasMargin ? rest.replace(/^[ \t]*\*+/gm, "") : rest);
}

function dedent(text: string): string {
  const first = /^[ \t]*(?=\S)/m.exec(text)?.[0].length ?? 0;
  let margin = Math.min(first, WIDEST_MARGIN);
  while (margin > 0 && new RegExp(`^[ \\t]{0,${margin - 1}}\\S`, "m").test(text)) margin--;
  return margin === 0 ? text : text.replace(new RegExp(`^[ \\t]{${margin}}`, "gm"), "");
}
