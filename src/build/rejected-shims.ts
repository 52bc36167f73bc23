/** Finds the glue that a compiler's errors lie in. A fault in one shim or trampoline should cost only what needs it. */
import type { Diagnostic } from "../source/diagnostic.js";
import type { TextFile } from "../toolchain/recipe.js";

/** By the key of the shim or trampoline, the compiler's words. Empty if anything but the glue failed. */
export function rejectedShims(failures: readonly Diagnostic[], files: readonly TextFile[]): Record<string, string> {
  const rejected: Record<string, string> = {};
  for (const { message, notes } of failures) {
    const lines = files.find(({ path }) => /^_glue\/.*\.f90$/.test(path) && message.startsWith(path))?.text.split("\n");
    if (!lines) return {};
    for (const [, line, rest = ""] of (notes[0]?.message ?? "").matchAll(/\.f90"?:(\d+):(?=([\s\S]{0,1000}))/g)) {
      const heading = lines.slice(0, Number(line)).findLast((text) => /^ {2}(?!end |contains)\S/.test(text));
      const key = /(?:subroutine|function) (?:ferrule|fr)_(\w+)/.exec(heading ?? "")?.[1];
      if (key) rejected[key] ??= /(?:error|not yet implemented): .*/i.exec(rest)?.[0] ?? "an error";
    }
  }
  return rejected;
}
