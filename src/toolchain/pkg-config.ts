import { split } from "shlex";
import { fail } from "../source/diagnostic.js";
import { runSync } from "./run.js";

export function pkgConfigFlags(packages: readonly string[], which: "--cflags" | "--libs"): string[] {
  if (packages.length === 0) return [];
  const { ok, stdout, stderr } = runSync([process.env.PKG_CONFIG || "pkg-config", which, "--", ...packages]);
  if (ok) return split(stdout);
  return fail("unknown-package", `pkg-config gives no flags for ${packages.join(", ")}`, undefined, {
    notes: [{ message: stderr.trim() }],
  });
}
