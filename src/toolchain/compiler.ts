import { realpathSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { split } from "shlex";
import { fail } from "../source/diagnostic.js";
import { type Cache, type Computed, digest, stamp } from "./cache.js";
import { findCommand } from "./programs.js";
import { type Command, type RunOptions, runSync } from "./run.js";

export type Language = "fortran" | "c" | "c++";

export interface Compiler {
  readonly command: Command;
  readonly family: "gnu" | "llvm";
  readonly version: string;
  /** Such as `x86_64-linux-gnu`. */
  readonly triple: string;
  /** The program behind the driver that does the compiling, such as `f951`. */
  readonly backEnd: string;
  /** What the driver or a wrapper adds to the search path, as for `omp_lib.h` and `mpif.h`. */
  readonly includeDirs: readonly string[];
  /** For cache keys: it differs once the compiler, or the one behind a wrapper script, is replaced. */
  readonly identity: string;
}

const languages = {
  fortran: {
    title: "Fortran",
    usual: ["gfortran", "flang", "flang-new", "flang-new-19"],
    sample: "empty.f90",
    help: "install gfortran (apt install gfortran, brew install gcc, or conda install -c conda-forge gfortran), or name one with --fc",
  },
  c: {
    title: "C",
    usual: ["cc", "gcc", "clang"],
    sample: "empty.c",
    help: "install gcc (apt install gcc, xcode-select --install, or conda install -c conda-forge gcc), or name one with --cc",
  },
  "c++": {
    title: "C++",
    usual: ["c++", "g++", "clang++"],
    sample: "empty.cpp",
    help: "install g++ (apt install g++, or conda install -c conda-forge gxx), or name one with CXX",
  },
} as const;

/** The variables that choose a compiler's headers, its libraries and, on macOS, the SDK and the oldest system. */
function surroundings(): unknown {
  const { CPATH, C_INCLUDE_PATH, CPLUS_INCLUDE_PATH, LIBRARY_PATH } = process.env;
  const { DEVELOPER_DIR, SDKROOT, MACOSX_DEPLOYMENT_TARGET } = process.env;
  return [CPATH, C_INCLUDE_PATH, CPLUS_INCLUDE_PATH, LIBRARY_PATH, DEVELOPER_DIR, SDKROOT, MACOSX_DEPLOYMENT_TARGET];
}

/** The compiler that `wanted` names, or the first of the usual ones on PATH. */
export function findCompiler(cache: Cache, language: Language, wanted?: string): Compiler {
  const { title, usual, help } = languages[language];
  for (const name of wanted ? [wanted] : usual) {
    const command = findCommand(name);
    if (!command) continue;
    const key = ["compiler", language, command, stamp(command[0]), process.env.PATH, surroundings()];
    return cache.remember(key, () => identify(cache, language, command));
  }
  const message = wanted ? `the ${title} compiler ${wanted} was not found` : `no ${title} compiler was found`;
  return fail("missing-compiler", message, undefined, { help });
}

/** `-###` makes a driver print its version and the programs that it would run, and run none. */
function identify(cache: Cache, language: Language, command: Command): Computed<Compiler> {
  const { title, sample } = languages[language];
  const { stderr } = cache.inScratch((cwd) => {
    writeFileSync(join(cwd, sample), "");
    return runSync([...command, "-###", "-c", sample], { cwd });
  });
  const [, name, version] = /\b(gcc|clang|flang|flang-new) version (\d[\d.]*)/.exec(stderr) ?? [];
  const triple = /^Target: (\S+)/m.exec(stderr)?.[1];
  const [backEnd, ...args] = split(/^ \S.* (?:"-fc1"|"-cc1"|-quiet) .*$/m.exec(stderr)?.[0] ?? "");
  if (!name || !version || !triple || !backEnd) {
    fail("unsupported-compiler", `${command.join(" ")} is not a GNU or LLVM ${title} compiler`, undefined, {
      notes: stderr.trim() ? [{ message: stderr.trim() }] : [],
    });
  }
  const watched = [command[0], backEnd].filter(isAbsolute);
  const identity = digest(
    JSON.stringify([command, realpathSync(command[0]), version, triple, watched.map(stamp), surroundings()]),
  );
  const family = name === "gcc" ? "gnu" : "llvm";
  const includeDirs = args.filter((_, index) => /^-(I|fintrinsic-modules-path)$/.test(args[index - 1] ?? ""));
  return { value: { command, family, version, triple, backEnd, includeDirs, identity }, watched };
}

/** Runs a compiler on input of ferrule's own, so that a failure means a bad flag or installation. Gives its output. */
export function askCompiler(compiler: Compiler, args: readonly string[], options: RunOptions = {}): string {
  const { ok, stdout, stderr } = runSync([...compiler.command, ...args], options);
  if (ok) return stdout;
  return fail("probe-failed", `${compiler.command.join(" ")} cannot compile a trivial file`, undefined, {
    notes: [{ message: stderr.trim() }],
  });
}

export function majorVersion(compiler: Compiler): number {
  return Number.parseInt(compiler.version, 10);
}
