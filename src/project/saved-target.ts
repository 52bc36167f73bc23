import { readDataFile } from "../config/data-file.js";
import { probeSchema } from "../reports/probe-schema.js";
import { fail } from "../source/diagnostic.js";
import type { SourceMap } from "../source/source-map.js";
import type { SavedTarget } from "./project.js";

/** Reads the output of `probe --json`, which must have been made under the same `flags`. */
export function readSavedTarget(sources: SourceMap, path: string, flags: readonly string[]): SavedTarget {
  const help = "write it anew with ferrule probe --json and the same options";
  const saved = readDataFile(sources, path, { parse: JSON.parse, schema: probeSchema, help });
  if (!saved.fortran && !saved.c) fail("invalid-config", `${path} describes no compiler`, undefined, { help });
  if (saved.flags.join() !== flags.join()) {
    const [then, now] = [saved.flags, flags].map((given) => given.join(" ") || "no flags that matter");
    fail("invalid-config", `${path} was probed with ${then}, but this run has ${now}`, undefined, { help });
  }
  return { fortran: saved.fortran ?? undefined, c: saved.c ?? undefined };
}
