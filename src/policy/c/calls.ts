/** What is particular to the call of a C function, as a whole. */
import type { Procedure } from "../../semantics/ir.js";
import { type CallSite, planCall } from "../calls.js";
import { has } from "../parameters.js";
import type { Argument, Call, CallFlag } from "../plan.js";
import { flagsOf, type Planner } from "../planner.js";
import { holdsPointers } from "../records.js";
import { reachable } from "./elements.js";

export function cCall(planner: Planner, procedure: Procedure, site: Partial<CallSite>): Call {
  const { header, spelling } = reachable(procedure);
  const shim = planner.once(`shim ${procedure.id} ${site.override?.at}`, () => planner.keys.make(spelling, "shim"));
  return planCall(planner, procedure, { shim, action: () => ({ tag: "cCall", header, callee: spelling }), ...site });
}

export function remarksOnPointer(planner: Planner, { name, element, source, extents, destructor }: Argument): string[] {
  if (element.tag !== "cPointer") return [];
  const isString = element.view === "characters" && element.constant;
  if (destructor && !isString)
    return [`\`${destructor.name.replace("__builtin_", "")}\` frees \`${name}\` when its last reference goes.`];
  if (source !== "passed") return [];
  if (element.target?.tag === "callable") {
    const obstacle = planner.callbacks[element.target.callback]?.c?.obstacle;
    return obstacle ? [`\`${name}\` takes no Python callable: ${obstacle}.`] : [];
  }
  const isBuffer = !isString && (element.view === "bytes" || element.target?.tag === "number");
  const isChecked = extents?.every(Boolean) === true;
  return isBuffer && !isChecked
    ? [`The length of \`${name}\` is not checked: one that is too short corrupts memory.`]
    : [];
}

/** Whether anything may have to be kept, freed or put back after the call. */
function settles(planner: Planner, args: readonly Argument[]): boolean {
  const pointers = args.filter(({ element, declared: { type } }) => {
    const record = type.tag === "pointer" ? type.target : type;
    return element.tag === "cPointer" || (record?.tag === "record" && holdsPointers(planner, record.record));
  });
  return pointers.some((argument) => {
    const { element, source, destructor, keptBy } = argument;
    if (destructor || keptBy !== undefined || has(argument, "kept") || has(argument, "freed")) return true;
    if (element.tag !== "cPointer") return source === "made" && pointers.length > 1;
    const isWrittenStruct =
      source === "passed" && element.target?.tag === "object" && element.view === "typed" && !element.constant;
    const isString = element.view === "characters" && element.constant;
    const canKeep = source === "made" ? !isString : element.target?.tag === "object" || !element.target;
    return isWrittenStruct || (canKeep && pointers.length > 1);
  });
}

export function cCallFlags(planner: Planner, args: readonly Argument[], nogil: boolean): CallFlag[] {
  const { options, input } = planner;
  const hasWorkers = options.openmp || input.program.headers?.some(({ threaded }) => threaded) === true;
  return flagsOf<CallFlag>({
    nogil: nogil || options.nogil,
    callsBack: hasWorkers || args.some((argument) => has(argument, "kept")),
    settles: settles(planner, args),
  });
}
