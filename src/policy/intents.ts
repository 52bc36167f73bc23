/** Decides the intent of a dummy that declares none. */
import type { ProcedureEffects } from "../semantics/effects/effects.js";
import type { Dummy, Expression, Intent, Procedure } from "../semantics/ir.js";

export interface DecidedIntent {
  readonly intent: Intent;
  /** Why, where the declaration did not decide. */
  readonly evidence?: string;
}

function mentions(expression: Expression | undefined, name: string): boolean {
  if (expression?.tag === "operation") return expression.operands.some((operand) => mentions(operand, name));
  return expression?.tag === "dummy" && expression.name === name;
}

function isUsedInBounds({ dummies }: Procedure, { name }: Dummy): boolean {
  return dummies.some(
    ({ shape }) =>
      shape.tag === "explicit" &&
      shape.bounds.some(({ lower, upper }) => mentions(lower, name) || mentions(upper, name)),
  );
}

export function decideIntent(procedure: Procedure, dummy: Dummy, effects: ProcedureEffects | undefined): DecidedIntent {
  const isPlainProcedure = dummy.type.tag === "procedure" && dummy.storage === "plain";
  if (dummy.value || isPlainProcedure) return { intent: "in" };
  const writes = effects?.writes[dummy.name] ?? "unseen";
  // Only the definition of an external procedure can contradict the interface that declares it.
  if (dummy.intent === "in" && writes === "written" && dummy.storage !== "pointer") {
    return { intent: "inout", evidence: "its definition writes it" };
  }
  if (dummy.intent) return { intent: dummy.intent };
  if (writes === "never") return { intent: "in", evidence: "the body never writes it" };
  if (dummy.documentedIntent === "out" && dummy.shape.tag === "scalar")
    return { intent: "out", evidence: "\\param[out] says so" };
  if (writes === "written") return { intent: "inout", evidence: "the body may write it" };
  if (dummy.documentedIntent === "in") return { intent: "in", evidence: "\\param[in] says so" };
  if (isUsedInBounds(procedure, dummy)) return { intent: "in", evidence: "it is used in bounds" };
  return { intent: "inout", evidence: "it reaches code that is not among the sources" };
}
