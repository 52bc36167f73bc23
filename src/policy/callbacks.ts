/** How a Python callable stands in for a procedure with a given interface. */
import type { Data, Dummy, EntityId, Expression, Procedure } from "../semantics/ir.js";
import { DiagnosticError, fail } from "../source/diagnostic.js";
import { asDummy } from "./arguments.js";
import { planCall } from "./calls.js";
import { elementOf, isObject, isPolymorphic, rankOf, refuseForm } from "./elements.js";
import { extentOf, formulaOf, isDeclarable, type Known } from "./formulas.js";
import { addFunction } from "./functions.js";
import { checkCompiled } from "./linking.js";
import { pythonName } from "./names.js";
import { has } from "./parameters.js";
import type { Argument, ArgumentFlag, CallbackPlan, Formula, Key } from "./plan.js";
import { flagsOf, type Planner } from "./planner.js";
import { isAssignable } from "./records.js";

/** The extents that the call which takes the callback has to give. */
function outerExtents({ shape }: Data): Expression[] {
  return shape.tag === "explicit"
    ? shape.bounds.flatMap(({ upper }) => (upper?.tag === "opaque" && upper.outer) || [])
    : [];
}

/** The runtime holds this many for one callable. */
const mostOuterExtents = 15;

/** For a callable argument. One that may be stored has no call to take them from. */
export function extentsForCallback(
  planner: Planner,
  known: Known,
  dummy: Dummy,
  callback: Key,
  isKept: boolean,
): Formula[] | undefined {
  const outer = planner.callbacks[callback]?.args.flatMap(({ declared }) => outerExtents(declared)) ?? [];
  if (outer.length === 0) return undefined;
  const formulas = outer.flatMap((extent) => formulaOf(planner, known, extent) ?? []);
  if (!isKept && formulas.length === outer.length && outer.length <= mostOuterExtents) return formulas;
  return fail("unknown-callback", `the sizes of the arrays that '${dummy.name}' is given are not known`, dummy.at);
}

function checkForm(planner: Planner, procedure: Procedure, dummy: Dummy): void {
  if (dummy.type.tag === "procedure") refuseForm(dummy, "a procedure that a callback is given");
  if (dummy.shape.tag === "assumedRank") refuseForm(dummy, "an assumed-rank argument of a callback");
  if (dummy.storage === "pointer" && dummy.intent === "out")
    refuseForm(dummy, "a pointer that a callback would have to set");
  if (isDeclarable(planner, procedure.dummies, dummy) || outerExtents(dummy).length > 0) return;
  const reason =
    dummy.shape.tag === "explicit" &&
    dummy.shape.bounds.map(({ upper }) => upper?.tag === "opaque" && upper.reason).find(Boolean);
  if (reason) throw new DiagnosticError(reason);
  fail(
    "unknown-callback",
    `the size of '${dummy.name}', an argument of the callback ${procedure.name}, is not known`,
    dummy.at,
    { help: `give the extents in a contract, as in @callback(${dummy.name}=array("n"))` },
  );
}

function planReceived(planner: Planner, procedure: Procedure, dummy: Dummy, isSubject: boolean): Argument {
  checkForm(planner, procedure, dummy);
  const element = elementOf(planner, dummy);
  const rank = rankOf(dummy);
  const intent = dummy.value ? "in" : (dummy.intent ?? "inout");
  const isAllocated = dummy.storage === "allocatable" && intent !== "in";
  // The dynamic type of a polymorphic output is the caller's, so the callable can only fill it.
  const isOutput = intent === "out" && !isSubject && (isAllocated || !isPolymorphic(dummy.type));
  const returned = isOutput || isAllocated || (intent !== "in" && rank === 0 && !isObject(element));
  const { type } = dummy;
  if (returned && type.tag === "record" && !isAssignable(planner, type.record)) {
    refuseForm(dummy, "an object that a callback would return, and that cannot be copied safely");
  }
  const length = type.tag === "character" && typeof type.length !== "string" ? type.length : undefined;
  if (isAllocated && type.tag === "character" && type.length !== "deferred" && length?.tag !== "integer") {
    refuseForm(dummy, "an allocatable string whose length is neither constant nor deferred");
  }
  const flags = flagsOf<ArgumentFlag>({
    written: intent !== "in" || dummy.storage === "pointer",
    returned,
    optional: dummy.optional,
    nullable: dummy.storage !== "plain",
    inPlace: isAllocated,
    sequence: dummy.shape.tag === "explicit",
    target: dummy.storage === "pointer",
    polymorphic: isPolymorphic(type),
    exactText: type.tag === "character" && type.length === "deferred",
    sizedByCall: outerExtents(dummy).length > 0,
    received: !isOutput && !isSubject,
  });
  const source = isAllocated ? "given" : isOutput ? "made" : "passed";
  return {
    name: pythonName(dummy.name),
    declared: dummy,
    element,
    rank,
    source,
    flags,
    length: length?.tag === "integer" ? length : undefined,
  };
}

