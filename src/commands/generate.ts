import { join } from "node:path";
import { comparePackage, ownManifest, type PackageFile, renewPackage } from "../build/package-folder.js";
import type { Request } from "../config/settings.js";
import { apiOf } from "../emit/build-files/index.js";
import type { Manifest } from "../emit/build-files/manifest.js";
import { emitStages, type Generated, planStages } from "../pipeline.js";
import type { Setbacks } from "../policy/index.js";
import type { Findings } from "../project/findings.js";
import type { Project } from "../project/project.js";
import type { Reports } from "../reports/schemas.js";
import { diagnostic } from "../source/diagnostic.js";
import { type Fields, runCommand } from "./command.js";
import { nothing, omissions, shortfall, summarize } from "./coverage.js";

type Result = Fields<Reports["generate"]>;

export const notGenerated: Result = { folder: null, summary: nothing, written: [], removed: [], apiChanges: [] };

export interface Prepared extends Pick<Result, "summary"> {
  readonly folder: string;
  readonly generated: Generated;
  readonly contents: readonly PackageFile[];
  readonly api: Manifest["api"];
}

/** Everything up to the generated files, in memory. */
export function prepare(project: Project, findings: Findings, setbacks: Setbacks = {}): Prepared {
  const planned = planStages(project, findings, setbacks);
  const { plan } = planned;
  findings.pass({ diagnostics: [...omissions(plan), ...shortfall(plan, project.settings.strict)] });
  const folder = join(project.settings.output, plan.name);
  const generated = emitStages(project, planned, folder);
  const contents = generated.files.map(({ path, text, encoding }) => ({ path, content: Buffer.from(text, encoding) }));
  return { folder, generated, contents, summary: summarize(plan), api: apiOf(plan) };
}

/** Refuses a folder that is not ferrule's. A first run changes nothing. */
export function apiChanges({ folder, api }: Prepared): Result["apiChanges"] {
  const earlier = ownManifest(folder)?.api;
  if (!earlier) return [];
  const [before, after] = [earlier, api].map((signatures) => new Map(Object.entries(signatures)));
  return Object.keys({ ...earlier, ...api })
    .sort()
    .map((name) => ({ name, before: before?.get(name) ?? null, after: after?.get(name) ?? null }))
    .filter((change) => change.before !== change.after);
}

function describeChange({ name, before, after }: Result["apiChanges"][number]): string {
  if (before === null) return `added ${name}: ${after}`;
  return after === null ? `removed ${name}: ${before}` : `changed ${name}\n  from ${before}\n  to   ${after}`;
}

function check(
  { folder, contents }: Prepared,
  changes: Result["apiChanges"],
  findings: Findings,
): Pick<Result, "written" | "removed"> {
  const { manifest, missing, changed, obsolete, foreign } = comparePackage(folder, contents);
  const lines = [
    ...changes.map(describeChange),
    ...missing.map((path) => `missing file ${path}`),
    ...changed.map((path) => `different file ${path}`),
    ...obsolete.map((path) => `extra file ${path}`),
    ...foreign.map((path) => `extra file ${path}, which ferrule did not write and will not remove`),
  ];
  if (!manifest) findings.add([diagnostic("stale-output", `${folder} has not been generated`)]);
  else if (lines.length > 0) {
    const message = `${folder} is stale${changes.length > 0 ? "" : ", though its Python API is the same"}`;
    findings.add([diagnostic("stale-output", message, undefined, { notes: [{ message: `${lines.join("\n")}\n` }] })]);
  }
  return { written: [...missing, ...changed].sort(), removed: obsolete };
}

/** Writes the glue, stubs and build files. With `check` it only compares them with what is there. */
export function generate(request: Request & { readonly check?: boolean } = {}): Promise<Reports["generate"]> {
  return runCommand(request, notGenerated, async (project, findings) => {
    const prepared = prepare(project, findings);
    const { folder, summary, contents } = prepared;
    const changes = apiChanges(prepared);
    const files = request.check ? check(prepared, changes, findings) : await renewPackage(folder, contents);
    return { folder, summary, ...files, apiChanges: changes };
  });
}
