/** The stubs against mypy, and against the built packages. One process checks them all, since NumPy's stubs load slowly. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { documented, ferrule, folderWith, python, root, run } from "../support/command.js";

const usage = join(root, "tests", "stubs", "usage.py");
const bindings = join(root, "tests", "bindings");
const packages = [
  ["lib", join(root, "tests", "stubs", "library")],
  ...readdirSync(bindings, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !/^[._]/.test(entry.name))
    .map(({ name }) => [`lib_${name.replace(/\W/g, "_")}`, join(bindings, name)]),
];
const names = packages.map(([name]) => name);
const output = folderWith({
  "manual.py": `from lib.numbers import divide, fetch, square
from numpy import float64
from numpy.typing import NDArray
from typing_extensions import assert_type
${documented("typing.md", "python")[0]}`,
});

beforeAll(async () => {
  await Promise.all(
    packages.map(async ([name, folder]) => {
      const paths = existsSync(join(folder, "ferrule.yaml")) ? [] : ["."];
      const built = await ferrule(folder, ["build", ...paths, "-m", name, "-o", output]);
      expect(built.status, built.stderr).toBe(0);
    }),
  );
}, 280_000);

async function reportOf(...args) {
  const { stdout, stderr } = await run([python, "-m", ...args], output, { PYTHONPATH: output });
  return (stdout + stderr).trim();
}

test.concurrent("the stubs and their use pass mypy --strict", async ({ expect }) => {
  expect(await reportOf("mypy", "--strict", ...names, usage, "manual.py")).toMatch(
    /^Success: no issues found in \d+ source files$/,
  );
});

test.concurrent("the stubs agree with what exists at run time", async ({ expect }) => {
  expect(await reportOf("mypy.stubtest", "--concise", ...names)).toBe("");
});

test.concurrent("what mypy accepts runs, and what it refuses raises", async ({ expect }) => {
  expect(await reportOf("pytest", "-q", "--tb=short", "-p", "no:cacheprovider", usage)).toMatch(
    /\n\d+ passed in [^\n]*$/,
  );
});
