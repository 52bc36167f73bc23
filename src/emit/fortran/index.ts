/** plan -> Fortran glue, in files that compile independently of one another. */
import type { CallbackPlan, Plan } from "../../policy/plan.js";
import type { TextFile } from "../../toolchain/recipe.js";
import { callsByShim } from "../calls.js";
import { addClass, addClassify } from "./classes.js";
import { addShim } from "./shims.js";
import { addTrampoline, addTrampolineAddress } from "./trampolines.js";
import { Unit } from "./unit.js";

/** A small package is one run of the compiler, and a large one uses several cores. */
const shimsPerFile = 400;

function addShared(unit: Unit): void {
  const classes = Object.values(unit.plan.classes).filter(({ c }) => !c);
  for (const plan of classes) addClass(unit, plan);
  if (classes.length > 0) addClassify(unit, classes);
  for (const callback of Object.values(unit.plan.callbacks))
    if (!callback.binding && !callback.c) addTrampolineAddress(unit, callback);
}

export function emitFortran(plan: Plan): TextFile[] {
  if (!plan.hasFortran) return [];
  const calls = [...callsByShim(plan).values()].filter(({ action }) => action.tag !== "cCall");
  return Array.from({ length: Math.max(Math.ceil(calls.length / shimsPerFile), 1) }, (_, index) => {
    const unit = new Unit(plan);
    if (index === 0) addShared(unit);
    for (const call of calls.slice(index * shimsPerFile, (index + 1) * shimsPerFile)) addShim(unit, call);
    // Outside the first file, a trampoline serves only as an interface.
    for (const key of unit.callbacks) addTrampoline(unit, plan.callbacks[key] as CallbackPlan);
    return { path: `_glue/shims${index + 1}.f90`, text: unit.text(`ferrule_shims${index + 1}`) };
  });
}
