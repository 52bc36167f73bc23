import type { Request } from "../config/settings.js";
import { targetFlags } from "../project/project.js";
import type { Reports } from "../reports/schemas.js";
import { type Fields, runCommand } from "./command.js";

/** The target's kinds, sizes and predefined macros, as the compilers at hand give them. */
export function probe(request: Request = {}): Promise<Reports["probe"]> {
  // The saved target may be the very file that this output is about to fill.
  return runCommand<Fields<Reports["probe"]>>(
    { ...request, target: "" },
    { flags: [], fortran: null, c: null },
    (project) => ({
      flags: targetFlags(project.settings),
      fortran: project.probe(),
      c: project.compilerIfAny("c") ? project.probeC().target : null,
    }),
  );
}
