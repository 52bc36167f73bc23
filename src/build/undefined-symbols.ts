import { type Diagnostic, diagnostic } from "../source/diagnostic.js";

/** The interpreter supplies these, and a sanitizer's preloaded library the rest. */
const suppliedAtImport = /^(_?Py|__(a|ub|t|l)san_|__sanitizer_)/;

export interface Reference {
  readonly symbol: string;
  /** The object or library that needs it. */
  readonly file: string | undefined;
  readonly caller: string | undefined;
}

/**
 * Reads the warnings of the three usual linkers:
 *
 *     GNU ld   FILE: in function `CALLER':\n...: undefined reference to `SYMBOL'
 *     gold     FILE:SOURCE:function CALLER: warning: undefined reference to 'SYMBOL'
 *     lld      undefined symbol: SYMBOL
 */
export function undefinedReferences(linkerOutput: string): Reference[] {
  const references: Reference[] = [];
  let file: string | undefined;
  let caller: string | undefined;
  for (const line of linkerOutput.split("\n").map((text) => text.replace(/^\S*\bld(\.\w+)?: /, ""))) {
    if (line.startsWith("/")) {
      file = line.slice(0, line.indexOf(":"));
      caller = /\bfunction `?([^':]+)/.exec(line.slice(file.length))?.[1];
    }
    const [, gnu, lld] = /undefined (?:reference to [`']([^']+)'|(?:hidden )?symbol: (.+))/.exec(line) ?? [];
    const symbol = gnu ?? lld;
    if (symbol && !suppliedAtImport.test(symbol)) references.push({ symbol, file, caller });
  }
  return references;
}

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

/** One diagnostic for each symbol, with the procedures that need it. `labels` names each object by its path. */
export function explainUndefined(references: readonly Reference[], labels: ReadonlyMap<string, string>): Diagnostic[] {
  const users = new Map<string, Set<string>>();
  for (const { symbol, file = "the package", caller } of references) {
    const label = labels.get(file) ?? file;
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
