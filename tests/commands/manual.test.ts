/** The manual's examples, as they are printed. tests/packaging runs the library's, and docs.test.ts checks the workflow. */
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { split } from "shlex";
import { expect, test } from "vitest";
import {
  contents,
  documented,
  ferrule,
  folderWith,
  moduleGiving,
  printed,
  python,
  report,
  root,
  run,
  writeFiles,
} from "../support/command.js";

/** Runs each line of a block, and gives what the last one printed. */
async function follow(folder, block) {
  let output = "";
  for (const line of block.trim().split("\n")) {
    const { status, stdout, stderr } = await ferrule(folder, split(line.replace(/ +#.*/, "")).slice(1));
    expect(status, `${line}\n${stderr}`).toBe(0);
    output = stdout;
  }
  return output;
}

async function expectToRun(folder, code) {
  expect(await printed(folder, `${code}\nprint("done")`)).toBe("done");
}

test.for([
  ["../README.md", "stats.f90", documented("../README.md", "sh")[1]],
  ["fortran.md", "signal.f90", "ferrule build signal.f90 -m lib"],
  ["objects.md", "tanks.f90", "ferrule build tanks.f90 -m lib"],
  ["from-f2py.md", "scale.f", "ferrule build scale.f -m lib"],
])("the example in %s works", async ([page, file, command]) => {
  const folder = folderWith({ [file]: documented(page, "fortran")[0] });
  await follow(folder, command);
  await expectToRun(folder, documented(page, "python")[0]);
});

test("the commands of command-line.md work", async () => {
  const folder = folderWith({ "src/orbits.f90": readFileSync(join(root, "examples/orbits/src/orbits.f90")) });
  expect(await follow(folder, documented("command-line.md", "sh")[0])).toContain("error[undefined-symbol]");
});

test("the examples of c.md work", async () => {
  const folder = folderWith({ "src/one.h": "int one(void);\n", "src/one.c": "int one(void) { return 1; }\n" });
  await follow(folder, documented("c.md", "sh")[0]);
  await expectToRun(
    folder,
    `${documented("c.md", "python")[0]}\nimport lib, z\nassert z.crc32(0, b"", 0) + lib.one() == 1`,
  );
});

test("the Fortran contracts of contracts.md work", async () => {
  const [solve, names, results, callbacks] = documented("contracts.md", "python");
  const folder = folderWith(contents(join(root, "tests", "commands", "manual")));
  writeFiles(folder, {
    "contract/minpack_module.pyi": solve + results,
    "contract/bakery.pyi": names,
    "contract/__init__.pyi": callbacks,
  });
  await follow(folder, documented("contracts.md", "sh")[0]);
  await expectToRun(folder, "import check");
});

test("the C contract of contracts.md works", async () => {
  const folder = folderWith({ "__init__.pyi": documented("contracts.md", "python")[4] });
  await follow(folder, "ferrule build /usr/include/sqlite3.h -lsqlite3 -m sq --contract __init__.pyi");
  const code = 'import sq\ndb = sq.connect(":memory:")\ndb.execute("select 1")\ndb.execute("select * from lake")';
  expect(await printed(folder, code)).toMatch(/StatusError: no such table: lake \(sqlite3_exec returned 1\)$/);
});

test("the ferrule.yaml of configuration.md describes a package", async () => {
  const folder = folderWith({
    "ferrule.yaml": documented("configuration.md", "yaml")[0],
    "src/api.F90": "module solver_api\nreal :: weights(MAX_ORDER * USE_BLAS), debug_level\nend module\n",
    "src/deprecated/old.f90": moduleGiving("old", 1),
    "vendor/tidy.f": "      SUBROUTINE TIDY\n      END\n",
  });
  const { entities } = await report(folder, ["inspect"]);
  expect(entities.map(({ signature }) => signature)).toEqual(["weights: NDArray[float64]", "tidy() -> None"]);
});

test("the commands for LAPACK in from-f2py.md pick its files", async () => {
  const routine = (name) => `      SUBROUTINE ${name}\n      END\n`;
  const paths = ["SRC/dgetrf", "SRC/VARIANTS/dgetrf", "SRC/sgetrf", "INSTALL/dlamch", "INSTALL/droundup_lwork"];
  const folder = folderWith(Object.fromEntries(paths.map((path) => [`${path}.f`, routine(path.split("/").at(-1))])));
  // Without building, they need no BLAS.
  const [whole, described] = documented("from-f2py.md", "sh")[0].replaceAll("build", "generate").split("\n");
  expect(await follow(folder, whole)).toContain("4 wrapped");
  expect(await follow(folder, described)).toContain("1 wrapped");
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
