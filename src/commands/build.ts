import { isDeepStrictEqual } from "node:util";
import { type PackageFile, renewPackage } from "../build/package-folder.js";
import type { BuildHooks } from "../build/workshop.js";
import type { Request } from "../config/settings.js";
import { buildStage } from "../pipeline.js";
import type { Findings } from "../project/findings.js";
import type { Project } from "../project/project.js";
import type { Reports } from "../reports/schemas.js";
import { fail } from "../source/diagnostic.js";
import { type Fields, runCommand } from "./command.js";
import { apiChanges, notGenerated, type Prepared, prepare } from "./generate.js";

/** Glue for other kinds than the compiler's would give wrong results. */
function checkSavedTarget(project: Project): void {
  const [saved, actual] = [project.target(), project.probe()].map(
    ({ version, macros, intrinsicConstants, ...kinds }) => kinds,
  );
  if (isDeepStrictEqual(saved, actual)) return;
  fail(
    "invalid-config",
    `${project.settings.target} describes another compiler or machine than this build's`,
    undefined,
    {
      help: "build without the saved target, or name the compiler that it describes with --fc",
    },
  );
}

export async function compile(
  project: Project,
  findings: Findings,
  { generated }: Prepared,
  hooks: BuildHooks,
): Promise<{ extension: PackageFile; ran: readonly string[] }> {
  if (project.settings.target) checkSavedTarget(project);
  const { extension, ran } = findings.pass(await buildStage(project, generated, hooks));
  return { extension: extension ?? fail("link-failed", "the linker wrote no extension"), ran };
}

/** Turns sources into an importable, typed package. */
export function build(request: Request = {}, hooks: BuildHooks = {}): Promise<Reports["build"]> {
  return runCommand<Fields<Reports["build"]>>(request, { ...notGenerated, compiled: [] }, async (project, findings) => {
    const prepared = prepare(project, findings);
    const { folder, summary, contents } = prepared;
    const changes = apiChanges(prepared);
    const { extension, ran } = await compile(project, findings, prepared, hooks);
    const files = await renewPackage(folder, [...contents, extension]);
    return { folder, summary, ...files, apiChanges: changes, compiled: ran };
  });
}
