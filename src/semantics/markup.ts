/** Turns a comment in Doxygen's or FORD's markup into plain text. What is not plainly markup is left as it is. */
import type { Intent } from "./ir.js";

export interface Documentation {
  readonly text: string;
  /** By name as written. */
  readonly parameters: ReadonlyMap<string, { readonly text: string; readonly intent: Intent | undefined }>;
  readonly result: string;
}

/** What a command at the start of a line does: it opens a paragraph with a label, or has one of these roles. */
type Role = "parameter" | "result" | "dropped" | "verbatim" | "html" | "end";

const roles: ReadonlyMap<string, Role> = new Map(
  Object.entries({
    parameter: "param",
    result: "return returns result retval",
    dropped: "author authors date version copyright since ingroup addtogroup defgroup",
    verbatim: "verbatim code",
    html: "htmlonly",
    end: "endverbatim endcode endhtmlonly endnote endwarning endtodo endbug",
  }).flatMap(([role, commands]) => commands.split(" ").map((command) => [command, role as Role] as const)),
);

const labels: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "": "brief short details par",
    "Note: ": "note remark remarks",
    "Warning: ": "warning attention",
    "Bug: ": "bug",
    "To do: ": "todo",
    "Deprecated: ": "deprecated",
    "See ": "see sa",
  }).flatMap(([label, commands]) => commands.split(" ").map((command) => [command, label] as const)),
);

const commandLine = /^\s*[\\@]([a-z]+)(?:\{[^}]*\}|(?![^\s[:])):?\s*/;
const parameterHead = /^(?:\[([^\]]*)\]\s*)?(\w+(?:,\s*\w+)*)(?:\s*\[(in|out|in, ?out|inout)\])?(?:\s*[:-])?(?:\s+|$)/i;
const emphasis = /(^|[\s(])[\\@](?:(?:b|c|p|a|e|em|ref) +(?=\w)|n$)/gm;
const formula = /[\\@]f\$ ?([^$]*?) ?[\\@]f\$/g;
const tags = /<\/?(?:b|i|em|strong|tt|code|pre|br|p|ul|ol|li)\/?>|<a\s+href=[^<>]*>|<\/a>/g;
const linkLine = /^\s*<a href=[^<>]*>$/;
/** FORD reads these from the first lines. */
const metadata = /^\s*(?:(?:author|date|version|license|category|graph|display|since):|$)/i;

export function readMarkup(comment: string): Documentation {
  return readMarkupLines(comment.split("\n").map((line) => line.trimEnd()));
}

/** The lines have no comment marks and no trailing blanks. */
export function readMarkupLines(lines: readonly string[]): Documentation {
  const main: string[][] = [[]];
  const result: string[] = [];
  const described: { names: string; direction: string | undefined; lines: string[] }[] = [];
  /** Where lines go until a blank one, if not to the main text. */
  let section: string[] | undefined;
  let block: Role | undefined;
  let doxygen = false;
  const start = lines.findIndex((line) => !metadata.test(line));
  for (let index = start; index >= 0 && index < lines.length; index++) {
    const line = lines[index] as string;
    const first = line.charAt(indentOf(line));
    const command = first === "\\" || first === "@" ? commandLine.exec(line) : null;
    const role = command ? roles.get(command[1] as string) : undefined;
    const label = command && !role ? labels.get(command[1] as string) : undefined;
    const current = section ?? (main[main.length - 1] as string[]);
    if (!command || (!role && label === undefined)) {
      if (block === "html") continue;
      if (line === "" && !block) section = undefined;
      // A paragraph that is a list of links is of no use in plain text.
      if (first === "<" && linkLine.test(line)) {
        current.length = current.lastIndexOf("") + 1;
        section = [];
      } else {
        current.push(line);
      }
      continue;
    }
    doxygen = true;
    const rest = line.slice(command[0].length);
    block = role === "verbatim" || role === "html" ? role : undefined;
    if (block || role === "end") continue;
    const head = role === "parameter" ? parameterHead.exec(rest) : null;
    section = role === "result" ? result : role && [];
    section?.push(rest.slice(head?.[0].length));
    if (head && section) described.push({ names: head[2] as string, direction: head[1] ?? head[3], lines: section });
    if (!role) main.push([(label + rest).trimEnd()]);
  }
  const parameters = new Map<string, { text: string; intent: Intent | undefined }>();
  for (const { names, direction, lines } of described) {
    const parameter = { text: tidy(lines, doxygen), intent: intentOf(direction?.toLowerCase() ?? "") };
    for (const name of names.split(",")) parameters.set(name.trim(), parameter);
  }
  const paragraphs = main.map((lines) => tidy(lines, doxygen)).filter((paragraph) => paragraph !== "");
  return { text: paragraphs.join("\n\n"), parameters, result: tidy(result, doxygen) };
}

function indentOf(line: string): number {
  let indent = 0;
  while (indent < line.length && line.charCodeAt(indent) <= 32) indent++;
  return indent;
}

function intentOf(direction: string): Intent | undefined {
  const [reads, writes] = [direction.includes("in"), direction.includes("out")];
  return reads && writes ? "inout" : reads ? "in" : writes ? "out" : undefined;
}

function tidy(lines: readonly string[], doxygen: boolean): string {
  let text = dedent(lines);
  if (doxygen && (text.includes("\\") || text.includes("@"))) text = text.replace(emphasis, "$1");
  if (text.includes("f$")) text = text.replace(formula, "$1");
  if (text.includes("<")) text = text.replace(tags, "");
  if (text.includes("[[")) text = text.replace(/\[\[([\w:.()]+)\]\]/g, "$1");
  return text.trim();
}

/** The first line may have followed a command or a statement, so only the others decide the margin. */
function dedent(lines: readonly string[]): string {
  let margin = Number.POSITIVE_INFINITY;
  for (let index = 1; index < lines.length; index++) {
    const line = lines[index] as string;
    if (line !== "") margin = Math.min(margin, indentOf(line));
  }
  const kept: string[] = [];
  for (const line of lines)
    if (line !== "" || kept[kept.length - 1] !== "") kept.push(kept.length > 0 ? line.slice(margin) : line);
  return kept.join("\n");
}
