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
    (project) => {
      // One compiler is enough, but one that is named has to be there.
      const { fc, cc } = project.settings;
      const c = cc || project.compilerIfAny("c") ? project.probeC() : undefined;
      return {
        flags: targetFlags(project.settings),
        fortran: fc || !c || project.compilerIfAny() ? project.probe() : null,
        c: c ? { ...c.target, searchPaths: c.searchPaths } : null,
      };
    },
  );
}
