/** The class of a derived type. */
import type { Component, Generic, RecordType } from "../semantics/ir.js";
import { subclassingOf } from "./deferred.js";
import { classKey, isPolymorphic } from "./elements.js";
import { addFunction, genericFunction } from "./functions.js";
import { Listing, type Outcome, type Selection } from "./listing.js";
import { componentMember, hiddenMember } from "./members.js";
import { methodsOf } from "./methods.js";
import { pythonName } from "./names.js";
import { addDefinedMethods, memberName } from "./overrides/definitions.js";
import type { Access, ClassPlan } from "./plan.js";
import { attempt, flagsOf, type Planner, unlessRefused } from "./planner.js";
import {
  deepComponents,
  family,
  holdsPointers,
  isAssignable,
  isFinalized,
  isMovable,
  isPlain,
  isPublicType,
  lineage,
  ownLineage,
  refers,
  refersInline,
} from "./records.js";
import { copyingOf, isMiscopiedType } from "./twins.js";

export interface PlannedClass {
  readonly plan: ClassPlan;
  readonly outcomes: readonly Outcome[];
  /** Whether a pickle can hold each of the components that it adds. */
  readonly isStateWhole: boolean;
}

/** The generic that some module exports under the type's own name. */
function constructorOf(planner: Planner, record: RecordType): Generic | undefined {
  const constructors = planner.once("constructors", () => {
    const found = new Map<string, Generic>();
    for (const { exports } of planner.input.program.modules) {
      const entities = exports.map(({ name, entity }) => ({ name, entity: planner.entity(entity) }));
      const records = new Map(
        entities.filter(({ entity }) => entity.tag === "record").map(({ name, entity }) => [name, entity.id]),
      );
      for (const { name, entity } of entities) {
        const id = records.get(name);
        if (id && entity.tag === "generic" && entity.specifics.length > (found.get(id)?.specifics.length ?? 0))
          found.set(id, entity);
      }
    }
    return found;
  });
  return constructors.get(record.id);
}

/** Gives whether the component's value can go into a pickle. */
function addComponent(planner: Planner, listing: Listing, record: RecordType, component: Component): boolean {
  const name = memberName(planner, record.id, component.name);
  const plan = (): ReturnType<typeof componentMember> => componentMember(planner, record.id, component);
  if (component.public && name && listing.addMember(name, "component", component.at, component, plan))
    return !plan().flags.includes("readOnly");
  const mayPickle =
    isPlain(planner, component) && !holdsPointers(planner, record.id) && !hasPolymorphicState(planner, record);
  const hidden = mayPickle ? unlessRefused(() => hiddenMember(planner, record, component)) : undefined;
  if (hidden) listing.entries.push({ tag: "member", name: hidden.name, key: hidden.key });
  return hidden !== undefined;
}

function hasPolymorphicState(planner: Planner, record: RecordType): boolean {
  return deepComponents(planner, record.id).some(({ type }) => isPolymorphic(type));
}

/** Their objects have this class, but only the compiler can copy what it cannot name. */
function copiesPrivateExtensions(planner: Planner, record: RecordType): boolean {
  const hidden = family(planner, record.id).filter((extension) => !isPublicType(planner, extension));
  return hidden.length > 0 && hidden.every(({ id }) => !holdsPointers(planner, id) && !isMiscopiedType(planner, id));
}

export function planClass(planner: Planner, record: RecordType, selection: Selection): PlannedClass {
  const key = classKey(planner, record.id, record);
  const access = planner.accesses[record.id] as Access;
  const name = planner.nameOf(record.id, access.name) ?? pythonName(access.name);
  const module = planner.namespaceOf(access.module);
  const path = module ? [module, name] : [name];
  const listing = new Listing(path, (member) => !selection.isSkipped(member));
  const own = ownLineage(planner, record.id);
  const parent = lineage(planner, record.id)[own.length];
  const components = own.toReversed().flatMap((ancestor) => ancestor.components);
  const isStateWhole = components.map((component) => addComponent(planner, listing, record, component)).every(Boolean);
  for (const { candidates, at, ...method } of methodsOf(planner, own)) {
    const heading = { ...method, name: memberName(planner, record.id, method.name) ?? "", module, owner: key };
    if (heading.name)
      listing.addFunction(heading.name, "method", at, candidates, () => addFunction(planner, heading, candidates));
  }
  const defined = addDefinedMethods(planner, listing, record, { key, name, module });
  const generic = defined ? undefined : constructorOf(planner, record);
  const initializer =
    generic && attempt(() => genericFunction(planner, generic, { name, module, role: "constructor" }));
  if (initializer)
    listing.noteOmitted(
      "__init__",
      "method",
      generic.at,
      "value" in initializer ? initializer.value : { omitted: [{ name, ...initializer }] },
    );
  const copying = copyingOf(planner, record.id);
  const plan: ClassPlan = {
    key,
    name,
    module,
    doc: planner.docOf(record),
    record: record.id,
    extensible: record.layout === "extensible",
    copiedByGlue: copying === "glue",
    parent: parent && classKey(planner, parent.id, parent),
    flags: flagsOf({
      abstract: record.abstract,
      copyable: !holdsPointers(planner, record.id) && copying !== "impossible",
      assignable: isAssignable(planner, record.id) && copying !== "impossible",
      refers: refers(planner, record.id),
      refersInline: refers(planner, record.id) && refersInline(planner, record.id),
      movable: isMovable(planner, record.id),
      copiesPrivate: copiesPrivateExtensions(planner, record),
      finalized: isFinalized(planner, record.id),
    }),
    entries: listing.entries,
    initializer: initializer && "value" in initializer ? initializer.value.plan.key : defined,
    ...subclassingOf(planner, record),
  };
  return { plan, outcomes: listing.outcomes, isStateWhole };
}

/** A class pickles if its own state is whole, and so is that of its ancestors and of every object within it. */
export function withPickling(planner: Planner, classes: readonly PlannedClass[]): ClassPlan[] {
  const broken = new Set(classes.filter(({ isStateWhole }) => !isStateWhole).map(({ plan }) => plan.record));
  const isWhole = (id: string): boolean => !lineage(planner, id).some((ancestor) => broken.has(ancestor.id));
  return classes.map(({ plan }) => {
    const parts = deepComponents(planner, plan.record);
    const holdsWholeObjects = parts.every(
      ({ type }) => !isPolymorphic(type) && (type.tag !== "record" || isWhole(type.record)),
    );
    const pickles = plan.flags.includes("copyable") && isWhole(plan.record) && holdsWholeObjects;
    return pickles ? { ...plan, flags: [...plan.flags, "picklable"] } : plan;
  });
}
