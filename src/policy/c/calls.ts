/** The plan of a call of a C function. */
import type { Dummy, EntityId, Expression, Procedure, Type } from "../../semantics/ir.js";
import { asDummy } from "../arguments.js";
import { formulaOf, type Known } from "../formulas.js";
import { addFunction, type PlannedFunction } from "../functions.js";
import { pythonName } from "../names.js";
import { has, inferExtents, planParameters } from "../parameters.js";
import type { Action, Argument, ArgumentFlag, Call, CallFlag, Destructor, Key, PointerElement } from "../plan.js";
import { flagsOf, type Planner } from "../planner.js";
import { holdsPointers } from "../records.js";
import { cElementOf, isIncomplete, pointerElement, reachable } from "./elements.js";

/** In C's order. `T a[]` says no more than `T *a`. */
export function extentsOf(type: Type): readonly (Expression | undefined)[] {
  if (type.tag !== "pointer") return [];
  const extents = type.shape.tag === "explicit" ? type.shape.bounds.map(({ upper }) => upper) : [];
  return type.length ? [type.length] : extents.length === 1 && !extents[0] ? [] : extents;
}

export function knownOf({ dummies, result }: Procedure): Known {
  return new Map(dummies.map((dummy, at) => [dummy.name, { dummy, index: at + Number(result !== undefined) }]));
}

function planOutput(planner: Planner, declared: Dummy, name: string, destructor?: Destructor): Argument {
  const element = cElementOf(planner, declared, true);
  return { name, declared, element, rank: 0, source: "made", flags: ["returned"], destructor };
}

/** `S **`, where only the library can make an `S`. */
function isHandleOutput(planner: Planner, type: Type): type is Type & { tag: "pointer"; target: Type } {
  if (type.tag !== "pointer" || type.constant || type.shape.tag !== "scalar" || type.length) return false;
  return type.target?.tag === "pointer" && isIncomplete(planner, type.target.target);
}

export function pointerFlags({ target }: PointerElement, nonnull: boolean): Partial<Record<ArgumentFlag, boolean>> {
  return { nonnull, takesNone: !nonnull && target?.tag !== "object" };
}

function planInput(planner: Planner, procedure: Procedure, known: Known, position: number, name: string): Argument {
  const declared = procedure.dummies[position] as Dummy;
  const { type } = declared;
  if (isHandleOutput(planner, type)) return planOutput(planner, { ...declared, type: type.target }, name);
  if (type.tag !== "pointer" && type.tag !== "procedure") {
    return { name, declared, element: cElementOf(planner, declared, false), rank: 0, source: "passed", flags: [] };
  }
  const element = pointerElement(planner, declared, false);
  const written = extentsOf(type);
  const isCounted =
    element.target?.tag === "number" ||
    (written.length === 1 && element.view !== "opaque" && element.target?.tag !== "cPointer");
  const extents = isCounted ? written.toReversed().map((extent) => extent && formulaOf(planner, known, extent)) : [];
  const isContext = type.tag === "pointer" && !type.target && procedure.dummies[position - 1]?.type.tag === "procedure";
  const flags = flagsOf<ArgumentFlag>({
    ...pointerFlags(element, declared.nonnull === true),
    flat: type.tag === "pointer" && type.length !== undefined,
    kept: type.tag === "procedure" || isContext,
    freed: freedDummies(planner).has(`${procedure.id} ${position}`),
  });
  return {
    name,
    declared,
    element,
    rank: extents.length,
    source: "passed",
    flags,
    extents: extents.length > 0 ? extents : undefined,
  };
}

function freedDummies(planner: Planner): ReadonlySet<string> {
  return planner.once("freed", () => {
    const entities = Object.values(planner.input.program.entities);
    const freeing = entities.flatMap((entity) => (entity.tag === "procedure" ? (entity.freedBy ?? []) : []));
    return new Set(freeing.map(({ procedure, dummy }) => `${procedure} ${dummy}`));
  });
}

