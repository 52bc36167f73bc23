/** Facts about derived types: their relatives, and what their state allows. */
import type { Binding, Component, Data, EntityId, RecordType } from "../semantics/ir.js";
import { fail } from "../source/diagnostic.js";
import { limits } from "../source/limits.js";
import type { Planner } from "./planner.js";

/** The type, its parent, and so on. */
export function lineage(planner: Planner, id: EntityId): RecordType[] {
  const records = [planner.entity(id, "record")];
  for (const { parent } of records) if (parent) records.push(planner.entity(parent, "record"));
  return records;
}

export function isPublicType(planner: Planner, record: RecordType): boolean {
  return record.id in planner.accesses && !record.parameterized;
}

/** The type and its private ancestors up to the nearest public one: what its class has to stand for. */
export function ownLineage(planner: Planner, id: EntityId): RecordType[] {
  const all = lineage(planner, id);
  const end = all.findIndex((record, depth) => depth > 0 && isPublicType(planner, record));
  return end < 0 ? all : all.slice(0, end);
}

/** The type and all that extend it. */
export function family(planner: Planner, id: EntityId): readonly RecordType[] {
  const families = planner.once("families", () => {
    const found = new Map<EntityId, RecordType[]>(planner.records.map((record) => [record.id, []]));
    for (const record of planner.records)
      for (const ancestor of lineage(planner, record.id)) found.get(ancestor.id)?.push(record);
    return found;
  });
  return families.get(id) ?? [];
}

/** Those of the family that have a class, and objects of their own. */
export function concreteFamily(planner: Planner, id: EntityId): RecordType[] {
  return family(planner, id).filter((record) => !record.abstract && isPublicType(planner, record));
}

export interface FoundComponent {
  /** The public type whose class has it. */
  readonly owner: EntityId;
  readonly component: Component;
}

export function findComponent(planner: Planner, id: EntityId, name: string): FoundComponent | undefined {
  let owner = id;
  for (const record of lineage(planner, id)) {
    if (isPublicType(planner, record)) owner = record.id;
    const component = record.components.find((candidate) => candidate.name === name);
    if (component) return { owner, component };
  }
  return undefined;
}

export function findBinding(planner: Planner, id: EntityId, name: string): Binding | undefined {
  const byName = planner.once(`bindings ${id}`, () => {
    const inherited = lineage(planner, id).flatMap(({ bindings }) => bindings);
    return new Map(inherited.reverse().map((binding) => [binding.name, binding]));
  });
  return byName.get(name);
}

export function isPublicMember(planner: Planner, id: EntityId, name: string): boolean {
  return lineage(planner, id)
    .flatMap(({ components, bindings, generics }) => [...components, ...bindings, ...generics])
    .some((member) => member.name === name && member.public);
}

export function allComponents(planner: Planner, id: EntityId): Component[] {
  return lineage(planner, id).flatMap(({ components }) => components);
}

function isReference({ storage, type }: Data): boolean {
  return storage === "pointer" || ["procedure", "address", "pointer"].includes(type.tag);
}

/** The types that a component's value may have. */
function typesOf(planner: Planner, { type }: Component): readonly RecordType[] {
  if (type.tag === "any") return planner.records;
  if (type.tag !== "record") return [];
  return type.polymorphic ? family(planner, type.record) : [planner.entity(type.record, "record")];
}

/** The components of the type and of everything that it contains, short of what pointers lead to. */
export function deepComponents(planner: Planner, id: EntityId): readonly Component[] {
  return planner.once(`components ${id}`, () => {
    const depths = new Map([[id, 0]]);
    const components: Component[] = [];
    const followed = new Set<readonly RecordType[]>();
    for (const [next, depth] of depths) {
      if (depth > limits.nesting)
        fail("limit-exceeded", `types lie more than ${limits.nesting} deep within this one`, planner.entity(id).at);
      for (const component of allComponents(planner, next)) {
        components.push(component);
        const records = typesOf(planner, component);
        // Many components may lead to one large family.
        if (component.storage === "pointer" || followed.has(records)) continue;
        followed.add(records);
        for (const record of records) if (!depths.has(record.id)) depths.set(record.id, depth + 1);
      }
    }
    return components;
  });
}

