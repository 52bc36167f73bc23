/**
 * Splits calls into the `@overload`s of a stub. A type checker takes the first that fits, while the runtime takes the
 * closest, so their order and precision are chosen to make the two agree.
 */
import type { Argument, Call, NumberName, Plan } from "../plan.js";
import { lookUp } from "./annotation.js";
import {
  argumentOf,
  isOptionalOutput,
  type Narrowing,
  outputsOf,
  type Signature,
  signatureOf,
  type TypedParameter,
} from "./calls.js";
import { familyOf, type Precision } from "./values.js";

export interface Overload extends Signature {
  readonly call: Call;
}

/** Past this many optional outputs, only none, each alone and all of them get an overload. */
const mostCombinedOutputs = 4;

/** A Python number fits every later family too, and the kinds that come first are those that it prefers. */
function numberOrder(name: NumberName, plan: Plan): number {
  const family = ["bool", "int", "float", "complex"].indexOf(familyOf(name));
  const isPreferred = [plan.defaultLogical, plan.defaultInteger, "float64", "complex128"].includes(name);
  return 10 * family + (isPreferred ? 0 : name === "int64" || name.endsWith("longdouble") ? 1 : 2);
}

function classDepth(key: string | undefined, plan: Plan): number {
  return key === undefined ? 0 : 1 + classDepth(lookUp(plan.classes, key).parent, plan);
}

function argumentOrder({ element, rank }: Argument, plan: Plan): number {
  const dimensions = rank === "any" ? 0.5 : rank / 100;
  if (element.tag === "number") return dimensions + numberOrder(element.name, plan);
  if (element.tag === "object") return dimensions - classDepth(element.class, plan);
  return dimensions + (element.tag === "any" ? 1000 : 0);
}

function requiredArguments(call: Call): readonly Argument[] {
  const required = call.parameters.filter(({ kind }) => kind === "required");
  return required.map((parameter) => argumentOf(call, parameter)).filter((argument) => argument !== undefined);
}

/** An optional output, such as a status, sets a call apart only where no other output does. */
function foremost(selectors: readonly Argument[]): readonly Argument[] {
  return selectors.every(isOptionalOutput) ? selectors : selectors.filter((argument) => !isOptionalOutput(argument));
}

function selectorsOf(call: Call): readonly Argument[] {
  return call.args.filter(({ flags }) => flags.includes("selector"));
}

function inOrderOfPreference(calls: readonly Call[], plan: Plan): readonly Call[] {
  const orderOf = (call: Call): number => {
    const deciding = [...requiredArguments(call), ...foremost(selectorsOf(call))];
    const sum = deciding.reduce((total, argument) => total + argumentOrder(argument, plan), 0);
    return sum / Math.max(deciding.length, 1) + (call.flags.includes("elemental") ? 0.001 : 0);
  };
  return calls
    .map((call) => ({ call, order: orderOf(call) }))
    .sort((left, right) => left.order - right.order)
    .map(({ call }) => call);
}

function differInKind({ element: left }: Argument, { element: right }: Argument): boolean {
  if (left.tag !== "number" || right.tag !== "number") return false;
  return left.name !== right.name && familyOf(left.name) === familyOf(right.name) && familyOf(left.name) !== "bool";
}

type Rivals = readonly ReadonlyMap<string, Argument>[];

/** For each position, a required argument of each rank and kind of number that the calls have there. */
function rivalsIn(calls: readonly Call[]): Rivals {
  const rivals: Map<string, Argument>[] = [];
  for (const call of calls) {
    for (const [position, argument] of requiredArguments(call).entries()) {
      const { element, rank } = argument;
      rivals[position] ??= new Map();
      rivals[position].set(`${element.tag === "number" ? element.name : ""} ${rank}`, argument);
    }
  }
  return rivals;
}

function precisionsAmong(call: Call, all: Rivals, isExact: boolean): ReadonlyMap<Argument, Precision> {
  return new Map(
    requiredArguments(call).map((argument, position) => {
      const rivals = [...(all[position]?.values() ?? [])];
      const ranked = rivals.some(({ rank }) => rank !== 0 && rank !== argument.rank);
      return [argument, { ranked, exact: isExact && rivals.some((rival) => differInKind(rival, argument)) }];
    }),
  );
}

/** The sets of optional outputs that get an overload of their own. */
function presences(call: Call): readonly ReadonlySet<Argument>[] {
  const optional = outputsOf(call).filter(isOptionalOutput);
  if (optional.length > mostCombinedOutputs)
    return [[], ...optional.map((argument) => [argument]), optional].map((set) => new Set(set));
  return Array.from(
    { length: 2 ** optional.length },
    (_, bits) => new Set(optional.filter((_, at) => (bits >> at) & 1)),
  );
}

