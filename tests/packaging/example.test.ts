import { cpSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { findProgram } from "../../src/toolchain/programs.js";
import { ferrule, folderWith, moduleGiving, printed, python, root, run, writeFiles } from "../support/command.js";

async function succeed(command, cwd, env = {}) {
  const { status, stdout, stderr } = await run(command, cwd, env);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

test("the example goes from generate through a stale check to an installed wheel", async () => {
  const folder = folderWith();
  cpSync(join(root, "examples", "orbits"), folder, { recursive: true, filter: (path) => !path.endsWith("build") });
  const status = async (...args) => (await ferrule(folder, args)).status;
  expect([await status("generate"), await status("generate", "--check")]).toEqual([0, 0]);

  const source = readFileSync(join(folder, "src/orbits.f90"), "utf8");
  writeFiles(folder, { "src/orbits.f90": source.replaceAll("samples", "count") });
  expect((await ferrule(folder, ["generate", "--check"])).stderr).toContain("changed trace");
  expect([await status("generate"), await status("generate", "--check"), await status("wheel", "-o", "dist")]).toEqual([
    0, 0, 0,
  ]);

  const [wheel] = readdirSync(join(folder, "dist"));
  expect(wheel).toMatch(/^orbits-1\.0\.0-cp3\d+-cp3\d+t?-linux_\w+\.whl$/);
  const clean = join(folder, "clean", "bin", "python");
  await succeed([python, "-m", "venv", "--without-pip", "clean"], folder);
  await succeed([python, "-m", "pip", "--python", clean, "install", "--no-compile", join("dist", wheel)], folder);
  const output = await succeed([clean, "demo.py"], folder);
  expect(output).toContain("trace(eccentricity");
  expect(output).toContain("the mean distance: 1.125\n");
  expect(output).toContain("the orbit is not an ellipse");
  const stubs = "import orbits, os; print({'py.typed', '__init__.pyi'} <= set(os.listdir(orbits.__path__[0])))";
  expect(await succeed([clean, "-c", stubs], folder)).toBe("True\n");
});

// Meson 1.13 gives flang 19 flags that it refuses.
const backends = process.env.FC?.includes("flang") ? ["cmake"] : ["meson", "cmake"];

test.concurrent.for(backends)("pip builds the generated folder with %s and no Node", async (backend, { expect }) => {
  const folder = folderWith({
    "my sources, é/a.F90": moduleGiving("a", "z_value() + step + len(TEXT)", 'use z\n#include "step.inc"'),
    "my sources, é/z.f90": `! not a C comment: /*\n${moduleGiving("z", 100)}program p\ncall absent\nend\n`,
    "headers/step.inc": "integer, parameter :: step = 10\n",
  });
  const out = "it's out, é";
  const generated = await ferrule(folder, [
    "generate",
    "my sources, é",
    "-m",
    "lib",
    "-o",
    out,
    "-Iheaders",
    "-DTEXT='a b'",
    "-Lmy sources, é",
    "-lm",
    "--backend",
    backend,
  ]);
  expect(generated.status, generated.stderr).toBe(0);
  writeFiles(folder, { "bin/node": "#!/bin/sh\nexit 1\n" });
  const PATH = [join(folder, "bin"), dirname(findProgram(python)), process.env.PATH].join(delimiter);
  const site = join(folder, "site");
  await succeed(
    [python, "-m", "pip", "install", "--no-build-isolation", "--no-deps", "--target", site, "."],
    join(folder, out, "lib"),
    { PATH },
  );
  expect(await printed(site, "import lib; print(lib.a.a_value())")).toBe("113");
  expect(readdirSync(join(site, "lib"))).toEqual(expect.arrayContaining(["py.typed", "a.pyi"]));
});
