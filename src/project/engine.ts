/** V8's settings for a large library. Changing them slows the rest of a small run. */
import { createRequire } from "node:module";
import { statOf } from "./discover.js";

const largeLibraryBytes = 1 << 20;

const flags = [
  // Declarations teach V8 that expression nodes live long, so it would put the passing trees of bodies in the old heap.
  "--no-allocation-site-pretenuring",
  // That heap may otherwise grow fourfold between collections.
  "--heap-growing-percent=20",
  // Each stage runs only once, so deep inlining costs more time to compile than it saves.
  "--max-inlined-bytecode-size-cumulative=200",
];

function isLarge(paths: readonly string[]): boolean {
  let bytes = 0;
  for (const path of paths) {
    bytes += statOf(path)?.size ?? 0;
    if (bytes > largeLibraryBytes) return true;
  }
  return false;
}

export function tuneEngineFor(paths: readonly string[]): void {
  if (!isLarge(paths)) return;
  const { setFlagsFromString } = createRequire(import.meta.url)("node:v8") as typeof import("node:v8");
  for (const flag of flags) setFlagsFromString(flag);
}
