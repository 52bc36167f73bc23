/** The flags that every build passes, whether ferrule runs it or a generated build file does. */
import { dirname, resolve } from "node:path";
import { split } from "shlex";
import { fail } from "../source/diagnostic.js";
import type { Language } from "./compiler.js";
import type { Recipe, Unit } from "./recipe.js";

/** A flag. If it ends in a path from the package's folder, `text` is what comes before that. */
export interface Flag {
  readonly text: string;
  readonly path?: string;
}

/** Splits a line as a shell would, and expands nothing. `origin` names the line if it is faulty. */
export function splitFlags(line: string, origin: string): string[] {
  try {
    return split(line);
  } catch (error) {
    return fail("wrong-usage", `${origin}: ${(error as Error).message}`);
  }
}

/** Flags that take a path, joined to them or as the next argument. */
const pathFlag =
  /^(-I|-L|-F|-include|-imacros|-isystem|-isysroot|-iquote|-idirafter|-fintrinsic-modules-path=?|--sysroot=?|-Wl,-rpath[,=]|@)(.*)$/s;

export function isLinkInput(flag: string): boolean {
  return /^[^-].*\.(a|o|so(\.\d+)*|dylib)$/s.test(flag);
}

/** Rewrites every path among the flags, so that they can be used from another folder. */
export function mapFlagPaths(flags: readonly string[], map: (path: string) => string): string[] {
  return flags.map((flag, index) => {
    if (pathFlag.exec(flags[index - 1] ?? "")?.[2] === "") return map(flag);
    const [, name, path] = pathFlag.exec(flag) ?? [];
    if (name) return path && !path.startsWith("$") ? name + map(path) : flag;
    return isLinkInput(flag) ? map(flag) : flag;
  });
}

/** Compilers run in a scratch folder, and put their modules there. */
export function anchored(flags: readonly string[]): string[] {
  return mapFlagPaths(withoutModuleFolder(flags), (path) => resolve(path));
}

export function withoutModuleFolder(flags: readonly string[]): string[] {
  return flags.filter((flag, index) => !/^-(J|module-dir)/.test(flag) && flags[index - 1] !== "-module-dir");
}

/** Joins `-I dir` and its like into one argument, so that flags can be picked one by one. */
export function joinFlagValues(flags: readonly string[]): string[] {
  const joined: string[] = [];
  for (const flag of flags)
    joined.push(/^-([DUILlJF]|isysroot)$/.test(joined.at(-1) ?? "") ? joined.pop() + flag : flag);
  return joined;
}

/** The values of a one-letter flag such as `-I`, among joined flags. */
export function flagValues(flags: readonly string[], name: string): string[] {
  return flags.filter((flag) => flag.startsWith(name)).map((flag) => flag.slice(name.length));
}

const interfaceFlag =
  /^-f(no-)?(default-|real-\d|integer-\d|large-sizes|f2c|underscoring|second-underscore|leading-underscore|pack-derived|short-enums|align-commons)/;
const machineFlag = /^(-m(?!odule-dir|llvm|mlir)|--target=|--sysroot=|-isysroot|-f(no-)?sanitize|-g)/;

/** Flags that change kinds, layouts or symbol names: all Fortran in a package must agree on them. */
export function interfaceFlags(flags: readonly string[]): string[] {
  return flags.filter((flag) => interfaceFlag.test(flag));
}

/** Flags that choose the machine or instrument the code, which ferrule's own code follows too. */
function machineFlags(flags: readonly string[]): string[] {
  return flags.filter((flag) => machineFlag.test(flag));
}

/** What old and unusual code needs. None changes the meaning of code that compiles without it. */
const lenient = ["-fallow-invalid-boz", "-ffree-line-length-none", "-fdollar-ok", "-fcray-pointer", "-fcoarray=single"];

/** The runtime refuses re-entry into a procedure with a larger local array, which gfortran would make static. */
const stackFlags = { none: [], reentrant: ["-fmax-stack-var-size=1048576"], concurrent: ["-frecursive"] };

