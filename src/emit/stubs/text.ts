/** Python source text. */
import { indentation, indented } from "../docstrings.js";

/** Backslashes, quotes that could end the literal, control characters, and what mypy would read as its settings. */
const unsafe = /[^\n -[\]-~\xa0-\u2027\u202a-\uffff]|"(?=""|$)|#(?= mypy:)/g;

function escaped(character: string): string {
  if (character === "\\" || character === '"') return `\\${character}`;
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function docstring(text: string): string {
  return `"""${text.replace(unsafe, escaped)}${text.includes("\n") ? "\n" : ""}"""`;
}

const lineLength = 100;

/** On one line where it fits, and otherwise an item to a line. */
export function listed(start: string, items: readonly string[], end: string): string {
  const line = start + items.join(", ") + end;
  if (line.length <= lineLength) return line;
  return `${start}\n${items.map((item) => `${indentation}${item},\n`).join("")}${end}`;
}

/** `heading` ends before the colon. */
export function block(heading: string, doc: string, statements: readonly string[] = []): string {
  const body = doc ? [docstring(doc), ...statements] : statements;
  return body.length > 0 ? `${heading}:\n${indented(body.join("\n"))}` : `${heading}: ...`;
}
