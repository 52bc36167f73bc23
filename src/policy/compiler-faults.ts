/** Calls that a compiler gets wrong however the glue writes them. */
import type { Dummy, Procedure } from "../semantics/ir.js";
import { isPolymorphic, refuseForm } from "./elements.js";
import type { Planner } from "./planner.js";
import { isAssignable, lineage } from "./records.js";

/** The oldest version that is known to keep the length. */
const gfortranKeepsLengths = 16;

/** Where a function's result is an array or has a computed length, gfortran passes a copy of each deferred length. */
export function losesLength({ input: { target } }: Planner, { result }: Procedure, dummy: Dummy): boolean {
  if (target.compiler !== "gfortran" || Number.parseInt(target.version, 10) >= gfortranKeepsLengths) return false;
  if (!result || dummy.type.tag !== "character" || dummy.type.length !== "deferred" || dummy.intent === "in")
    return false;
  const length = result.type.tag === "character" ? result.type.length : "assumed";
  return result.shape.tag !== "scalar" || (typeof length !== "string" && length.tag !== "integer");
}

export function checkCompilerFaults(planner: Planner, procedure: Procedure): void {
  const lost = procedure.dummies.find((dummy) => losesLength(planner, procedure, dummy));
  if (lost) refuseForm(lost, "a string whose new length this gfortran loses in a function with such a result");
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
