/** Merges what the caller, ferrule.yaml and the environment say, in that order of precedence. */
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { type Diagnostic, diagnostic, fail } from "../source/diagnostic.js";
import type { SourceMap } from "../source/source-map.js";
import { interfaceFlags, joinFlagValues, splitFlags } from "../toolchain/flags.js";
import { pkgConfigFlags } from "../toolchain/pkg-config.js";
import { configName } from "./name.js";
import type { Options } from "./schema.js";

export interface Request extends Options {
  /** A file of options. Default: ferrule.yaml, if there is one and no `sources` are given. */
  readonly config?: string;
}

type Folded = "defines" | "undefines" | "includeDirs" | "libraryDirs" | "libraries" | "pkgConfig" | "compileCommands";
type Open = "name" | "fc" | "cc" | "python" | "target";

/** Macros, search paths and libraries are folded into the flags, each as one argument. */
export interface Settings extends Required<Omit<Options, Folded | Open>>, Pick<Options, Open> {
  /** By path from the current folder. */
  readonly fileFlags: ReadonlyMap<string, readonly string[]>;
}

/** Macros merge by name, and search paths and libraries add up. Any other option replaces the file's. */
function merge(file: Options, request: Options): Options {
  const given = Object.entries(request).filter(([, value]) => value !== undefined);
  const both = (key: "includeDirs" | "libraryDirs" | "libraries"): string[] => [
    ...(request[key] ?? []),
    ...(file[key] ?? []),
  ];
  return {
    ...file,
    ...Object.fromEntries(given),
    defines: { ...file.defines, ...request.defines },
    undefines: [
      ...(file.undefines ?? []).filter((name) => request.defines?.[name] === undefined),
      ...(request.undefines ?? []),
    ],
    includeDirs: both("includeDirs"),
    libraryDirs: both("libraryDirs"),
    libraries: both("libraries"),
  };
}

const mainProgramFlag = /^-f(convert=(?!native)|record-marker=8|max-subrecord-length=|fpe-trap=\w)/;

export async function loadSettings(
  sources: SourceMap,
  request: Request,
): Promise<{ settings: Settings; diagnostics: readonly Diagnostic[] }> {
  const named = request.sources?.length ? request.sources : undefined;
  const path = request.config ?? (!named && existsSync(configName) ? configName : undefined);
  const file = path ? (await import("./file.js")).readConfig(sources, path) : { options: {}, diagnostics: [] };
  const options = merge(file.options, { ...request, sources: named });
  const fileFlags = options.compileCommands
    ? (await import("./compile-commands.js")).readCompileCommands(sources, options.compileCommands)
    : new Map<string, string[]>();
  const settings = complete(options, fileFlags);
  const idle = settings.fflags.filter((flag) => mainProgramFlag.test(flag));
  const warnings = idle.map((flag) =>
    diagnostic("flag-needs-main-program", `${flag} has no effect in a Python package`),
  );
  return { settings, diagnostics: [...file.diagnostics, ...warnings] };
}

/** Kinds are probed once, so a flag that changes them for one file must hold for all. */
function sharedInterfaceFlags(fileFlags: Settings["fileFlags"]): string[] {
  const fortran = [...fileFlags].filter(([path]) => /\.f\w*$/i.test(path));
  const [first, ...others] = fortran.map(([path, flags]) => ({ path, flags: interfaceFlags(flags).sort() }));
  const odd = others.find(({ flags }) => flags.join() !== first?.flags.join());
  if (first && odd) {
    const described = [first, odd].map(({ path, flags }) => `${path} with ${flags.join(" ") || "none"}`).join(", ");
    fail(
      "invalid-config",
      `the compile commands disagree on flags that change kinds or names: ${described}`,
      undefined,
      {
        help: "compile all files of one package with the same such flags",
      },
    );
  }
  return first?.flags ?? [];
}

function complete(options: Options, fileFlags: Settings["fileFlags"]): Settings {
  const { defines = {}, undefines = [], includeDirs = [], libraryDirs = [], libraries = [], pkgConfig = [] } = options;
  const flagsOf = (given: readonly string[] | undefined, variable: string): string[] =>
    joinFlagValues(given ?? splitFlags(process.env[variable] ?? "", variable));
  const fflags = flagsOf(options.fflags, "FFLAGS");
  const cflags = flagsOf(options.cflags, "CFLAGS");
  const openmp = options.openmp === true || [fflags, cflags, ...fileFlags.values()].flat().includes("-fopenmp");
  const parallel = openmp ? ["-fopenmp"] : [];
  const packageFlags = joinFlagValues(pkgConfigFlags(pkgConfig, "--cflags"));
  const preprocessing = [
    ...Object.entries(defines).map(([name, body]) => `-D${name}=${body}`),
    ...undefines.map((name) => `-U${name}`),
    ...includeDirs.map((folder) => `-I${folder}`),
  ];
  return {
    name: options.name,
    sources: options.sources ?? [...fileFlags.keys()],
    exclude: options.exclude ?? [],
    output: options.output ?? ".",
    fc: options.fc ?? process.env.FC,
    cc: options.cc ?? process.env.CC,
    python: options.python,
    fflags: [
      ...sharedInterfaceFlags(fileFlags),
      ...fflags,
      ...parallel,
      ...preprocessing,
      ...packageFlags.filter((flag) => /^-[DUI]/.test(flag)),
    ],
    cflags: [...cflags, ...parallel, ...preprocessing, ...packageFlags],
    ldflags: [
      ...libraryDirs.map((folder) => `-L${folder}`),
      ...flagsOf(options.ldflags, "LDFLAGS"),
      ...libraries.map((name) => `-l${name}`),
      ...pkgConfigFlags(pkgConfig, "--libs"),
      ...parallel,
    ],
    fileFlags,
    jobs: options.jobs ?? availableParallelism(),
    openmp,
    nogil: options.nogil ?? false,
    only: options.only ?? [],
    skip: options.skip ?? [],
    topLevel: options.topLevel ?? [],
    contracts: options.contracts ?? [],
    compile: options.compile ?? true,
    target: options.target,
    strict: options.strict ?? false,
    version: options.version ?? "0.1.0",
    backend: options.backend ?? "meson",
  };
}
