/** Decides which of the comments around a statement document it, and takes off their comment marks. */
import type { Comment, Comments } from "../../../parsers/fortran/ast.js";

interface Line {
  /** `!>` and `!|` document what follows; `!!` and `!<` what came before, unless they continue a `!>`. */
  readonly points: "forward" | "backward" | undefined;
  readonly text: string;
}

const directive = /^(?:\$|f2py|(?:dec|dir|gcc|ms)\$)/i;
const ruler = /^\s*(?:[-=*#_~!+/\\][-=*#_~!+/\\ ]{3,}|[cC]{4,})$/;

function lineOf(raw: string): Line | undefined {
  const line = raw.trim();
  const second = line.charAt(1);
  const doubled = second === "!" && line.charAt(0) === "!" && line.charAt(2) !== "!";
  const points = second === ">" || second === "|" ? "forward" : second === "<" || doubled ? "backward" : undefined;
  const text = line.slice(points ? 2 : 1);
  if (!points && second !== " " && directive.test(text)) return undefined;
  return { points, text: isRuler(text) ? "" : text };
}

/** Few lines end as one does, and testing that first saves much time in large libraries. */
function isRuler(text: string): boolean {
  if (text.length < 4) return false;
  const last = text.charAt(text.length - 1);
  return (last === text.charAt(text.length - 2) || last === "-" || last === "*") && ruler.test(text);
}

function linesOf(comment: Comment | undefined): Line[] {
  const lines: Line[] = [];
  for (const raw of comment?.text.split("\n") ?? []) {
    const line = lineOf(raw);
    if (line) lines.push(line);
  }
  return lines;
}

const isForward = ({ points }: Line): boolean => points === "forward";

/** From the first `!>` on. Plain lines may continue it, as in FORD; between marked ones they are not for readers. */
function forwardPart(comment: Comment): string[] {
  if (!/^[ \t]*.[>|]/m.test(comment.text) || comment.text.includes("\\file") || comment.text.includes("@file"))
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

/** For a module, type, interface or procedure. Its plain comment may stand above or below its first line. */
export function commentOfHeading(comments: Comments): {
  readonly lines: readonly string[];
  readonly fromBelow: boolean;
} {
  const { before, trailing, after } = comments;
  const lines = marked(comments, after[0]?.touchesPrevious ? after.slice(1) : after);
  if (lines.length > 0) return { lines, fromBelow: false };
  const above = paragraphs([plain(before.at(-1)?.touchesNext ? before.at(-1) : undefined), plain(trailing[0])]);
  const below = paragraphs(after.map(plain));
  const fromBelow = below.join("").length > 2 * above.join("").length;
  return { lines: fromBelow ? below : above, fromBelow };
}

/** Such as `.. Scalar Arguments ..` or `Inputs:`. */
const sectionTitle = /^\W*(?:(?:\w+ ){0,2}(?:argument|variable|parameter|declaration|input|output|local)s?\W*)?$/i;

/** For a variable, dummy, component or binding. `ownsAbove`: whether a plain comment above can be about it. */
export function commentOfItem(comments: Comments, ownsAbove: boolean): readonly string[] {
  const { before, trailing, after } = comments;
  if (before.length + trailing.length + after.length === 0) return [];
  const lines = marked(comments, []);
  if (lines.length > 0) return lines;
  const above = before.at(-1);
  if (trailing.length > 0 || !ownsAbove || !above?.touchesNext) return trailing.flatMap(plain);
  if (above.touchesPrevious && backwardPart(above).length > 0) return [];
  const found = plain(above);
  const text = found.join(" ");
  return text.length < 80 && sectionTitle.test(text) ? [] : found;
}
