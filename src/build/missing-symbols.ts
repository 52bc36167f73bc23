/** Finds out, with a trial link, which of the symbols that a header declares no library has. */
import { writeFileSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { fail } from "../source/diagnostic.js";
import type { Cache } from "../toolchain/cache.js";
import type { Compiler } from "../toolchain/compiler.js";
import { anchored, flagValues, isLinkInput } from "../toolchain/flags.js";
import { runSync } from "../toolchain/run.js";
import { undefinedReferences } from "./undefined-symbols.js";

export interface TrialLink {
  readonly compiler: Compiler;
  /** Files whose symbols are not known, and which are therefore compiled. */
  readonly sources: readonly string[];
  readonly cflags: readonly string[];
  readonly ldflags: readonly string[];
}

/** The files that the linker read, from the output of its `--trace`. */
export function tracedLibraries(output: string): string[] {
  const traced = output.split("\n").map((line) => line.replace(/\([^()]*\)$/, ""));
  return [...new Set(traced.filter((path) => isAbsolute(path) && /\.(a|o|so[.\d]*)$/.test(path)))];
}

/** Each symbol is named by a label, so that the compiler's own idea of a function such as `index` plays no part. */
function trialSource(symbols: readonly string[]): string {
  const declarations = symbols.map((symbol, index) => `extern char s${index} __asm__(${JSON.stringify(symbol)});\n`);
  return declarations.map((line, index) => `${line}void *ferrule_use${index}(void) { return &s${index}; }\n`).join("");
}

export function missingSymbols(cache: Cache, link: TrialLink, symbols: readonly string[]): string[] {
  const { compiler } = link;
  const sources = link.sources.map((path) => resolve(path));
  const cflags = anchored(link.cflags).filter((flag) => !/^-(std=|W(?!l,)|pedantic|O)/.test(flag));
  const ldflags = anchored(link.ldflags);
  const key = ["missing-symbols", compiler.identity, sources, cflags, ldflags, symbols, process.env.LIBRARY_PATH];
  return cache.remember(key, () =>
    cache.inScratch((cwd) => {
      writeFileSync(join(cwd, "trial.c"), trialSource(symbols));
      const options = ["-w", "-shared", "-fPIC", "-Wl,-z,defs,--warn-unresolved-symbols,--trace"];
      const command = [...compiler.command, ...cflags, ...options, "trial.c", ...sources, ...ldflags, "-lm"] as const;
      const { ok, stdout, stderr } = runSync(command, { cwd });
      if (!ok) {
        const message = stderr.replace(/^.*(?:undefined (?:reference|symbol)|in function).*\n/gm, "");
        fail("link-failed", "the link failed", undefined, { notes: [{ message }] });
      }
      const lacking = new Set(undefinedReferences(stderr).map(({ symbol }) => symbol));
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
