import { basename } from "node:path";
import { type Diagnostic, diagnostic } from "../source/diagnostic.js";
import type { Reference } from "./linker-output.js";

/** A procedure's name in the source, from the symbol that gfortran or flang gives it. */
export function sourceName(symbol: string): string {
  const [, gnu, llvm, external] = /^__\w+_MOD_(\w+)$|^_Q\w*P([a-z0-9_]+)$|^([a-z]\w*)_$/.exec(symbol) ?? [];
  return gnu ?? llvm ?? external ?? symbol;
}

function listed(items: readonly string[]): string {
  const shown = 8;
  if (items.length <= shown) return items.join(", ");
  return `${items.slice(0, shown).join(", ")} and ${items.length - shown} more`;
}

/** One diagnostic for each symbol, with the procedures that need it. `labels` names each object by its name in the cache. */
export function explainUndefined(references: readonly Reference[], labels: ReadonlyMap<string, string>): Diagnostic[] {
  const users = new Map<string, Set<string>>();
  for (const { symbol, file = "the package", caller } of references) {
    const label = labels.get(basename(file)) ?? file;
    const user = caller ? `${sourceName(caller)} in ${label}` : label;
    users.set(symbol, (users.get(symbol) ?? new Set()).add(label.startsWith("_glue/") ? "its Python wrapper" : user));
  }
  return [...users.keys()].sort().map((symbol) => {
    const name = sourceName(symbol);
    const subject = name === symbol ? symbol : `${name} (the symbol ${symbol})`;
    const message = `nothing defines ${subject}, which is needed by ${listed([...(users.get(symbol) ?? [])])}`;
    return diagnostic("undefined-symbol", message);
  });
}
