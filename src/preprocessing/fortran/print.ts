import type { Diagnostic } from "../../source/diagnostic.js";
import { readSource } from "../../source/read.js";
import type { SourceMap } from "../../source/source-map.js";
import { type PrintOptions, printMapped } from "../print.js";
import { compilerInput } from "./lines.js";
import type { FortranSourceOptions } from "./options.js";

/** The file after the C preprocessor, if it gets one. As in a compiler's own output, `include` lines stay. */
export function preprocessFortran(
  sources: SourceMap,
  path: string,
  options: FortranSourceOptions,
  printing: PrintOptions,
): { readonly text: string; readonly includes: readonly string[]; readonly diagnostics: readonly Diagnostic[] } {
  const file = readSource(sources, path);
  const { mapped, includes, diagnostics } = compilerInput(sources, file, options);
  return { text: printMapped(sources, file, mapped, printing), includes, diagnostics };
}