export function holdsPointers(planner: Planner, id: EntityId): boolean {
  const mayRefer = (component: Component): boolean => isReference(component) || component.type.tag === "unknown";
  return planner.once(`pointers ${id}`, () => deepComponents(planner, id).some(mayRefer));
}

/** A polymorphic part counts, because it may be a copy of an object whose class Python wrote. */
export function refers(planner: Planner, id: EntityId): boolean {
  const isDynamic = ({ type }: Component): boolean => type.tag === "any" || (type.tag === "record" && type.polymorphic);
  return holdsPointers(planner, id) || deepComponents(planner, id).some(isDynamic);
}

/** Whether every reference that the object leads to lies in its own bytes. */
export function refersInline(planner: Planner, id: EntityId): boolean {
  return !deepComponents(planner, id).some(({ storage, type }) => {
    if (type.tag !== "record") return type.tag === "any" || type.tag === "unknown";
    return storage !== "plain" && (type.polymorphic || refers(planner, type.record));
  });
}

/** Without allocatable parts or pointers, a value is its bytes. */
export function isPlain(planner: Planner, data: Data): boolean {
  const { type } = data;
  const parts = [data, ...(type.tag === "record" ? deepComponents(planner, type.record) : [])];
  return parts.every((part) => part.storage === "plain" && !isReference(part) && part.type.tag !== "unknown");
}

/** The type, and all that its parts may have. */
function typesWithin(planner: Planner, id: EntityId): EntityId[] {
  const held = deepComponents(planner, id).filter(({ storage }) => storage !== "pointer");
  const families = new Set(held.map((part) => typesOf(planner, part)));
  return [id, ...[...families].flat().map((part) => part.id)];
}

function hasFinalizer(planner: Planner, id: EntityId): boolean {
  return lineage(planner, id).some(({ finalized }) => finalized);
}

/** Whether dropping an object may run a finalizer, at any depth. */
export function isFinalized(planner: Planner, id: EntityId): boolean {
  return typesWithin(planner, id).some((part) => hasFinalizer(planner, part));
}

/** Whether an object can go to another address, and be dropped there without more ado. */
export function isMovable(planner: Planner, id: EntityId): boolean {
  return deepComponents(planner, id).every((part) => isPlain(planner, part)) && !isFinalized(planner, id);
}

/** Whether a finalizer at any depth may free what a copy of the object still points to. */
export function finalizesPointers(planner: Planner, id: EntityId): boolean {
  return typesWithin(planner, id).some((part) => ownsPointers(planner, part));
}

function ownsPointers(planner: Planner, id: EntityId): boolean {
  return (
    hasFinalizer(planner, id) &&
    deepComponents(planner, id).some((part) => isReference(part) && part.type.tag !== "procedure")
  );
}

export function definesAssignment(planner: Planner, id: EntityId): boolean {
  return lineage(planner, id).some(({ generics }) => generics.some(({ name }) => name === "assignment(=)"));
}

/** Assignment that copies a pointer which a finalizer frees would free it twice. */
export function isAssignable(planner: Planner, id: EntityId, outer: readonly EntityId[] = []): boolean {
  const { name, at } = planner.entity(id);
  if (outer.includes(id))
    fail("circular-definition", `the type ${name} contains itself`, at, {
      help: "make the component allocatable or a pointer",
    });
  return planner.once(`assignable ${id}`, () => {
    if (definesAssignment(planner, id)) return true;
    if (ownsPointers(planner, id)) return false;
    const inline = allComponents(planner, id).filter(({ storage }) => storage === "plain");
    return inline.every(({ type }) => type.tag !== "record" || isAssignable(planner, type.record, [...outer, id]));
  });
}
