/** The stub of a named tuple that a contract declares. */
import type { TuplePlan } from "../../policy/overrides/plan.js";
import { anything, none, union } from "../../policy/signatures/annotation.js";
import { isOptionalOutput, outputsOf, outputType } from "../../policy/signatures/calls.js";
import type { Scope } from "./scope.js";
import { block } from "./text.js";

/** A field has the types of all the results that go into it. */
export function tupleStub({ key, name, doc, fields }: TuplePlan, scope: Scope): string {
  const calls = Object.values(scope.plan.functions)
    .flatMap(({ overloads }) => overloads)
    .filter(({ terms }) => terms?.results?.tuple.key === key);
  const lines = fields.map((field, position) => {
    const types = calls.flatMap((call) => {
      const output = outputsOf(call)[position];
      return output ? [outputType(call, output), ...(isOptionalOutput(output) ? [none] : [])] : [];
    });
    return `${field}: ${scope.spell(types.length > 0 ? union(...types) : anything)}`;
  });
  return block(`class ${name}(${scope.symbol("typing", "NamedTuple")})`, doc, lines);
}
