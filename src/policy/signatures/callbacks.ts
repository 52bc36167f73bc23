/** What a Python callable receives from native code, and what it may return. */
import { pythonName } from "../names.js";
import type { Argument, CallbackPlan } from "../plan.js";
import { type Annotation, builtin, none, union } from "./annotation.js";
import type { Signature, TypedParameter } from "./calls.js";
import { accepted, given } from "./values.js";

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
