/** What C headers mean: from the parser's models to the same IR that Fortran gives. */
import type { CFile } from "../../parsers/c/ast.js";
import { groupBy } from "../../source/collections.js";
import { type Diagnostic, diagnostic } from "../../source/diagnostic.js";
import type { Position, SourceMap } from "../../source/source-map.js";
import type { CTarget } from "../../toolchain/c-target.js";
import type { CDeclaration, Entity, Export, Procedure, Program, Variable } from "../ir.js";
import { declareEnums } from "./enums.js";
import { headerOf, type Offer, offersOf } from "./exports.js";
import { Numbers } from "./numbers.js";
import { Records, type Shared } from "./records.js";
import { newScope, type Scope } from "./scope.js";
import { definedSymbols, hidesParameters, neededSymbols, startsThreads, withUsers } from "./symbols.js";

export interface CSources {
  /** The files whose declarations are wrapped. */
  readonly wrapped: readonly CFile[];
  /** Those that are only compiled. */
  readonly compiled: readonly CFile[];
  /** The symbols that sources in other languages define. */
  readonly defined: readonly string[];
  /** Whether a file that they include is a part of the library. */
  isOwn(path: string): boolean;
  /** Which of these symbols, none of which the files above define, a link would lack. */
  missing(symbols: readonly string[]): readonly string[];
}

export function analyzeC(sources: SourceMap, input: CSources, target: CTarget): Program {
  const numbers = new Numbers(target);
  const shared: Shared = { sources, entities: new Map(), definitionPlaces: new Map() };
  const isOwn = (at: Position): boolean => input.isOwn(sources.fileOf(at).path);
  const units = input.wrapped.map((file) => new Records(newScope(file, numbers), shared, isOwn));
  for (const { scope } of units) declareEnums(scope);
  const offers = units.flatMap(offersOf);
  const scopes = [...units.map(({ scope }) => scope), ...input.compiled.map((file) => newScope(file, numbers))];
  const defined = new Set([...input.defined, ...scopes.flatMap(definedSymbols)]);
  const threaded = scopes.some(startsThreads);
  const declared = groupBy(shared.entities.values(), ({ c }) => c?.header);
  const linked = (scope: Scope): Linked[] => (declared.get(scope.file.path) ?? []).filter(isLinked);
  const needs = units.map(({ scope }) =>
    neededSymbols(
      scope,
      linked(scope).map(({ c }) => c.spelling),
    ),
  );
  const asked = [...new Set(needs.flatMap((needed) => [...needed.values()]))].filter((symbol) => !defined.has(symbol));
  const missing = new Set(asked.length > 0 ? input.missing(asked) : []);
  const headers = units.map((unit, index) => {
    const { scope } = unit;
    const needed = needs[index] ?? new Map<string, string>();
    const lacking = withUsers(
      scope,
      [...needed].filter(([, symbol]) => missing.has(symbol)),
    );
    const usable = linked(scope).filter((entity) => {
      const obstacle = obstacleOf(entity, scope, scopes, lacking.get(entity.c.spelling));
      if (obstacle) shared.entities.set(entity.id, { ...entity, c: { ...entity.c, obstacle } });
      return !obstacle;
    });
    const prebuilt = usable.some(({ c }) => needed.has(c.spelling) && !defined.has(needed.get(c.spelling) ?? ""));
    const used = usable.flatMap(({ tag, c }) => (tag === "procedure" ? c.spelling : []));
    return headerOf(unit, used, { prebuilt, threaded });
  });
  return { modules: [], globals: exportsOf(offers), entities: Object.fromEntries(shared.entities), headers };
}

type Linked = (Procedure | Variable) & { readonly c: CDeclaration };

function isLinked(entity: Entity): entity is Linked {
  return (entity.tag === "procedure" || entity.tag === "variable") && !!entity.c?.spelling && !entity.c.obstacle;
}

/** What only the other files and the libraries tell. `lacking` is a missing symbol that it needs. */
function obstacleOf(
  { name, at, c }: Linked,
  scope: Scope,
  scopes: readonly Scope[],
  lacking: string | undefined,
): Diagnostic | undefined {
  if (hidesParameters(scope, c.spelling, scopes)) {
    const help = "declare its parameters in the header";
    return diagnostic("c-unreachable", `${name} has parameters that its declaration does not state`, at, { help });
  }
  if (lacking === undefined) return undefined;
  const user = lacking === name ? "" : `, which ${name} needs`;
  return diagnostic("c-missing-symbol", `no source or library defines ${lacking}${user}`, at);
}

/** Each name of each entity once. */
function exportsOf(offers: readonly Offer[]): Export[] {
  const ordinary = new Map(offers.flatMap(({ name, entity, keyword }) => (keyword ? [] : [[name, entity]])));
  const exports = offers.map(({ name, entity, keyword }) => ({
    name: keyword && (ordinary.get(name) ?? entity) !== entity ? `${keyword}_${name}` : name,
    entity,
  }));
  return [...new Map(exports.map((item) => [`${item.name} ${item.entity}`, item])).values()];
}
