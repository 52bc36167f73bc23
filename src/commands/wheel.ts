import { writeWheel } from "../build/wheel.js";
import type { BuildHooks } from "../build/workshop.js";
import type { Request } from "../config/settings.js";
import { isInstalled } from "../emit/build-files/layout.js";
import type { Reports } from "../reports/schemas.js";
import { compile } from "./build.js";
import { type Fields, runCommand } from "./command.js";
import { nothing } from "./coverage.js";
import { prepare } from "./generate.js";

/** Builds the package and writes it as a wheel in the output folder. */
export function wheel(request: Request = {}, hooks: BuildHooks = {}): Promise<Reports["wheel"]> {
  return runCommand<Fields<Reports["wheel"]>>(request, { summary: nothing, wheel: null }, async (project, findings) => {
    const { prepared, extension } = await compile(project, findings, prepare(project, findings), hooks);
    const { output, version } = project.settings;
    const files = prepared.contents.filter(isInstalled);
    const release = { name: prepared.generated.recipe.name, version, python: project.toolchain.python(), extension };
    return { summary: prepared.summary, wheel: writeWheel(output, release, files) };
  });
}
