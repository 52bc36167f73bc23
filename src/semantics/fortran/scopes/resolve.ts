/** Finds what a name means in a scope: declared there, used from a module, or the host's. */
import type * as ast from "../../../parsers/fortran/ast.js";
import { fail } from "../../../source/diagnostic.js";
import type { Position } from "../../../source/source-map.js";
import { intrinsicFunctions } from "../typing/intrinsic-table.js";
import { isIeeeName, isIntrinsicModule } from "./intrinsic-modules.js";
import {
  type AnySymbol,
  type GenericSymbol,
  has,
  type ObjectSymbol,
  type ProcedureSymbol,
  type Scope,
  type TypeSymbol,
} from "./symbols.js";
import { ownMeaning, usedBy, usedMeaning } from "./uses.js";

function hostFor(scope: Scope, name: string): Scope | undefined {
  return scope.imports === "all" || scope.imports.has(name) ? scope.host : undefined;
}

/** `offers` says whether a module without a source has the name. Asking the compiler is slow, so few callers do. */
export function resolve(
  scope: Scope,
  name: string,
  offers: (module: string, name: string) => boolean = isIeeeName,
): AnySymbol | undefined {
  for (let at: Scope | undefined = scope; at; at = hostFor(at, name)) {
    const symbol = at.symbols.get(name);
    if (symbol) return symbol;
    if (at.uses.length === 0) continue;
    const used = usedMeaning(at, name)?.symbol;
    if (used) return used;
    const module = sourcelessIn(at, name).find((module) => offers(module, name));
    if (module !== undefined) return { tag: "foreign", module, name, intrinsic: isIntrinsicModule(module) };
  }
  return undefined;
}

/** As `resolve`, where the name may be a constant of a module without a source. */
export function resolveValue(scope: Scope, name: string): AnySymbol | undefined {
  const { lookup } = scope.environment;
  return resolve(scope, name, (module) =>
    isIntrinsicModule(module) ? isIeeeName(module, name) : lookup(module, name) !== undefined,
  );
}

function sourcelessIn(scope: Scope, name: string): string[] {
  return usedBy(scope).whole.flatMap(({ sourceless, renamed }) => (renamed.has(name) ? [] : sourceless));
}

/** A module without a source that an unresolved name may come from. */
export function possibleOrigin(scope: Scope, name: string): string | undefined {
  const symbol = resolve(scope, name, (module) => !isIntrinsicModule(module));
  return symbol?.tag === "foreign" ? symbol.module : undefined;
}

const noGenerics: readonly GenericSymbol[] = [];

/** The generic interfaces of that name which merge in the scope. */
export function resolveGenerics(scope: Scope, name: string): readonly GenericSymbol[] {
  let found = noGenerics;
  for (let at: Scope | undefined = scope; at; at = hostFor(at, name)) {
    if (at.generics.size === 0 && at.uses.length === 0) {
      if (at.symbols.has(name)) break;
      continue;
    }
    const meaning = ownMeaning(at, name);
    if (meaning?.generics.length === 0) break;
    if (meaning) found = [...found, ...meaning.generics];
  }
  return found;
}

/** Gives up on a name that did not resolve to what a declaration needs. */
export function failOnName(
  scope: Scope,
  { name, at }: { readonly name: string; readonly at: Position },
  wanted: "constant" | "type" | "procedure",
): never {
  const symbol = resolve(scope, name);
  const code = wanted === "constant" ? "not-constant" : "unknown-type";
  const module = possibleOrigin(scope, name);
  if (module !== undefined) {
    const comes = symbol ? "comes" : "may come";
    fail(code, `the ${wanted} '${name}' ${comes} from module '${module}', which is not among the sources`, at);
  }
  if (symbol?.tag === "unusable") fail(code, `'${name}' ${symbol.because}`, at);
  if (symbol) fail(code, `'${name}' is not a ${wanted}`, at);
  if (wanted === "procedure" && intrinsicFunctions.has(name)) fail(code, `'${name}' is an intrinsic procedure`, at);
  const unimported = scope.kind === "interface" && scope.host && resolve(scope.host, name);
  const extra = unimported ? { help: `Add 'import :: ${name}' to the interface body.` } : {};
  return fail("undefined-name", `the ${wanted} '${name}' is not declared`, at, extra);
}

export function resolveType(scope: Scope, name: string, at: Position): TypeSymbol {
  const symbol = resolve(scope, name);
  return symbol?.tag === "type" ? symbol : failOnName(scope, { name, at }, "type");
}

export function resolveProcedure(scope: Scope, name: Pick<ast.Name, "name" | "at">): ProcedureSymbol | ObjectSymbol {
  const symbol = resolve(scope, name.name);
  const found = symbol?.tag === "procedure" || (symbol?.tag === "object" && has(symbol, "external"));
  return found ? symbol : failOnName(scope, name, "procedure");
}

/** The procedure whose dummies a `procedure(name)` declaration or an interface body gives the object. */
export function interfaceOf(object: ObjectSymbol): ProcedureSymbol | undefined {
  const seen = new Set<ObjectSymbol>();
  for (let current = object; current.interface; ) {
    if (current.interface.tag === "procedure") return current.interface;
    const name: ast.Name = current.interface;
    if (seen.has(current)) fail("circular-definition", `the interface of '${object.name}' is its own`, name.at);
    seen.add(current);
    // In an interface body, compilers find the host's interfaces without an `import`.
    const { scope } = current;
    const symbol: AnySymbol | undefined = resolve(scope, name.name) ?? (scope.host && resolve(scope.host, name.name));
    if (symbol?.tag === "procedure") return symbol;
    if (symbol?.tag !== "object") return failOnName(scope, name, "procedure");
    current = symbol;
  }
  return undefined;
}
