/** Types that the glue declares again with public components, to reach all of an object's state. */
import type { Component, EntityId } from "../semantics/ir.js";
import { classKey, refuseForm } from "./elements.js";
import { isDeclarable } from "./formulas.js";
import { attempt, type Planner } from "./planner.js";
import { deepComponents, holdsPointers, lineage } from "./records.js";

function checkComponent(planner: Planner, component: Component): void {
  const { type } = component;
  if (!isDeclarable(planner, [], component) || component.coarray) {
    refuseForm(component, "a component that the glue cannot declare");
  }
  if (type.tag === "record" && type.polymorphic) classKey(planner, type.record, component);
}

/** For a type without pointers. */
export function addTwin(planner: Planner, id: EntityId): void {
  const parts = deepComponents(planner, id);
  for (const component of parts) checkComponent(planner, component);
  const ids = parts.flatMap(({ type }) => (type.tag === "record" && !type.polymorphic ? [type.record] : []));
  for (const record of [id, ...ids].flatMap((part) => lineage(planner, part))) {
    planner.twins[record.id] ??= { key: planner.keys.make(record.module, record.name, "twin"), record };
  }
}

/** gfortran's copy of a recursive type shares the deeper levels, and its copy of a class(*) string crashes. */
function isMiscopied(planner: Planner, component: Component): boolean {
  const { type, storage } = component;
  if (storage !== "allocatable" || type.tag !== "record") return storage === "allocatable" && type.tag === "any";
  return !type.polymorphic && deepComponents(planner, type.record).includes(component);
}

/** Who makes a deep copy of the type. A type with pointers is only ever assigned, as its author defines. */
export function copyingOf(planner: Planner, id: EntityId): "compiler" | "glue" | "impossible" {
  const isAtRisk = planner.input.target.compiler === "gfortran" && !holdsPointers(planner, id);
  if (!isAtRisk || !deepComponents(planner, id).some((component) => isMiscopied(planner, component))) return "compiler";
  return "value" in attempt(() => addTwin(planner, id)) ? "glue" : "impossible";
}
