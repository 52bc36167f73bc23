/** Which symbols a link must supply before a function or variable can be used. */
import type { Declaration } from "../../parsers/c/ast.js";
import { resolve, type Scope } from "./scope.js";

const symbolOf = (all: readonly Declaration[]): string => all.find(({ label }) => label)?.label ?? all[0]?.name ?? "";

const has = (all: readonly Declaration[], word: "static" | "extern" | "inline"): boolean =>
  all.some(({ specifiers }) => specifiers.includes(word));

export const isStatic = (all: readonly Declaration[]): boolean => has(all, "static");

/** Whether the translation unit itself has its body or its storage. */
function isDefined(scope: Scope, all: readonly Declaration[]): boolean {
  return all.some(
    ({ defined, type, specifiers, attributes }) =>
      defined ||
      attributes.some(({ name }) => name === "alias" || name === "ifunc") ||
      (resolve(scope, type).type.tag !== "function" && !specifiers.includes("extern")),
  );
}

/** The symbols that compiling the file defines. */
export function definedSymbols(scope: Scope): string[] {
  return [...scope.objects.values()].flatMap((all) => {
    // A definition that is `inline` in every declaration, and `extern` in none, emits no code.
    const onlyInline = all.every((one) => has([one], "inline")) && !has(all, "extern");
    return isDefined(scope, all) && !isStatic(all) && !onlyInline ? symbolOf(all) : [];
  });
}

/** Its own symbol; or, for an inline function, those that its body leads to. */
export function neededSymbols(scope: Scope, name: string): string[] {
  const reached = new Set([name]);
  const needed: string[] = [];
  for (const next of reached) {
    const all = scope.objects.get(next) ?? [];
    if (!isDefined(scope, all)) needed.push(symbolOf(all));
    else if (isStatic(all) || has(all, "inline"))
      for (const other of all.flatMap(({ mentions }) => mentions)) reached.add(other);
  }
  return needed;
}

export function startsThreads({ file }: Scope): boolean {
  return file.declarations.some(
    ({ mentions }) => mentions.includes("pthread_create") || mentions.includes("thrd_create"),
  );
}
