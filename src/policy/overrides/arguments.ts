/** What an override changes about one argument. */
import type { Dummy, Expression, Intent } from "../../semantics/ir.js";
import type { ArgumentOverride, OverrideSource } from "../../semantics/override.js";
import { formulaOf, type Known } from "../formulas.js";
import type { DecidedIntent } from "../intents.js";
import { has } from "../parameters.js";
import type { Argument, ArgumentFlag, Formula } from "../plan.js";
import type { Planner } from "../planner.js";
import { refuseOverride, type Speaker } from "./said.js";

const speakers: Readonly<Record<OverrideSource, string>> = {
  contract: "the contract",
  directive: "an f2py directive",
};

const zero = { tag: "integer", value: 0 } as const;

/** An integer stays an input, because it may turn out to be an array's extent. */
function hiddenIntent({ type, shape }: Dummy, said: ArgumentOverride, natural: Intent): Intent {
  const isInteger = type.tag === "number" && type.family === "integer" && shape.tag === "scalar";
  return said.default || (isInteger && natural !== "out") ? "in" : "out";
}

export interface Overridden extends DecidedIntent {
  readonly dummy: Dummy;
  /** Python takes it as an input, though native code may write it. */
  readonly scribbled?: boolean;
}

export function overrideDummy(declared: Dummy, natural: DecidedIntent, said: ArgumentOverride | undefined): Overridden {
  if (!said) return { dummy: declared, ...natural };
  const intent = said.hidden ? hiddenIntent(declared, said, natural.intent) : (said.intent ?? natural.intent);
  const isStated = said.hidden === true || said.intent !== undefined;
  const dummy: Dummy = {
    ...declared,
    type: said.callback ? { tag: "procedure", interface: said.callback, result: undefined } : declared.type,
    // An optional output that the contract speaks of is always asked for.
    optional: declared.optional && !(isStated && intent === "out" && said.source === "contract"),
  };
  if (!isStated) return { dummy, ...natural };
  const scribbled = intent === "in" && natural.intent !== "in";
  const isNews = !said.hidden && declared.intent !== intent;
  return { dummy, intent, scribbled, ...(isNews && { evidence: `${speakers[said.source]} says so` }) };
}

export function formulaFor(planner: Planner, known: Known, expression: Expression, speaker: Speaker): Formula {
  return (
    formulaOf(planner, known, expression) ??
    refuseOverride(speaker, "this expression cannot be worked out when the call is made")
  );
}

function flagsFor(argument: Argument, said: ArgumentOverride, scribbled: boolean): ArgumentFlag[] {
  const { element, rank, source, declared } = argument;
  const flags = new Set(argument.flags);
  const isNumbers = element.tag === "number" && rank !== 0;
  if (source === "passed" && declared.storage === "plain") {
    if (isNumbers ? said.copied || scribbled : element.tag === "text" && scribbled) flags.add("copied");
    if (isNumbers && said.returned && flags.has("written")) flags.add("returned");
  }
  // A buffer that the caller brings is zeroed as one block.
  if (source === "made") flags.delete("strided");
  if (said.hidden) flags.delete("returned");
  return [...flags];
}

/** A value for an array fills it. Old code declares x(*) for what is usually one number. */
function withValue(argument: Argument, said: ArgumentOverride, value: Formula): Argument {
  const { element, rank, extents, declared } = argument;
  if (element.tag !== "number") refuseOverride(said, `'${declared.name}' is no number, so it cannot be computed`);
  if (rank === 0 || extents?.every(Boolean)) return { ...argument, value };
  if (rank === 1 && extents && said.default) return { ...argument, value, extents: [{ tag: "integer", value: 1 }] };
  return refuseUnsized(argument, said);
}

function refuseUnsized({ declared: { name } }: Argument, said: ArgumentOverride): never {
  const help = `give its extents in a contract, as in ${name}=${said.hidden ? "work" : "out"}("2 * n")`;
  return refuseOverride(said, `'${name}' cannot be made, because its size is not known`, help);
}

export function overrideArgument(
  planner: Planner,
  known: Known,
  planned: Argument,
  said: ArgumentOverride,
  { intent, scribbled = false }: Overridden,
): Argument {
  const argument = { ...planned, flags: flagsFor(planned, said, scribbled) };
  if (argument.source !== "passed") return argument;
  if (intent === "out" && (said.hidden || (said.source === "contract" && said.intent))) refuseUnsized(argument, said);
  if (!said.default) return argument;
  if (said.default.tag === "literal") return { ...argument, literal: said.default.python };
  return withValue(argument, said, formulaFor(planner, known, said.default, said));
}

/** What may be left out, and has nothing else to fill it, is zeroed. */
export function zeroedIfOmitted(argument: Argument, said: ArgumentOverride | undefined): Argument {
  if (!said || !(said.hidden || said.optional) || argument.source !== "passed" || canBeOmitted(argument))
    return argument;
  return argument.element.tag === "text" && argument.rank === 0
    ? { ...argument, literal: '""' }
    : withValue(argument, said, zero);
}

export function canBeOmitted(argument: Argument): boolean {
  const { source, value, literal } = argument;
  return source !== "passed" || value !== undefined || literal !== undefined || has(argument, "optional");
}
