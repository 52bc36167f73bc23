/** Fortran that turns an `fr_place` into a pointer, and a value into something that the runtime can read. */
import { isObject } from "../../policy/elements.js";
import { has } from "../../policy/parameters.js";
import type { Argument, Key, Plan } from "../../policy/plan.js";
import { proxyKey } from "../symbols.js";
import { declaredLength, deferredShape, specOf } from "./declarations.js";
import { indent, type Lines, type Unit, when } from "./unit.js";

export interface Code {
  readonly declarations: Lines;
  readonly statements: Lines;
}

export const addressOf = (place: string, field = "address"): string => `transfer(${place}%${field}, c_null_ptr)`;

export function lengthIn(place: string, { element }: Argument): string {
  return element.tag === "text" && element.wide ? `${place}%length / 4` : `${place}%length`;
}

/** The place's extents as those of an `allocate`, or nothing for a scalar. */
export function extentsIn(place: string, { rank }: Argument): string {
  const extents = Array.from({ length: Number(rank) }, (_, axis) => `${place}%extents(${axis + 1})`);
  return extents.length > 0 ? `(${extents.join(", ")})` : "";
}

function pointStatement(place: string, pointer: string, rank: Argument["rank"]): string {
  return `call c_f_pointer(${addressOf(place)}, ${pointer}${rank === 0 ? "" : `, ${place}%extents(1:${rank})`})`;
}

/** The intrinsic types that a class(*) array can have, by their number in `enum fr_type`. */
const anyTypes: readonly (readonly [number, string])[] = [
  [0, "integer(1)"],
  [1, "integer(2)"],
  [2, "integer(4)"],
  [3, "integer(8)"],
  [8, "real(4)"],
  [9, "real(8)"],
  [11, "complex(4)"],
  [12, "complex(8)"],
  [16, "logical(4)"],
  [17, "logical(8)"],
];
const textType = 18;

function extendsClass(plan: Plan, key: string | undefined, ancestor: string): boolean {
  return key !== undefined && (key === ancestor || extendsClass(plan, plan.classes[key]?.parent, ancestor));
}

/** All the elements have the one type that `place%dynamic` tells. An empty array gets any type. */
function pointToPolymorphicArray(unit: Unit, argument: Argument, place: string, pointer: string): Lines {
  const { element, rank } = argument;
  const classes = Object.values(unit.plan.classes).flatMap((plan, index) => {
    const fits = element.tag === "object" ? extendsClass(unit.plan, plan.key, element.class) : true;
    if (fits && unit.proxies.has(plan.key)) return [[index, `type(fr_${proxyKey(plan.key)})`] as const];
    return fits && !plan.flags.includes("abstract") ? [[index, `type(${unit.entity(plan.record)})`] as const] : [];
  });
  const values = [...anyTypes, [textType, `character(len=${place}%length)`] as const].map(
    ([type, spec]) => [-1 - type, spec] as const,
  );
  const cases = (element.tag === "any" ? [...values, ...classes] : classes).flatMap(([code, spec], position) => [
    position === 0 ? "case default" : `case (${code})`,
    ...indent([
      "block",
      ...indent([
        `${spec}, pointer :: fr_typed${deferredShape(rank)}`,
        pointStatement(place, "fr_typed", rank),
        `${pointer} => fr_typed`,
      ]),
      "end block",
    ]),
  ]);
  return [`select case (${place}%dynamic)`, ...cases, "end select"];
}

function pointToProcedure(unit: Unit, argument: Argument, callback: Key, place: string, pointer: string): Code {
  const spec = `${specOf(unit, argument)}, pointer`;
  const plan = unit.plan.callbacks[callback];
  if (!plan?.hasResult || plan.args[0]?.rank === 0) {
    return {
      declarations: [`${spec} :: ${pointer}`],
      statements: [`call c_f_procpointer(transfer(${place}%address, c_null_funptr), ${pointer})`],
    };
  }
  // gfortran's c_f_procpointer crashes on a function whose result is an array.
  const [type, cell] = [`${pointer}_type`, `${pointer}_cell`];
  return {
    declarations: [
      `${spec} :: ${pointer}`,
      `type :: ${type}`,
      `  ${spec}, nopass :: code`,
      "end type",
      `type(${type}) :: ${cell}`,
    ],
    statements: [`${cell} = transfer(${place}%address, ${cell})`, `${pointer} => ${cell}%code`],
  };
}

