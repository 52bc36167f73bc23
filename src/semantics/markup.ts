/** Turns a comment in Doxygen's or FORD's markup into plain text. What is not plainly markup is left as it is. */
import type { Intent } from "./ir.js";

export interface Documentation {
  readonly text: string;
  /** By name as written. */
  readonly parameters: ReadonlyMap<string, { readonly text: string; readonly intent: Intent | undefined }>;
  readonly result: string;
}

const labels: ReadonlyMap<string, string> = new Map([
  ["note", "Note: "],
  ["remark", "Note: "],
  ["remarks", "Note: "],
  ["warning", "Warning: "],
  ["attention", "Warning: "],
  ["bug", "Bug: "],
  ["todo", "To do: "],
  ["deprecated", "Deprecated: "],
  ["see", "See "],
  ["sa", "See "],
  ["brief", ""],
  ["short", ""],
  ["details", ""],
  ["par", ""],
]);
const results = ["return", "returns", "result", "retval"];
const dropped = ["author", "authors", "date", "version", "copyright", "since", "ingroup", "addtogroup", "defgroup"];

/** A command that opens a section, at the start of a line. */
const section = new RegExp(
  String.raw`^[ \t]*[\\@](${["param", ...labels.keys(), ...results, ...dropped].join("|")})(?![^\s[:])`,
  "m",
);
const parameterHead =
  /^[ \t]*(?:\[([^\]\n]*)\])?[ \t]*(\w+(?:,[ \t]*\w+)*)[ \t]*(?:\[(in|out|in, ?out|inout)\])?[ \t]*[:-]?(?=\s|$)/i;
const fence = /^[ \t]*[\\@](?:end)?(?:verbatim|code(?:\{[^}\n]*\})?|note|warning|todo|bug)[ \t]*(?:\n|$)/gm;
const verbatimEnd = /^[ \t]*[\\@]endverbatim/m;
const emphasis = /(?<=^|[\s(])[\\@](?:b|c|p|a|e|em|ref) +(?=\w)|(?<=\s)\\n$/gm;
const tags = /<\/?(?:b|i|em|strong|tt|code|pre|br|p|ul|ol|li)\/?>|<a\s+href=[^<>]*>|<\/a>/g;
/** FORD reads these from the first lines. */
const metadata = /^(?:\s*(?:author|date|version|license|category|graph|display|since):.*)+/i;

export function readMarkup(comment: string): Documentation {
  const [opening = "", ...rest] = withoutHtmlOnly(comment).split(section);
  const doxygen = rest.length > 0;
  const paragraphs = [opening.replace(metadata, "")];
  const parameters = new Map<string, { text: string; intent: Intent | undefined }>();
  let result = "";
  for (let index = 0; index < rest.length; index += 2) {
    const [command = "", body = ""] = rest.slice(index, index + 2);
    const label = labels.get(command);
    if (label !== undefined) {
      paragraphs.push(label + body.replace(/^:?[ \t]*/, ""));
      continue;
    }
    const head = command === "param" ? parameterHead.exec(body) : null;
    const [own, following] = splitSection(body.slice(head?.[0].length));
    if (head) {
      const parameter = { text: tidy(own, doxygen), intent: intentOf(head[1] ?? head[3]) };
      for (const name of (head[2] ?? "").split(",")) parameters.set(name.trim(), parameter);
    } else if (results.includes(command)) {
      result = tidy(own, doxygen);
    }
    paragraphs.push(following);
  }
  const tidied = paragraphs.map((paragraph) => (/\S/.test(paragraph) ? tidy(paragraph, doxygen) : ""));
  return { text: tidied.filter((paragraph) => paragraph !== "").join("\n\n"), parameters, result };
}

/** Also leaves out a paragraph that is a list of links, which is of no use in plain text. */
function withoutHtmlOnly(comment: string): string {
  const [first = "", ...rest] = comment.split(/[\\@]htmlonly/);
  const text = first + rest.map((part) => part.split(/[\\@]endhtmlonly/)[1] ?? "").join("");
  const link = text.search(/^[ \t]*<a href=[^<>]*>[ \t]*$/m);
  if (link < 0) return text;
  const length = text.slice(link).search(/\n[ \t]*(?:\n|[\\@])|$/);
  const start = [...text.slice(0, link).matchAll(/\n[ \t]*\n/g)].at(-1)?.index ?? link;
  return text.slice(0, start) + text.slice(link + length);
}

/** A section ends at a blank line, but not inside verbatim text. */
function splitSection(body: string): [own: string, following: string] {
  const blank = body.search(/\n[ \t]*\n/);
  if (blank < 0) return [body, ""];
  const verbatim = /[\\@]verbatim/.test(body.slice(0, blank)) ? body.search(verbatimEnd) : -1;
  const end = Math.max(blank, verbatim);
  return [body.slice(0, end), body.slice(end)];
}

function intentOf(direction: string | undefined): Intent | undefined {
  const [reads, writes] = [/in/i.test(direction ?? ""), /out/i.test(direction ?? "")];
  return reads && writes ? "inout" : reads ? "in" : writes ? "out" : undefined;
}

function tidy(text: string, doxygen: boolean): string {
  let clean = text.replace(fence, "");
  if (doxygen) clean = clean.replace(emphasis, "");
  if (clean.includes("<")) clean = clean.replace(tags, "");
  if (clean.includes("[[")) clean = clean.replace(/\[\[([\w:.()]+)\]\]/g, "$1");
  return dedent(clean.split("\n").map((line) => line.trimEnd()));
}

/** The first line may have followed a command or a statement, so only the others decide the margin. */
function dedent(lines: readonly string[]): string {
  let margin = Number.POSITIVE_INFINITY;
  for (const line of lines.slice(1)) if (line !== "") margin = Math.min(margin, line.length - line.trimStart().length);
  const kept = lines.map((line, index) => (index === 0 ? line : line.slice(margin)));
  return kept
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}
