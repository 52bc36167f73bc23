/** How one dummy or result travels: who supplies it, whether it comes back, and what the shim takes. */
import type { Data, Dummy, Expression, Intent } from "../semantics/ir.js";
import type { ArgumentOverride } from "../semantics/override.js";
import { extentsForCallback, nativeCallable } from "./callbacks.js";
import { finalizesOriginal, needsVariable } from "./compiler-faults.js";
import { subclassingOf } from "./deferred.js";
import { elementOf, isObject, isPolymorphic, rankOf, refuseForm } from "./elements.js";
import { extentOf, formulaOf, isDeclarable, type Known } from "./formulas.js";
import type { Argument, ArgumentFlag, Element, Formula } from "./plan.js";
import { flagsOf, type Planner } from "./planner.js";
import { concreteFamily, family, holdsPointers, isMovable } from "./records.js";

export interface Use {
  readonly name: string;
  readonly intent: Intent;
  /** Native code may still point to it after the call. */
  readonly kept?: boolean;
  /** The object of a method, or what an assignment defines: passed, whatever its intent. */
  readonly isSubject?: boolean;
  /** For an `intent(in)` pointer: its target is written. */
  readonly targetWritten?: boolean;
  readonly override?: ArgumentOverride | undefined;
}

type Travel = Pick<Argument, "source"> & { readonly flags: Partial<Record<ArgumentFlag, boolean>> };

export function asDummy(data: Data, intent: Intent): Dummy {
  return { ...data, intent, optional: false, value: false };
}

function declaredExtents({ shape, documentedExtents }: Dummy): (Expression | undefined)[] | undefined {
  if (shape.tag !== "explicit") return undefined;
  const extents = shape.bounds.map(extentOf);
  const last = shape.bounds.at(-1)?.upper;
  // Old code writes x(1) for x(*).
  const isOpen = !last || (last.tag === "integer" && last.value === 1 && isOne(extents.at(-1)));
  if (!isOpen) return extents;
  const documented = documentedExtents?.length === extents.length ? documentedExtents.at(-1) : undefined;
  return [...extents.slice(0, -1), documented && atLeast(documented)];
}

function isOne(extent: Expression | undefined): boolean {
  return extent?.tag === "integer" && extent.value === 1;
}

/** As a computed extent, it may be exceeded and infers nothing. */
function atLeast(extent: Expression): Expression {
  return { tag: "operation", operator: "max", operands: [extent, { tag: "integer", value: 0 }] };
}

function lengthOf(planner: Planner, known: Known, { type }: Data): Formula | undefined {
  return type.tag === "character" && typeof type.length !== "string"
    ? formulaOf(planner, known, type.length)
    : undefined;
}

/** Whether the length is neither known before the call, nor left to the caller or the callee. */
function hasHiddenLength({ type }: Data, length: Formula | undefined): boolean {
  return type.tag === "character" && typeof type.length !== "string" && !length;
}

function plainTravel(dummy: Dummy, element: Element, use: Use, isMakeable: boolean): Travel {
  const isArray = dummy.shape.tag !== "scalar";
  const written = use.intent !== "in";
  const isMade = use.intent === "out" && isMakeable && !use.isSubject && !isPolymorphic(dummy.type);
  const hasDescriptor = element.tag === "number" && isArray && dummy.shape.tag !== "explicit";
  const isPacked = dummy.contiguous && dummy.shape.tag === "assumed";
  return {
    source: isMade ? "made" : "passed",
    flags: {
      written,
      returned: isMade || (written && !isArray && element.tag !== "object"),
      descriptor: hasDescriptor && !isPacked,
      inPlace: hasDescriptor ? isPacked : element.tag !== "number" && element.tag !== "address",
      strided: hasDescriptor && !dummy.contiguous,
      sequence: dummy.shape.tag === "explicit",
      target: dummy.target,
    },
  };
}

function dynamicTravel(dummy: Dummy, element: Element, use: Use): Travel {
  const isPointer = dummy.storage === "pointer";
  if (use.intent === "out") {
    return { source: "given", flags: { returned: true, inPlace: true, borrowed: isPointer, target: isPointer } };
  }
  const isArray = dummy.shape.tag !== "scalar";
  const changes = use.intent === "inout";
  const hasDescriptor = element.tag === "number" && isArray && !dummy.contiguous;
  // An allocatable object's value is moved in and back, so that it is never copied.
  const isLent = !isPointer && !isArray && isObject(element);
  return {
    source: "passed",
    flags: {
      written: isPointer ? isArray && (changes || use.targetWritten === true) : isLent && changes,
      returned: changes,
      nullable: true,
      descriptor: hasDescriptor,
      inPlace: element.tag === "number" ? isArray && !hasDescriptor : element.tag !== "address",
      strided: hasDescriptor,
      target: isPointer,
      givenBack: changes || isLent,
      borrowed: isPointer && changes,
      reassociated: isPointer && changes && element.tag !== "callable",
    },
  };
}

