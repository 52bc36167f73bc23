import { isDeepStrictEqual } from "node:util";
import type { Built } from "../build/extension.js";
import { ownManifest, type PackageFile, renewPackage } from "../build/package-folder.js";
import type { BuildHooks } from "../build/workshop.js";
import type { Request } from "../config/settings.js";
import { buildStage } from "../pipeline.js";
import type { Setbacks } from "../policy/index.js";
import { Findings, Stopped } from "../project/findings.js";
import type { Project } from "../project/project.js";
import type { Reports } from "../reports/schemas.js";
import { diagnostic, fail } from "../source/diagnostic.js";
import { readSource } from "../source/read.js";
import { SourceMap } from "../source/source-map.js";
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

/** Glue for one text, linked with the object of another, could crash. */
function checkUnedited({ sources }: Project, { generated }: Prepared): void {
  const unchecked = new Set(generated.recipe.units.flatMap(({ path, includes }) => [path, ...includes]));
  for (const { path, text } of sources.files()) {
    if (!unchecked.delete(path) || readSource(new SourceMap(), path).text === text) continue;
    fail("compile-failed", `${path} changed while it was being compiled`, undefined, { help: "build again" });
  }
}

export interface Compiled {
  /** What was built. It has less than what was asked for if something did not compile or link. */
  readonly prepared: Prepared;
  readonly extension: PackageFile;
  readonly ran: readonly string[];
}

export async function compile(
  project: Project,
  findings: Findings,
  prepared: Prepared,
  hooks: BuildHooks,
): Promise<Compiled> {
  if (project.saved?.fortran && prepared.generated.recipe.compiler !== "none") checkSavedTarget(project);
  const built = await buildStage(project, prepared.generated, hooks);
  const reduced = await compileWithout(built, project, findings, hooks);
  if (reduced || built.extension) checkUnedited(project, prepared);
  if (reduced) return { ...reduced, ran: [...new Set([...built.ran, ...reduced.ran])] };
  const { name } = prepared.generated.recipe;
  if (name === "numpy" || project.toolchain.python().standardModules.includes(name)) {
    findings.add([diagnostic("name-of-standard-module", `Python already has a module named ${name}`)]);
  }
  const { extension, ran } = findings.pass(built);
  return { prepared, extension: extension ?? fail("link-failed", "the linker wrote no extension"), ran };
}

/** A compiler that crashes tells of one shim at a time. */
const mostRounds = 12;

function setbacksAfter({ missing = [], rejected = {} }: Built, earlier: Setbacks): Setbacks | undefined {
  const setbacks = {
    missingSymbols: [...new Set([...(earlier.missingSymbols ?? []), ...missing])],
    rejectedShims: { ...earlier.rejectedShims, ...rejected },
  };
  return isDeepStrictEqual(setbacks, { missingSymbols: [], rejectedShims: {}, ...earlier }) ? undefined : setbacks;
}

/** Builds again without the entities that did not compile or link. Undefined if that gives no package either. */
async function compileWithout(
  failed: Built,
  project: Project,
  findings: Findings,
  hooks: BuildHooks,
): Promise<Compiled | undefined> {
  let setbacks = setbacksAfter(failed, {});
  try {
    for (let round = 0; setbacks && round < mostRounds; round++) {
      const again = new Findings();
      const prepared = prepare(project, again, setbacks);
      const built = await buildStage(project, prepared.generated, hooks);
      if (built.extension) {
        findings.add(again.all.filter(({ code }) => code === "unlinkable-procedure" || code === "rejected-glue"));
        return { prepared, extension: built.extension, ran: built.ran };
      }
      setbacks = setbacksAfter(built, setbacks);
    }
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
  }
  return undefined;
}

/** Turns sources into an importable, typed package. */
export function build(request: Request = {}, hooks: BuildHooks = {}): Promise<Reports["build"]> {
  return runCommand<Fields<Reports["build"]>>(request, { ...notGenerated, compiled: [] }, async (project, findings) => {
    const wanted = prepare(project, findings);
    // A folder that is not ferrule's is refused before any compiler runs.
    ownManifest(wanted.folder);
    const { prepared, extension, ran } = await compile(project, findings, wanted, hooks);
    const { folder, summary, contents } = prepared;
    const changes = apiChanges(prepared);
    const files = await renewPackage(folder, [...contents, extension]);
    return { folder, summary, ...files, apiChanges: changes, compiled: ran };
  });
}
