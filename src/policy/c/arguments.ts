/** How one parameter or result of a C function travels. A contract may say what a pointer is for. */

import { pointerTo } from "../../semantics/c/lowering.js";
import { handleBehind } from "../../semantics/data.js";
import type { Data, Dummy, EntityId, Expression, PointerType, Procedure, Type } from "../../semantics/ir.js";
import { type ArgumentOverride, resultName, standardFree } from "../../semantics/override.js";
import { asDummy, type Use } from "../arguments.js";
import { formulaOf, type Known } from "../formulas.js";
import { refuseOverride } from "../overrides/said.js";
import type { Argument, ArgumentFlag, Destructor } from "../plan.js";
import { flagsOf, type Planner } from "../planner.js";
import { cElementOf, isIncomplete, pointerElement, reachable } from "./elements.js";

const char: Type = { tag: "number", family: "integer", kind: 1, bytes: 1, digits: 0, character: true };
const byte: Type = { tag: "number", family: "unsigned", kind: 1, bytes: 1, digits: 0 };
const string = pointerTo(char, true);

/** In C's order. `T a[]` says no more than `T *a`. */
export function extentsOf(type: Type): readonly (Expression | undefined)[] {
  if (type.tag !== "pointer") return [];
  const extents = type.shape.tag === "explicit" ? type.shape.bounds.map(({ upper }) => upper) : [];
  return type.length ? [type.length] : extents.length === 1 && !extents[0] ? [] : extents;
}

function destructorOf(planner: Planner, header: string, name: string, byAddress = false): Destructor {
  return planner.once(`destructor ${name}`, () => ({
    key: planner.keys.make(name, "destructor"),
    header,
    name,
    byAddress,
  }));
}

function freerOf(planner: Planner, procedure: Procedure, id: EntityId): Destructor {
  if (id === standardFree) return destructorOf(planner, reachable(procedure).header, "__builtin_free");
  const freer = planner.entity(id, "procedure");
  const { header, spelling } = reachable(freer);
  return destructorOf(planner, header, spelling, handleBehind(freer.dummies[0]?.type) !== undefined);
}

/** One value that C gives, as its result or through a pointer. */
function planOutput(
  planner: Planner,
  procedure: Procedure,
  declared: Dummy,
  name: string,
  type: Type,
  said: ArgumentOverride | undefined,
): Argument {
  const isCountedText =
    said?.extents && type.tag === "pointer" && type.target?.tag === "number" && type.target.character;
  const given = said?.text && type.tag === "pointer" ? string : isCountedText ? pointerTo(byte, true) : type;
  const element = cElementOf(planner, { ...declared, type: given }, true);
  const destructor = said?.free === undefined ? undefined : freerOf(planner, procedure, said.free);
  return { name, declared, element, rank: 0, source: "made", flags: ["returned"], destructor };
}

export function planCResult(
  planner: Planner,
  procedure: Procedure,
  result: Data,
  said: ArgumentOverride | undefined,
): Argument {
  const output = planOutput(planner, procedure, asDummy(result, "out"), "result", result.type, said);
  const name = result.type.tag === "pointer" ? procedure.freedBy?.find(({ alone }) => alone)?.name : undefined;
  return name && !output.destructor
    ? { ...output, destructor: destructorOf(planner, reachable(procedure).header, name) }
    : output;
}

/** An output that the runtime makes room for. */
function planMade(
  planner: Planner,
  known: Known,
  procedure: Procedure,
  declared: Dummy,
  type: PointerType,
  use: Use,
): Argument | undefined {
  const { name, override: said } = use;
  const [written, second] = said?.extents ?? extentsOf(type);
  if (said && second)
    refuseOverride(said, `'${declared.name}' has several dimensions, so it must be passed, and filled in place`);
  const extent = written && formulaOf(planner, known, written);
  const isText = said?.text === true && type.target?.tag !== "pointer";
  const givesArray = said?.extents && type.target?.tag === "pointer";
  if ((!written || givesArray) && type.target && !isText)
    return planOutput(planner, procedure, declared, name, type.target, said);
  if (!extent) return undefined;
  const made = { name, declared, source: "made" } as const;
  if (isText)
    return {
      ...made,
      element: { tag: "text", wide: false },
      rank: 0,
      flags: ["returned", "terminated"],
      length: extent,
    };
  const element = cElementOf(planner, { ...declared, type: type.target ?? byte }, true);
  return element.tag === "cPointer"
    ? undefined
    : { ...made, element, rank: 1, flags: ["written", "returned"], extents: [extent] };
}

