/** Structs and unions. Two translation units that see one definition share one entity. */

import { resolve as resolvePath } from "node:path";
import type { RecordDefinition, TypedefDefinition, TypeId } from "../../parsers/c/ast.js";
import { addTo } from "../../source/collections.js";
import type { SourceMap } from "../../source/source-map.js";
import type { Component, Entity, EntityId, RecordType } from "../ir.js";
import { readMarkup } from "../markup.js";
import { integerValue } from "./constants.js";
import { lowerData, type Site, siteOf, type Unit } from "./lowering.js";
import { namedMembers, recordOf, resolve, type Scope } from "./scope.js";

/** What the translation units of one program share. */
export interface Shared {
  readonly sources: SourceMap;
  readonly entities: Map<EntityId, Entity>;
  /** Where each complete record is defined. */
  readonly definitionPlaces: Map<EntityId, string>;
}

interface Named {
  readonly id: EntityId;
  readonly name: string;
  readonly spelling: string;
  readonly record: RecordDefinition;
}

/** The standard reserves these names for the implementation's own use. */
export const isReserved = (name: string): boolean => /^_[A-Z_]/.test(name);

export class Records implements Unit {
  readonly interfaces: Unit["interfaces"] = new Map();
  readonly entities: Map<EntityId, Entity>;
  /** The records met so far. */
  readonly named = new Map<TypeId, Named>();
  /** The typedefs that name each record or enum itself. */
  readonly aliases = new Map<TypeId, TypedefDefinition[]>();
  /** `typedef S *handle` and `typedef S mpz_t[1]` are the idioms for a struct that is passed by reference. */
  readonly references = new Map<TypeId, TypedefDefinition[]>();
  /** For a nameless record, a typedef of a pointer to it or of an array of it. */
  readonly #indirect = new Map<TypeId, TypedefDefinition>();

  constructor(
    readonly scope: Scope,
    readonly shared: Shared,
    readonly isOwn: (at: number) => boolean,
  ) {
    this.entities = shared.entities;
    for (const definition of scope.file.types) {
      const type = definition.tag === "typedef" && scope.typedefs.get(definition.id)?.type;
      if (!type || definition.tag !== "typedef") continue;
      if ("id" in type) addTo(this.aliases, type.id, definition);
      const inner = type.tag === "pointer" ? type.target : type.tag === "array" ? type.element : undefined;
      const record = inner && recordOf(resolve(scope, inner));
      if (record && (type.tag !== "array" || (type.extent && integerValue(scope, type.extent) === 1n))) {
        addTo(this.references, record.id, definition);
      }
      if (record && !this.#indirect.has(record.id)) this.#indirect.set(record.id, definition);
    }
  }

  useRecord(record: RecordDefinition, site: Site): EntityId {
    const known = this.named.get(record.id);
    if (known) return known.id;
    const { name, spelling } = this.#nameOf(record, site);
    const id = this.#identify(record, `${record.tag} ${record.name ?? `<${name}>`}`);
    this.named.set(record.id, { id, name, spelling: record.members ? spelling : "", record });
    return id;
  }

  /** Whether C code can name it. */
  hasName(record: RecordDefinition): boolean {
    return record.name !== undefined || this.aliases.has(record.id) || this.#indirect.has(record.id);
  }

  /** Lowers the records met so far, and those that their members lead to. */
  finish(): void {
    for (const named of this.named.values()) {
      const earlier = this.entities.get(named.id);
      if (!earlier || (!earlier.c?.spelling && named.spelling)) this.entities.set(named.id, this.#lower(named));
    }
  }

  #nameOf({ id, tag, name }: RecordDefinition, site: Site): { name: string; spelling: string } {
    const aliases = this.aliases.get(id) ?? [];
    const alias = (aliases.find((other) => !isReserved(other.name)) ?? aliases[0])?.name;
    if (name) return { name: alias ?? name, spelling: `${tag} ${name}` };
    if (alias) return { name: alias, spelling: alias };
    const indirect = this.#indirect.get(id)?.name;
    if (indirect) return { name: indirect, spelling: `__typeof__(**(${indirect} *)0)` };
    return { name: site.name, spelling: site.lvalue ? `__typeof__(${site.lvalue})` : "" };
  }

  #identify(record: RecordDefinition, name: string): EntityId {
    const { sources, definitionPlaces } = this.shared;
    if (!record.members) return `c::${name}`;
    const { file, line, column } = sources.expansion(record.at);
    const place = `${resolvePath(file)}:${line}:${column}`;
    for (let count = 1; ; count++) {
      const id = count === 1 ? `c::${name}` : `c::${name} ${count}`;
      if (!definitionPlaces.has(id)) definitionPlaces.set(id, place);
      if (definitionPlaces.get(id) === place) return id;
    }
  }

  #lower({ id, name, spelling, record }: Named): RecordType {
    const { scope } = this;
    // Of another library's struct, only what it offers to its users is shown.
    const own = this.isOwn(record.at);
    const hidden = !spelling || (!own && isReserved(record.name ?? ""));
    const members = hidden ? [] : namedMembers(scope, record).filter((member) => own || !isReserved(member.name));
    const components = members.map((member): Component => {
      const site = siteOf(`${name}_${member.name}`, member.at, `((${spelling} *)0)->${member.name}`);
      const bits = member.bits && Number(integerValue(scope, member.bits) ?? 0);
      return { ...lowerData(this, member, site), public: true, initialized: false, passed: undefined, bits };
    });
    return {
      tag: "record",
      id,
      name,
      module: undefined,
      at: record.at,
      doc: readMarkup(record.doc || (this.aliases.get(record.id)?.[0]?.doc ?? "")).text,
      c: { header: scope.file.path, spelling },
      parent: undefined,
      abstract: false,
      layout: "c",
      parameterized: false,
      finalized: false,
      components,
      bindings: [],
      generics: [],
    };
  }
}
