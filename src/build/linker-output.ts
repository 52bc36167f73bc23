/** Reads what linkers print. */
import { isAbsolute } from "node:path";

/** The interpreter supplies these, and a sanitizer's preloaded library the rest. */
const suppliedAtImport = /^(_?Py|__(a|ub|t|l)san_|__sanitizer_)/;

export interface Reference {
  readonly symbol: string;
  /** The object or library that needs it. */
  readonly file: string | undefined;
  readonly caller: string | undefined;
}

/**
 *     GNU ld   FILE: in function `CALLER':\n...: undefined reference to `SYMBOL'
 *     gold     FILE:SOURCE:function CALLER: warning: undefined reference to 'SYMBOL'
 *     lld      undefined symbol: SYMBOL
 */
function elfReferences(linkerOutput: string): Reference[] {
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
    if (symbol) references.push({ symbol, file, caller });
  }
  return references;
}

/**
 * Apple's linkers put an underscore before each name of C's, and some leave the quotes out:
 *
 *     "_SYMBOL", referenced from:
 *         _CALLER in FILE
 */
function appleReferences(linkerOutput: string): Reference[] {
  const blocks = linkerOutput.matchAll(/^ +"?_?(.+?)"?, referenced from:\n((?: {4}.*\n?)*)/gm);
  return [...blocks].flatMap(([, symbol = "", users = ""]): Reference[] => {
    const found = Array.from(users.matchAll(/^ +_?(.+?) in (.+)$/gm), ([, caller, file]) => ({ symbol, file, caller }));
    return found.length > 0 ? found : [{ symbol, file: undefined, caller: undefined }];
  });
}

export function undefinedReferences(linkerOutput: string): Reference[] {
  const all = [...elfReferences(linkerOutput), ...appleReferences(linkerOutput)];
  return all.filter(({ symbol }) => !suppliedAtImport.test(symbol));
}

/** Without the lines on undefined symbols, which are Python's own or are explained apart. */
export function withoutUndefined(linkerOutput: string): string {
  return linkerOutput.replace(/^(?:.*(?:undefined (?:reference|symbol)|in function)|>>>).*\n?/gm, "");
}

/** The files that the linker read. A member of an archive is `FILE(MEMBER)` or `FILE[INDEX](MEMBER)`. */
export function tracedLibraries(trace: string): string[] {
  const traced = trace.split("\n").map((line) => line.replace(/(\[\d+\])?\([^()]*\)$/, ""));
  return [...new Set(traced.filter((path) => isAbsolute(path) && /\.(a|o|so[.\d]*|dylib|tbd)$/.test(path)))];
}
