/** Applies to a planned call what a contract or a directive says about it as a whole. */
import type { Procedure } from "../../semantics/ir.js";
import type { Override } from "../../semantics/override.js";
import type { Known } from "../formulas.js";
import type { Call } from "../plan.js";
import type { Planner } from "../planner.js";
import { zeroedIfOmitted } from "./arguments.js";
import { overrideParameters } from "./parameters.js";
import { withTerms } from "./terms.js";

/** Broadcasting computes nothing and checks nothing, so a call that needs either takes scalars only. */
function canBroadcast({ args }: Call, override: Override): boolean {
  const hasTerms = override.checks.length > 0 || override.status !== undefined || override.tuple !== undefined;
  return !hasTerms && args.every(({ value }) => !value);
}

export function overrideCall(
  planner: Planner,
  known: Known,
  procedure: Procedure,
  planned: Call,
  override: Override,
  hasSelf: boolean,
): Call {
  const args = planned.args.map((argument) => zeroedIfOmitted(argument, override.arguments[argument.declared.name]));
  let call: Call = { ...planned, args, doc: override.doc ?? planned.doc };
  if (call.flags.includes("elemental") && !canBroadcast(call, override)) {
    const flags = call.flags.filter((flag) => flag !== "elemental");
    call = { ...call, flags, parameters: call.parameters.filter(({ argument }) => argument !== "out") };
  }
  return withTerms(planner, known, procedure, { ...call, ...overrideParameters(call, override, hasSelf) }, override);
}
