/** Types that the glue declares again with public components, to reach all of an object's state. */
import type { Component, EntityId } from "../semantics/ir.js";
import { refuseForm } from "./elements.js";
import { isDeclarable } from "./formulas.js";
import { attempt, type Planner } from "./planner.js";
import { deepComponents, holdsPointers, isPublicType, lineage } from "./records.js";

/** The type of a component that a twin holds as a twin too. */
export function twinnedType({ type, storage }: Component): EntityId | undefined {
  return type.tag === "record" && !type.polymorphic && storage !== "pointer" ? type.record : undefined;
}

export function addTwin(planner: Planner, id: EntityId): void {
  const records = new Set(lineage(planner, id));
  for (const record of records) {
    if (record.parameterized) refuseForm(record, "a type with parameters");
    for (const component of record.components) {
      if (!isDeclarable(planner, [], component) || component.coarray || component.type.tag === "unknown")
        refuseForm(component, "a component that the glue cannot declare");
      const inner = twinnedType(component);
      for (const part of inner ? lineage(planner, inner) : []) records.add(part);
    }
  }
  for (const record of records)
    planner.twins[record.id] ??= { key: planner.keys.make(record.module, record.name, "twin"), record };
}

/** gfortran's copy of a recursive type shares the deeper levels, and its copy of a class(*) string crashes. */
function isMiscopied(planner: Planner, component: Component): boolean {
  const { type, storage } = component;
  if (storage !== "allocatable" || type.tag !== "record") return storage === "allocatable" && type.tag === "any";
  return !type.polymorphic && deepComponents(planner, type.record).includes(component);
}

export function isMiscopiedType(planner: Planner, id: EntityId): boolean {
  const isGfortran = planner.input.target.compiler === "gfortran";
  return isGfortran && deepComponents(planner, id).some((component) => isMiscopied(planner, component));
}

/** Who makes a deep copy of the type. A type with pointers is only ever assigned, as its author defines. */
export function copyingOf(planner: Planner, id: EntityId): "compiler" | "glue" | "impossible" {
  if (holdsPointers(planner, id) || !isMiscopiedType(planner, id)) return "compiler";
  const isNamed = ({ type }: Component): boolean =>
    type.tag !== "record" || !type.polymorphic || isPublicType(planner, planner.entity(type.record, "record"));
  const isPossible = deepComponents(planner, id).every(isNamed) && "value" in attempt(() => addTwin(planner, id));
  return isPossible ? "glue" : "impossible";
}
