/**
 * Each folder here holds sources and test_*.py, and may have a ferrule.yaml. It is built as the package `lib`, and
 * pytest runs on it. One folder alone: npx vitest run tests/bindings -t NAME
 */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { ferrule, folderWith, python, root, run } from "../support/command.js";

const here = join(root, "tests", "bindings");
const names = readdirSync(here, { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !/^[._]/.test(entry.name))
  .map(({ name }) => name);

test.concurrent.for(names)("%s", async (name, { expect }) => {
  const folder = join(here, name);
  const output = folderWith();
  const paths = existsSync(join(folder, "ferrule.yaml")) ? [] : ["."];
  const built = await ferrule(folder, ["build", ...paths, "-m", "lib", "-o", output]);
  expect(built.status, built.stderr).toBe(0);

  const pytest = [python, "-X", "faulthandler", "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", folder];
  const { status, stdout, stderr } = await run(pytest, output, { PYTHONPATH: output });
  expect(status, stdout + stderr).toBe(0);
  // A Fortran `stop` that gets through ends Python with status 0.
  expect(stdout, stderr).toMatch(/\d+ passed/);
});
