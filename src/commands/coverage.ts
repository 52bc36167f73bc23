import type { Plan } from "../policy/index.js";
import type { Reports } from "../reports/schemas.js";
import { type Diagnostic, diagnostic } from "../source/diagnostic.js";

export const nothing: Reports["inspect"]["summary"] = { wrapped: 0, skipped: 0 };

export function summarize({ report }: Plan): Reports["inspect"]["summary"] {
  const wrapped = report.filter(({ status }) => status === "wrapped").length;
  return { wrapped, skipped: report.length - wrapped };
}

/** Why each entity is left out. One that several modules export is told once. */
export function omissions({ report }: Plan): Diagnostic[] {
  const reasons = report.flatMap((entry) => (entry.status === "skipped" ? [entry.diagnostic] : []));
  const distinct = new Map(reasons.map((reason) => [`${reason.at} ${reason.message}`, reason]));
  return [...distinct.values()].map((reason) => ({ ...reason, severity: "warning" }));
}

const umbrellaHelp = "if a header only includes others, name those or their folder too; else check --only and --skip";

/** The error, if too little is wrapped to go on. */
export function shortfall(plan: Plan, strict: boolean): Diagnostic[] {
  const { wrapped, skipped } = summarize(plan);
  if (wrapped === 0) {
    const help = plan.headers.length > 0 && skipped === 0 ? umbrellaHelp : undefined;
    return [diagnostic("nothing-to-wrap", "there is nothing to wrap", undefined, { help })];
  }
  if (!strict || skipped === 0) return [];
  return [diagnostic("left-out", `${skipped} of ${wrapped + skipped} public entities cannot be wrapped`)];
}