/** A parameter that must be given cannot follow one with a default, unless it goes by keyword. */
function withValidOrder({ parameters, result }: Signature): Signature[] {
  const positional = parameters.filter(({ passing }) => passing !== "keyword");
  const firstDefault = positional.findIndex((parameter) => parameter.default !== undefined);
  const lastRequired = positional.findLastIndex((parameter) => parameter.default === undefined);
  if (firstDefault < 0 || lastRequired < firstDefault) return [{ parameters, result }];
  const byPosition = parameters.map((one, at) => (at < lastRequired ? { ...one, default: undefined } : one));
  const firstNamed = positional.findIndex((one, at) => at > firstDefault && one.default === undefined);
  const byKeyword = parameters.map(
    (one, at): TypedParameter => (at < firstNamed ? one : { ...one, passing: "keyword" }),
  );
  return [byPosition, byKeyword].map((list) => ({ parameters: list, result }));
}

function variants(call: Call, narrowing: Narrowing): Overload[] {
  if (!call.args.some(isOptionalOutput)) return [{ call, ...signatureOf(call, narrowing) }];
  const { selector } = narrowing;
  const sets = presences(call).filter((set) => !selector || !isOptionalOutput(selector) || set.has(selector));
  const narrowed = sets.flatMap((present) => withValidOrder(signatureOf(call, { ...narrowing, present })));
  // The last takes what no other does, such as a `bool` whose value is not known.
  const all = sets.length > 1 ? [...narrowed, signatureOf(call, narrowing)] : narrowed;
  return all.map((signature) => ({ ...signature, call }));
}

function haveSameType({ element, rank }: Argument, other: Argument | undefined): boolean {
  if (other?.rank !== rank || other.element.tag !== element.tag) return false;
  if (element.tag === "number" && other.element.tag === "number") return element.name === other.element.name;
  return JSON.stringify(element) === JSON.stringify(other.element);
}

/** The outputs of which one must be named, to tell the call from those with the same inputs. */
function neededSelectors(call: Call, calls: readonly Call[]): readonly Argument[] {
  const selectors = selectorsOf(call);
  if (selectors.length === 0) return selectors;
  const inputs = requiredArguments(call);
  const twins = calls.filter((other) => {
    const others = requiredArguments(other);
    return others.length === inputs.length && inputs.every((input, index) => haveSameType(input, others[index]));
  });
  const lacks = ({ args }: Call, own: Argument): boolean =>
    !args.some((other) => other.name === own.name && haveSameType(own, other));
  return foremost(selectors.filter((own) => twins.some((twin) => lacks(twin, own))));
}

/** The output whose keyword every use of this overload must give, if there is one. */
export function requiredSelector(call: Call, calls: readonly Call[]): Argument | undefined {
  const selectors = calls.length > 1 ? neededSelectors(call, calls) : [];
  return selectors.length === 1 ? selectors[0] : undefined;
}

function requiredText({ parameters }: Signature): string {
  return JSON.stringify(parameters.flatMap((one) => (one.default === undefined ? [one.annotation] : [])));
}

function withoutRepeats(overloads: readonly Overload[]): Overload[] {
  const byParameters = new Map<string, Overload>();
  for (const overload of overloads) {
    const text = JSON.stringify(overload.parameters);
    if (!byParameters.has(text)) byParameters.set(text, overload);
  }
  return [...byParameters.values()];
}

/** Among overloads that Python's types cannot tell apart, those with another result than the first name their dtypes. */
function overloadsFor(calls: readonly Call[], operands: "scalars" | "arrays"): Overload[] {
  const firstResults = new Map<string, string>();
  const rivals = rivalsIn(calls);
  const exact: Overload[] = [];
  const loose: Overload[] = [];
  for (const call of calls.filter(({ flags }) => operands === "scalars" || flags.includes("elemental"))) {
    const selectors = neededSelectors(call, calls);
    for (const selector of selectors.length > 0 ? selectors : [undefined]) {
      const narrowing = { operands, selector, precisions: precisionsAmong(call, rivals, false) };
      const signature = signatureOf(call, narrowing);
      const [required, result] = [requiredText(signature), JSON.stringify(signature.result)];
      if (!firstResults.has(required)) firstResults.set(required, result);
      if (firstResults.get(required) !== result)
        exact.push(...variants(call, { ...narrowing, precisions: precisionsAmong(call, rivals, true) }));
      loose.push(...variants(call, narrowing));
    }
  }
  return [...exact, ...loose];
}

export function overloadsOf(unordered: readonly Call[], plan: Plan): readonly Overload[] {
  const [only] = unordered;
  if (only && unordered.length === 1 && !only.flags.includes("elemental")) return variants(only, {});
  const calls = inOrderOfPreference(unordered, plan);
  return withoutRepeats([...overloadsFor(calls, "scalars"), ...overloadsFor(calls, "arrays")]);
}
