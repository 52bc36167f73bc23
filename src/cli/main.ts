/** The command line. Each command's stages are loaded only when it runs. */
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { diagnosticOf, makeReport } from "../commands/command.js";
import type { Report } from "../reports/schemas.js";
import { type Diagnostic, diagnostic } from "../source/diagnostic.js";
import { SourceMap } from "../source/source-map.js";
import { outputOptions, packageOptions, readingOptions, requestOf } from "./options.js";
import { exitStatus, finish, lines, watched } from "./output.js";
import * as text from "./text.js";

const program = new Command("ferrule")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError("(run ferrule --help, or ferrule COMMAND --help)")
  .exitOverride();

function define<R extends Report>(
  usage: string,
  description: string,
  options: (command: Command) => Command,
  run: (command: Command) => Promise<R>,
  show: (report: R) => string | Iterable<string>,
): void {
  const command = outputOptions(options(program.command(usage).description(description)));
  command.action(async () => finish(await run(command), command.opts(), show));
}

/** A result is told only if there is one. */
function ifDone<R extends Report>(show: (report: R) => string[]): (report: R) => string {
  return (report) => (exitStatus(report) === 0 ? lines(show(report)) : "");
}

define(
  "build [paths...]",
  "turn sources into an importable, typed package",
  packageOptions,
  (command) =>
    watched(command.opts(), async (hooks) => (await import("../commands/build.js")).build(requestOf(command), hooks)),
  ifDone(text.buildText),
);
define(
  "generate [paths...]",
  "write only the glue, stubs and build files",
  (command) => packageOptions(command.option("--check", "compare with what is there, and write nothing")),
  async (command) => (await import("../commands/generate.js")).generate(requestOf(command)),
  ifDone(text.generateText),
);
define(
  "inspect [paths...]",
  "list each public entity: its signature, or why it is left out",
  packageOptions,
  async (command) => (await import("../commands/inspect.js")).inspect(requestOf(command)),
  (report) => lines(text.inspectText(report)),
);
define(
  "wheel [paths...]",
  "build the package as a wheel",
  packageOptions,
  (command) =>
    watched(command.opts(), async (hooks) => (await import("../commands/wheel.js")).wheel(requestOf(command), hooks)),
  ifDone(text.wheelText),
);
define(
  "init [paths...]",
  "write a ferrule.yaml for the current folder",
  packageOptions,
  async (command) => (await import("../commands/init.js")).init(requestOf(command)),
  ifDone(({ written }) => written.map((path) => `Wrote ${path}`)),
);
define(
  "contract [paths...]",
  "write starter contracts, in the folder -o (default: contract)",
  packageOptions,
  async (command) => (await import("../commands/contract.js")).contract(requestOf(command)),
  ifDone(({ written, kept }) => [...written.map((path) => `Wrote ${path}`), ...kept.map((path) => `Kept ${path}`)]),
);
define(
  "parse <paths...>",
  "print the model of what the sources say",
  readingOptions,
  async (command) => (await import("../commands/read.js")).parseOneByOne(requestOf(command)),
  function* ({ files }) {
    for (const file of files) yield lines(text.outline(file));
  },
);
define(
  "scan <path>",
  "print a file's tokens with their locations",
  readingOptions,
  async (command) => (await import("../commands/read.js")).scan(requestOf(command)),
  (report) => lines(text.scanText(report)),
);
define(
  "preprocess <path>",
  "print a file's preprocessed text",
  (command) =>
    readingOptions(
      command
        .option("-P, --no-line-markers", "leave out the line markers")
        .option("--depfile <file>", "write a rule for make or ninja that lists the included files")
        .option("--depfile-target <name>", "the rule's target (default: the depfile without its .d)"),
    ),
  async (command) => (await import("../commands/read.js")).preprocess(requestOf(command)),
  (report) => report.text,
);
define(
  "probe",
  "print the target's kinds, sizes and predefined macros",
  readingOptions,
  async (command) => (await import("../commands/probe.js")).probe(requestOf(command)),
  ifDone(text.probeText),
);

define(
  "explain <code>",
  "say what a diagnostic's code means",
  (command) => command,
  async ({ args: [code = ""] }) => (await import("../commands/explain.js")).explain(code),
  ({ entry }) => (entry ? lines(text.explainText(entry)) : ""),
);

async function failed(error: unknown): Promise<void> {
  const json = process.argv.includes("--json");
  const tell = (found: Diagnostic): Promise<void> =>
    finish(makeReport(new SourceMap(), [found], {}), { json }, () => "");
  if (!(error instanceof CommanderError)) return tell(diagnosticOf(error));
  if (error.exitCode === 0) return;
  // Commander has already told a person.
  process.exitCode = 2;
  if (json) return tell(diagnostic("wrong-usage", error.message.replace(/^error: /, "")));
}

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") process.stderr.write(`error: cannot write the output: ${error.message}\n`);
  process.exit(error.code === "EPIPE" ? undefined : 1);
});
// Past a limit on file size a write should fail and be reported, but the lock's clean-up would let the signal kill.
process.on("SIGXFSZ", () => {});
program.parseAsync().catch(failed);
