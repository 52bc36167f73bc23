/** Calls that a compiler gets wrong however the glue writes them. */
import type { Data, Dummy, EntityId, Procedure, RecordType } from "../semantics/ir.js";
import { isPolymorphic, refuseForm } from "./elements.js";
import type { Planner } from "./planner.js";
import { concreteFamily, deepComponents, definesAssignment, finalizesPointers, isAssignable } from "./records.js";

function isGfortran(planner: Planner): boolean {
  return planner.input.target.compiler === "gfortran";
}

function isGfortranUpTo(version: number, planner: Planner): boolean {
  return isGfortran(planner) && Number.parseInt(planner.input.target.version, 10) <= version;
}

/** Where a function's result is an array or has a computed length, it passes a copy of each deferred length. */
export function losesLength(planner: Planner, { result }: Procedure, dummy: Dummy): boolean {
  if (!isGfortranUpTo(12, planner)) return false;
  if (!result || dummy.type.tag !== "character" || dummy.type.length !== "deferred" || dummy.intent === "in")
    return false;
  const length = result.type.tag === "character" ? result.type.length : "assumed";
  return result.shape.tag !== "scalar" || (typeof length !== "string" && length.tag !== "integer");
}

/** gfortran's callers and callees can disagree on the hidden arguments: lengths, and flags that tell presence. */
function checkHiddenArguments(planner: Planner, { dummies, bindName }: Procedure): void {
  if (!isGfortran(planner) || bindName !== undefined) return;
  let [followsText, followsNamer] = [false, false];
  for (const dummy of dummies) {
    const { type, optional, value } = dummy;
    const held =
      type.tag === "procedure" && type.interface ? planner.entity(type.interface, "procedure").result : dummy;
    const length = held?.type.tag === "character" ? held.type.length : undefined;
    followsText ||= length !== undefined;
    if (optional && value && followsText && isGfortranUpTo(12, planner))
      refuseForm(dummy, "an optional value after a string, which gfortran 12 passes wrongly (13 does not)");
    if (followsNamer && (typeof length === "string" || (optional && value)))
      refuseForm(
        dummy,
        "an argument that gfortran passes wrongly after a function that gives a deferred-length string",
      );
    followsNamer ||= type.tag === "procedure" && length === "deferred";
  }
}

/** gfortran 13 and newer hand a caller a shallow copy of a result, and then finalize the original. */
export function finalizesOriginal(planner: Planner, { type, storage }: Data): boolean {
  if (!isGfortran(planner) || isGfortranUpTo(12, planner)) return false;
  return type.tag === "record" && !type.polymorphic && storage !== "pointer" && finalizesPointers(planner, type.record);
}

/** gfortran crashes on a polymorphic call that gives an array of strings or a polymorphic one. Undefined if it will not. */
export function typesToDispatchOn(planner: Planner, record: RecordType, { result }: Procedure): EntityId[] | undefined {
  if (!isGfortran(planner) || !result || result.shape.tag === "scalar") return undefined;
  const { type } = result;
  const crashes =
    type.tag === "character" ? isGfortranUpTo(12, planner) || type.length === "deferred" : isPolymorphic(type);
  return crashes ? concreteFamily(planner, record.id).map(({ id }) => id) : undefined;
}

/**
 * gfortran 12 and 13 leave an array result without its default values, unless it goes straight into a variable. A defined
 * assignment would come between them.
 */
export function needsVariable(planner: Planner, { type }: Data): boolean {
  if (!isGfortranUpTo(13, planner) || type.tag !== "record") return false;
  return ![{ type }, ...deepComponents(planner, type.record)].some(
    (part) => part.type.tag === "record" && definesAssignment(planner, part.type.record),
  );
}

/** gfortran never sets the length of the glue's variable for one. */
function isWideAllocatable({ type, storage, shape }: Dummy): boolean {
  if (type.tag !== "character" || type.kind === 1 || storage !== "allocatable" || shape.tag !== "scalar") return false;
  return type.length === "assumed" || (type.length !== "deferred" && type.length.tag !== "integer");
}

export function checkCompilerFaults(planner: Planner, procedure: Procedure): void {
  const lost = procedure.dummies.find((dummy) => losesLength(planner, procedure, dummy));
  if (lost) refuseForm(lost, "a string whose length gfortran 12 loses beside such a result (13 does not)");
  checkHiddenArguments(planner, procedure);
  const wide = isGfortran(planner) && procedure.dummies.find(isWideAllocatable);
  if (wide) refuseForm(wide, "an allocatable wide string of computed length, which gfortran cannot declare");
  const { result } = procedure;
  if (result?.type.tag !== "record") return;
  if (finalizesOriginal(planner, result) && !definesAssignment(planner, result.type.record))
    refuseForm(result, "a result whose pointers this gfortran finalizes at once, and whose type binds no assignment");
  if (!isPolymorphic(result.type) || result.shape.tag === "scalar") return;
  const unset = procedure.dummies.find(
    ({ type, storage, shape, intent }) =>
      isPolymorphic(type) &&
      storage !== "plain" &&
      [storage, result.storage].includes("pointer") &&
      shape.tag !== "scalar" &&
      intent !== "in",
  );
  if (unset && isGfortran(planner))
    refuseForm(unset, "a polymorphic array, which gfortran does not set beside such a result");
  if (result.storage !== "allocatable") return;
  // gfortran can only assign such a result, and a defined assignment would not allocate.
  const { record } = result.type;
  if (definesAssignment(planner, record) || !isAssignable(planner, record))
    refuseForm(result, "a polymorphic array result that plain assignment cannot take");
}
