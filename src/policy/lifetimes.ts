/** What a call may keep, and what else the runtime must take care of around it. */
import type { ProcedureEffects } from "../semantics/effects/effects.js";
import type { Dummy, Procedure } from "../semantics/ir.js";
import { isObject } from "./elements.js";
import { has } from "./parameters.js";
import type { Argument, CallFlag } from "./plan.js";
import type { Planner } from "./planner.js";
import { family, refers } from "./records.js";

/** The build puts local arrays up to this size on the stack when calls can nest. Larger ones are static. */
const largestStackArray = 1024 * 1024;

const storeOrder = ["nowhere", "static", "heap"] as const;
const writeOrder = ["never", "unseen", "written"] as const;

function worst<T>(order: readonly T[], values: readonly T[]): T {
  return order.findLast((value) => values.includes(value)) ?? (order[0] as T);
}

/** Overrides of one binding have the same dummy names, and any of them may be the one that runs. */
export function effectsOf(planner: Planner, bodies: readonly Procedure[]): ProcedureEffects | undefined {
  const all = bodies.map(({ id }) => planner.input.effects[id]);
  if (all.length <= 1 || !all.every((effects) => effects !== undefined)) return all.length === 1 ? all[0] : undefined;
  const names = Object.keys(all[0]?.writes ?? {});
  return {
    ...(all[0] as ProcedureEffects),
    writes: Object.fromEntries(
      names.map((name) => [
        name,
        worst(
          writeOrder,
          all.map(({ writes }) => writes[name] ?? "unseen"),
        ),
      ]),
    ),
    keeps: all.flatMap(({ keeps }) => keeps),
    stores: worst(
      storeOrder,
      all.map(({ stores }) => stores),
    ),
    callsBack: all.some(({ callsBack }) => callsBack),
    largestLocalBytes: Math.max(...all.map(({ largestLocalBytes }) => largestLocalBytes)),
  };
}

export function isKept(dummy: Dummy, effects: ProcedureEffects | undefined): boolean {
  if (dummy.type.tag === "address") return true;
  const canBePointedTo = dummy.type.tag === "procedure" || dummy.target || dummy.storage === "pointer";
  return canBePointedTo && (effects?.keeps.includes(dummy.name) ?? true);
}

function mayRefer(planner: Planner, { declared: { type } }: Argument): boolean {
  if (type.tag !== "record") return type.tag === "any";
  const records = type.polymorphic ? family(planner, type.record) : [planner.entity(type.record, "record")];
  return records.some(({ id }) => refers(planner, id));
}

/** `stores` is undefined where the body is unknown. */
export function keepingFlags(
  planner: Planner,
  args: readonly Argument[],
  stores: ProcedureEffects["stores"] | undefined,
): Partial<Record<CallFlag, boolean>> {
  const keepsArgument = args.some((argument) => has(argument, "kept"));
  const objects = args.filter(({ element }) => isObject(element));
  const where = stores ?? (keepsArgument || objects.length > 0 ? "heap" : "nowhere");
  const sharesBetweenObjects = objects.length > 1 && objects.some((argument) => mayRefer(planner, argument));
  return {
    keeps: keepsArgument || sharesBetweenObjects || where !== "nowhere",
    storesStatic: where === "static",
    storesHeap: where === "heap",
  };
}

export function reentryFlags(
  planner: Planner,
  args: readonly Argument[],
  effects: ProcedureEffects | undefined,
  hasBodies: boolean,
  asksNogil = false,
): Partial<Record<CallFlag, boolean>> {
  const { nogil, openmp } = planner.options;
  const callsBack =
    args.some(({ element }) => element.tag === "callable") ||
    (effects?.callsBack ?? (!hasBodies && (openmp || args.some(({ element }) => isObject(element)))));
  // Under nogil and OpenMP every local is on the stack.
  const hasStaticLocals = !nogil && !openmp && (effects?.largestLocalBytes ?? 0) > largestStackArray;
  return { nogil: nogil || asksNogil, callsBack, notReentrant: (callsBack || asksNogil) && hasStaticLocals };
}
