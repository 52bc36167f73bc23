/** What a shim does for one argument, before and after the call. */
import { isObject } from "../../policy/elements.js";
import { has } from "../../policy/parameters.js";
import type { Argument } from "../../policy/plan.js";
import { declaredLength, deferredShape, looseShape, specOf } from "./declarations.js";
import { giving, isSet, lengthIn, pointTo } from "./places.js";
import { type Lines, type Unit, when } from "./unit.js";

export interface Passing {
  readonly declarations: Lines;
  readonly before: Lines;
  /** What the procedure is given. */
  readonly actual: string;
  /** The test that the caller passed it, or asked for it. */
  readonly presence: string;
  readonly after: Lines;
  readonly internal: Lines;
}

export const dummyName = (index: number): string => `fr_a${index}`;

const nothing: Lines = [];

/** The value that the runtime brings, as a dummy or as a pointer that is null when there is none. */
export function receive(unit: Unit, argument: Argument, index: number): Passing {
  const dummy = dummyName(index);
  const mayLack = has(argument, "optional") || has(argument, "nullable");
  if (!has(argument, "inPlace")) {
    const { rank } = argument;
    const shape = rank === 0 || has(argument, "descriptor") ? deferredShape(rank) : looseShape(rank);
    // gfortran crashes where it would have to pack an array of assumed rank.
    const packed = rank === "any" && argument.declared.contiguous ? ", contiguous" : "";
    const declaration = `${specOf(unit, argument)}${packed}${mayLack ? ", optional" : ""}${has(argument, "target") ? ", target" : ""} :: ${dummy}${shape}`;
    return {
      declarations: [declaration],
      before: nothing,
      actual: dummy,
      presence: `present(${dummy})`,
      after: nothing,
      internal: nothing,
    };
  }
  const pointer = `fr_v${index}`;
  const { declarations, statements } = pointTo(unit, argument, dummy, pointer);
  const presence = `${dummy}%address /= 0`;
  // A null address makes a null procedure pointer, and gfortran's `nullify` crashes on some.
  const isGuarded = mayLack && argument.element.tag !== "callable";
  const before = isGuarded ? [`nullify (${pointer})`, ...when(presence, statements)] : statements;
  return {
    declarations: [`type(fr_place) :: ${dummy}`, ...declarations],
    before,
    actual: pointer,
    presence,
    after: nothing,
    internal: nothing,
  };
}

/** An allocatable or pointer of the shim's own, declared as the procedure's dummy is. */
export function holderDeclaration(unit: Unit, argument: Argument, name: string, place: string): string {
  const { storage, contiguous } = argument.declared;
  const attributes = storage === "allocatable" ? "allocatable, target" : contiguous ? "pointer, contiguous" : "pointer";
  const spec = specOf(unit, argument, declaredLength(argument.declared, lengthIn(place, argument)));
  return `${spec}, ${attributes} :: ${name}${deferredShape(argument.rank)}`;
}

function fillHolder(argument: Argument, index: number, holder: string, value: string): Lines {
  if (argument.declared.storage === "pointer") return [`${holder} => ${value}`];
  const isLent = argument.rank === 0 && isObject(argument.element);
  if (!isLent) return [`allocate (${holder}, source=${value})`];
  const lending = [`allocate (${holder}, mold=${value})`, `call fr_lend(${index}_8, ${holder})`];
  const holdsObject = argument.element.tag === "any" ? `${dummyName(index)}%dynamic >= 0` : undefined;
  return when(holdsObject, lending, [`allocate (${holder}, source=${value})`]);
}

/** An allocation is handed over whole, so that the object keeps its address and is not finalized. */
function giveHolder(
  unit: Unit,
  argument: Argument,
  index: number,
  holder: string,
): Pick<Passing, "declarations" | "after" | "internal"> {
  const { element, rank, declared } = argument;
  const isExtensible = element.tag === "object" && unit.plan.classes[element.class]?.extensible;
  if (declared.storage === "allocatable" && rank === 0 && isExtensible) {
    const owner = `fr_o${index}`;
    const statements = [
      `allocate (${owner})`,
      `call move_alloc(${holder}, ${owner}%owned)`,
      `call fr_give_holder(${index}_8, ${owner})`,
    ];
    return {
      declarations: [`type(fr_holder), pointer :: ${owner}`],
      after: when(isSet(argument, holder), statements),
      internal: nothing,
    };
  }
  const { statement, internal } = giving(unit, argument, index);
  return { declarations: nothing, after: when(isSet(argument, holder), [statement(holder)]), internal };
}

/** gfortran passes the address of a string that a pointer leads to, where its value is wanted. */
function copiedText(unit: Unit, argument: Argument, index: number): Passing {
  const input = receive(unit, argument, index);
  const copy = `fr_h${index}`;
  const spec = specOf(unit, argument, declaredLength(argument.declared, lengthIn(dummyName(index), argument)));
  return {
    ...input,
    declarations: [...input.declarations, `${spec} :: ${copy}`],
    before: [...input.before, ...when(input.presence, [`${copy} = ${input.actual}`])],
    actual: copy,
  };
}

export function passingOf(unit: Unit, argument: Argument, index: number): Passing {
  if (argument.declared.value && argument.element.tag === "text" && argument.length)
    return copiedText(unit, argument, index);
  const isProcedureInput = argument.element.tag === "callable" && !has(argument, "returned");
  if (argument.declared.storage === "plain" || isProcedureInput) return receive(unit, argument, index);
  const dummy = dummyName(index);
  const holder = `fr_h${index}`;
  const input = argument.source === "given" ? undefined : receive(unit, argument, index);
  const output = input && !has(argument, "givenBack") ? undefined : giveHolder(unit, argument, index, holder);
  return {
    declarations: [
      ...(input?.declarations ?? [`type(fr_place) :: ${dummy}`]),
      holderDeclaration(unit, argument, holder, dummy),
      ...(output?.declarations ?? []),
    ],
    before: [
      ...(argument.declared.storage === "pointer" ? [`nullify (${holder})`] : []),
      ...(input ? [...input.before, ...when(input.presence, fillHolder(argument, index, holder, input.actual))] : []),
    ],
    actual: holder,
    presence: input?.presence ?? `${dummy}%present /= 0`,
    after: output?.after ?? nothing,
    internal: output?.internal ?? nothing,
  };
}
