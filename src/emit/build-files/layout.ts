import { basename, isAbsolute, relative, resolve } from "node:path";
import * as flags from "../../toolchain/flags.js";
import type { Recipe, TextFile, Unit } from "../../toolchain/recipe.js";
import { isRuntimeUnit, wrappedSymbols } from "../../toolchain/runtime.js";

export const oldestNumpy = "1.26";

/** Whether a generated file belongs in the installed package, and not only to its build. */
export function isInstalled({ path }: { readonly path: string }): boolean {
  return /\.(py|pyi|typed)$/.test(path);
}

/** A distribution's name must begin and end with a letter or a digit. */
export function distributionName(name: string): string {
  return name.toLowerCase().replace(/_+/g, "_").replace(/^_|_$/g, "") || "package";
}

/** Files that are compiled with the same flags. Paths start from the package's folder. */
export interface Group {
  readonly name: string;
  readonly language: Unit["language"];
  readonly files: readonly string[];
  readonly flags: readonly string[];
  readonly includeDirs: readonly string[];
  /** The users' groups have heap trampolines where there are such; the runtime's needs Python's headers. */
  readonly role: "user" | "glue" | "runtime";
  /** Whether its objects go into the extension. If not, it is compiled only for its modules. */
  readonly linked: boolean;
}

/** A recipe as a build tool wants it. */
export interface Layout {
  readonly name: string;
  readonly compiler: Recipe["compiler"];
  /** Each comes after those whose modules it needs. */
  readonly groups: readonly Group[];
  readonly libraryDirs: readonly string[];
  readonly libraryFiles: readonly string[];
  readonly linkFlags: readonly string[];
  readonly installed: readonly string[];
  /** The copies of sources without their main programs. */
  readonly copies: readonly TextFile[];
}

export function layOut(recipe: Recipe, generated: readonly TextFile[], folder: string): Layout {
  const fromFolder = (path: string): string => relative(resolve(folder), resolve(path)) || ".";
  // A system folder lies where it does on every machine; the project's own move with it.
  const locate = (path: string): string => (/^\/(usr|lib|lib64|opt)\//.test(path) ? path : fromFolder(path));
  const group = (
    name: string,
    role: Group["role"],
    language: Group["language"],
    files: string[],
    all: readonly string[],
  ): Group => ({
    name,
    role,
    language,
    files,
    flags: all.filter((flag) => !flag.startsWith("-I")),
    includeDirs: [...new Set(flags.flagValues(all, "-I"))],
    linked: role !== "user" || !recipe.modulesOnly,
  });
  const moved = (given: readonly string[]): string[] => flags.mapFlagPaths(flags.withoutModuleFolder(given), locate);

  const copies: TextFile[] = [];
  const user: Group[] = [];
  const shared = {
    fortran: moved([...flags.userFortranFlags(recipe.compiler, recipe.reentry), ...recipe.fflags]),
    c: moved([...flags.userCFlags, ...recipe.cflags]),
  };
  let open: { key: string; files: string[] } | undefined;
  for (const unit of recipe.units) {
    const copy =
      unit.text === undefined
        ? undefined
        : { path: `_sources/${copies.length + 1}_${basename(unit.path)}`, text: unit.text };
    if (copy) copies.push(copy);
    const own = moved([...unit.flags, ...(copy ? [`-I${resolve(unit.path, "..")}`] : [])]);
    const key = JSON.stringify([unit.language, own]);
    if (open?.key !== key) {
      open = { key, files: [] };
      const base =
        unit.language === "fortran"
          ? shared.fortran
          : shared.c.filter((flag) => unit.language === "c" || !flag.startsWith("-std="));
      user.push(group(`sources_${user.length + 1}`, "user", unit.language, open.files, [...own, ...base]));
    }
    open.files.push(copy?.path ?? fromFolder(unit.path));
  }

  const paths = (files: readonly TextFile[], suffix: string): string[] =>
    files.map(({ path }) => path).filter((path) => path.endsWith(suffix));
  const runtime = generated.filter(isRuntimeUnit);
  const glue = generated.filter(({ path }) => path.startsWith("_glue/"));
  const machine = flags.machineFlags(recipe.cflags);
  const searched = moved(recipe.fflags.filter((flag) => flag.startsWith("-I")));
  const own = [
    group("runtime_c", "runtime", "c", paths(runtime, ".c"), [...flags.runtimeCFlags, ...machine, "-I_runtime"]),
    group(
      "runtime_fortran",
      "runtime",
      "fortran",
      paths(runtime, ".f90"),
      flags.glueFortranFlags(recipe.compiler, flags.machineFlags(recipe.fflags)),
    ),
    group("glue_fortran", "glue", "fortran", paths(glue, ".f90"), [
      ...flags.glueFortranFlags(recipe.compiler, recipe.fflags),
      ...searched,
    ]),
    group("glue_c", "glue", "c", paths(glue, ".c"), [...flags.glueCFlags, ...machine, "-I_runtime"]),
  ];
  const ldflags = moved(recipe.ldflags);
  const isLocal = (flag: string): boolean => flags.isLinkInput(flag) && !isAbsolute(flag);
  return {
    name: recipe.name,
    compiler: recipe.compiler,
    groups: [...user, ...own].filter(({ files }) => files.length > 0),
    libraryDirs: flags.flagValues(ldflags, "-L"),
    libraryFiles: ldflags.filter(isLocal),
    linkFlags: [
      ...wrappedSymbols(generated.filter(({ path }) => path.startsWith("_runtime/"))).map(
        (name) => `-Wl,--wrap=${name}`,
      ),
      ...ldflags.filter((flag) => !flag.startsWith("-L") && !isLocal(flag)),
    ],
    installed: generated.filter(isInstalled).map(({ path }) => path),
    copies,
  };
}
