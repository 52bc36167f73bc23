/** plan -> Fortran glue, in files that compile independently of one another. */
import { has } from "../../policy/parameters.js";
import type { Call, CallbackPlan, Plan } from "../../policy/plan.js";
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

/** A polymorphic array may be made of objects whose class Python wrote. */
function mayNeedProxies({ args }: Call): boolean {
  return args.some((argument) => argument.rank !== 0 && has(argument, "polymorphic"));
}

export function emitFortran(plan: Plan): TextFile[] {
  if (!plan.hasFortran) return [];
  const calls = [...callsByShim(plan).values()].filter(({ action }) => action.tag !== "cCall");
  const first = calls.filter((call, index) => index < shimsPerFile || mayNeedProxies(call));
  const rest = calls.slice(shimsPerFile).filter((call) => !mayNeedProxies(call));
  const later = Array.from({ length: Math.ceil(rest.length / shimsPerFile) }, (_, index) =>
    rest.slice(index * shimsPerFile, (index + 1) * shimsPerFile),
  );
  return [first, ...later].map((group, index) => {
    const unit = new Unit(plan);
    if (index === 0) addShared(unit);
    for (const call of group) addShim(unit, call);
    // Outside the first file, a trampoline serves only as an interface.
    for (const key of unit.callbacks) addTrampoline(unit, plan.callbacks[key] as CallbackPlan);
    return { path: `_glue/shims${index + 1}.f90`, text: unit.text(`ferrule_shims${index + 1}`) };
  });
}
