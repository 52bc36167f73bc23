/** The stubs that only a package with C has. */
import type { Entry, Namespace } from "../../policy/plan.js";
import { named } from "../../policy/signatures/annotation.js";
import { nullType } from "../../policy/signatures/pointers.js";
import type { Scope } from "./scope.js";
import { block } from "./text.js";

/** The first of an enum's names defines it. */
export function enumerationStub({ name, key, namespace }: Entry & { namespace: Namespace }, scope: Scope): string {
  const first = scope.namespace.entries.find((entry) => entry.key === key)?.name;
  if (first !== name) return `${name} = ${first}`;
  const members = namespace.entries.map((entry) => `${entry.name} = ...`).join("\n");
  return block(`class ${name}(${scope.symbol("enum", "IntEnum")})`, namespace.doc, [members || "pass"]);
}

export function nullStub(scope: Scope): string {
  return `NULL: ${scope.spell(named("typing", "Final", nullType))}`;
}
