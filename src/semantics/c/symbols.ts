/** Which symbols a link must supply before a function or variable can be used. */

import type { CFile, Declaration, FunctionType } from "../../parsers/c/ast.js";
import { addTo } from "../../source/collections.js";
import { type Diagnostic, diagnostic } from "../../source/diagnostic.js";
import { resolve, type Scope } from "./scope.js";

/** As C would name it: an `asm` label already has the prefix that macOS puts before every symbol. */
function symbolOf({ numbers }: Scope, all: readonly Declaration[]): string {
  const prefix = numbers.target.macros.__USER_LABEL_PREFIX__ ?? "";
  const label = all.find((one) => one.label)?.label;
  return label?.startsWith(prefix) ? label.slice(prefix.length) : (label ?? all[0]?.name ?? "");
}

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

/** A definition that is `inline` in every declaration, and `extern` in none, emits no code. */
function isOnlyInline(all: readonly Declaration[]): boolean {
  return (
    all.every((one) => has([one], "inline")) &&
    all.some(({ defined }) => defined) &&
    !has(all, "extern") &&
    !isStatic(all)
  );
}

/** The symbols that compiling the file defines. */
export function definedSymbols(scope: Scope): string[] {
  return [...scope.objects.values()].flatMap((all) => {
    const isGnuInline = all.some(({ attributes }) => attributes.some(({ name }) => name === "gnu_inline"));
    return isDefined(scope, all) && !isStatic(all) && !isOnlyInline(all) && !isGnuInline ? symbolOf(scope, all) : [];
  });
}

/** The definitions with a body or an initializer that no other file may repeat. */
function strongDefinitions({ declarations, pragmas }: CFile): Declaration[] {
  const yields = (one: Declaration): boolean =>
    has([one], "static") || has([one], "inline") || one.attributes.some(({ name }) => name === "weak");
  const others = new Set([
    "main",
    ...declarations.filter(yields).map(({ name }) => name),
    ...pragmas.map(({ text }) => /\bweak\s+(\w+)/.exec(text)?.[1]),
    ...declarations.flatMap(({ name, label }) => (label ? name : [])),
  ]);
  return declarations.filter(({ name, defined }) => defined && !others.has(name));
}

/** An error for each symbol that two of the files, which are all compiled, define. */
export function duplicateSymbols(files: readonly CFile[]): Diagnostic[] {
  const firsts = new Map<string, Declaration>();
  return files.flatMap(strongDefinitions).flatMap((definition) => {
    const { name, at } = definition;
    const first = firsts.get(name);
    firsts.set(name, first ?? definition);
    const notes = [{ message: "first defined here", at: first?.at }];
    return first ? diagnostic("duplicate-symbol", `'${name}' is defined twice`, at, { notes }) : [];
  });
}

/** What the body names, if the header brings it. */
function mentionedBy(all: readonly Declaration[]): string[] {
  return isStatic(all) || has(all, "inline") ? all.flatMap(({ mentions }) => mentions) : [];
}

/** These functions and variables, and all that the bodies of inline and static functions lead to from them. */
function reachedFrom(scope: Scope, names: readonly string[]): Map<string, readonly Declaration[]> {
  const reached = new Map(names.map((name) => [name, scope.objects.get(name) ?? []]));
  for (const all of reached.values())
    for (const other of mentionedBy(all)) reached.set(other, scope.objects.get(other) ?? []);
  return reached;
}

/** By name, the symbols that these need and that the translation unit does not define. */
export function neededSymbols(scope: Scope, names: readonly string[]): Map<string, string> {
  const others = [...reachedFrom(scope, names)].filter(([, all]) => !isDefined(scope, all));
  return new Map(others.map(([name, all]) => [name, symbolOf(scope, all)]));
}

/** `lacking` gives the missing symbol of some names. The result adds all whose bodies lead to one of those. */
export function withUsers(scope: Scope, lacking: Iterable<readonly [string, string]>): Map<string, string> {
  const users = new Map<string, string[]>();
  for (const [name, all] of scope.objects) for (const other of mentionedBy(all)) addTo(users, other, name);
  const found = new Map(lacking);
  for (const [name, symbol] of found)
    for (const user of users.get(name) ?? []) if (!found.has(user)) found.set(user, symbol);
  return found;
}

export function inlineOnlyFunctions(scope: Scope, used: readonly string[]): string[] {
  return [...reachedFrom(scope, used)].flatMap(([name, all]) => (isOnlyInline(all) ? name : []));
}

/** Whether a header says `f()` of a function that a source defines with parameters. */
export function hidesParameters(scope: Scope, name: string, others: readonly Scope[]): boolean {
  const typesIn = (unit: Scope): FunctionType[] =>
    (unit.objects.get(name) ?? [])
      .map(({ type }) => resolve(unit, type).type)
      .filter((type) => type.tag === "function");
  const own = typesIn(scope);
  if (own.length === 0 || own.some(({ prototyped, parameters }) => prototyped || parameters.length > 0)) return false;
  return others.some(
    (other) =>
      !isStatic(other.objects.get(name) ?? []) && typesIn(other).some(({ parameters }) => parameters.length > 0),
  );
}

export function startsThreads({ file }: Scope): boolean {
  return file.declarations.some(
    ({ mentions }) => mentions.includes("pthread_create") || mentions.includes("thrd_create"),
  );
}
