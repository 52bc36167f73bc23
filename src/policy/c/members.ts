/** The members of structs, and C's variables and constants. The compiler works out where each lies. */

import { pointerTo } from "../../semantics/c/lowering.js";
import { dataOf } from "../../semantics/data.js";
import type { Component, Data, EntityId, RecordType } from "../../semantics/ir.js";
import { asDummy } from "../arguments.js";
import { refuseForm } from "../elements.js";
import type { Argument, Layout, MemberPlan } from "../plan.js";
import { flagsOf, type Planner } from "../planner.js";
import { cElementOf, pointerElement, reachable } from "./elements.js";

/** As FR_MAX_RANK and MAX_OBJECT_RANK of the runtime. */
const highestRank = { object: 3, other: 15 };

interface Request {
  readonly data: Data;
  readonly name: string;
  readonly kind: MemberPlan["kind"];
  readonly header: string;
  readonly form: Layout["form"];
  /** The C name of the member, variable or constant. */
  readonly spelling: string;
  readonly owner?: RecordType;
}

function planValue(
  planner: Planner,
  { data, kind, owner }: Request,
): Pick<Argument, "element" | "rank"> & { open: boolean } {
  const { type, shape } = data;
  const extents = shape.tag === "explicit" ? shape.bounds.map(({ upper }) => upper) : [];
  const [first] = extents;
  const open = extents.length > 0 && (!first || (first.tag === "integer" && first.value === 0));
  const isText = type.tag === "number" && type.character === true && extents.length > 0;
  // What follows a struct need not be text, or end with a zero.
  if (isText && (!open || (!owner && extents.length === 1)))
    return { element: { tag: "text", wide: false }, rank: extents.length - 1, open };
  if (open)
    return {
      element: pointerElement(planner, { ...data, type: pointerTo(type, data.constant === true) }, true),
      rank: 0,
      open,
    };
  const element = cElementOf(planner, data, kind !== "constant");
  if (extents.length > highestRank[element.tag === "object" ? "object" : "other"])
    refuseForm(data, `an array of rank ${extents.length}`);
  return { element, rank: extents.length, open };
}

function addMember(planner: Planner, request: Request): MemberPlan {
  const { data, name, kind, header, form, spelling, owner } = request;
  const { element, rank, open } = planValue(planner, request);
  const isConstant = kind === "constant";
  const isPointer = element.tag === "cPointer";
  const flags = flagsOf({
    takesNone: isPointer,
    constant: isConstant,
    exactText: isConstant && element.tag === "text",
    // A struct within another is never a copy.
    target: element.tag === "object",
  });
  const value: Argument = { name, declared: asDummy(data, "out"), element, rank, source: "given", flags };
  const key = planner.keys.make(owner?.name, spelling);
  const layout: Layout = { tag: "cLayout", header, form, spelling, owner: owner?.c?.spelling, open };
  planner.members[key] = {
    key,
    name,
    doc: data.doc,
    kind,
    flags: flagsOf({
      readOnly: isConstant || open || data.constant === true,
      hidden: form === "whole",
      unsaved: form === "member" || form === "bits",
      pointer: isPointer,
      bits: form === "bits",
      decayed: isPointer && (open || isConstant),
    }),
    get: {
      shim: `${key}_layout`,
      action: layout,
      doc: "",
      args: [value],
      hasResult: true,
      parameters: [],
      flags: [],
      remarks: [],
    },
    set: undefined,
    lowerBounds: undefined,
  };
  return planner.members[key];
}

export function cVariable(planner: Planner, id: EntityId, name: string): MemberPlan {
  return planner.once(`member ${id}`, () => {
    const entity = planner.entity<"variable" | "constant">(id);
    const { header, spelling, macro } = reachable(entity);
    const form = entity.tag === "variable" ? "variable" : macro ? "macro" : "enumerator";
    return addMember(planner, {
      data: { ...entity.data, doc: entity.doc },
      name,
      kind: entity.tag,
      header,
      form,
      spelling,
    });
  });
}

export function cComponent(planner: Planner, owner: RecordType, data: Component, name: string): MemberPlan {
  const form = data.bits === undefined ? "member" : "bits";
  const { header } = reachable(owner);
  return addMember(planner, {
    data,
    name,
    kind: "component",
    header,
    form,
    spelling: data.name,
    owner,
  });
}

/** A pickle holds a struct's bytes, which the members of a union could not give back. Their name guards the layout. */
export function wholeStruct(planner: Planner, owner: RecordType, name: string): MemberPlan {
  const data = dataOf(name, owner.at, "", { tag: "number", family: "unsigned", kind: 1, bytes: 1, digits: 0 });
  return addMember(planner, {
    data,
    name,
    kind: "component",
    header: reachable(owner).header,
    form: "whole",
    spelling: "bytes",
    owner,
  });
}
