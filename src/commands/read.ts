/** The commands that show one early stage's result. */

import { writeFileSync } from "node:fs";
import type { Request } from "../config/settings.js";
import { parseC } from "../parsers/c/index.js";
import { describeModel } from "../parsers/describe.js";
import { scanFortran } from "../parsers/fortran/scan.js";
import { isCPath } from "../preprocessing/c/options.js";
import { type PreprocessedC, preprocessC } from "../preprocessing/c/preprocess.js";
import { preprocessFortran } from "../preprocessing/fortran/print.js";
import { type PrintOptions, printDepfile, printTokens } from "../preprocessing/print.js";
import { discover, identityOf } from "../project/discover.js";
import type { Findings } from "../project/findings.js";
import type { Project } from "../project/project.js";
import { cInputs } from "../project/read-c.js";
import { parseInputs } from "../project/read-fortran.js";
import { withoutIncluded } from "../project/select.js";
import type { Report, Reports } from "../reports/schemas.js";
import { fail, hasErrors } from "../source/diagnostic.js";
import { readSource } from "../source/read.js";
import { type Fields, runCommand } from "./command.js";

type Models = { readonly files: Iterable<Reports["parse"]["files"][number]> };

/** The source-faithful model of each file. */
export async function parse(request: Request): Promise<Reports["parse"]> {
  const report = await parseOneByOne(request);
  return { ...report, files: [...report.files] };
}

/** The same, but each model is made only when it is read: those of a large library would fill the memory. */
export function parseOneByOne(request: Request): Promise<Report & Models> {
  return runCommand<Models>(request, { files: [] }, async (project, findings) => {
    const { sources, exclude } = project.settings;
    const stubs = sources.filter((path) => path.endsWith(".pyi"));
    const others = sources.filter((path) => !stubs.includes(path));
    const inPython =
      stubs.length > 0 ? (await import("../project/read-contracts.js")).parseContracts(project, stubs) : [];
    const inputs = others.length > 0 || stubs.length === 0 ? findings.take(discover(others, exclude)).inputs : [];
    const parsed = withoutIncluded(parseInputs(project, inputs));
    const inC = cInputs(
      inputs,
      parsed.map(({ file }) => file),
    ).map(({ path }) => parseC(project.sources, path, project.cOptions(path)));
    const files = [...parsed, ...inC, ...inPython].map((result) => findings.take(result).file);
    function* models(): Models["files"] {
      for (const file of files) yield describeModel(project.sources, file);
    }
    return { files: models() };
  });
}

function onlyPath({ settings }: Project): string {
  const [path, ...more] = settings.sources;
  return path !== undefined && more.length === 0 ? path : fail("wrong-usage", "exactly one file is needed");
}

function tokensOfC(project: Project, path: string): PreprocessedC {
  const unit = preprocessC(project.sources, readSource(project.sources, path), project.cOptions(path));
  // What a runaway macro has made so far helps nobody, and would take longer to print than to refuse.
  return unit.diagnostics.some(({ code }) => code === "limit-exceeded") ? { ...unit, tokens: [], uses: [] } : unit;
}

/** The tokens of one file, with their places. */
export function scan(request: Request): Promise<Reports["scan"]> {
  return runCommand<Fields<Reports["scan"]>>(request, { tokens: [] }, (project, findings) => {
    const { sources } = project;
    const path = onlyPath(project);
    const { tokens } = findings.take(
      isCPath(path) ? tokensOfC(project, path) : scanFortran(sources, path, project.fortranOptions(path)),
    );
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

export interface PreprocessRequest extends Request {
  readonly lineMarkers?: boolean;
  /** A file to write a make rule to, which lists the included files. */
  readonly depfile?: string;
  /** The target of that rule. Default: the depfile's path without its `.d`. */
  readonly depfileTarget?: string;
}

type Preprocessed = Fields<Reports["preprocess"]>;

const nothing: Preprocessed = { text: "", includes: [], macroUses: [], comments: [] };

function textOfC(project: Project, findings: Findings, path: string, options: PrintOptions): Preprocessed {
  const { sources } = project;
  const unit = findings.take(tokensOfC(project, path));
  return {
    text: printTokens(sources, unit, options),
    includes: [...new Set(unit.inclusions.map((inclusion) => inclusion.path))],
    macroUses: unit.uses.map(({ name, at, definedAt }) => ({
      name,
      location: sources.presumed(at),
      definition: definedAt === undefined ? null : sources.presumed(definedAt),
    })),
    comments: unit.comments.map(({ text, at }) => ({ text, location: sources.presumed(at) })),
  };
}

function textOfFortran(project: Project, findings: Findings, path: string, options: PrintOptions): Preprocessed {
  const { text, includes } = findings.take(
    preprocessFortran(project.sources, path, project.fortranOptions(path), options),
  );
  return { ...nothing, text, includes };
}

/** The text of one file as the compiler's preprocessor would give it. */
export function preprocess(request: PreprocessRequest): Promise<Reports["preprocess"]> {
  return runCommand(request, nothing, (project, findings) => {
    const path = onlyPath(project);
    const { lineMarkers = true, depfile, depfileTarget } = request;
    const result = (isCPath(path) ? textOfC : textOfFortran)(project, findings, path, { lineMarkers });
    if (depfile && !hasErrors(findings.all)) {
      if ([path, ...result.includes].map(identityOf).includes(identityOf(depfile))) {
        fail("wrong-usage", `the depfile would replace the source ${depfile}`);
      }
      writeFileSync(depfile, printDepfile(depfileTarget ?? depfile.replace(/\.d$/, ""), path, result.includes));
    }
    return result;
  });
}
