import { type Diagnostic, diagnostic } from "../source/diagnostic.js";
import { runSync } from "../toolchain/run.js";

/** The interpreter supplies these, and a sanitizer's preloaded library the rest. */
const suppliedAtImport = /^(_?Py|__(a|ub|t|l)san_|__sanitizer_)/;

/** The symbols that GNU ld, gold or lld says are missing. */
export function undefinedSymbols(linkerOutput: string): string[] {
  const found = linkerOutput.matchAll(/undefined (?:reference to [`']([^'\n]+)'|(?:hidden )?symbol: (.+))/g);
  const names = new Set([...found].map(([, gnu, lld]) => gnu ?? lld ?? ""));
  return [...names].filter((name) => !suppliedAtImport.test(name)).sort();
}

/** A procedure's name in the source, from the symbol that gfortran or flang gives it. */
function sourceName(symbol: string): string {
  const [, gnu, llvm, external] = /^__\w+_MOD_(\w+)$|^_Q\w*P([a-z0-9_]+)$|^([a-z]\w*)_$/.exec(symbol) ?? [];
  return gnu ?? llvm ?? external ?? symbol;
}

function listed(items: readonly string[]): string {
  const shown = 8;
  return items.length > shown
    ? `${items.slice(0, shown).join(", ")} and ${items.length - shown} more`
    : items.join(", ");
}

/** One diagnostic for each symbol, with the files that need it. `labels` names each object by its path. */
export function explainUndefined(symbols: readonly string[], labels: ReadonlyMap<string, string>): Diagnostic[] {
  const users = new Map(symbols.map((symbol) => [symbol, new Set<string>()]));
  const table = runSync(["nm", "--undefined-only", "--print-file-name", "--demangle", ...labels.keys()]).stdout;
  for (const [, path = "", symbol = ""] of table.matchAll(/^(.*): +U (.+)$/gm)) {
    const label = labels.get(path) ?? path;
    users.get(symbol)?.add(label.startsWith("_glue/") ? "its own Python wrapper" : label);
  }
  return [...users].map(([symbol, files]) => {
    const name = sourceName(symbol);
    const subject = name === symbol ? symbol : `${name} (the symbol ${symbol})`;
    return diagnostic(
      "undefined-symbol",
      `nothing defines ${subject}, which is needed by ${listed([...files]) || "a library"}`,
    );
  });
}
