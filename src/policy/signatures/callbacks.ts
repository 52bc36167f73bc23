/** What a Python callable receives from native code, and what it may return. */
import { pythonName } from "../names.js";
import type { Argument, Call, CallbackPlan } from "../plan.js";
import { type Annotation, anything, builtin, none, union } from "./annotation.js";
import { argumentOf, type Signature, signatureOf, type TypedParameter } from "./calls.js";
import { accepted, given, isPlain } from "./values.js";

export function returnsOf(callback: CallbackPlan): readonly Argument[] {
  return callback.returns.flatMap((index) => callback.args[index] ?? []);
}

function resultType(callback: CallbackPlan): Annotation {
  const values = returnsOf(callback).map((argument) => accepted(argument));
  const [first] = values;
  if (!first) return builtin("object");
  const options = callback.requiredReturns <= 1 ? [first] : [];
  for (let count = Math.max(callback.requiredReturns, 1); values.length > 1 && count <= values.length; count++)
    options.push(builtin("tuple", ...values.slice(0, count)));
  return callback.requiredReturns === 0 ? union(...options, none) : union(...options);
}

/** The object of a deferred binding is not among the parameters. */
export function callbackSignature(callback: CallbackPlan): Signature {
  const taken = new Set(["self"]);
  const parameters = callback.args.flatMap((argument, index): TypedParameter[] => {
    if (!argument.flags.includes("received") || index === callback.binding?.passed) return [];
    const name = pythonName(argument.name, taken);
    taken.add(name);
    const value = given(argument, argument.element.tag === "object" ? "member" : "argument");
    const annotation = argument.flags.includes("optional") ? union(value, none) : value;
    return [{ name, passing: "position", annotation, default: undefined }];
  });
  return { parameters, result: resultType(callback) };
}

/**
 * A deferred binding is both called and overridden. An override may take no less than the method, and takes only what
 * native code passes, so scalars are Python's own and arrays, which a caller may give as lists, are not checked.
 */
export function implementableSignature(call: Call): Signature {
  const { parameters, result } = signatureOf(call);
  const narrowed = parameters.map((typed, index): TypedParameter => {
    const parameter = call.parameters[index];
    const argument = parameter && argumentOf(call, parameter);
    if (argument?.source !== "passed" || !isPlain(argument.element)) return typed;
    const value = argument.rank === 0 ? given(argument, "argument") : anything;
    return { ...typed, annotation: typed.default === "None" ? union(value, none) : value };
  });
  return { parameters: narrowed, result };
}
