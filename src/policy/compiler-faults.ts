/** Calls that a compiler gets wrong however the glue writes them. */
import type { Dummy, Procedure } from "../semantics/ir.js";
import { isPolymorphic, refuseForm } from "./elements.js";
import type { Planner } from "./planner.js";
import { isAssignable, lineage } from "./records.js";

function isGfortran12({ input: { target } }: Planner): boolean {
  return target.compiler === "gfortran" && Number.parseInt(target.version, 10) <= 12;
}

/** Where a function's result is an array or has a computed length, it passes a copy of each deferred length. */
export function losesLength(planner: Planner, { result }: Procedure, dummy: Dummy): boolean {
  if (!isGfortran12(planner)) return false;
  if (!result || dummy.type.tag !== "character" || dummy.type.length !== "deferred" || dummy.intent === "in")
    return false;
  const length = result.type.tag === "character" ? result.type.length : "assumed";
  return result.shape.tag !== "scalar" || (typeof length !== "string" && length.tag !== "integer");
}

/** Its callers and callees disagree on the order of strings' lengths and of the flags that tell presence. */
function checkHiddenArguments(planner: Planner, { dummies, bindName }: Procedure): void {
  if (!isGfortran12(planner) || bindName !== undefined) return;
  const hasLength = ({ type }: Dummy): boolean =>
    (type.tag === "procedure" && type.interface ? planner.entity(type.interface, "procedure").result?.type : type)
      ?.tag === "character";
  const firstText = dummies.findIndex(hasLength);
  const flagged = dummies.find(({ optional, value }, index) => optional && value && index >= firstText);
  if (flagged && firstText >= 0)
    refuseForm(flagged, "an optional value after a string, which gfortran 12 passes wrongly (13 does not)");
}

export function checkCompilerFaults(planner: Planner, procedure: Procedure): void {
  const lost = procedure.dummies.find((dummy) => losesLength(planner, procedure, dummy));
  if (lost) refuseForm(lost, "a string whose length gfortran 12 loses beside such a result (13 does not)");
  checkHiddenArguments(planner, procedure);
  const { result } = procedure;
  if (result?.type.tag !== "record" || !isPolymorphic(result.type)) return;
  if (result.shape.tag === "scalar" || result.storage !== "allocatable") return;
  // gfortran can only assign such a result, and a defined assignment would not allocate.
  const { record } = result.type;
  const isDefined = lineage(planner, record).some(({ generics }) =>
    generics.some(({ name }) => name === "assignment(=)"),
  );
  if (isDefined || !isAssignable(planner, record))
    refuseForm(result, "a polymorphic array result that plain assignment cannot take");
}
