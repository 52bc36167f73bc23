import { loadSettings, type Request } from "../config/settings.js";
import { Findings, Stopped } from "../project/findings.js";
import { Project, targetFlags } from "../project/project.js";
import type { Report } from "../reports/schemas.js";
import { type Diagnostic, DiagnosticError, diagnostic } from "../source/diagnostic.js";
import { reportDiagnostic } from "../source/report.js";
import { SourceMap } from "../source/source-map.js";

export type Fields<R extends Report> = Omit<R, keyof Report>;

export function diagnosticOf(error: unknown): Diagnostic {
  if (error instanceof DiagnosticError) return error.diagnostic;
  const { message, stack, syscall } = error as NodeJS.ErrnoException;
  if (syscall) return diagnostic("system-error", message);
  if (error instanceof RangeError && /call stack|string length/.test(message) && !process.env.FERRULE_DEBUG) {
    return diagnostic("limit-exceeded", "the input is too large or too deeply nested");
  }
  const notes = process.env.FERRULE_DEBUG && stack ? [{ message: stack }] : [];
  return diagnostic("internal-error", message, undefined, { notes });
}

export function makeReport<F>(sources: SourceMap, diagnostics: readonly Diagnostic[], fields: F): Report & F {
  return { schemaVersion: 1, diagnostics: diagnostics.map((found) => reportDiagnostic(sources, found)), ...fields };
}

/** Runs `work`, and gives a report whatever happens. `failed` fills it where the work did not get to its end. */
export async function reporting<F>(
  failed: F,
  work: (sources: SourceMap, findings: Findings) => F | Promise<F>,
): Promise<Report & F> {
  const sources = new SourceMap();
  const findings = new Findings();
  try {
    const fields = await work(sources, findings);
    return makeReport(sources, findings.all, fields);
  } catch (error) {
    if (!(error instanceof Stopped)) findings.add([diagnosticOf(error)]);
    return makeReport(sources, findings.all, failed);
  }
}

/** The same, for work on the project that a request describes. */
export function runCommand<F>(
  request: Request,
  failed: F,
  work: (project: Project, findings: Findings) => F | Promise<F>,
): Promise<Report & F> {
  return reporting(failed, async (sources, findings) => {
    const { settings } = findings.pass(await loadSettings(sources, request));
    const target = settings.target
      ? (await import("../project/saved-target.js")).readSavedTarget(sources, settings.target, targetFlags(settings))
      : undefined;
    const contracts = settings.contracts.length > 0 ? await import("../project/read-contracts.js") : undefined;
    return work(new Project(sources, settings, target, contracts?.readContracts), findings);
  });
}
