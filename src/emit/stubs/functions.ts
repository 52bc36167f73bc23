/** The `def`s of a stub. */
import { pythonName } from "../../policy/names.js";
import type { Call, FunctionPlan, Key } from "../../policy/plan.js";
import { lookUp } from "../../policy/signatures/annotation.js";
import { callbackSignature } from "../../policy/signatures/callbacks.js";
import { hasSelf, type Signature, spellParameters, type TypedParameter } from "../../policy/signatures/calls.js";
import { overloadsOf } from "../../policy/signatures/overloads.js";
import { overloadText } from "../docstrings.js";
import type { Scope } from "./scope.js";
import { block, listed } from "./text.js";

/** From here on, some versions of mypy report that they have not compared them all. */
const manyOverloads = 50;

export interface Definition extends Signature {
  readonly doc: string;
}

/** Puts an untyped `self` first, under a name that no parameter has. */
export function withSelf(parameters: readonly TypedParameter[]): TypedParameter[] {
  const name = pythonName("self", new Set(parameters.map((parameter) => parameter.name)));
  const passing = parameters[0]?.passing === "position" ? "position" : "either";
  return [{ name, passing, annotation: undefined, default: undefined }, ...parameters];
}

export function defs(
  name: string,
  definitions: readonly Definition[],
  scope: Scope,
  decorators: readonly string[] = [],
): string {
  const all = definitions.length > 1 ? [scope.symbol("typing", "overload"), ...decorators] : decorators;
  const above = all.map((decorator) => `@${decorator}\n`).join("");
  const texts = definitions.map(({ parameters, result, doc }) => {
    const heading = listed(`def ${name}(`, spellParameters(parameters, scope), `) -> ${scope.spell(result)}`);
    return above + block(heading, doc);
  });
  const text = texts.join("\n");
  return definitions.length < manyOverloads
    ? text
    : text.replace("\n", "  # type: ignore[performance-limit, unused-ignore]\n");
}

/** Each call's docstring goes on the first of its overloads. */
export function definitionsOf(fn: FunctionPlan, scope: Scope): Definition[] {
  const overloads = overloadsOf(fn.overloads, scope.plan);
  const docOf = (call: Call): string =>
    fn.overloads.length === 1 ? lookUp(scope.texts, fn.key) : overloadText(fn, call, scope.plan);
  const firsts = new Map(overloads.map(({ call }, index) => [call, index] as const).reverse());
  return overloads.map(({ call, parameters, result }, index) => ({
    parameters: hasSelf(fn) ? withSelf(parameters.slice(1)) : parameters,
    result,
    doc: firsts.get(call) === index ? docOf(call) : "",
  }));
}

export function protocolStub(name: string, key: Key, scope: Scope): string {
  const callback = lookUp(scope.plan.callbacks, key);
  const { parameters, result } = callbackSignature(callback);
  const call = defs("__call__", [{ parameters: withSelf(parameters), result, doc: "" }], scope);
  return block(`class ${name}(${scope.symbol("typing", "Protocol")})`, callback.doc, [call]);
}
