/** The commands that show one early stage's result. */
import type { Request } from "../config/settings.js";
import { describeFortran } from "../parsers/fortran/report.js";
import { scanFortran } from "../parsers/fortran/scan.js";
import { preprocessFortran } from "../preprocessing/fortran/print.js";
import { discover } from "../project/discover.js";
import type { Project } from "../project/project.js";
import { parseInputs } from "../project/read-fortran.js";
import { withoutIncluded } from "../project/select.js";
import type { Reports } from "../reports/schemas.js";
import { fail } from "../source/diagnostic.js";
import { type Fields, runCommand } from "./command.js";

/** The source-faithful model of each file. */
export function parse(request: Request): Promise<Reports["parse"]> {
  return runCommand<Fields<Reports["parse"]>>(request, { files: [] }, (project, findings) => {
    const { inputs } = findings.take(discover(project.settings.sources, project.settings.exclude));
    const parsed = withoutIncluded(parseInputs(project, inputs));
    return { files: parsed.map((result) => describeFortran(project.sources, findings.take(result).file)) };
  });
}

function onlyPath({ settings }: Project): string {
  const [path, ...more] = settings.sources;
  return path !== undefined && more.length === 0 ? path : fail("wrong-usage", "exactly one file is needed");
}

/** The tokens of one file, with their places. */
export function scan(request: Request): Promise<Reports["scan"]> {
  return runCommand<Fields<Reports["scan"]>>(request, { tokens: [] }, (project, findings) => {
    const { sources } = project;
    const path = onlyPath(project);
    const { tokens } = findings.take(scanFortran(sources, path, project.fortranOptions(path)));
    return {
      tokens: tokens.map(({ kind, text, at }) => ({
        kind,
        text,
        location: sources.presumed(at),
        expansion: sources.expansion(at),
        spelling: sources.spelling(at) ?? null,
      })),
    };
  });
}

/** The text of one file as the compiler's preprocessor would give it. */
export function preprocess(request: Request & { readonly lineMarkers?: boolean }): Promise<Reports["preprocess"]> {
  return runCommand(request, { text: "" }, (project, findings) => {
    const path = onlyPath(project);
    const options = { lineMarkers: request.lineMarkers ?? true };
    return {
      text: findings.take(preprocessFortran(project.sources, path, project.fortranOptions(path), options)).text,
    };
  });
}
