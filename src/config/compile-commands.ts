/** Reads the flags of each file from the compilation database that CMake and Meson write. */
import { dirname, relative, resolve } from "node:path";
import * as z from "zod";
import type { SourceMap } from "../source/source-map.js";
import { joinFlagValues, mapFlagPaths } from "../toolchain/flags.js";
import { readDataFile } from "./data-file.js";
import { commandLine } from "./schema.js";

const place = z.object({ directory: z.string(), file: z.string() });
const schema = z.array(
  z.union([place.extend({ arguments: z.array(z.string()) }), place.extend({ command: commandLine })]),
);

/** Flags that say what a file means. Outputs, warnings and optimization are this build's own affair. */
const meaningful =
  /^-([DUI]|std=|cpp$|nocpp$|isystem|include$|iquote|m(?!odule-dir)|f(?!PI[CE]|pi[ce]|diagnostics|color|lto|syntax-only|preprocessed|visibility))/;

/** By path from the current folder. Of several entries for one file, the first counts. */
export function readCompileCommands(sources: SourceMap, path: string): Map<string, string[]> {
  const help = "have CMake (CMAKE_EXPORT_COMPILE_COMMANDS=ON) or Meson write it anew";
  const byFile = new Map<string, string[]>();
  for (const entry of readDataFile(sources, path, { parse: JSON.parse, schema, help })) {
    const locate = (given: string): string => relative(".", resolve(dirname(path), entry.directory, given)) || ".";
    const all = joinFlagValues("arguments" in entry ? entry.arguments : entry.command);
    const kept = all.filter(
      (flag, index) => meaningful.test(flag) || /^-(isystem|include|iquote)$/.test(all[index - 1] ?? ""),
    );
    if (!byFile.has(locate(entry.file))) byFile.set(locate(entry.file), mapFlagPaths(kept, locate));
  }
  return byFile;
}
