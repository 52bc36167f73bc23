/** The deferred bindings of an abstract type, as callbacks that a Python subclass implements. */
import type { RecordType } from "../semantics/ir.js";
import { addCallback } from "./callbacks.js";
import { classKey } from "./elements.js";
import type { Key } from "./plan.js";
import { type Planner, unlessRefused } from "./planner.js";
import { findBinding, isPublicType, lineage } from "./records.js";

function planDeferred(planner: Planner, record: RecordType): Key[] | undefined {
  const key = classKey(planner, record.id, record);
  const names = new Set(lineage(planner, record.id).flatMap(({ bindings }) => bindings.map(({ name }) => name)));
  const deferred = [...names]
    .flatMap((name) => findBinding(planner, record.id, name) ?? [])
    .filter((binding) => binding.deferred);
  const callbacks: Key[] = [];
  for (const { name, passed, procedure, public: isPublic } of deferred) {
    // No type outside the module can override a private binding, and a nopass one has no object to call a method of.
    if (!isPublic || passed === undefined) break;
    const binding = { class: key, name, passed };
    const callback = unlessRefused(() =>
      addCallback(planner, planner.entity(procedure, "procedure"), planner.keys.make(key, name, "deferred"), binding),
    );
    if (callback) callbacks.push(callback);
  }
  if (callbacks.length === deferred.length) return callbacks;
  for (const callback of callbacks) delete planner.callbacks[callback];
  return undefined;
}

/** Undefined unless the type is abstract, and Python can implement them all. */
export function deferredCallbacks(planner: Planner, record: RecordType): Key[] | undefined {
  if (!record.abstract || !isPublicType(planner, record)) return undefined;
  return planner.once(`deferred ${record.id}`, () => planDeferred(planner, record));
}
