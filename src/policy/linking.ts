import type { Procedure } from "../semantics/ir.js";
import { fail } from "../source/diagnostic.js";
import type { Key } from "./plan.js";
import type { Planner } from "./planner.js";

/** Leaves out a procedure that an earlier link has shown to be missing, or to call one that is. */
export function checkLinkable({ input, options }: Planner, { id, name, bindName, defined, at }: Procedure): void {
  const symbol = bindName ?? name;
  if ((options.prebuilt || !defined) && options.missingSymbols?.includes(symbol)) {
    fail("unlinkable-procedure", `no compiled source or library defines ${symbol}`, at);
  }
  const lacks = input.effects[id]?.lacks;
  if (lacks !== undefined)
    fail("unlinkable-procedure", `${name} needs ${lacks}, which no source or library defines`, at);
}

export function checkCompiled({ options }: Planner, shim: Key, { name, at }: Pick<Procedure, "name" | "at">): void {
  const complaint = options.rejectedShims?.[shim];
  if (complaint) fail("rejected-glue", `the compiler fails on the glue for '${name}' (${complaint})`, at);
}