function destructorOf(planner: Planner, procedure: Procedure): Destructor | undefined {
  const name = procedure.freedBy?.find(({ alone }) => alone)?.name;
  if (name === undefined || procedure.result?.type.tag !== "pointer") return undefined;
  const { header } = reachable(procedure);
  return planner.once(`destructor ${header} ${name}`, () => ({
    key: planner.keys.make(name, "destructor"),
    header,
    name,
  }));
}

function remarksOn({ name, element, source, extents, destructor }: Argument, planner: Planner): string[] {
  if (element.tag !== "cPointer") return [];
  if (destructor) return [`\`${destructor.name}\` frees \`${name}\` when its last reference goes.`];
  if (source !== "passed") return [];
  if (element.target?.tag === "callable") {
    const obstacle = planner.callbacks[element.target.callback]?.c?.obstacle;
    return obstacle ? [`\`${name}\` takes no Python callable: ${obstacle}.`] : [];
  }
  const isBuffer =
    element.view === "characters" ? !element.constant : element.view === "bytes" || element.target?.tag === "number";
  const isChecked = extents?.every(Boolean) === true;
  return isBuffer && !isChecked
    ? [`The length of \`${name}\` is not checked: one that is too short corrupts memory.`]
    : [];
}

/** Whether anything may have to be kept, freed or put back after the call. */
function settles(planner: Planner, args: readonly Argument[]): boolean {
  const pointers = args.filter(
    ({ element, declared: { type } }) =>
      element.tag === "cPointer" || (type.tag === "record" && holdsPointers(planner, type.record)),
  );
  return pointers.some(({ element, source, flags, destructor }) => {
    if (destructor || flags.includes("kept") || flags.includes("freed")) return true;
    if (element.tag !== "cPointer") return source === "made" && pointers.length > 1;
    const isWrittenStruct =
      source === "passed" && element.target?.tag === "object" && element.view === "typed" && !element.constant;
    const isString = element.view === "characters" && element.constant;
    const canKeep = source === "made" ? !isString : element.target?.tag === "object" || !element.target;
    return isWrittenStruct || (canKeep && pointers.length > 1);
  });
}

/** With `bound`, one more argument gives the address of the function. */
export function planCCall(planner: Planner, procedure: Procedure, shim: Key, action: Action, bound?: Argument): Call {
  const { result } = procedure;
  const known = knownOf(procedure);
  const names = new Set<string>();
  const inputs = procedure.dummies.map((dummy, position) => {
    const name = pythonName(dummy.name, names);
    names.add(name);
    return planInput(planner, procedure, known, position, name);
  });
  const output = result && planOutput(planner, asDummy(result, "out"), "result", destructorOf(planner, procedure));
  const args = inferExtents([...(output ? [output] : []), ...inputs, ...(bound ? [bound] : [])], () => true);
  const { nogil, openmp } = planner.options;
  const takesCallable = args.some((argument) => has(argument, "kept"));
  return {
    shim,
    action,
    doc: procedure.doc,
    args,
    hasResult: result !== undefined,
    parameters: planParameters(args, result !== undefined, false),
    flags: flagsOf<CallFlag>({ nogil, callsBack: takesCallable || openmp, settles: settles(planner, args) }),
    remarks: args.flatMap((argument) => remarksOn(argument, planner)),
  };
}

export function cFunction(planner: Planner, id: EntityId, name: string): PlannedFunction {
  return planner.once(`function ${id}`, () => {
    const procedure = planner.entity(id, "procedure");
    const { header, spelling } = reachable(procedure);
    const plan = (): Call =>
      planCCall(planner, procedure, planner.keys.make(spelling, "shim"), { tag: "cCall", header, callee: spelling });
    return addFunction(planner, { name, module: "", doc: procedure.doc, role: "function", generic: false }, [
      { name, plan },
    ]);
  });
}
