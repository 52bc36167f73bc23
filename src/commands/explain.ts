import type { Entry } from "../source/catalogue/entry.js";
import { type Code, catalogue } from "../source/catalogue/index.js";

/** What a diagnostic's code means; undefined if there is no such code. */
export function explain(code: string): Entry | undefined {
  return Object.hasOwn(catalogue, code) ? catalogue[code as Code] : undefined;
}
