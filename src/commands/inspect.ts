import type { Request } from "../config/settings.js";
import { planStages } from "../pipeline.js";
import type { Reports } from "../reports/schemas.js";
import { reportDiagnostic } from "../source/report.js";
import { type Fields, runCommand } from "./command.js";
import { nothing, shortfall, summarize } from "./coverage.js";

/** Every public entity: its Python signature, or why it is left out. */
export function inspect(request: Request = {}): Promise<Reports["inspect"]> {
  return runCommand<Fields<Reports["inspect"]>>(request, { summary: nothing, entities: [] }, (project, findings) => {
    const { sources, settings } = project;
    const { plan } = planStages(project, findings);
    findings.add(shortfall(plan, settings.strict));
    const entities = plan.report.map(({ at, ...entry }) => {
      const location = sources.presumed(at);
      if (entry.status === "wrapped") return { ...entry, location };
      return { ...entry, location, diagnostic: reportDiagnostic(sources, entry.diagnostic) };
    });
    return { summary: summarize(plan), entities };
  });
}