/** The callable can ask an array for its extents, so it gets no integer that is only that. */
function withoutExtents(args: readonly Argument[]): Argument[] {
  const extents = args
    .filter((argument) => has(argument, "received") && !has(argument, "optional"))
    .flatMap(({ declared: { shape } }) => (shape.tag === "explicit" ? shape.bounds.map(extentOf) : []))
    .flatMap((extent) => (extent?.tag === "dummy" && extent.path.length === 0 ? [extent.name] : []));
  const isExtent = ({ declared }: Argument): boolean => extents.includes(declared.name) && declared.intent !== "inout";
  return args.map((argument) => (isExtent(argument) ? { ...argument, flags: [] } : argument));
}

export function addCallback(
  planner: Planner,
  procedure: Procedure,
  key: Key,
  binding?: { class: Key; name: string; passed: string },
): Key {
  checkCompiled(planner, key, procedure);
  const { result, dummies } = procedure;
  const declared = result ? [asDummy(result, "out"), ...dummies] : dummies;
  const isSubject = (dummy: Dummy, index: number): boolean =>
    dummy.name === binding?.passed && !(result && index === 0);
  const args = withoutExtents(
    declared.map((dummy, index) => planReceived(planner, procedure, dummy, isSubject(dummy, index))),
  );
  const returning = args
    .map((argument, index) => ({ argument, index }))
    .filter(({ argument }) => has(argument, "returned"));
  const outputs = returning.filter(({ argument }) => !has(argument, "received"));
  const changed = returning.filter(({ argument }) => has(argument, "received"));
  planner.callbacks[key] = {
    key,
    name: pythonName(binding?.name ?? procedure.name),
    doc: procedure.doc,
    args,
    hasResult: result !== undefined,
    returns: [...outputs, ...changed].map(({ index }) => index),
    requiredReturns: outputs.findLastIndex(({ argument }) => !has(argument, "optional")) + 1,
    pure: procedure.pure,
    elemental: procedure.elemental,
    restated: procedure.restated,
    bindC: procedure.bindName !== undefined,
    binding: binding && { ...binding, passed: declared.findIndex(isSubject) },
    native: undefined,
  };
  return key;
}

export function callbackKey(planner: Planner, id: EntityId): Key {
  return planner.once(`callback ${id}`, () => {
    const procedure = planner.entity(id, "procedure");
    return addCallback(planner, procedure, planner.keys.make(id, "callback"));
  });
}

/** Lets Python call whatever native procedure a pointer of this type leads to. */
export function nativeCallable(planner: Planner, pointer: Data): void {
  const id = pointer.type.tag === "procedure" ? pointer.type.interface : undefined;
  if (id === undefined) return;
  planner.once(`native ${id}`, () => {
    const key = callbackKey(planner, id);
    const procedure = planner.entity(id, "procedure");
    const bound = asDummy({ ...pointer, name: "fr_procedure", storage: "plain" }, "in");
    const plan = (): ReturnType<typeof planCall> =>
      planCall(
        planner,
        { ...procedure, dummies: [...procedure.dummies, bound] },
        {
          shim: planner.keys.make(key, "shim"),
          action: (indexOf) => ({ tag: "indirect", argument: indexOf(bound.name) }),
          bound: bound.name,
        },
      );
    const name = pythonName(procedure.name);
    const heading = { name, owner: key, module: "", doc: procedure.doc, role: "function", generic: false } as const;
    const native = addFunction(planner, heading, [{ name, plan }]).plan.key;
    planner.callbacks[key] = { ...(planner.callbacks[key] as CallbackPlan), native };
  });
}
