/** Decides which of the comments around a statement document it, and takes off their comment marks. */
import type { Comment, Comments } from "../../../parsers/fortran/ast.js";

/** `!>` and `!|` document what follows; `!!` and `!<` what came before, unless they continue a `!>`. */
const forward = /^[ \t]*[!cC*][>|]/m;
const backward = /^[ \t]*(?:!![^!]|!!$|[!cC*]<)/;
const mark = /^[ \t]*(?:!!+|[!cC*dD][>|<]?)/gm;
const unmarkedLines = /^(?![ \t]*(?:[!cC*][>|]|!!)).*$/gm;
const markedAfterUnmarked = /^[ \t]*[!cC*](?![>|!]).*\n[ \t]*[!cC*][>|]/m;
const directives = /^[ \t]*[!cC*](?:\$|f2py|(?:dec|dir|gcc|ms)\$).*\n?/gim;
const rulers = /^[ \t]*(?:[-=*#_~!+/\\ ]{4,}|[cC]{4,})[ \t]*$/gm;

function unmark(text: string): string {
  return text.replace(directives, "").replace(mark, "").replace(rulers, "");
}

/** From the first `!>` on. Plain lines may continue it, as in FORD; between marked ones they are not for readers. */
function forwardPart({ text }: Comment): string {
  const start = text.search(forward);
  if (start < 0 || /[\\@]file\b/.test(text)) return "";
  const part = text.slice(start);
  return markedAfterUnmarked.test(part) ? part.replace(unmarkedLines, "") : part;
}

/** Up to the first `!>`. */
function backwardPart({ text }: Comment): string {
  const end = text.search(forward);
  const lines = (end < 0 ? text : text.slice(0, end)).split("\n");
  return lines.filter((line) => backward.test(line)).join("\n");
}

function joined(parts: readonly string[], separator: string): string {
  const text = unmark(parts.filter((part) => part !== "").join(separator));
  return /\S/.test(text) ? text : "";
}

/** What is marked as documentation. A `!>` at the end of a line is about that line. */
function marked({ before, trailing, after }: Comments, following: readonly Comment[]): string {
  const own = trailing.map((comment) => (forward.test(comment.text) ? comment.text : backwardPart(comment)));
  if (after[0]?.touchesPrevious) own.push(backwardPart(after[0]));
  return joined([...before.map(forwardPart), own.join("\n").trim(), ...following.map(backwardPart)], "\n\n");
}

function plain(comments: readonly (Comment | undefined)[]): string {
  return joined(
    comments.map((comment) => (comment && !forward.test(comment.text) ? comment.text : "")),
    "\n",
  );
}

/** For a module, type, interface or procedure. Its plain comment may stand above or below its first line. */
export function commentOfHeading(comments: Comments): { readonly text: string; readonly fromBelow: boolean } {
  const { before, trailing, after } = comments;
  const text = marked(
    comments,
    after.filter((comment, index) => index > 0 || !comment.touchesPrevious),
  );
  if (text !== "") return { text, fromBelow: false };
  const above = plain([before.at(-1)?.touchesNext ? before.at(-1) : undefined]) || plain(trailing.slice(0, 1));
  const below = plain(after);
  const fromBelow = below.trim().length > 2 * above.trim().length;
  return { text: fromBelow ? below : above, fromBelow };
}

/** Such as `.. Scalar Arguments ..` or `Inputs:`. */
const sectionTitle =
  /^\W*(?:(?:\w+ ){0,2}(?:arguments?|variables?|parameters?|declarations?|inputs?|outputs?|locals?))?\W*$/i;

/** For a variable, dummy, component or binding. `ownsAbove`: whether a plain comment above can be about it. */
export function commentOfItem(comments: Comments, ownsAbove: boolean): string {
  const { before, trailing, after } = comments;
  if (before.length + trailing.length + after.length === 0) return "";
  const text = marked(comments, []) || plain(trailing);
  const above = before.at(-1);
  if (text !== "" || !ownsAbove || !above?.touchesNext) return text;
  if (above.touchesPrevious && backward.test(above.text)) return "";
  const found = plain([above]);
  return found.length < 80 && sectionTitle.test(found) ? "" : found;
}
