/** The Fortran that a class needs beside its members and methods. */
import type { ClassPlan, Key } from "../../policy/plan.js";
import type { Component, EntityId } from "../../semantics/ir.js";
import { classifySymbol, manageSymbol, proxyKey } from "../symbols.js";
import { lengthText, shapeText, typeSpec } from "./declarations.js";
import { addressOf } from "./places.js";
import { indent, type Unit } from "./unit.js";

/** The cases are `enum fr_operation`. A saved object is zero wherever its type has no default. */
function addManage(unit: Unit, key: Key, type: string, kind: "assignable" | "proxy" | "other"): void {
  const self = `call c_f_pointer(${addressOf("fr_at")}, fr_object)`;
  const other = `call c_f_pointer(${addressOf("fr_at", "token")}, fr_other)`;
  const made = "fr_at%address = loc(fr_object); fr_at%length = storage_size(fr_object, 8) / 8";
  unit.addProcedure([
    `subroutine ${manageSymbol(key)}(fr_operation, fr_at) bind(c)`,
    ...indent([
      "integer(8) :: fr_operation",
      "type(fr_place) :: fr_at",
      `type(${type}), save :: fr_default`,
      `type(${type}), pointer :: fr_object, fr_other`,
      "type(fr_box), pointer :: fr_pointing",
      "select case (fr_operation)",
      `case (0); allocate (fr_object, source=fr_default); ${made}`,
      `case (1); ${other}; allocate (fr_object, source=fr_other); ${made}`,
      `case (2); ${self}; deallocate (fr_object)`,
      ...(kind === "assignable" ? [`case (3); ${self}; ${other}; fr_object = fr_other`] : []),
      `case (4); ${self}; call c_f_pointer(${addressOf("fr_at", "box")}, fr_pointing); fr_pointing%target => fr_object`,
      ...(kind === "proxy" ? [`case (5); ${self}; fr_object%fr_identity = fr_at%dynamic`] : []),
      "end select",
    ]),
    "end subroutine",
  ]);
}

/** The type that stands behind Python's subclasses of an abstract one. */
function addProxy(unit: Unit, plan: ClassPlan, deferred: readonly Key[]): void {
  const name = `fr_${proxyKey(plan.key)}`;
  const bindings = deferred.flatMap((key) => {
    const { binding, args } = unit.plan.callbacks[key] ?? {};
    return binding
      ? [`  procedure, pass(${args?.[binding.passed]?.declared.name}) :: ${binding.name} => ${unit.trampoline(key)}`]
      : [];
  });
  unit.types.push(
    `type, extends(${unit.entity(plan.record)}) :: ${name}`,
    "  integer(8) :: fr_identity = 0",
    "contains",
    ...bindings,
    "end type",
  );
  addManage(unit, proxyKey(plan.key), name, "proxy");
}

export function addClass(unit: Unit, plan: ClassPlan): void {
  if (plan.deferred) addProxy(unit, plan, plan.deferred);
  else if (!plan.flags.includes("abstract"))
    addManage(unit, plan.key, unit.entity(plan.record), plan.flags.includes("assignable") ? "assignable" : "other");
}

export function addClassify(unit: Unit, classes: readonly ClassPlan[]): void {
  const guards = classes.flatMap(({ record, extensible, flags }, index) => {
    if (!extensible) return [];
    const nearest = `class is (${unit.entity(record)}); fr_at%dynamic = ${index}; fr_at%present = 0`;
    return flags.includes("abstract")
      ? [nearest]
      : [`type is (${unit.entity(record)}); fr_at%dynamic = ${index}; fr_at%present = 1`, nearest];
  });
  const body = [
    "type(fr_place) :: fr_at",
    "type(fr_box), pointer :: fr_pointing",
    `call c_f_pointer(${addressOf("fr_at", "box")}, fr_pointing)`,
  ];
  unit.addProcedure([
    `subroutine ${classifySymbol}(fr_at) bind(c)`,
    ...indent([...body, "select type (fr_typed => fr_pointing%target)", ...guards, "end select"]),
    "end subroutine",
  ]);
}

/** Declares a type with the same components, all public. A compiler lays out equal declarations equally. */
export function twinName(unit: Unit, id: EntityId): string {
  const twin = unit.plan.twins[id];
  if (!twin) throw new Error(`the plan has no twin of ${id}`);
  const name = `fr_${twin.key}`;
  if (unit.twins.has(id)) return name;
  unit.twins.add(id);
  const declare = (component: Component): string => {
    const { type, storage } = component;
    // An allocatable part takes the same room whatever derived type it has.
    const record = type.tag === "record" && (storage === "plain" ? twinName(unit, type.record) : "fr_place");
    const spec = record ? `type(${record})` : typeSpec(unit, type, lengthText(unit, [], component));
    return `${spec}${storage === "plain" ? "" : `, ${storage}`} :: ${component.name}${shapeText(unit, [], component)}`;
  };
  const { parent, components } = twin.record;
  const lines = [
    `type${parent ? `, extends(${twinName(unit, parent)})` : ""} :: ${name}`,
    ...indent(components.map(declare)),
    "end type",
  ];
  unit.types.push(...lines);
  return name;
}
