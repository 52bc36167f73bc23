import { pythonName } from "../policy/names.js";
import type { Program } from "../semantics/ir.js";
import { type Diagnostic, diagnostic, fail } from "../source/diagnostic.js";
import { stemOf } from "./discover.js";

/** The nearest thing to `text` that Python can import. */
export function importableName(text: string): string {
  const plain = text.normalize("NFD").replace(/\p{M}/gu, "").replace(/\W/g, "_");
  return pythonName(/^[A-Za-z_]/.test(plain) ? plain : `_${plain}`);
}

export function packageName(given: string | undefined, paths: readonly string[]): string {
  if (given === undefined) return importableName(stemOf(paths[0] ?? "."));
  if (given === importableName(given)) return given;
  return fail("wrong-usage", `${JSON.stringify(given)} cannot be the name of a package`, undefined, {
    help: `use ASCII letters, digits and underscores, as in ${importableName(given)}`,
  });
}

export function unknownTopLevel(names: readonly string[], { modules }: Program): Diagnostic[] {
  return names
    .filter((name) => !modules.some((module) => module.name === name.toLowerCase()))
    .map((name) => diagnostic("unknown-top-level", `there is no module ${name} to put on the package`));
}
