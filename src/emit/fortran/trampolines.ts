/** The Fortran procedure that has a callback's interface, and hands its arguments to the runtime. */
import { isObject } from "../../policy/elements.js";
import { has } from "../../policy/parameters.js";
import type { Argument, CallbackPlan } from "../../policy/plan.js";
import { proxyKey, trampolineSymbol } from "../symbols.js";
import {
  attributesOf,
  deferredShape,
  headingLines,
  inDeclarationOrder,
  lengthText,
  resultName,
  shapeText,
  specOf,
} from "./declarations.js";
import { extentsIn, isSet, lengthIn, moving, pointTo } from "./places.js";
import { indent, type Lines, type Unit, when } from "./unit.js";

function description(argument: Argument, name: string, index: number): Lines {
  const place = `fr_places(${index + 1})`;
  const isPlainScalar = argument.rank === 0 && argument.element.tag !== "text";
  const describe = isObject(argument.element)
    ? `call fr_describe_object(${place}, fr_boxes(${index + 1}), ${name})`
    : has(argument, "sizedByCall")
      ? `call fr_describe_scalar(${place}, ${name}(1))`
      : `call fr_describe${isPlainScalar ? "_scalar" : ""}(${place}, ${name})`;
  const valued = when(isSet(argument, name), [describe], [`${place}%present = 1`, `${place}%address = 0`]);
  const cleared = argument.source === "given" ? [`${place}%token = 0`] : [];
  return [
    ...when(argument.declared.optional ? `present(${name})` : undefined, valued, [`${place}%present = 0`]),
    ...cleared,
  ];
}

/** The value may be the very object that is replaced. */
function objectCopy(unit: Unit, argument: Argument, name: string, place: string): Lines {
  const { declarations, statements } = pointTo(unit, argument, place, "fr_value");
  const copying = [
    `${specOf(unit, argument)}, allocatable :: fr_new${deferredShape(argument.rank)}`,
    ...declarations,
    ...statements,
    "allocate (fr_new, source=fr_value)",
    ...moving(argument, "fr_new", name),
  ];
  return ["block", ...indent(copying), "end block"];
}

/** Without `c_f_pointer`, which a pure interface rules out. */
function valueCopy(unit: Unit, argument: Argument, name: string, place: string): Lines {
  const spec = has(argument, "exactText") ? `${specOf(unit, argument, lengthIn(place, argument))} :: ` : "";
  return [
    `if (allocated(${name})) deallocate (${name})`,
    `allocate (${spec}${name}${extentsIn(place, argument)})`,
    `call fr_fill(${place}, ${name})`,
  ];
}

/** The runtime has left the new value of an allocatable in the place, or no address for None. */
function allocation(unit: Unit, argument: Argument, name: string, index: number): Lines {
  const place = `fr_places(${index + 1})`;
  const copying = (isObject(argument.element) ? objectCopy : valueCopy)(unit, argument, name, place);
  const emptying = `if (${place}%address == 0 .and. allocated(${name})) deallocate (${name})`;
  const replacing = when(`${place}%token /= 0`, [...copying, `call fr_release_place(${place})`], [emptying]);
  return when(argument.declared.optional ? `present(${name})` : undefined, replacing);
}

export function addTrampoline(unit: Unit, callback: CallbackPlan): void {
  const { args, hasResult, binding } = callback;
  const dummies = args.map(({ declared }) => declared);
  const nameOf = (argument: Argument): string =>
    hasResult && argument === args[0] ? resultName : argument.declared.name;
  const subject = binding && args[binding.passed];
  const declare = (argument: Argument, name: string, attributes: string): string => {
    const spec =
      argument === subject && binding
        ? `class(fr_${proxyKey(binding.class)})`
        : specOf(unit, argument, lengthText(unit, dummies, argument.declared));
    return `${spec}${attributes} :: ${name}${has(argument, "sizedByCall") ? "(*)" : shapeText(unit, dummies, argument.declared)}`;
  };
  const position = binding && unit.plan.classes[binding.class]?.deferred?.indexOf(callback.key);
  const isUsed = (argument: Argument): boolean =>
    argument === subject || has(argument, "received") || has(argument, "returned");
  const body = [
    ...inDeclarationOrder(args).map((argument) =>
      declare(argument, nameOf(argument), attributesOf(argument.declared, nameOf(argument) === resultName)),
    ),
    `type(fr_place), target :: fr_places(${Math.max(args.length, 1)})`,
    ...(args.some((argument) => isUsed(argument) && isObject(argument.element))
      ? [`type(fr_box), target :: fr_boxes(${args.length})`]
      : []),
    ...args.flatMap((argument, index) => (isUsed(argument) ? description(argument, nameOf(argument), index) : [])),
    subject
      ? `call fr_call_deferred(${nameOf(subject)}%fr_identity, ${position}_8, fr_places)`
      : "call fr_call_back(fr_places)",
    ...args.flatMap((argument, index) =>
      argument.source === "given" ? allocation(unit, argument, nameOf(argument), index) : [],
    ),
  ];
  const prefix = callback.elemental ? `${callback.pure ? "" : "impure "}elemental ` : callback.pure ? "pure " : "";
  const [first, last] = headingLines({
    name: unit.trampoline(callback.key),
    args,
    hasResult,
    prefix,
    suffix: callback.bindC ? ' bind(c, name="")' : "",
  });
  unit.addProcedure([first, ...indent(body), last]);
}

export function addTrampolineAddress(unit: Unit, { key }: CallbackPlan): void {
  const symbol = trampolineSymbol(key);
  unit.addProcedure([
    `type(c_funptr) function ${symbol}() bind(c)`,
    `  ${symbol} = c_funloc(${unit.trampoline(key)})`,
    "end function",
  ]);
}
