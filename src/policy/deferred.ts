/** The deferred bindings of an abstract type, as callbacks that a Python subclass implements. */
import type { Binding, RecordType } from "../semantics/ir.js";
import { addCallback } from "./callbacks.js";
import { classKey, refuseForm } from "./elements.js";
import type { ClassPlan, Key } from "./plan.js";
import { attempt, type Planner } from "./planner.js";
import { findBinding, isPublicType, lineage } from "./records.js";

type Subclassing = Pick<ClassPlan, "deferred" | "remarks">;

function callbackFor(planner: Planner, owner: Key, binding: Binding): Key {
  const { name, passed, procedure } = binding;
  if (!binding.public) refuseForm(binding, "private, so no type outside its module can override it");
  if (passed === undefined) refuseForm(binding, "nopass, so its call has no object to find a method on");
  const key = planner.keys.make(owner, name, "deferred");
  return addCallback(planner, planner.entity(procedure, "procedure"), key, { class: owner, name, passed });
}

function planSubclassing(planner: Planner, record: RecordType): Subclassing {
  const owner = classKey(planner, record.id, record);
  const names = new Set(lineage(planner, record.id).flatMap(({ bindings }) => bindings.map(({ name }) => name)));
  const outcomes = [...names]
    .flatMap((name) => findBinding(planner, record.id, name) ?? [])
    .filter((binding) => binding.deferred)
    .map((binding) => ({ name: binding.name, ...attempt(() => callbackFor(planner, owner, binding)) }));
  const deferred = outcomes.flatMap((outcome) => ("value" in outcome ? [outcome.value] : []));
  const remarks = outcomes.flatMap((outcome) =>
    "refusal" in outcome ? [`No Python subclass can implement \`${outcome.name}\`: ${outcome.refusal.message}.`] : [],
  );
  if (remarks.length === 0) return { deferred };
  for (const key of deferred) delete planner.callbacks[key];
  return { deferred: undefined, remarks };
}

/** `deferred` is undefined unless the type is abstract, and Python can implement them all. */
export function subclassingOf(planner: Planner, record: RecordType): Subclassing {
  if (!record.abstract || !isPublicType(planner, record)) return { deferred: undefined };
  return planner.once(`subclassing ${record.id}`, () => planSubclassing(planner, record));
}
