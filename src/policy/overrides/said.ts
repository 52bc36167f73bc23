/** Finds what is said about a procedure, and refuses what cannot be done. */
import type { EntityId } from "../../semantics/ir.js";
import type { ArgumentOverride, Override } from "../../semantics/override.js";
import { fail } from "../../source/diagnostic.js";
import type { Planner } from "../planner.js";

export type Speaker = Pick<ArgumentOverride, "source" | "at">;

/** A faulty contract fails the run. Any other faulty override only leaves its procedure out. */
export function refuseOverride({ source, at }: Speaker, message: string, help?: string): never {
  return fail(source === "contract" ? "contract-mismatch" : "unusable-override", message, at, help ? { help } : {});
}

/** `source` ends up naming whoever gave the intent. */
function outrank(higher: ArgumentOverride, lower: ArgumentOverride | undefined): ArgumentOverride {
  if (!lower) return higher;
  const { intent, returned, copied, ...rest } = lower;
  if (higher.intent || higher.hidden) return { ...rest, ...higher };
  return { ...lower, ...higher, source: intent ? lower.source : higher.source };
}

/** A contract's entry outranks what the source's own directives say. */
export function overrideOf(planner: Planner, id: EntityId, entry: Override | undefined): Override | undefined {
  const own = planner.input.overrides?.[id];
  if (!own || !entry) return entry ?? own;
  const merged = Object.entries(entry.arguments).map(([name, said]) => [name, outrank(said, own.arguments[name])]);
  return {
    ...entry,
    arguments: Object.assign(Object.create(null), own.arguments, Object.fromEntries(merged)),
    checks: [...own.checks, ...entry.checks],
    nogil: own.nogil || entry.nogil,
    result: entry.result ? outrank(entry.result, own.result) : own.result,
  };
}