/** flang 19 compiles assumed rank only on request. */
function flangFlags({ compilerVersion }: Recipe): string[] {
  return compilerVersion.startsWith("19.") ? ["-mmlir", "-allow-assumed-rank"] : [];
}

/** At -O2, gcc leaves most loops over arrays unvectorized, which halves their speed. */
export const usualFlags: readonly string[] = ["-O3", "-fPIC"];

/** For a file of the users'. Its `own` flags follow ferrule's, and the recipe's follow those: the last one wins. */
export function unitFlags(recipe: Recipe, language: Language, own: readonly string[]): string[] {
  if (language !== "fortran") {
    return [...usualFlags, ...own, ...recipe.cflags.filter((flag) => language === "c" || !flag.startsWith("-std="))];
  }
  const gnu = [
    "-fno-semantic-interposition",
    "-ffunction-sections",
    "-std=legacy",
    "-fallow-argument-mismatch",
    ...lenient,
    ...stackFlags[recipe.reentry],
  ];
  const given = [...own, ...recipe.fflags];
  // A procedure that a caught `stop` has left would count as still running at its next call.
  const unchecked = given.some((flag) => flag.startsWith("-fcheck=")) ? ["-fcheck=no-recursion"] : [];
  return [...usualFlags, ...(recipe.compiler === "gfortran" ? gnu : flangFlags(recipe)), ...given, ...unchecked];
}

/** For the generated file that includes a C file of the users'. */
export function wrapperFlags(recipe: Recipe, { path, flags }: Unit): string[] {
  return [`-iquote${dirname(path)}`, ...unitFlags(recipe, "c", flags), "-w"];
}

/** For ferrule's own code. The runtime spells out every kind, so it is the same under all the users' flags. */
export function ownFlags(recipe: Recipe, role: "runtime" | "glue", language: "c" | "fortran"): string[] {
  if (language === "c") {
    const level = role === "runtime" ? ["-O2", "-DNDEBUG", "-fno-plt"] : ["-O1", "-w"];
    const alone = role === "runtime" && recipe.compiler === "none" ? ["-DFR_NO_FORTRAN"] : [];
    return [...level, ...alone, "-fPIC", "-fvisibility=hidden", ...machineFlags(recipe.cflags)];
  }
  const own = recipe.compiler === "gfortran" ? [...lenient, "-frecursive"] : flangFlags(recipe);
  const shared = [...interfaceFlags(recipe.fflags), ...recipe.fflags.filter((flag) => flag.startsWith("-I"))];
  return ["-O1", "-w", "-fPIC", ...own, ...machineFlags(recipe.fflags), ...(role === "glue" ? shared : [])];
}

/** What follows the objects in the link. `support` names the compilers' own libraries. */
export function libraryFlags({ compiler, fflags, cflags, ldflags }: Recipe, support: readonly string[]): string[] {
  const given = [...new Set([...(compiler === "none" ? [] : fflags), ...cflags])];
  const machine = machineFlags(given).filter((flag) => !flag.startsWith("-g"));
  const bringLibraries = given.filter((flag) => /^-(-coverage|fprofile-(arcs|generate)|fopenacc|pthread)$/.test(flag));
  return [
    ...machine,
    ...bringLibraries,
    ...ldflags,
    ...support,
    // A Fortran compiler links it unasked.
    ...(compiler === "none" ? ["-lm"] : []),
  ];
}

/** Where the extension looks for its libraries at import. */
export function libraryFolders({ ldflags }: Recipe): string[] {
  const shared = ldflags.filter((flag) => isLinkInput(flag) && !/\.[ao]$/.test(flag));
  return [...new Set([...flagValues(ldflags, "-L"), ...shared.map((path) => dirname(path))])];
}

export function linkLanguage({ compiler }: Pick<Recipe, "compiler">): "c" | "fortran" {
  return compiler === "none" ? "c" : "fortran";
}

/** With it, gfortran 14 and newer can pass an internal procedure without an executable stack. */
export const heapTrampolines = "-ftrampoline-impl=heap";
