/** What C headers mean: from the parser's models to the same IR that Fortran gives. */
import type { CFile } from "../../parsers/c/ast.js";
import { diagnostic } from "../../source/diagnostic.js";
import type { Position, SourceMap } from "../../source/source-map.js";
import type { CTarget } from "../../toolchain/c-target.js";
import type { Entity, EntityId, Export, Program } from "../ir.js";
import { declareEnums } from "./constants.js";
import { headerOf, type Offer, offersOf } from "./exports.js";
import { Numbers } from "./numbers.js";
import { Records, type Shared } from "./records.js";
import { newScope, type Scope } from "./scope.js";
import { definedSymbols, hidesParameters, neededSymbols, startsThreads } from "./symbols.js";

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
  markUnprototyped(shared.entities, scopes);
  const prebuilt = markMissing(shared.entities, units, defined, input);
  return {
    modules: [],
    globals: exportsOf(offers),
    entities: Object.fromEntries(shared.entities),
    headers: units.map((unit) => headerOf(unit, { prebuilt: prebuilt.has(unit.scope.file.path), threaded })),
  };
}

function markUnprototyped(entities: Map<EntityId, Entity>, scopes: readonly Scope[]): void {
  for (const entity of entities.values()) {
    const { c, name, at } = entity;
    const scope =
      entity.tag === "procedure" && entity.dummies.length === 0 && scopes.find(({ file }) => file.path === c?.header);
    if (!c || !scope || !hidesParameters(scope, c.spelling, scopes)) continue;
    const help = "declare its parameters in the header";
    const obstacle = diagnostic("c-unreachable", `${name} has parameters that its declaration does not state`, at, {
      help,
    });
    entities.set(entity.id, { ...entity, c: { ...c, obstacle } });
  }
}

/** Gives the headers that declare a function which only a library defines. */
function markMissing(
  entities: Map<EntityId, Entity>,
  units: readonly Records[],
  defined: ReadonlySet<string>,
  input: CSources,
): Set<string> {
  const scopes = new Map(units.map(({ scope }) => [scope.file.path, scope]));
  const needs = [...entities.values()].flatMap((entity) => {
    const { c, tag } = entity;
    const scope = c?.spelling && !c.obstacle && (tag === "procedure" || tag === "variable") && scopes.get(c.header);
    return c && scope
      ? { entity, c, symbols: neededSymbols(scope, c.spelling).filter((name) => !defined.has(name)) }
      : [];
  });
  const asked = [...new Set(needs.flatMap(({ symbols }) => symbols))];
  const missing = new Set(asked.length > 0 ? input.missing(asked) : []);
  const prebuilt = new Set<string>();
  for (const { entity, c, symbols } of needs) {
    const symbol = symbols.find((name) => missing.has(name));
    if (symbol === undefined && symbols.includes(c.spelling)) prebuilt.add(c.header);
    if (symbol === undefined) continue;
    const user = symbol === entity.name ? "" : `, which ${entity.name} needs`;
    const obstacle = diagnostic("c-missing-symbol", `no source or library defines ${symbol}${user}`, entity.at);
    entities.set(entity.id, { ...entity, c: { ...c, obstacle } });
  }
  return prebuilt;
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
