/** A twin has a type's components, all public. A compiler lays out equal declarations equally. */
import type { Twin } from "../../policy/plan.js";
import { twinnedType } from "../../policy/twins.js";
import type { Component, EntityId } from "../../semantics/ir.js";
import { lengthText, shapeText, typeSpec } from "./declarations.js";
import { indent, type Lines, type Unit, when } from "./unit.js";

function twinOf(unit: Unit, id: EntityId): Twin {
  const twin = unit.plan.twins[id];
  if (!twin) throw new Error(`the plan has no twin of ${id}`);
  return twin;
}

/** What a pointer leads to does not change the pointer's layout, so any type can stand in for one that has no name. */
function componentSpec(unit: Unit, component: Component): string {
  const { type } = component;
  const inner = twinnedType(component);
  if (inner) return `type(${twinName(unit, inner)})`;
  if (type.tag === "procedure") return "procedure(), nopass";
  if (type.tag === "record" && !unit.plan.accesses[type.record])
    return `${type.polymorphic ? "class" : "type"}(fr_box)`;
  return typeSpec(unit, type, lengthText(unit, [], component));
}

/** Declares the twin, if the unit does not have it yet. */
export function twinName(unit: Unit, id: EntityId): string {
  const { key, record } = twinOf(unit, id);
  const name = `fr_${key}`;
  if (unit.twins.has(id)) return name;
  unit.twins.add(id);
  const declare = (component: Component): string => {
    const storage = component.storage === "plain" ? "" : `, ${component.storage}`;
    return `${componentSpec(unit, component)}${storage} :: ${component.name}${shapeText(unit, [], component)}`;
  };
  const parent = record.parent ? `, extends(${twinName(unit, record.parent)})` : "";
  const components = record.components.map(declare);
  unit.types.push(`type${parent} :: ${name}`, ...indent(components), "end type");
  return name;
}

function componentCopy(unit: Unit, component: Component): Lines {
  const [to, from] = [`fr_to(fr_i)%${component.name}`, `fr_from(fr_i)%${component.name}`];
  const inner = twinnedType(component);
  const { shape } = component;
  const rank = shape.tag === "explicit" ? shape.bounds.length : shape.tag === "assumed" ? shape.rank : 0;
  if (component.storage === "plain") return [inner ? copyStatement(unit, inner, to, from, rank) : `${to} = ${from}`];
  const bounds = Array.from({ length: rank }, (_, axis) => `lbound(${from}, ${axis + 1}):ubound(${from}, ${axis + 1})`);
  const fresh = rank > 0 ? `${to}(${bounds.join(", ")})` : to;
  const copying = inner
    ? [`allocate (${fresh})`, copyStatement(unit, inner, to, from, rank)]
    : [`allocate (${fresh}, source=${from})`];
  return when(`allocated(${from})`, copying);
}

function allComponents(unit: Unit, id: EntityId): Component[] {
  const { parent, components } = twinOf(unit, id).record;
  return [...(parent ? allComponents(unit, parent) : []), ...components];
}

/** Copies contiguous objects deeply into ones that have nothing allocated. */
export function copyStatement(unit: Unit, id: EntityId, to: string, from: string, rank: number): string {
  const twin = twinName(unit, id);
  const name = `${twin}_copy`;
  if (!unit.copiers.has(id)) {
    unit.copiers.add(id);
    const body = [
      "integer(8) :: fr_to_address, fr_from_address, fr_count, fr_i",
      `type(${twin}), pointer :: fr_to(:), fr_from(:)`,
      "call c_f_pointer(transfer(fr_to_address, c_null_ptr), fr_to, [fr_count])",
      "call c_f_pointer(transfer(fr_from_address, c_null_ptr), fr_from, [fr_count])",
      "do fr_i = 1, fr_count",
      ...indent(allComponents(unit, id).flatMap((component) => componentCopy(unit, component))),
      "end do",
    ];
    unit.addProcedure([
      `recursive subroutine ${name}(fr_to_address, fr_from_address, fr_count)`,
      ...indent(body),
      "end subroutine",
    ]);
  }
  return `call ${name}(loc(${to}), loc(${from}), ${rank > 0 ? `size(${from}, kind=8)` : "1_8"})`;
}
