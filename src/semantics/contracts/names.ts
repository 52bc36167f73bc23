/** Finds what a contract's names stand for. */

import didYouMean from "didyoumean2";
import { pythonKeywords } from "../../parsers/pyi/keywords.js";
import { groupBy } from "../../source/collections.js";
import { fail } from "../../source/diagnostic.js";
import type { Position } from "../../source/source-map.js";
import type { Entity, EntityId, Export, Procedure, Program, RecordType } from "../ir.js";
import { mismatch } from "./words.js";

/** The names that one contract file sees. */
export interface Namespace {
  readonly program: Program;
  /** Undefined for the package. */
  readonly module: string | undefined;
  readonly exports: readonly Export[];
  /** The exports by their `foldedName`. */
  readonly index: ReadonlyMap<string, readonly Export[]>;
  readonly submodules: readonly string[];
}

/** The same for all the spellings that may mean one name. */
const foldedName = (name: string): string => name.toLowerCase().replace(/_+$/, "");

export function namespaceOf(
  program: Program,
  module: string | undefined,
  exports: readonly Export[],
  submodules: readonly string[] = [],
): Namespace {
  return { program, module, exports, index: groupBy(exports, ({ name }) => foldedName(name)), submodules };
}

/** Python's name for a keyword has a trailing underscore, and Fortran's names are in lower case. */
export function isNamed(native: string, written: string, isC: boolean): boolean {
  const plain = pythonKeywords.has(written.slice(0, -1)) ? written.replace(/_$/, "") : written;
  return native === written || native === (isC ? plain : plain.toLowerCase());
}

export function stale(message: string, at: Position, written: string, known: readonly string[]): never {
  const similar = didYouMean(written, [...known]);
  return fail("stale-contract", message, at, similar ? { help: `did you mean '${similar}'?` } : {});
}

export interface Found<Tag extends Entity["tag"]> {
  readonly entity: Extract<Entity, { tag: Tag }>;
  /** Undefined for a name in another module. */
  readonly exportedAs: string | undefined;
}

/** `tags` are in order of preference, as a generic may share its name. `module.name` reaches into any module. */
export function findEntity<Tag extends Entity["tag"]>(
  { program, index }: Namespace,
  written: string,
  tags: readonly Tag[],
): Found<Tag> | undefined {
  const [, module, name = written] = /^(\w+)\.(\w+)$/.exec(written) ?? [];
  const list = module
    ? program.modules.find((other) => isNamed(other.name, module, false))?.exports
    : index.get(foldedName(name));
  const matches = (list ?? []).filter((one) => isNamed(one.name, name, program.entities[one.entity]?.c !== undefined));
  for (const tag of tags) {
    const match = matches.find(({ entity }) => program.entities[entity]?.tag === tag);
    const entity = program.entities[match?.entity ?? ""] as Found<Tag>["entity"] | undefined;
    if (entity) return { entity, exportedAs: module ? undefined : match?.name };
  }
  return undefined;
}

export function needEntity<Tag extends Entity["tag"]>(
  namespace: Namespace,
  written: string,
  tags: readonly Tag[],
  what: string,
  at: Position,
): Found<Tag> {
  const found = findEntity(namespace, written, tags);
  if (found) return found;
  const { program, module, exports } = namespace;
  const elsewhere = program.modules.find((other) => other.exports.some(({ name }) => name === written.toLowerCase()));
  const known = exports.filter(({ entity }) => tags.some((tag) => tag === program.entities[entity]?.tag));
  const message = `${module ? `the module ${module}` : "the package"} has no ${what} '${written}'`;
  if (!elsewhere || elsewhere.exports.some((one) => exports.includes(one)))
    return stale(
      message,
      at,
      written,
      known.map(({ name }) => name),
    );
  const help = `move the entry to ${elsewhere.name}.pyi, or name it "${elsewhere.name}.${written}"`;
  return fail("stale-contract", message, at, { help });
}

/** A function that is called with one value, such as one that frees or describes it. */
export function needUnary(namespace: Namespace, written: string, at: Position): Procedure {
  const { entity } = needEntity(namespace, written, ["procedure"], "procedure", at);
  return entity.dummies.length === 1 ? entity : mismatch(`${entity.name} does not take exactly one argument`, at);
}

export function procedureOf({ entities }: Program, id: EntityId | undefined): Procedure | undefined {
  const entity = entities[id ?? ""];
  return entity?.tag === "procedure" ? entity : undefined;
}

/** The type, then its ancestors. */
export function ancestry({ entities }: Program, id: EntityId | undefined): RecordType[] {
  const records: RecordType[] = [];
  for (let next = entities[id ?? ""]; next?.tag === "record"; next = entities[next.parent ?? ""]) records.push(next);
  return records;
}
