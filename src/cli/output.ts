/** All that the command line prints. Results go to standard output, and everything else to standard error. */
import { isatty } from "node:tty";
import { join } from "shlex";
import type { BuildHooks } from "../build/workshop.js";
import type { Report } from "../reports/schemas.js";
import { groupBy } from "../source/collections.js";
import { printable, renderAnnotation, renderDiagnostic } from "../source/render.js";
import type { OutputOptions } from "./options.js";

export function exitStatus({ diagnostics }: Report): number {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length === 0) return 0;
  return errors.some(({ code }) => code === "wrong-usage") ? 2 : 1;
}

export function lines(text: readonly string[]): string {
  return text.map((line) => `${printable(line)}\n`).join("");
}

/** A list may be any iterable. It is given item by item, so that a large report is never in memory whole. */
function* jsonPieces(report: Report): Iterable<string> {
  for (const [index, [key, value]] of Object.entries<unknown>(report).entries()) {
    yield `${index === 0 ? "{" : ","}${JSON.stringify(key)}:`;
    if (typeof value === "object" && value !== null && Symbol.iterator in value) {
      let count = 0;
      yield "[";
      for (const item of value as Iterable<unknown>) yield (count++ === 0 ? "" : ",") + JSON.stringify(item);
      yield "]";
    } else yield JSON.stringify(value);
  }
  yield "}\n";
}

async function write(pieces: Iterable<string>): Promise<void> {
  let pending = "";
  for (const piece of pieces) {
    pending += piece;
    if (pending.length < 1 << 16) continue;
    if (!process.stdout.write(pending)) await new Promise((resume) => process.stdout.once("drain", resume));
    pending = "";
  }
  process.stdout.write(pending);
}

/** A header may declare hundreds of functions that its library lacks. */
const mostAlike = 20;

function diagnosticsText({ diagnostics }: Report, { annotations, verbose }: OutputOptions): string {
  if (annotations) return diagnostics.map((found) => `${renderAnnotation(found)}\n`).join("");
  const colored = isatty(2) && process.stderr.hasColors();
  const alike = groupBy(verbose ? [] : diagnostics.filter(({ severity }) => severity !== "error"), ({ code }) => code);
  const surplus = new Set([...alike.values()].flatMap((group) => group.slice(mostAlike)));
  const texts = diagnostics.flatMap((found) => (surplus.has(found) ? [] : renderDiagnostic(found, colored)));
  for (const [code, { length }] of alike)
    if (length > mostAlike) texts.push(`... and ${length - mostAlike} more of [${code}], which --verbose shows`);
  return `${texts.join("\n")}\n`;
}

/** Prints a report, and sets the exit status. */
export async function finish<R extends Report>(
  report: R,
  options: OutputOptions,
  text: (report: R) => string | Iterable<string>,
): Promise<void> {
  process.exitCode = exitStatus(report);
  if (report.diagnostics.length > 0 && (options.annotations || !options.json)) {
    // Both streams may be one pipe, in which the result must not overtake these.
    await new Promise((resume) => process.stderr.write(diagnosticsText(report, options), resume));
  }
  const pieces = options.json ? jsonPieces(report) : text(report);
  return write(typeof pieces === "string" ? [pieces] : pieces);
}

/** Runs a build with a progress bar on a terminal, or with each command shown under `--verbose`. */
export async function watched<R>(options: OutputOptions, work: (hooks: BuildHooks) => Promise<R>): Promise<R> {
  if (options.verbose) {
    return work({ onCommand: (command, output) => process.stderr.write(printable(`${join(command)}\n${output}`)) });
  }
  if (!isatty(2)) return work({});
  const { SingleBar, Presets } = await import("cli-progress");
  const format = "{bar} {value}/{total} {label}";
  const bar = new SingleBar({ format, barsize: 24, clearOnComplete: true, linewrap: true }, Presets.shades_classic);
  try {
    return await work({
      onProgress({ done, total, label }) {
        if (!bar.isActive) bar.start(total, done, { label: "" });
        bar.update(done, { label: printable(label) });
      },
    });
  } finally {
    bar.stop();
  }
}
