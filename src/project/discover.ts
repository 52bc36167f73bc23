/** Turns files, folders and globs into a list of source files. */
import { existsSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join, resolve } from "node:path";
import { globSync, isDynamicPattern } from "tinyglobby";
import { manifestName } from "../emit/build-files/manifest.js";
import { isFortranPath } from "../preprocessing/fortran/options.js";
import { type Diagnostic, diagnostic } from "../source/diagnostic.js";

export type InputKind = "fortran" | "c" | "c++" | "header" | "library";

export interface Input {
  readonly path: string;
  readonly kind: InputKind;
  /** Whether it was named itself, and not found in a folder or by a glob. */
  readonly named: boolean;
}

function kindOf(path: string): InputKind | undefined {
  if (isFortranPath(path)) return "fortran";
  if (/\.(cc|cpp|cxx|C)$/.test(path)) return "c++";
  if (/\.(a|o|so(\.\d+)*|dylib)$/.test(path)) return "library";
  return ({ ".c": "c", ".h": "header" } as const)[extname(path)];
}

/** A shell's `*` names these too, and they are read only where a source includes them. */
const includedSuffix = /\.(inc|fi|fh|i90|ins|hpp|def)$/i;

/** Files whose presence says that a folder holds a tool's own files: a venv, a conda prefix, a build tree. */
const toolMarkers = ["pyvenv.cfg", "conda-meta", "meson-private", "CMakeDirectoryInformation.cmake"];

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Tells whether a file lies in a folder that has one of `markers`, looking no higher than below `top`. */
function markedFolders(markers: readonly string[], top?: string): (path: string) => boolean {
  const known = new Map<string, boolean>();
  const isMarked = (folder: string): boolean => {
    if (folder === top || folder === dirname(folder)) return false;
    const answer =
      known.get(folder) ?? (markers.some((name) => existsSync(join(folder, name))) || isMarked(dirname(folder)));
    known.set(folder, answer);
    return answer;
  };
  return (path) => isMarked(dirname(resolve(path)));
}

/** The files below a folder or matching a glob, in a fixed order. Hidden folders and those of tools are left alone. */
function expand(pattern: string, isFolder: boolean): string[] {
  const ignore = ["**/node_modules/**", "**/CMakeFiles/**"];
  const found = isFolder
    ? globSync("**", { cwd: pattern, ignore }).map((path) => join(pattern, path))
    : globSync(pattern, { ignore, absolute: isAbsolute(pattern) });
  const isTools = markedFolders(toolMarkers, resolve(isFolder ? pattern : fixedPart(pattern)));
  return found.filter((path) => kindOf(path) && kindOf(path) !== "library" && !isTools(path)).sort();
}

/** A glob's folder, up to its first wildcard. */
function fixedPart(pattern: string): string {
  return isDynamicPattern(pattern) && pattern !== dirname(pattern) ? fixedPart(dirname(pattern)) : pattern;
}

function inputsOf(given: string, diagnostics: Diagnostic[]): Input[] {
  const stats = statOf(given);
  if (stats && !stats.isDirectory()) {
    const kind = kindOf(given);
    if (!kind && !includedSuffix.test(given)) diagnostics.push(diagnostic("unknown-suffix", `${given} is left out`));
    return kind ? [{ path: join(given), kind, named: true }] : [];
  }
  if (!stats && !(given && isDynamicPattern(given))) {
    diagnostics.push(diagnostic("unreadable-file", `${given} does not exist`));
    return [];
  }
  const paths = expand(given, stats !== undefined);
  if (paths.length === 0) {
    const message = stats ? `${given} holds no source file` : `no source file matches ${given}`;
    diagnostics.push({ ...diagnostic("no-sources", message), severity: stats ? "warning" : "error" });
  }
  return paths.map((path) => ({ path, kind: kindOf(path) as InputKind, named: false }));
}

/** One name for a file, however it was reached. */
export function identityOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

function depthOf(path: string): number {
  return resolve(path).split("/").length;
}

export function discover(
  paths: readonly string[],
  exclude: readonly string[],
): { inputs: Input[]; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const excluded = new Set(exclude.flatMap((given) => inputsOf(given, [])).map(({ path }) => identityOf(path)));
  const isOwnOutput = markedFolders([manifestName]);
  const inputs = new Map<string, Input>();
  for (const input of paths.flatMap((given) => inputsOf(given, diagnostics))) {
    const identity = identityOf(input.path);
    if (excluded.has(identity) || isOwnOutput(identity)) continue;
    const earlier = inputs.get(identity);
    // Of the ways to one file, the longer leads through a link.
    const path = earlier && depthOf(earlier.path) <= depthOf(input.path) ? earlier.path : input.path;
    if (path !== earlier?.path) inputs.delete(identity);
    inputs.set(identity, { ...input, path, named: input.named || earlier?.named === true });
  }
  if (inputs.size === 0 && !diagnostics.some(({ severity }) => severity === "error")) {
    const message =
      paths.length > 0
        ? `no source file is among ${paths.join(", ")}`
        : "no path is given, and there is no ferrule.yaml";
    return {
      inputs: [],
      diagnostics: [...diagnostics.filter(({ code }) => code !== "no-sources"), diagnostic("no-sources", message)],
    };
  }
  return { inputs: [...inputs.values()], diagnostics };
}

/** The stem of a file, or the name of a folder or of a glob's folder. */
export function stemOf(given: string): string {
  if (statOf(given)?.isFile()) return basename(given, extname(given));
  return basename(resolve(statOf(given) ? given : fixedPart(given)));
}