/** Declares `pointer`, and points it at what the runtime has put in the place. */
export function pointTo(unit: Unit, argument: Argument, place: string, pointer: string): Code {
  const { element, rank, declared } = argument;
  const isPolymorphic = has(argument, "polymorphic");
  const length = declaredLength(declared, ":").replace(":", lengthIn(place, argument));
  const contiguous = rank !== 0 && !isPolymorphic ? ", contiguous" : "";
  const declaration = `${specOf(unit, argument, length)}, pointer${contiguous} :: ${pointer}${deferredShape(rank)}`;
  if (element.tag === "callable") return pointToProcedure(unit, argument, element.callback, place, pointer);
  if (!isPolymorphic) return { declarations: [declaration], statements: [pointStatement(place, pointer, rank)] };
  if (rank !== 0)
    return { declarations: [declaration], statements: pointToPolymorphicArray(unit, argument, place, pointer) };
  const box = `${pointer}_box`;
  const narrowing =
    declared.type.tag === "record"
      ? [
          `select type (fr_typed => ${box}%target)`,
          `class is (${unit.entity(declared.type.record)})`,
          `  ${pointer} => fr_typed`,
          "end select",
        ]
      : [`${pointer} => ${box}%target`];
  return {
    declarations: [declaration, `type(fr_box), pointer :: ${box}`],
    statements: [`call c_f_pointer(${addressOf(place, "box")}, ${box})`, ...narrowing],
  };
}

/** The test that an allocatable or a pointer has a value. */
export function isSet({ declared: { storage } }: Argument, variable: string): string | undefined {
  if (storage === "plain") return undefined;
  return `${storage === "pointer" ? "associated" : "allocated"}(${variable})`;
}

/** gfortran's `move_alloc` frees a polymorphic value as if it had the new type, and loses a class(*) string's length. */
export function moving(argument: Argument, from: string, to: string): Lines {
  return [
    ...(has(argument, "polymorphic") ? [`if (allocated(${to})) deallocate (${to})`] : []),
    argument.element.tag === "any" ? `allocate (${to}, source=${from})` : `call move_alloc(${from}, ${to})`,
  ];
}

/** A statement that hands a value to the runtime, and the internal procedure that it needs, if any. */
export interface Giving {
  readonly statement: (value: string) => string;
  readonly internal: Lines;
}

/**
 * An object goes through an internal procedure with its own type. That keeps a function's result alive between two
 * statements, and gfortran would finalize a result that it had to pass as class(*).
 */
export function giving(unit: Unit, argument: Argument, index: number): Giving {
  const { element, rank } = argument;
  if (element.tag === "callable")
    return {
      statement: (value) => `call fr_give_address(${index}_8, transfer(c_funloc(${value}), 0_8))`,
      internal: [],
    };
  if (!isObject(element)) return { statement: (value) => `call fr_give(${index}_8, ${value})`, internal: [] };
  const body = [
    `${specOf(unit, argument)}, intent(in), target${rank === 0 ? ", optional" : ""} :: fr_value${deferredShape(rank)}`,
    "type(fr_place), target :: fr_described",
    "type(fr_box), target :: fr_pointing",
    // An unallocated result arrives as absent.
    ...when(rank === 0 ? "present(fr_value)" : undefined, [
      "call fr_describe_object(fr_described, fr_pointing, fr_value)",
      `call fr_give_place(${index}_8, fr_described, .false._c_bool)`,
    ]),
  ];
  return {
    statement: (value) => `call fr_give${index}(${value})`,
    internal: [`subroutine fr_give${index}(fr_value)`, ...indent(body), "end subroutine"],
  };
}
