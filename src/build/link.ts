import { join, resolve } from "node:path";
import { type Diagnostic, diagnostic } from "../source/diagnostic.js";
import { anchored, dropUnused, flagValues, libraryFlags, libraryFolders, linkLanguage } from "../toolchain/flags.js";
import { findProgram } from "../toolchain/programs.js";
import type { Recipe, TextFile } from "../toolchain/recipe.js";
import { exportsScript, wrappedSymbols } from "../toolchain/runtime.js";
import type { Toolchain } from "../toolchain/toolchain.js";
import type { Compiled } from "./compile.js";
import { tracedLibraries } from "./missing-symbols.js";
import { explainUndefined, sourceName, undefinedReferences } from "./undefined-symbols.js";
import type { Workshop } from "./workshop.js";

const output = "extension.so";

/** gold links a small extension in a fraction of the time of the default linker. */
function quickLinker(toolchain: Toolchain, recipe: Recipe): string[] {
  const { family, triple } = toolchain.compiler(linkLanguage(recipe));
  const chosen = [...recipe.ldflags, ...recipe.fflags, ...recipe.cflags].some((flag) => /^-f(use-ld|lto)/.test(flag));
  return !chosen && family === "gnu" && findProgram(`${triple}-ld.gold`)
    ? ["-fuse-ld=gold", "-fno-use-linker-plugin"]
    : [];
}

function linkFlags(toolchain: Toolchain, recipe: Recipe, runtime: readonly TextFile[]): string[] {
  const given = anchored(libraryFlags(recipe));
  return [
    ...quickLinker(toolchain, recipe),
    dropUnused,
    `-Wl,--version-script=${exportsScript.path}`,
    ...wrappedSymbols(runtime).map((name) => `-Wl,--wrap=${name}`),
    // Python's own symbols stay undefined until the import, so the linker is asked only to list what it lacks.
    "-Wl,-z,defs,--warn-unresolved-symbols,--trace",
    ...(recipe.ldflags.some((flag) => flag.startsWith("-l")) ? ["-Wl,--no-allow-shlib-undefined"] : []),
    ...given,
    ...(recipe.compiler === "flang" && given.includes("-fopenmp") ? ["-frtlib-add-rpath"] : []),
  ];
}

/** The files whose coming would change which libraries are linked. */
function libraryCandidates(flags: readonly string[]): string[] {
  const names = flagValues(flags, "-l").flatMap((name) => [`lib${name}.so`, `lib${name}.a`]);
  return flagValues(flags, "-L").flatMap((folder) => names.map((name) => join(folder, name)));
}

function argumentFile(path: string, args: readonly string[]): TextFile {
  return { path, text: args.map((arg) => `${arg.replace(/[\s"'\\]/g, "\\$&")}\n`).join("") };
}

/** Gives the extension's bytes, unless there are diagnostics. */
export async function link(
  workshop: Workshop,
  toolchain: Toolchain,
  { recipe, runtime, compiled }: { recipe: Recipe; runtime: readonly TextFile[]; compiled: readonly Compiled[] },
): Promise<{ extension?: Buffer; diagnostics: Diagnostic[]; missing?: string[] }> {
  const { cache } = workshop;
  const compiler = toolchain.compiler(linkLanguage(recipe));
  const labels = new Map(compiled.flatMap(({ label, object }) => (object ? [[cache.pathOf(object), label]] : [])));
  const flags = linkFlags(toolchain, recipe, runtime);
  // In a file, because thousands of paths would not fit on a command line.
  const objects = argumentFile("objects", [...labels.keys()]);
  // In a file, because `-Wl` would split a path at its commas. The old kind of rpath also serves the libraries' own needs.
  const rpaths = argumentFile("rpaths", [
    "--disable-new-dtags",
    ...libraryFolders(recipe).map((folder) => `-rpath=${resolve(folder)}`),
  ]);
  const result = await workshop.perform({
    label: "link",
    key: [compiler.identity, objects.text, flags, exportsScript.text, process.env.LIBRARY_PATH],
    reads: [],
    files: [objects, rpaths, exportsScript],
    command: [...compiler.command, "-shared", "-o", output, `@${objects.path}`, `-Wl,@${rpaths.path}`, ...flags],
    outputs: [output],
    inspect: ({ stdout, stderr }) => {
      const libraries = tracedLibraries(stdout).filter((path) => !labels.has(path));
      return {
        refused: undefinedReferences(stderr).length > 0,
        watched: [...libraries, ...libraryCandidates(flags)],
      };
    },
  });
  if ("products" in result) return { extension: cache.load(result.products[output] ?? ""), diagnostics: [] };
  const missing = undefinedReferences(result.failure);
  if (missing.length > 0 && !/\berror:|cannot find/.test(result.failure))
    return {
      diagnostics: explainUndefined(missing, labels),
      missing: [...new Set(missing.map(({ symbol }) => sourceName(symbol)))].sort(),
    };
  const lines = result.failure
    .split("\n")
    .filter((line) => !/undefined (reference|symbol)|in function|^>>>/.test(line));
  const message = [...labels].reduce((text, [path, label]) => text.replaceAll(path, label), lines.join("\n"));
  return {
    diagnostics: [diagnostic("link-failed", "the link failed", undefined, { notes: [{ message: `${message}\n` }] })],
  };
}
