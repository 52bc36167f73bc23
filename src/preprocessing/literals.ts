/** The values of C's literals, for `#if` and for constant expressions. */

export interface IntegerLiteral {
  readonly value: bigint;
  readonly decimal: boolean;
  readonly unsigned: boolean;
  /** How many `l`s the suffix has. */
  readonly longs: number;
}

const INTEGER = /^(?:(0x[\da-f]+|0b[01]+)|0o?([0-7]*)|([1-9]\d*))(?:(u)?(l{0,2})|(l{1,2})(u))$/i;

export function integerLiteral(text: string): IntegerLiteral | undefined {
  const match = INTEGER.exec(text.replaceAll("'", ""));
  if (!match) return undefined;
  const [, prefixed, octal, decimal, unsignedFirst, longsLast, longsFirst, unsignedLast] = match;
  return {
    value: BigInt(prefixed ?? decimal ?? `0o0${octal}`),
    decimal: decimal !== undefined,
    unsigned: (unsignedFirst ?? unsignedLast) !== undefined,
    longs: (longsFirst ?? longsLast ?? "").length,
  };
}

const SIMPLE_ESCAPES: Readonly<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, e: 27, E: 27 };
const PIECE = /\\(?:([0-7]{1,3})|x([\da-fA-F]+)|u([\da-fA-F]{4})|U([\da-fA-F]{8})|(.))|([^\\]+)/gsu;

/** `L`, `u`, `U`, `u8` or nothing. */
export function literalPrefix(text: string): string {
  return text.slice(0, text.search(/["']/));
}

/** The code units of a string or character literal: UTF-8 bytes, or code points for a wide one. */
export function literalUnits(text: string): number[] {
  const prefix = literalPrefix(text);
  const encode = (characters: string): number[] =>
    prefix === "" || prefix === "u8"
      ? [...Buffer.from(characters)]
      : Array.from(characters, (character) => character.codePointAt(0) as number);
  return [...text.slice(prefix.length + 1, -1).matchAll(PIECE)].flatMap(([, octal, hex, short, long, other, plain]) => {
    if (octal) return Number.parseInt(octal, 8);
    if (hex) return Number.parseInt(hex.slice(-8), 16);
    if (other) return SIMPLE_ESCAPES[other] ?? encode(other);
    return encode(plain ?? String.fromCodePoint(Math.min(Number.parseInt(short ?? long ?? "", 16), 0x10ffff)));
  });
}

/** The text of a narrow string literal. */
export function stringValue(text: string): string {
  return Buffer.from(literalUnits(text)).toString();
}

export function quoteString(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

/** Several characters in one constant are packed into an `int`, the last one lowest, as gcc and clang do. */
export function characterValue(text: string, charIsSigned: boolean): bigint {
  const units = literalUnits(text);
  if (literalPrefix(text) !== "") return BigInt(units.at(-1) ?? 0);
  const packed = units.reduce((value, unit) => (value << 8) | (unit & 255), 0);
  return units.length === 1 && charIsSigned ? BigInt.asIntN(8, BigInt(packed)) : BigInt(packed);
}
