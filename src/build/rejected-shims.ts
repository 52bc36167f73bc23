/** Finds the shims that a compiler's errors lie in. A compiler's fault in one shim should cost only its entity. */
import type { Diagnostic } from "../source/diagnostic.js";
import type { TextFile } from "../toolchain/recipe.js";

/** By the shim's symbol, the compiler's words. Empty if anything but the glue failed. */
export function rejectedShims(failures: readonly Diagnostic[], files: readonly TextFile[]): Record<string, string> {
  const rejected: Record<string, string> = {};
  for (const { message, notes } of failures) {
    const lines = files.find(({ path }) => /^_glue\/.*\.f90$/.test(path) && message.startsWith(path))?.text.split("\n");
    if (!lines) return {};
    for (const [, line, rest = ""] of (notes[0]?.message ?? "").matchAll(/\.f90"?:(\d+):(?=([\s\S]{0,1000}))/g)) {
      const heading = lines.slice(0, Number(line)).findLast((text) => /^ {2}(?!end |contains)\S/.test(text));
      const symbol = /^ {2}subroutine (ferrule_\w+)/.exec(heading ?? "")?.[1];
      if (symbol) rejected[symbol] ??= /(?:error|not yet implemented): .*/i.exec(rest)?.[0] ?? "an error";
    }
  }
  return rejected;
}
