/** Decides which of the comments around a statement document it, and takes off their comment marks. */
import type { Comment, Comments, Declaration } from "../../../parsers/fortran/ast.js";
import type { Position } from "../../../source/source-map.js";

interface Line {
  /** `!>` and `!|` document what follows; `!!` and `!<` what came before, unless they continue a `!>`. */
  readonly points: "forward" | "backward" | undefined;
  readonly text: string;
}

/** Doxygen's `@{` and `@}`, which open and close a group. */
const groupMark = /^\s*[@\\][{}]/;
const ruler = /^\s*(?:[-=*#_~!+/\\:.(][-=*#_~!+/\\:.() ]{3,}|[cC]{4,}|[<>]{3,})$/;

function lineOf(raw: string): Line {
  const line = raw.trim();
  const [second, third] = [line.charAt(1), line.charAt(2)];
  // A mark that is repeated, as in `!!!` and `!>>>`, is an ornament.
  if (second === third && second !== " ") {
    const text = line.slice(1).replace(/^!+/, "");
    return { points: undefined, text: isRuler(text) ? "" : text };
  }
  const doubled = second === "!" && line.charAt(0) === "!";
  const points = second === ">" || second === "|" ? "forward" : second === "<" || doubled ? "backward" : undefined;
  const text = line.slice(points ? 2 : 1);
  if (text.includes("{") || text.includes("}")) return { points, text: text.replace(groupMark, "") };
  return { points, text: isRuler(text) ? "" : text };
}

/** Few lines end as one does, and testing that first saves much time in large libraries. */
function isRuler(text: string): boolean {
  if (text.length < 4) return false;
  const last = text.charAt(text.length - 1);
  const repeats = last === text.charAt(text.length - 2) || last === text.charAt(text.length - 3);
  return (repeats || "-*!".includes(last)) && ruler.test(text);
}

function linesOf(comment: Comment | undefined): Line[] {
  return comment?.text.split("\n").map(lineOf) ?? [];
}

const isForward = ({ points }: Line): boolean => points === "forward";

/** From the first `!>` on. Plain lines may continue it, as in FORD; between marked ones they are not for readers. */
function forwardPart(comment: Comment): string[] {
  if (!/^[ \t]*.([>|])(?!\1)/m.test(comment.text) || comment.text.includes("\\file") || comment.text.includes("@file"))
    return [];
  const all = linesOf(comment);
  const lines = all.slice(all.findIndex(isForward));
  const firstPlain = lines.findIndex(({ points }) => !points);
  const hidden = firstPlain < lines.findLastIndex(isForward) && firstPlain >= 0;
  return lines.map(({ points, text }) => (hidden && !points ? "" : text));
}

/** Up to the first `!>`. */
function backwardPart(comment: Comment): string[] {
  if (!/^[ \t]*.[!<]/m.test(comment.text)) return [];
  const lines = linesOf(comment);
  const end = lines.findIndex(isForward);
  return lines.slice(0, end < 0 ? undefined : end).flatMap(({ points, text }) => (points ? [text] : []));
}

/** Empty unless some line has text. */
function paragraphs(parts: readonly string[][]): string[] {
  const filled = parts.filter((lines) => lines.some((line) => line !== ""));
  return filled.length === 1
    ? (filled[0] ?? [])
    : filled.flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
}

/** What is marked as documentation. A `!>` at the end of a line is about that line. */
function marked({ before, trailing, after }: Comments, following: readonly Comment[]): string[] {
  const own = trailing.flatMap((comment) => [...backwardPart(comment), ...forwardPart(comment)]);
  const continued = after[0]?.touchesPrevious ? own.concat(backwardPart(after[0])) : own;
  return paragraphs([...before.map(forwardPart), continued, ...following.map(backwardPart)]);
}

function plain(comment: Comment | undefined): string[] {
  const lines = linesOf(comment);
  return lines.some(isForward) ? [] : paragraphs([lines.map(({ text }) => text)]);
}

/** Whether it is marked as being about the statement right above it. */
function isSpokenFor(comment: Comment): boolean {
  return comment.touchesPrevious && backwardPart(comment).length > 0;
}

function markedAtHeading(comments: Comments): string[] {
  const { after } = comments;
  return marked(comments, after[0]?.touchesPrevious ? after.slice(1) : after);
}

function plainAbove({ before, trailing }: Comments): string[] {
  const above = before.at(-1);
  return paragraphs([plain(above?.touchesNext ? above : undefined), trailing.flatMap(plain)]);
}

/** For a type or an interface. A plain comment below is about its first member, unless there is no other. */
export function commentOfBlock(comments: Comments): readonly string[] {
  const lines = markedAtHeading(comments);
  if (lines.length > 0) return lines;
  const last = comments.before.at(-1);
  const above = plainAbove(last && isSpokenFor(last) ? { ...comments, before: [] } : comments);
  return above.length > 0 ? above : paragraphs(comments.after.map(plain));
}

interface UnitComment {
  readonly lines: readonly string[];
  /** The comment that it takes from among the declarations, which is then about none of them. */
  readonly taken?: Position | undefined;
}

/** For a module or procedure. Its plain comment may stand above its first line, below it, or among its declarations. */
export function commentOfUnit(comments: Comments, declarations: readonly Declaration[]): UnitComment {
  const lines = markedAtHeading(comments);
  if (lines.length > 0) return { lines };
  const above = plainAbove(comments);
  const below = unlessTitle(paragraphs(comments.after.map(plain)));
  if (below.join("").length > 2 * above.join("").length) {
    return { lines: paragraphs([above, below]), taken: comments.after.at(-1)?.at };
  }
  const prologue = above.length === 0 ? prologueAmong(declarations) : undefined;
  return prologue ? { lines: plain(prologue), taken: prologue.at } : { lines: above };
}

/** A comment with fewer lines of text is about a declaration or a step, and not about the whole. */
const prologueLines = 4;

/** Old code often describes a procedure after `implicit none`, or after it has declared the dummies. */
function prologueAmong(declarations: readonly Declaration[]): Comment | undefined {
  const isPrologue = (comment: Comment): boolean => {
    const lines = linesOf(comment);
    return lines.every(({ points }) => !points) && lines.filter(({ text }) => text !== "").length >= prologueLines;
  };
  for (const declaration of declarations) {
    const comments = "entities" in declaration ? declaration.entities[0]?.comments : undefined;
    const found = comments?.before.find(isPrologue) ?? comments?.after.find(isPrologue);
    if (found) return found;
  }
  return undefined;
}

/** Such as `.. Scalar Arguments ..` or `Inputs:`. */
const sectionTitle =
  /^\W*(?:(?:\w+ ){0,2}(?:argument|variable|parameter|declaration|input|output|local|dummy)s?\W*)?$/i;

function unlessTitle(lines: string[]): string[] {
  return lines.every((line) => line.length < 80 && sectionTitle.test(line)) ? [] : lines;
}

/** For a variable, dummy, component or binding. `ownsAbove`: whether a plain comment above can be about it. */
export function commentOfItem(comments: Comments, ownsAbove: boolean): readonly string[] {
  const { before, trailing, after } = comments;
  if (before.length + trailing.length + after.length === 0) return [];
  const lines = marked(comments, []);
  if (lines.length > 0) return lines;
  const above = before.at(-1);
  if (trailing.length > 0 || !ownsAbove || !above?.touchesNext) return trailing.flatMap(plain);
  return isSpokenFor(above) ? [] : unlessTitle(plain(above));
}
