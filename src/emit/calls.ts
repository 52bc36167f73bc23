import type { Call, Destructor, Key, Plan } from "../policy/plan.js";

/** One call for each shim, in the order of the plan. */
export function callsByShim({ functions, members }: Plan): Map<Key, Call> {
  const calls = new Map<Key, Call>();
  const add = (call: Call | undefined): void => {
    if (call && call.action.tag !== "cLayout" && !calls.has(call.shim)) calls.set(call.shim, call);
  };
  for (const { overloads } of Object.values(functions)) overloads.forEach(add);
  for (const { get, set, lowerBounds } of Object.values(members)) [get, set, lowerBounds].forEach(add);
  return calls;
}

/** How many pointers the shim takes: one for each argument, and the steps of a loop. */
export function arityOf({ args, flags }: Call): number {
  return args.length + Number(flags.includes("loops"));
}

export function destructorsOf(plan: Plan): Destructor[] {
  const all = Object.values(plan.functions).flatMap(({ overloads }) =>
    overloads.flatMap(({ args }) => args.flatMap(({ destructor }) => destructor ?? [])),
  );
  return [...new Map(all.map((destructor) => [destructor.key, destructor])).values()];
}
