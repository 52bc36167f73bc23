import picocolors from "picocolors";
import type { ReportedDiagnostic, ReportedNote } from "./report.js";
import type { Location } from "./source-map.js";

type Colors = ReturnType<typeof picocolors.createColors>;

/** Control characters in a source or a file name must not reach the terminal. Tabs and line ends may. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\t\n]/gu, "\uFFFD");
}

export function renderLocation({ file, line, column }: Location): string {
  return `${file}:${line}:${column}`;
}

function prefix(location: Location | null): string {
  return location ? `${printable(renderLocation(location))}: ` : "";
}

function renderExcerpt({ location, excerpt }: ReportedDiagnostic, colors: Colors): string[] {
  if (!location || !excerpt) return [];
  const number = String(location.line).padStart(5);
  // Tabs stay tabs, so that the caret lines up at any tab width.
  const indent = excerpt.text.slice(0, excerpt.caret).padEnd(excerpt.caret).replace(/[^\t]/gu, " ");
  return [
    `${colors.dim(`${number} |`)} ${printable(excerpt.text)}`,
    `${colors.dim(`${" ".repeat(number.length)} |`)} ${indent}${colors.green("^")}`,
  ];
}

/** A note of several lines is another program's output, which is shown as it came. */
function renderNote({ message, location }: ReportedNote, colors: Colors): string {
  const text = printable(message);
  return text.includes("\n")
    ? text.trimEnd().replace(/^(?=.)/gm, "    ")
    : `  ${colors.cyan("note")}: ${prefix(location)}${text}`;
}

export function renderDiagnostic(found: ReportedDiagnostic, colored = false): string {
  const colors = picocolors.createColors(colored);
  const paint = { error: colors.red, warning: colors.yellow, note: colors.cyan }[found.severity];
  const label = paint(`${found.severity}[${found.code}]`);
  return [
    colors.bold(`${prefix(found.location)}${label}: ${printable(found.message)}`),
    ...renderExcerpt(found, colors),
    ...found.notes.map((note) => renderNote(note, colors)),
    `  ${colors.green("help")}: ${printable(found.help)}`,
  ].join("\n");
}

/** A workflow command, which GitHub Actions shows at the line in a pull request. */
export function renderAnnotation({ severity, code, message, location, notes, help }: ReportedDiagnostic): string {
  const text = [message, ...notes.map((note) => prefix(note.location) + note.message), `help: ${help}`].join("\n");
  const properties = {
    ...(location && { file: location.file, line: location.line, col: location.column }),
    title: code,
  };
  const listed = Object.entries(properties).map(
    ([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  const command = severity === "note" ? "notice" : severity;
  return `::${command} ${listed.join(",")}::${text.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
