import { createHash } from "node:crypto";
import { pythonKeywords } from "../parsers/pyi/keywords.js";
import type { Key } from "./plan.js";

/** `taken` names get a further underscore. */
export function pythonName(name: string, taken?: ReadonlySet<string>): string {
  let result = pythonKeywords.has(name) ? `${name}_` : name.replaceAll("$", "_");
  while (taken?.has(result)) result += "_";
  return result;
}

/** Fortran's names end at 63 characters, and the glue adds a prefix and a suffix. */
const longestKey = 42;

/** Hands out keys that read like their source and change only when that does. */
export class Keys {
  /** For each key in lower case, the last number that was put after it. */
  readonly #taken = new Map<string, number>();

  make(...parts: readonly (string | undefined)[]): Key {
    const plain = parts.filter(Boolean).join("_").replace(/\W+/g, "_");
    const digest = (): string => createHash("sha256").update(plain).digest("hex").slice(0, 6);
    const short = plain.length > longestKey ? `${plain.slice(7 - longestKey)}_${digest()}` : plain;
    let key = short;
    let count = this.#taken.get(short.toLowerCase()) ?? 1;
    while (this.#taken.has(key.toLowerCase())) key = `${short}_${++count}`;
    this.#taken.set(key.toLowerCase(), 1).set(short.toLowerCase(), count);
    return key;
  }
}
