/** The Fortran that a class needs beside its members and methods. */
import type { ClassPlan, Key } from "../../policy/plan.js";
import { classifySymbol, manageSymbol, proxyKey } from "../symbols.js";
import { addressOf } from "./places.js";
import { copyStatement } from "./twins.js";
import { indent, type Lines, type Unit, when } from "./unit.js";

/** By `enum fr_operation`. A saved object is zero wherever its type has no default. */
function operations(unit: Unit, plan: ClassPlan): (Lines | undefined)[] {
  const self = `call c_f_pointer(${addressOf("fr_at")}, fr_object)`;
  const other = `call c_f_pointer(${addressOf("fr_at", "token")}, fr_other)`;
  const size = "storage_size(fr_default, 8) / 8";
  const made = ["fr_at%address = loc(fr_object)", `fr_at%length = ${size}`];
  const create = "allocate (fr_object, source=fr_default)";
  const copy = plan.copiedByGlue
    ? [other, create, copyStatement(unit, plan.record, "fr_object", "fr_other", 0)]
    : [other, "allocate (fr_object, source=fr_other)"];
  const assign = plan.copiedByGlue
    ? [...copy, `call fr_swap(loc(fr_object), fr_at%address, ${size})`, "deallocate (fr_object)"]
    : [self, other, "fr_object = fr_other"];
  return [
    [create, ...made],
    [...copy, ...made],
    [self, "deallocate (fr_object)"],
    !plan.deferred && plan.flags.includes("assignable") ? assign : undefined,
    [self, `call c_f_pointer(${addressOf("fr_at", "box")}, fr_pointing)`, "fr_pointing%target => fr_object"],
    plan.deferred && [self, "fr_object%fr_identity = fr_at%dynamic"],
  ];
}

function addManage(unit: Unit, key: Key, type: string, plan: ClassPlan): void {
  const body = [
    "integer(8) :: fr_operation",
    "type(fr_place) :: fr_at",
    `type(${type}), save :: fr_default`,
    `type(${type}), pointer :: fr_object, fr_other`,
    "type(fr_box), pointer :: fr_pointing",
    "select case (fr_operation)",
    ...operations(unit, plan).flatMap((lines, operation) => (lines ? [`case (${operation})`, ...indent(lines)] : [])),
    "end select",
  ];
  unit.addProcedure([
    `subroutine ${manageSymbol(key)}(fr_operation, fr_at) bind(c)`,
    ...indent(body),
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
  unit.proxies.add(plan.key);
  unit.types.push(
    `type, extends(${unit.entity(plan.record)}) :: ${name}`,
    "  integer(8) :: fr_identity = 0",
    "contains",
    ...bindings,
    "end type",
  );
  addManage(unit, proxyKey(plan.key), name, plan);
}

export function addClass(unit: Unit, plan: ClassPlan): void {
  if (plan.deferred) addProxy(unit, plan, plan.deferred);
  else if (!plan.flags.includes("abstract")) addManage(unit, plan.key, unit.entity(plan.record), plan);
}

/** Goes down from the roots, with one construct for each type: gfortran refuses two guards whose hashes collide. */
export function addClassify(unit: Unit, classes: readonly ClassPlan[]): void {
  const indices = new Map(classes.map(({ key }, index) => [key, index]));
  const selecting = (guard: string, statements: Lines): Lines => [
    "select type (fr_typed => fr_pointing%target)",
    guard,
    ...indent(statements),
    "end select",
  ];
  const steps = classes.flatMap(({ key, record, extensible, parent, flags, deferred }, index) => {
    if (!extensible) return [];
    const type = unit.entity(record);
    const exact = flags.includes("abstract") ? [] : selecting(`type is (${type})`, ["fr_at%present = 1", "return"]);
    const proxy = deferred ? selecting(`class is (fr_${proxyKey(key)})`, ["fr_at%token = fr_typed%fr_identity"]) : [];
    const nearest = selecting(`class is (${type})`, [`fr_at%dynamic = ${index}`, ...exact, ...proxy]);
    return when(`fr_at%dynamic == ${indices.get(parent ?? "") ?? -1}`, nearest);
  });
  const body = [
    "type(fr_place) :: fr_at",
    "type(fr_box), pointer :: fr_pointing",
    `call c_f_pointer(${addressOf("fr_at", "box")}, fr_pointing)`,
    "fr_at%present = 0",
  ];
  unit.addProcedure([`subroutine ${classifySymbol}(fr_at) bind(c)`, ...indent([...body, ...steps]), "end subroutine"]);
}