function checkObjectArray(planner: Planner, dummy: Dummy, use: Use, source: Argument["source"]): void {
  const { type } = dummy;
  if (type.tag !== "record" || source === "given") return;
  if (source === "made" && use.kept && !isMovable(planner, type.record))
    refuseForm(dummy, "an output array that native code keeps a pointer to, of objects that cannot be moved");
  if (dummy.storage === "allocatable" && holdsPointers(planner, type.record)) {
    refuseForm(dummy, "an allocatable array of objects with pointers, which cannot be copied in");
  }
  const isImplementable = (): boolean =>
    family(planner, type.record).some((record) => subclassingOf(planner, record).deferred);
  if (concreteFamily(planner, type.record).length === 0 && !isImplementable()) {
    refuseForm(dummy, "an array of an abstract type that no public type extends");
  }
}

export function planArgument(planner: Planner, known: Known, dummy: Dummy, use: Use): Argument {
  const element = elementOf(planner, dummy);
  const stated = use.override?.extents;
  const rank = stated?.length ?? rankOf(dummy);
  const declared = stated ?? declaredExtents(dummy);
  const extents =
    element.tag === "callable"
      ? extentsForCallback(planner, known, dummy, element.callback, use.kept === true)
      : declared?.map((extent) => extent && formulaOf(planner, known, extent));
  const length = lengthOf(planner, known, dummy);
  if (hasHiddenLength(dummy, length)) refuseForm(dummy, "a string whose length is not known before the call");
  const isMakeable =
    rank === 0 || ((stated !== undefined || hasClosedShape(dummy)) && extents?.every(Boolean) === true);
  const { source, flags } =
    dummy.storage === "plain" ? plainTravel(dummy, element, use, isMakeable) : dynamicTravel(dummy, element, use);
  if (rank !== 0) checkObjectArray(planner, dummy, use, source);
  if (element.tag === "callable" && flags.returned) nativeCallable(planner, dummy);
  flags.optional = dummy.optional;
  flags.kept = use.kept === true && source !== "given";
  return {
    name: use.name,
    declared: dummy,
    element,
    rank,
    source,
    flags: withTypeFlags(dummy, flags),
    extents,
    length,
  };
}

function hasClosedShape(dummy: Dummy): boolean {
  return declaredExtents({ ...dummy, documentedExtents: undefined })?.at(-1) !== undefined;
}

function withTypeFlags({ type }: Data, flags: Travel["flags"]): ArgumentFlag[] {
  flags.polymorphic = isPolymorphic(type);
  flags.exactText = type.tag === "character" && type.length === "deferred";
  return flagsOf(flags);
}

/** A value that the shim hands over: it needs no extents beforehand. */
export function planGiven(planner: Planner, data: Data, name: string, flags: Travel["flags"]): Argument {
  const element = elementOf(planner, data);
  if (element.tag === "callable") nativeCallable(planner, data);
  const length =
    data.type.tag === "character" && typeof data.type.length !== "string" && data.type.length.tag === "integer"
      ? data.type.length
      : undefined;
  const all = withTypeFlags(data, { returned: true, inPlace: true, ...flags });
  return { name, declared: asDummy(data, "out"), element, rank: rankOf(data), source: "given", flags: all, length };
}

/** A result whose size is known is written straight into what Python gets. */
export function planResult(planner: Planner, known: Known, result: Data): Argument {
  // A result that needs measuring is handed over instead, which takes no second call.
  const isSimple = isDeclarable(
    planner,
    [...known.values()].map(({ dummy }) => dummy),
    result,
  );
  const element = elementOf(planner, result);
  const extents =
    result.shape.tag === "explicit"
      ? result.shape.bounds
          .map(extentOf)
          .map((extent) => (isSimple ? extent && formulaOf(planner, known, extent) : undefined))
      : undefined;
  const length = lengthOf(planner, known, result);
  const isSized = result.storage === "plain" && (extents?.every(Boolean) ?? true) && !hasHiddenLength(result, length);
  const isPointer = result.storage === "pointer";
  if (isSized && extents && needsVariable(planner, result))
    return { ...planGiven(planner, result, result.name, {}), extents };
  if (!isSized || isObject(element))
    return planGiven(planner, result, result.name, {
      borrowed: isPointer,
      target: isPointer,
      copied: finalizesOriginal(planner, result),
    });
  // A descriptor spares the result a copy, which pays where it may be large.
  const descriptor = element.tag === "number" && extents?.some((extent) => extent?.tag !== "integer") === true;
  const flags = flagsOf({
    returned: true,
    descriptor,
    inPlace: !descriptor && (extents !== undefined || element.tag === "text"),
  });
  return {
    name: result.name,
    declared: asDummy(result, "out"),
    element,
    rank: rankOf(result),
    source: "made",
    flags,
    extents,
    length,
  };
}
