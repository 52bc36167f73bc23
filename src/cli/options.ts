/** The options that commands share, and their translation into a request. */

import { type Command, InvalidArgumentError, Option } from "commander";
import { split } from "shlex";
import type { Request } from "../config/settings.js";
import { versionPattern } from "../config/version.js";

function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

function collectFlags(line: string, earlier: readonly string[] = []): string[] {
  try {
    return [...earlier, ...split(line)];
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

function collectMacro(text: string, earlier: Readonly<Record<string, string>> = {}): Record<string, string> {
  const [, name, body = "1"] = /^([A-Za-z_$][\w$]*(?:\(.*?\))?)(?:=(.*))?$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError("It must be NAME or NAME=VALUE.");
  return { ...earlier, [name]: body };
}

function count(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError("It must be a positive integer.");
  return Number(text);
}

function version(text: string): string {
  if (!versionPattern.test(text)) throw new InvalidArgumentError("It must be like 1.2.0.");
  return text;
}

export function readingOptions(command: Command): Command {
  // As with a compiler, a later -D outranks an earlier -U.
  const define = (text: string, earlier?: Readonly<Record<string, string>>): Record<string, string> => {
    const removed: string[] | undefined = command.getOptionValue("undefine");
    const others = removed?.filter((name) => name !== text.replace(/[=(].*/s, ""));
    if (others) command.setOptionValueWithSource("undefine", others, "cli");
    return collectMacro(text, earlier);
  };
  return command
    .optionsGroup("Reading sources:")
    .option("-I, --include-dir <dir>", "search here for included files and compiled modules", collect)
    .option("-D, --define <name[=value]>", "define a macro", define)
    .option("-U, --undefine <name>", "remove a macro", collect)
    .option("--exclude <path>", "leave out a file, folder or glob", collect)
    .option("--fc <compiler>", "the Fortran compiler (default: FC, else gfortran)")
    .option("--cc <compiler>", "the C compiler (default: CC, else cc)")
    .option("--fflags <flags>", "Fortran flags (default: FFLAGS)", collectFlags)
    .option("--cflags <flags>", "C flags (default: CFLAGS)", collectFlags)
    .option("--openmp", "compile and link with OpenMP")
    .option("--pkg-config <name>", "take flags from pkg-config", collect)
    .option("--compile-commands <file>", "take each file's flags from a compile_commands.json")
    .option("--target <file>", "use the saved output of probe --json in place of a compiler")
    .option("--config <file>", "read options from this file (default: ferrule.yaml, if no path is given)");
}

export function packageOptions(command: Command): Command {
  return readingOptions(command)
    .optionsGroup("The package:")
    .option("-m, --name <name>", "its name (default: the first path's stem)")
    .option("-o, --output <dir>", "the folder to put it in (default: .)")
    .option("--only <glob>", "wrap only the names that match", collect)
    .option("--skip <glob>", "do not wrap the names that match", collect)
    .option("--top-level <module>", "put a module's contents on the package itself", collect)
    .option("--contract <path>", "reshape the API with a .pyi contract", collect)
    .option("--nogil", "release the GIL during calls")
    .option("--strict", "fail if anything is left out")
    .option("--package-version <version>", "its version (default: 0.1.0)", version)
    .addOption(new Option("--backend <tool>", "what its pyproject.toml builds with").choices(["meson", "cmake"]))
    .optionsGroup("Building:")
    .option("-L, --library-dir <dir>", "search here for libraries, also at import", collect)
    .option("-l, --library <name>", "link a library", collect)
    .option("--ldflags <flags>", "link flags (default: LDFLAGS)", collectFlags)
    .option("--no-compile", "the sources only describe a library given by -l")
    .option("--python <python>", "the Python to build for (default: python3)")
    .option("-j, --jobs <n>", "compilers to run at once (default: one for each core)", count);
}

export interface OutputOptions {
  readonly json?: boolean;
  readonly annotations?: boolean;
  readonly verbose?: boolean;
}

export function outputOptions(command: Command): Command {
  return command
    .optionsGroup("Output:")
    .option("--json", "print the report as one JSON document")
    .option("--annotations", "print diagnostics as GitHub annotations")
    .option("-v, --verbose", "print each command that is run, and every warning");
}

/** An option that is repeated is singular on the command line, and plural in a request. */
const renamed: Readonly<Record<string, keyof Request>> = {
  includeDir: "includeDirs",
  define: "defines",
  undefine: "undefines",
  libraryDir: "libraryDirs",
  library: "libraries",
  contract: "contracts",
  packageVersion: "version",
};

/** Only what was typed, so that no default hides a key of ferrule.yaml. */
export function requestOf(command: Command): Request {
  const typed = Object.entries(command.opts()).filter(([key]) => command.getOptionValueSource(key) === "cli");
  return { ...Object.fromEntries(typed.map(([key, value]) => [renamed[key] ?? key, value])), sources: command.args };
}
