/** Binds a def's parameters, and the keywords of its `@native`, to the dummies of one procedure. */
import type { Def, Parameter, Expression as Written } from "../../parsers/pyi/ast.js";
import type { Position } from "../../source/source-map.js";
import type { Dummy, Procedure } from "../ir.js";
import type { WantedParameter } from "../override.js";
import { nameIn } from "./markers.js";
import { isNamed, stale } from "./names.js";
import { checkDistinct, checkedName, invalid, mismatch, type Word, wordOf } from "./words.js";

export interface Filling {
  readonly at: Position;
  readonly value: Written;
}

export interface Bound {
  /** By Python name: the def's parameters, and the outputs that are renamed. */
  readonly named: ReadonlyMap<string, Dummy>;
  /** What `@native` says, apart from mere renames. */
  readonly fillings: ReadonlyMap<Dummy, Filling>;
}

export function dummyNamed({ dummies, c }: Procedure, written: string): Dummy | undefined {
  return dummies.find(({ name }) => isNamed(name, written, c !== undefined));
}

function needDummy(procedure: Procedure, written: string, at: Position): Dummy {
  const known = procedure.dummies.map(({ name }) => name);
  return dummyNamed(procedure, written) ?? stale(`${procedure.name} has no argument '${written}'`, at, written, known);
}

export function checkParameters({ parameters }: Def): void {
  checkDistinct(parameters);
  const positional = parameters.filter(({ passing }) => passing === "position" || passing === "either");
  for (const { name, at } of parameters) checkedName(name, at);
  const late = positional.find((parameter, index) => !parameter.default && positional[index - 1]?.default);
  if (late) invalid(`'${late.name}' has no default, but follows a parameter that has one`, late.at);
}

/** `x="x0"` is a rename where the def's `x0` stands for nothing else. Otherwise it computes `x`. */
export function bindNative(def: Def, native: Word | undefined, procedure: Procedure): Bound {
  const fillings = new Map<Dummy, Filling>();
  for (const { keyword, value, at } of native?.keywords ?? []) {
    const dummy = needDummy(procedure, keyword, at);
    if (fillings.has(dummy)) invalid(`'${keyword}' is given twice`, at, "remove one of them");
    fillings.set(dummy, { at, value });
  }
  const wordIn = ({ value }: Filling): Word | undefined => (value.tag === "string" ? undefined : wordOf(value));
  const isGivenAway = (dummy: Dummy): boolean => {
    const filling = fillings.get(dummy);
    const word = filling && wordIn(filling);
    return filling !== undefined && (!word || nameIn(word) !== undefined);
  };
  const named = new Map<string, Dummy>();
  for (const { name, passing } of def.parameters) {
    const dummy = passing === "rest" ? undefined : dummyNamed(procedure, name);
    if (dummy && !isGivenAway(dummy)) named.set(name, dummy);
  }
  for (const [dummy, filling] of fillings) {
    const word = wordIn(filling);
    const given = word && nameIn(word);
    if (given !== undefined && named.has(given)) mismatch(`the name '${given}' is taken`, filling.at);
    if (given !== undefined) named.set(given, dummy);
    const bare = filling.value.tag === "string" ? filling.value.value.trim() : "";
    if (named.has(bare) || !def.parameters.some(({ name }) => name === bare)) continue;
    named.set(bare, dummy);
    fillings.delete(dummy);
  }
  return { named, fillings };
}

export function wantedParameter(
  parameter: Parameter,
  procedure: Procedure,
  { named, fillings }: Bound,
): WantedParameter {
  const { name, at, passing } = parameter;
  const wanted = { at, name, passing: passing === "rest" ? "either" : passing, required: !parameter.default } as const;
  const dummy = named.get(name);
  if (dummy) return { ...wanted, dummy: dummy.name };
  if (name === "out" && procedure.elemental && passing === "keyword") return { ...wanted, dummy: undefined };
  const taken = needDummy(procedure, name, at);
  const how = fillings.has(taken) ? "@native fills it" : "it has another name";
  return mismatch(`'${name}' cannot be a parameter, because ${how}`, at);
}
