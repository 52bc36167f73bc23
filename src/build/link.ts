import { join, resolve } from "node:path";
import { type Diagnostic, diagnostic } from "../source/diagnostic.js";
import { anchored, flagValues, libraryFlags, libraryFolders, linkLanguage } from "../toolchain/flags.js";
import type { Linker } from "../toolchain/linkers.js";
import { findProgram } from "../toolchain/programs.js";
import type { Recipe, TextFile } from "../toolchain/recipe.js";
import { type Command, runSync } from "../toolchain/run.js";
import { exportsScript } from "../toolchain/runtime.js";
import type { Toolchain } from "../toolchain/toolchain.js";
import type { Compiled } from "./compile.js";
import { type Reference, tracedLibraries, undefinedReferences, withoutUndefined } from "./linker-output.js";
import { explainUndefined, sourceName } from "./undefined-symbols.js";
import type { Workshop } from "./workshop.js";

interface LinkInput {
  readonly linker: Linker;
  readonly recipe: Recipe;
  readonly generated: readonly TextFile[];
  readonly compiled: readonly Compiled[];
}

const output = "extension.so";

/** gold links a small extension in a fraction of the time of the default linker. */
function quickLinker(toolchain: Toolchain, recipe: Recipe): string[] {
  const { family, triple } = toolchain.compiler(linkLanguage(recipe));
  const chosen = [...recipe.ldflags, ...recipe.fflags, ...recipe.cflags].some((flag) => /^-f(use-ld|lto)/.test(flag));
  return !chosen && family === "gnu" && findProgram(`${triple}-ld.gold`)
    ? ["-fuse-ld=gold", "-fno-use-linker-plugin"]
    : [];
}

function linkFlags(toolchain: Toolchain, { linker, recipe, generated }: LinkInput): string[] {
  const given = anchored(libraryFlags(recipe, linker.support(recipe)));
  return [
    ...quickLinker(toolchain, recipe),
    ...linker.extension(generated).map(({ text, path = "" }) => text + path),
    ...(recipe.ldflags.some((flag) => flag.startsWith("-l")) ? linker.checkLibraries : []),
    ...given,
    ...(recipe.compiler === "flang" && given.includes("-fopenmp") ? ["-frtlib-add-rpath"] : []),
  ];
}

/** The files whose coming would change which libraries are linked. */
function libraryCandidates({ librarySuffixes }: Linker, flags: readonly string[]): string[] {
  const names = flagValues(flags, "-l").flatMap((name) => librarySuffixes.map((suffix) => `lib${name}${suffix}`));
  return flagValues(flags, "-L").flatMap((folder) => names.map((name) => join(folder, name)));
}

function argumentFile(path: string, args: readonly string[]): TextFile {
  return { path, text: args.map((arg) => `${arg.replace(/[\s"'\\]/g, "\\$&")}\n`).join("") };
}

/** Gives the extension's bytes, unless there are diagnostics. */
export async function link(
  workshop: Workshop,
  toolchain: Toolchain,
  input: LinkInput,
): Promise<{ extension?: Buffer; diagnostics: Diagnostic[]; missing?: string[] }> {
  const { cache } = workshop;
  const { linker, recipe, compiled } = input;
  const compiler = toolchain.compiler(linkLanguage(recipe));
  const labels = new Map(compiled.flatMap(({ label, object }) => (object ? [[object, label]] : [])));
  const flags = linkFlags(toolchain, input);
  // In a file, because thousands of paths would not fit on a command line.
  const objects = argumentFile(
    "objects",
    [...labels.keys()].map((object) => cache.pathOf(object)),
  );
  // In a file, because `-Wl` would split a path at its commas.
  const rpaths = argumentFile(
    "rpaths",
    libraryFolders(recipe).flatMap((folder) => linker.rpath(resolve(folder))),
  );
  const command = (mode: readonly string[], path: string): Command => [
    ...compiler.command,
    ...mode,
    "-o",
    path,
    `@${objects.path}`,
    ...(rpaths.text ? [`-Wl,@${rpaths.path}`] : []),
    ...flags,
  ];
  const files = [objects, rpaths, exportsScript];
  let missing: Reference[] = [];
  const result = await workshop.perform({
    label: "link",
    key: [compiler.identity, linker.module, flags, files],
    reads: flagValues(flags, "@"),
    files,
    command: command(linker.module, output),
    outputs: [output],
    tidy: withoutUndefined,
    inspect: ({ stdout, stderr }) => {
      const { audit } = linker;
      missing = undefinedReferences(audit ? runSync(command(audit, "audit"), { cwd: workshop.folder }).stderr : stderr);
      const libraries = tracedLibraries(stdout);
      return { refused: missing.length > 0, watched: [...libraries, ...libraryCandidates(linker, flags)] };
    },
  });
  if ("products" in result) return { extension: cache.load(result.products[output] ?? ""), diagnostics: [] };
  if (missing.length > 0) {
    const names = new Set(missing.map(({ symbol }) => sourceName(symbol)));
    return { diagnostics: explainUndefined(missing, labels), missing: [...names].sort() };
  }
  const named = (text: string, [object, label]: [string, string]): string =>
    text.replaceAll(cache.pathOf(object), label);
  const message = `${[...labels].reduce(named, result.failure)}\n`;
  return { diagnostics: [diagnostic("link-failed", "the link failed", undefined, { notes: [{ message }] })] };
}
