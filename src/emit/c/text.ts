/** C's spelling of strings, flags and initialisers. */

const escapes: Readonly<Record<string, string>> = { '"': '\\"', "\\": "\\\\", "\t": "\\t", "?": "\\?" };

/** Whatever the text holds, it stays one string: `??` could start a trigraph, and an octal escape has three digits. */
export function cString(text: string): string {
  if (/^\w*$/.test(text)) return `"${text}"`;
  const bytes = Buffer.from(text).toString("latin1");
  return `"${bytes.replace(/[^\n !#->@-[\]-~]/g, escaped).replaceAll("\n", '\\n"\n    "')}"`;
}

function escaped(byte: string, offset: number, bytes: string): string {
  if (byte === "?" && bytes[offset - 1] !== "?") return byte;
  return escapes[byte] ?? `\\${(byte.charCodeAt(0) || 32).toString(8).padStart(3, "0")}`;
}

/** `callsBack` is `FR_CALLS_BACK`. */
export function constantName(name: string): string {
  return `FR_${name.replace(/[A-Z]/g, "_$&").toUpperCase()}`;
}

export function flagsText(flags: readonly string[]): string | undefined {
  return flags.length > 0 ? flags.map(constantName).join(" | ") : undefined;
}

export type Fields = Readonly<Record<string, string | number | undefined | false>>;

/** Fields that are zero or undefined are left to C, which zeroes them. */
export function initializer(fields: Fields, separator = " "): string {
  // Unlike a join, this makes no copy of a long docstring.
  let text = "";
  for (const name in fields) if (fields[name]) text += `${text && `,${separator}`}.${name} = ${fields[name]}`;
  return `{${text}}`;
}

export function listText(type: string, items: readonly (string | number)[], separator = " "): string | undefined {
  return items.length > 0 ? `FR_LIST(${type},${separator}${items.join(`,${separator}`)})` : undefined;
}
