/** The typed signature of a call, whole or narrowed to one way of calling it. */
import type { Argument, Call, FunctionPlan, Parameter } from "../plan.js";
import {
  type Annotation,
  anything,
  builtin,
  named,
  none,
  packed,
  type Spelling,
  spell,
  union,
  verbatim,
} from "./annotation.js";
import { accepted, acceptedArray, given, givenArray, isPlain, ndarrayOf, type Precision, selectors } from "./values.js";

export interface TypedParameter {
  readonly name: string;
  readonly passing: "position" | "either" | "keyword";
  /** Undefined for `self`. */
  readonly annotation: Annotation | undefined;
  /** A Python literal, or `...`. */
  readonly default: string | undefined;
}

export interface Signature {
  readonly parameters: readonly TypedParameter[];
  readonly result: Annotation;
}

export interface Narrowing {
  readonly precisions?: ReadonlyMap<Argument, Precision>;
  /** An output whose keyword must be given, because nothing else tells the overloads apart. */
  readonly selector?: Argument | undefined;
  /** For an elemental procedure. Without it, either. */
  readonly operands?: "scalars" | "arrays";
  /** The optional outputs that are present. Without it, any may be. */
  readonly present?: ReadonlySet<Argument>;
}

export function hasSelf(fn: FunctionPlan): boolean {
  return fn.role === "method" || fn.role === "operator";
}

export function argumentOf(call: Call, parameter: Parameter): Argument | undefined {
  return parameter.argument === "out" ? undefined : call.args[parameter.argument];
}

function defaultOf(call: Call, parameter: Parameter): string | undefined {
  return parameter.kind === "required" || parameter.required
    ? undefined
    : (argumentOf(call, parameter)?.literal ?? "None");
}

export function outputsOf(call: Call): readonly Argument[] {
  const fields = call.terms?.results?.fields.flatMap((index) => call.args[index] ?? []);
  return fields ?? call.args.filter((argument) => argument.flags.includes("returned"));
}

/** Whether it is among the results only when the caller passes it or asks for it. */
export function isOptionalOutput(argument: Argument): boolean {
  return argument.flags.includes("returned") && argument.flags.includes("optional");
}

function broadcasts(call: Call, narrowing: Narrowing): boolean {
  return call.flags.includes("elemental") && narrowing.operands !== "scalars";
}

/** An output's keyword asks for it, or brings a buffer, a length or a type. */
function request(call: Call, argument: Argument, narrowing: Narrowing): Annotation {
  const { element, flags } = argument;
  const options: Annotation[] = [];
  if (flags.includes("optional") && argument !== narrowing.selector)
    options.push(narrowing.present ? named("typing", "Literal", verbatim("True")) : builtin("bool"));
  if (argument.source === "made" && isPlain(element)) {
    if (element.tag === "text" && !argument.length) options.push(builtin("int"));
    if (argument.rank !== 0 || broadcasts(call, narrowing)) options.push(ndarrayOf(element));
  }
  if (flags.includes("selector")) options.push(selectors(argument));
  return options.length > 0 ? union(...options) : none;
}

function outBuffers(call: Call): Annotation {
  const outputs = outputsOf(call);
  const buffers = outputs.map(({ element }) => (isPlain(element) ? ndarrayOf(element) : none));
  if (outputs.some(isOptionalOutput)) return union(...buffers, builtin("tuple", anything, verbatim("...")));
  return buffers.length === 1 ? union(...buffers) : packed(buffers.map((buffer) => union(buffer, none)));
}

/** What the parameter takes, apart from the None that stands for leaving it out. */
export function parameterType(call: Call, parameter: Parameter, narrowing: Narrowing = {}): Annotation {
  const argument = argumentOf(call, parameter);
  if (!argument) return broadcasts(call, narrowing) ? outBuffers(call) : none;
  if (argument.source !== "passed") return request(call, argument, narrowing);
  const precision = narrowing.precisions?.get(argument);
  const value = accepted(argument, precision);
  return broadcasts(call, narrowing) ? union(value, acceptedArray(argument.element, "any", precision)) : value;
}

function typedParameter(call: Call, parameter: Parameter, narrowing: Narrowing): TypedParameter {
  const { name } = parameter;
  const argument = argumentOf(call, parameter);
  const passing =
    parameter.kind === "keyword" ? "keyword" : argument?.flags.includes("unnamed") ? "position" : "either";
  const type = parameterType(call, parameter, narrowing);
  const fallback = defaultOf(call, parameter);
  if (argument && argument === narrowing.selector) return { name, passing, annotation: type, default: undefined };
  if (argument && narrowing.present && isOptionalOutput(argument)) {
    if (narrowing.present.has(argument)) return { name, passing, annotation: type, default: undefined };
    const refusal = argument.source === "passed" ? none : union(named("typing", "Literal", verbatim("False")), none);
    return { name, passing, annotation: refusal, default: fallback };
  }
  return { name, passing, annotation: fallback === "None" ? union(type, none) : type, default: fallback };
}

export function outputType(call: Call, argument: Argument, narrowing: Narrowing = {}): Annotation {
  const { element } = argument;
  if (element.tag === "cPointer" && call.terms?.copied.some((copied) => call.args[copied.argument] === argument)) {
    const isNumbers = element.target?.tag === "number" && !element.target.type.character;
    return union(named("numpy.typing", "NDArray", named("numpy", isNumbers ? element.target.name : "uint8")), none);
  }
  const value = given(argument, call.hasResult && argument === call.args[0] ? "result" : "argument");
  const status = call.terms?.status;
  // For None, the call raises.
  if (status && !status.succeeds && call.args[status.argument] === argument && value.tag === "union")
    return union(...value.options.filter((option) => option !== none));
  if (!broadcasts(call, narrowing)) return value;
  const array = isPlain(argument.element) ? givenArray(argument.element, 1, false) : builtin("list", anything);
  return narrowing.operands ? array : union(value, array);
}

function resultType(call: Call, narrowing: Narrowing): Annotation {
  const tuple = call.terms?.results?.tuple;
  if (tuple) return named(`.${tuple.module}`, tuple.name);
  const outputs = outputsOf(call);
  const pack = (list: readonly Argument[]): Annotation => packed(list.map((one) => outputType(call, one, narrowing)));
  const certain = outputs.filter((argument) => !isOptionalOutput(argument) || narrowing.present?.has(argument));
  if (narrowing.present || certain.length === outputs.length) return pack(certain);
  if (certain.length + 1 === outputs.length) return union(pack(certain), pack(outputs));
  const alone = certain.length === 0 ? outputs.map((argument) => pack([argument])) : [];
  return union(pack(certain), ...alone, builtin("tuple", anything, verbatim("...")));
}

export function signatureOf(call: Call, narrowing: Narrowing = {}): Signature {
  const parameters = call.parameters.map((parameter) => typedParameter(call, parameter, narrowing));
  return { parameters, result: resultType(call, narrowing) };
}

/** Without a spelling, the annotations are left off. */
export function spellParameters(parameters: readonly TypedParameter[], spelling?: Spelling): string[] {
  const parts: string[] = [];
  parameters.forEach(({ name, passing, annotation, default: fallback }, index) => {
    const type = spelling && annotation ? `: ${spell(annotation, spelling)}` : "";
    if (passing === "keyword" && parameters[index - 1]?.passing !== "keyword") parts.push("*");
    parts.push(fallback === undefined ? name + type : `${name}${type ? `${type} = ` : "="}${fallback}`);
    if (passing === "position" && parameters[index + 1]?.passing !== "position") parts.push("/");
  });
  return parts;
}
