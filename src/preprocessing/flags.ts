import type { MacroOptions } from "./mapped-text.js";

/** Reads `-D`, `-U` and `-I`, and ignores the other flags. The last word on a macro wins. */
export function macroOptions(flags: readonly string[], predefined: MacroOptions["predefined"]): MacroOptions {
  const defines = new Map<string, string>();
  const undefines = new Set<string>();
  const includeDirs: string[] = [];
  for (let index = 0; index < flags.length; index++) {
    const flag = flags[index] as string;
    if (!/^-[DUI]/.test(flag)) continue;
    const value = flag.slice(2) || (flags[++index] ?? "");
    if (flag[1] === "I") includeDirs.push(value);
    else if (flag[1] === "U") {
      defines.delete(value);
      undefines.add(value);
    } else {
      const [name = "", ...body] = value.split("=");
      defines.set(name, body.length > 0 ? body.join("=") : "1");
      undefines.delete(name);
    }
  }
  return { predefined, defines: Object.fromEntries(defines), undefines: [...undefines], includeDirs };
}
