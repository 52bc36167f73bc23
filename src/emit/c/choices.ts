/** `and`, `or` and `choose` skip what they do not need, so that one part can guard another: `n > 0 and x[0] > 1`. */
import type { Operator } from "../../semantics/ir.js";

export type Eager = Exclude<Operator, "and" | "or" | "choose">;

/** How one of the runtime's two codes spells the parts of a choice. */
export interface Choosing {
  truth(code: string): string;
  constant(value: 0 | 1): string;
  choice(condition: string, then: string, otherwise: string): string;
}

export function wordsIn(code: string): number {
  return code.split(",").length;
}

export function isEager(operator: Operator): operator is Eager {
  return operator !== "and" && operator !== "or" && operator !== "choose";
}

export function choiceText(
  operator: Operator,
  [first = "", second = "", third = ""]: readonly string[],
  how: Choosing,
): string {
  if (operator === "and") return how.choice(first, how.truth(second), how.constant(0));
  return operator === "or" ? how.choice(first, how.constant(1), how.truth(second)) : how.choice(first, second, third);
}
