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
  readonly #taken = new Set<string>();

  make(...parts: readonly (string | undefined)[]): Key {
    const plain = parts.filter(Boolean).join("_").replace(/\W+/g, "_");
    const digest = (): string => createHash("sha256").update(plain).digest("hex").slice(0, 6);
    const short = plain.length > longestKey ? `${plain.slice(7 - longestKey)}_${digest()}` : plain;
    let key = short;
    for (let count = 2; this.#taken.has(key.toLowerCase()); count++) key = `${short}_${count}`;
    this.#taken.add(key.toLowerCase());
    return key;
  }
}

export const shimSymbol = (key: Key): string => `ferrule_${key}`;
