/** Finds out, with a trial link, which of the symbols that a header declares no library has. */
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fail } from "../source/diagnostic.js";
import type { Cache } from "../toolchain/cache.js";
import type { Compiler } from "../toolchain/compiler.js";
import { anchored, flagValues, isLinkInput } from "../toolchain/flags.js";
import { linkerOf } from "../toolchain/linkers.js";
import { type Outcome, runSync } from "../toolchain/run.js";
import { tracedLibraries, undefinedReferences, withoutUndefined } from "./linker-output.js";

export interface TrialLink {
  readonly compiler: Compiler;
  /** Files whose symbols are not known, and which are therefore compiled. */
  readonly sources: readonly string[];
  readonly cflags: readonly string[];
  readonly ldflags: readonly string[];
}

/** Each symbol is named by a label, so that the compiler's own idea of a function such as `index` plays no part. */
function trialSource(symbols: readonly string[]): string {
  const declarations = symbols.map((symbol, index) => `extern char s${index} __asm__(${JSON.stringify(symbol)});\n`);
  return declarations.map((line, index) => `${line}void *ferrule_use${index}(void) { return &s${index}; }\n`).join("");
}

export function missingSymbols(cache: Cache, link: TrialLink, symbols: readonly string[]): string[] {
  const { compiler } = link;
  const linker = linkerOf(compiler, "none");
  const sources = link.sources.map((path) => resolve(path));
  const cflags = anchored(link.cflags).filter((flag) => !/^-(std=|W(?!l,)|pedantic|O)/.test(flag));
  const ldflags = anchored(link.ldflags);
  const key = ["missing-symbols", compiler.identity, sources, cflags, ldflags, symbols];
  return cache.remember(key, () =>
    cache.inScratch((cwd) => {
      writeFileSync(join(cwd, "trial.c"), trialSource(symbols.map((symbol) => linker.symbolPrefix + symbol)));
      const attempt = (mode: readonly string[]): Outcome =>
        runSync([...compiler.command, ...cflags, "-w", "-fPIC", ...mode, "trial.c", ...sources, ...ldflags, "-lm"], {
          cwd,
        });
      const { ok, stdout, stderr } = attempt(linker.module);
      if (!ok) fail("link-failed", "the link failed", undefined, { notes: [{ message: withoutUndefined(stderr) }] });
      const complaints = linker.audit ? attempt(linker.audit).stderr : stderr;
      const lacking = new Set(undefinedReferences(complaints).map(({ symbol }) => symbol));
      const watched = [
        ...sources,
        ...ldflags.filter(isLinkInput),
        ...flagValues(ldflags, "-L"),
        ...tracedLibraries(stdout),
      ];
      return {
        value: symbols.filter((symbol) => lacking.has(symbol)),
        watched: watched.filter((path) => !path.endsWith(".o") || ldflags.includes(path)),
      };
    }),
  );
}
