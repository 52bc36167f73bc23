import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { documented, ferrule, folderWith, printed, python, root, run } from "../support/command.js";

test.for([
  ["../README.md", "stats.f90", []],
  ["fortran.md", "signal.f90", ["-m", "lib"]],
  ["objects.md", "tanks.f90", ["-m", "lib"]],
  ["from-f2py.md", "scale.f", ["-m", "lib"]],
])("the example in %s works", async ([page, file, options]) => {
  const folder = folderWith({ [file]: documented(page, "fortran")[0] });
  const { status, stderr } = await ferrule(folder, ["build", file, ...options]);
  expect(status, stderr).toBe(0);
  expect(await printed(folder, `${documented(page, "python")[0]}\nprint("done")`)).toBe("done");
});

test("objects and functions travel to a process pool and a Dask cluster", async () => {
  const folder = folderWith();
  cpSync(join(root, "examples", "cluster"), folder, { recursive: true, filter: (path) => !path.endsWith("build") });
  expect((await ferrule(folder, ["build"])).status).toBe(0);
  const { stdout, stderr } = await run([python, "sweep.py"], folder, { PYTHONPATH: join(folder, "build") });
  const [here, pool, dask] = stdout.split("\n").map((line) => line.split(" ").slice(1).map(Number));
  expect([pool, dask], stderr).toEqual([here, here]);
  // Without damping the energy stays at 1 - cos(1).
  expect(here[0]).toBeCloseTo(1 - Math.cos(1), 2);
  expect(here[3]).toBeLessThan(0.001);
});
