import { existsSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Request } from "../config/settings.js";
import { manifestName } from "../emit/build-files/manifest.js";
import { emitStarter } from "../emit/starter/index.js";
import { banner } from "../emit/symbols.js";
import { planStages } from "../pipeline.js";
import { Project } from "../project/project.js";
import type { Reports } from "../reports/schemas.js";
import { fail } from "../source/diagnostic.js";
import { type Fields, runCommand } from "./command.js";

/** Where the contracts are said to be, or else `contract`. The `output` of a ferrule.yaml is the package's place. */
function folderFor({ output }: Request, [named]: readonly string[]): string {
  return output ?? (named?.endsWith(".pyi") ? dirname(named) : named) ?? "contract";
}

function isOutdatedStub(path: string, text: string): boolean {
  const old = lstatSync(path).isFile() ? readFileSync(path, "utf8") : "";
  return old.startsWith(`# ${banner}\n`) && old !== text;
}

/** Writes a starter contract for each module that has none, and the stub of `ferrule.contract`. */
export function contract(request: Request = {}): Promise<Reports["contract"]> {
  return runCommand<Fields<Reports["contract"]>>(request, { written: [], kept: [] }, (project, findings) => {
    const { sources, settings, saved } = project;
    const folder = folderFor(request, settings.contracts);
    if (existsSync(join(folder, manifestName)))
      fail("foreign-output", `${folder} is a generated package`, undefined, { help: "name another folder with -o" });
    // A starter shows the API as the sources have it, whatever contracts there are.
    const { starters, stubs } = emitStarter(planStages(new Project(sources, settings, saved), findings).plan);
    const written: string[] = [];
    const kept: string[] = [];
    for (const file of [...starters, ...stubs]) {
      const path = join(folder, file.path);
      const exists = lstatSync(path, { throwIfNoEntry: false }) !== undefined;
      const isWritten = !exists || (stubs.includes(file) && isOutdatedStub(path, file.text));
      (isWritten ? written : kept).push(path);
      if (!isWritten) continue;
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, file.text, { flag: exists ? "w" : "wx" });
    }
    return { written, kept };
  });
}
