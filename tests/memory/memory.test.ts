/** MEMORY_CALLS says how often each kind of call is made. With it, the figures are printed. */
import { join } from "node:path";
import { expect, test } from "vitest";
import { ferrule, folderWith, python, root, run } from "../support/command.js";

const here = join(root, "tests", "memory");

test("calls of each kind leave reference counts and memory flat", { timeout: 0 }, async () => {
  const output = folderWith();
  const built = await ferrule(here, ["build", "library", "-m", "lib", "-o", output, "--strict"]);
  expect(built.status, built.stderr).toBe(0);
  const pytest = [python, "-m", "pytest", "-qs", "--tb=short", "-p", "no:cacheprovider", here];
  const { stdout, stderr } = await run(pytest, output, { PYTHONPATH: output }, 3_600_000);
  if (process.env.MEMORY_CALLS) console.log(stdout);
  expect(stdout, stdout + stderr).toMatch(/\n\d+ passed in [^\n]*\n$/);
});