/** `S **`, where only the library can make an `S`. */
function givesHandle(planner: Planner, type: PointerType): boolean {
  if (type.constant || type.shape.tag !== "scalar" || type.length) return false;
  return type.target?.tag === "pointer" && isIncomplete(planner, type.target.target);
}

function freedDummies(planner: Planner): ReadonlySet<string> {
  return planner.once("freed", () => {
    const entities = Object.values(planner.input.program.entities);
    const freeing = entities.flatMap((entity) => (entity.tag === "procedure" ? (entity.freedBy ?? []) : []));
    const named = (planner.input.contract?.freeing ?? []).map((procedure) => ({ procedure, dummy: 0 }));
    return new Set([...freeing, ...named].map(({ procedure, dummy }) => `${procedure} ${dummy}`));
  });
}

/** The index of the argument, or -1 for none at all. */
function keeperOf(known: Known, keptBy: ArgumentOverride["keptBy"]): number | undefined {
  if (typeof keptBy !== "string") return keptBy === false ? -1 : undefined;
  return keptBy === resultName ? 0 : known.get(keptBy)?.index;
}

function planPassed(planner: Planner, known: Known, procedure: Procedure, declared: Dummy, use: Use): Argument {
  const { name, override: said } = use;
  const position = procedure.dummies.findIndex((dummy) => dummy.name === declared.name);
  const isInput = said?.intent === "in" && declared.type.tag === "pointer";
  const type = said?.text ? string : isInput ? { ...declared.type, constant: true } : declared.type;
  const element = pointerElement(planner, { ...declared, type }, false);
  const { target, view } = element;
  const written = said?.extents ?? extentsOf(declared.type);
  // Only a contract says that a `T **` is a table of pointers, and not a place for one.
  const isList = target?.tag === "cPointer" ? said?.extents !== undefined : view !== "opaque";
  const isCounted = target?.tag === "number" || (written.length === 1 && isList);
  const extents = isCounted ? written.toReversed().map((extent) => extent && formulaOf(planner, known, extent)) : [];
  const isContext = type.tag === "pointer" && !type.target && procedure.dummies[position - 1]?.type.tag === "procedure";
  const isNullable = said?.nullable === true || (said?.default?.tag === "literal" && said.default.python === "None");
  const nonnull = declared.nonnull === true && !isNullable;
  const flags = flagsOf<ArgumentFlag>({
    nonnull,
    takesNone: isNullable || (!nonnull && target?.tag !== "object"),
    flat: said?.extents ? extents.length === 1 : type.tag === "pointer" && type.length !== undefined,
    accumulates: said?.accumulates === true,
    kept: type.tag === "procedure" || isContext,
    freed: said?.freed === true || freedDummies(planner).has(`${procedure.id} ${position}`),
  });
  const rank = extents.length;
  const keptBy = keeperOf(known, said?.keptBy);
  return { name, declared, element, rank, source: "passed", flags, extents: rank > 0 ? extents : undefined, keptBy };
}

export function planCArgument(
  planner: Planner,
  known: Known,
  procedure: Procedure,
  declared: Dummy,
  use: Use,
): Argument {
  const { type } = declared;
  const { name, intent, override: said } = use;
  if (type.tag === "procedure") return planPassed(planner, known, procedure, declared, use);
  const passed = { name, declared, rank: 0, source: "passed" } as const;
  if (type.tag !== "pointer") return { ...passed, element: cElementOf(planner, declared, false), flags: [] };
  const handle = handleBehind(type);
  if (handle && !said?.extents && (said?.freed || planner.input.contract?.freeing.includes(procedure.id)))
    return {
      ...planPassed(planner, known, procedure, { ...declared, type: handle, nonnull: false }, use),
      byAddress: true,
    };
  const isOutput = intent === "out" || (givesHandle(planner, type) && !said?.intent && !said?.default);
  const made = isOutput ? planMade(planner, known, procedure, declared, type, use) : undefined;
  if (made) return made;
  if (intent !== "inout" || type.target?.tag !== "number" || (said?.extents ?? extentsOf(type)).length > 0) {
    return planPassed(planner, known, procedure, declared, use);
  }
  return {
    ...passed,
    element: cElementOf(planner, { ...declared, type: type.target }, false),
    flags: ["written", "returned"],
  };
}
