/** Use association: what a scope takes from modules, and what a module passes on. */
import type * as ast from "../../../parsers/fortran/ast.js";
import { diagnostic } from "../../../source/diagnostic.js";
import type { Position } from "../../../source/source-map.js";
import { foreignNamespace, isIeeeName, isIntrinsicModule } from "./intrinsic-modules.js";
import { type AnySymbol, type Meaning, type Namespace, newObject, type Scope, type Used } from "./symbols.js";

const nothingUsed: Used = { listed: new Map(), whole: [] };

export function usedBy(scope: Scope): Used {
  scope.used ??= scope.uses.length === 0 ? nothingUsed : readUses(scope);
  return scope.used;
}

export function sourceOf(scope: Scope, use: ast.Use): Scope | undefined {
  return use.nature === "intrinsic" ? undefined : scope.environment.modules.get(use.module);
}

function readUses(scope: Scope): Used {
  const listed = new Map<string, Meaning & { at: Position }>();
  const whole: Used["whole"][number][] = [];
  // A rename in any statement hides the module's own name for the thing in all of them.
  const renames = new Map<string, Set<string>>();
  for (const use of scope.uses) {
    const source = sourceOf(scope, use);
    // A module has no exports yet only in a circle of uses, which is reported.
    const namespace = source?.exports ?? foreignNamespace(use.module, scope.environment.target);
    const renamed = renames.get(use.module) ?? new Set();
    renames.set(use.module, renamed);
    if (!use.only) whole.push({ ...namespace, at: use.at, renamed });
    for (const item of use.items) {
      if (item.local !== item.remote) renamed.add(item.remote);
      const meaning = namespace.names.get(item.remote) ?? unlisted(scope, use, item, namespace);
      listed.set(item.local, { ...merge(listed.get(item.local), meaning), at: item.at });
    }
  }
  return { listed, whole };
}

/** The first of these modules without a source that may have the name. */
function likelyOrigin(name: string, sourceless: readonly string[]): string | undefined {
  return sourceless.find((module) => isIeeeName(module, name) || !isIntrinsicModule(module));
}

function unlisted(scope: Scope, use: ast.Use, { remote: name, at }: ast.UseItem, { sourceless }: Namespace): Meaning {
  // gfortran lets a list name an operator that only a type's bindings define.
  if (name.includes("(")) return { symbol: undefined, generics: [] };
  const source = sourceOf(scope, use);
  const module = likelyOrigin(name, sourceless) ?? use.module;
  if (source && sourceless.length === 0) {
    const because = source.symbols.has(name) || source.generics.has(name) ? "is private in" : "is not declared in";
    const help = "Check the spelling, or make the name public in that module.";
    const message = `'${name}' ${because} module '${use.module}'`;
    scope.environment.diagnostics.push(diagnostic("undefined-name", message, at, { help }));
  }
  return { symbol: { tag: "foreign", module, name, intrinsic: isIntrinsicModule(module) }, generics: [] };
}

/** What a name means through the scope's own `use` statements. */
export function usedMeaning(scope: Scope, name: string): Meaning | undefined {
  const { listed, whole } = usedBy(scope);
  let meaning: Meaning | undefined = listed.get(name);
  for (const { names, renamed } of whole) {
    const found = names.get(name);
    if (found && !renamed.has(name)) meaning = merge(meaning, found);
  }
  return meaning;
}

/** What a name means in the scope itself, leaving its host aside. */
export function ownMeaning(scope: Scope, name: string): Meaning | undefined {
  const symbol = scope.symbols.get(name);
  const generic = scope.generics.get(name);
  const used = usedMeaning(scope, name);
  if (!symbol && !generic) return used;
  return { symbol: symbol ?? used?.symbol, generics: [...(used?.generics ?? []), ...(generic ? [generic] : [])] };
}

function merge(first: Meaning | undefined, second: Meaning): Meaning {
  if (!first || first === second) return second;
  const generics = [...new Set([...first.generics, ...second.generics])];
  if (!first.symbol || !second.symbol || same(first.symbol, second.symbol)) {
    return {
      symbol: first.symbol && !isExported(second.symbol) ? first.symbol : (second.symbol ?? first.symbol),
      generics,
    };
  }
  return { symbol: { tag: "unusable", because: "has different meanings in two modules that are used" }, generics };
}

function isExported(symbol: AnySymbol | undefined): boolean {
  return symbol?.tag === "foreign" && symbol.exporter !== undefined;
}

function same(first: AnySymbol, second: AnySymbol): boolean {
  if (first.tag !== "foreign" || second.tag !== "foreign") return first === second;
  return first.module === second.module && first.name === second.name;
}

export function isPublic(module: Scope, name: string): boolean {
  return module.access.get(name)?.public ?? module.defaultPublic;
}

/** A module's public names in source order. The modules that it uses must have had their turn. */
export function exportsOf(module: Scope): Namespace {
  const { listed, whole } = usedBy(module);
  const sourceless = [...new Set(whole.flatMap((namespace) => namespace.sourceless))];
  declareOnlyMentioned(module, sourceless);
  const places = new Map<string, Position>();
  for (const { names, at } of whole) for (const name of names.keys()) if (!places.has(name)) places.set(name, at);
  for (const table of [listed, module.generics, module.symbols]) {
    for (const [name, declared] of table) if ("at" in declared) places.set(name, declared.at);
  }
  for (const [name, { at }] of module.access) if (!places.has(name)) places.set(name, at);
  const names = new Map<string, Meaning>();
  for (const [name] of [...places].sort((a, b) => a[1] - b[1])) {
    const meaning = isPublic(module, name) ? ownMeaning(module, name) : undefined;
    if (!meaning) continue;
    const { symbol, generics } = meaning;
    const at = listed.get(name)?.at ?? module.access.get(name)?.at;
    const passedOn = symbol?.tag === "foreign" && !symbol.exporter && at !== undefined;
    names.set(name, passedOn ? { symbol: { ...symbol, exporter: { name, at, scope: module } }, generics } : meaning);
  }
  return { names, sourceless: module.defaultPublic ? sourceless : [] };
}

/** The names in statements that may as well be about what another module declares. */
function mentionedIn({ node }: Scope): ast.Entity[] {
  return (node?.tag === "module" ? node.declarations : []).flatMap((declaration) => {
    if (declaration.tag === "namelist") return declaration.entities;
    const mentions = declaration.tag === "attribute" && mentioning.includes(declaration.attribute.tag);
    return mentions ? declaration.entities : [];
  });
}

const mentioning: readonly ast.Attribute["tag"][] = ["public", "volatile", "asynchronous"];

/** A name that is only mentioned comes from a module without a source, or is a variable of implicit type. */
function declareOnlyMentioned(module: Scope, sourceless: readonly string[]): void {
  for (const { name, at } of mentionedIn(module)) {
    if (name.includes("(") || ownMeaning(module, name)) continue;
    const from = likelyOrigin(name, sourceless);
    if (from !== undefined) {
      module.symbols.set(name, { tag: "foreign", module: from, name, intrinsic: isIntrinsicModule(from) });
    } else if (module.implicitNone) {
      const message = `'${name}' is ${module.access.has(name) ? "made public" : "named"}, but module '${module.name}' does not declare it`;
      module.environment.diagnostics.push(diagnostic("undefined-name", message, at));
    } else {
      module.symbols.set(name, newObject(name, at, module));
    }
  }
}
