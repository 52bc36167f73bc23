/** The values of Python's string literals. */

const escapes: Readonly<Record<string, string>> = {
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

function unescaped(whole: string, body: string): string {
  const code = /^[0-7]/.test(body) ? Number.parseInt(body, 8) : Number.parseInt(body.slice(1), 16);
  return code <= 0x10ffff ? String.fromCodePoint(code) : (escapes[body] ?? whole);
}

/** Undefined for bytes, and for a string that is not closed. */
export function stringValue(literal: string): string | undefined {
  const [, prefix, , body] = /^([ru]?)("""|'''|"|')(.*)\2$/is.exec(literal) ?? [];
  if (body === undefined || prefix?.toLowerCase() === "r") return body;
  return body.replace(/\\([0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/gs, unescaped);
}

/** Without the indentation that the lines after the first have in common. */
export function cleanDoc(text: string): string {
  const [first = "", ...rest] = text.split("\n");
  const margin = rest.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return [first.trim(), ...rest.map((line) => line.slice(margin).trimEnd())].join("\n").trim();
}
