import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { codes, contents, folderWith, python, report, root, run, writeFiles } from "../support/command.js";

const bindings = join(root, "tests", "bindings");
const source =
  "module m\ncontains\nreal function twice(x)\nreal, intent(in) :: x\ntwice = 2 * x\nend function\nend module\n";

test.concurrent("contract writes a starter, and never replaces a user's file", async ({ expect }) => {
  const folder = folderWith({ "m.f90": source });
  const args = ["contract", "m.f90", "-m", "lib"];
  const stubs = ["contract/ferrule/__init__.pyi", "contract/ferrule/contract.pyi"];
  expect(await report(folder, args)).toMatchObject({ status: 0, written: ["contract/m.pyi", ...stubs], kept: [] });
  expect(contents(folder)["contract/m.pyi"]).toMatch(/\n# def twice\(x\): \.\.\.\n$/);

  writeFiles(folder, { "contract/m.pyi": "def gone(): ...\n", [stubs[1]]: "mine\n" });
  const before = contents(folder);
  expect(await report(folder, [...args, "--contract", "contract"])).toMatchObject({ status: 0, written: [] });
  expect(contents(folder)).toEqual(before);
});

test.concurrent.for([
  ["contracts", "kitchen.f90", "old.f"],
  ["contracts-c", "shelf.h"],
  ["f2py-directives", "."],
  ["polymorphism", "."],
])("a starter for %s, with every line uncommented, changes no signature", async ([name, ...paths], { expect }) => {
  const folder = folderWith();
  const given = [...paths.map((path) => join(bindings, name, path)), "-m", "lib"];
  const { written } = await report(folder, ["contract", ...given]);
  for (const path of written) {
    const text = readFileSync(join(folder, path), "utf8");
    writeFiles(folder, { [path]: text.replace(/^# (?=( {4})?(def (?!new_name)|class |@static))/gm, "") });
  }
  const signatures = ({ entities }) => entities.map(({ name, signature }) => `${name} ${signature}`).sort();
  const shaped = await report(folder, ["inspect", ...given, "--contract", "contract"]);
  expect(shaped.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(signatures(shaped)).toEqual(signatures(await report(folder, ["inspect", ...given])));
});

test.concurrent("mypy resolves ferrule.contract, and accepts contracts", async ({ expect }) => {
  const folder = folderWith({ "m.f90": source });
  await report(folder, ["contract", "m.f90", "-m", "lib", "-o", "."]);
  cpSync(join(bindings, "contracts", "contract", "__init__.pyi"), join(folder, "old.pyi"));
  cpSync(join(bindings, "contracts-c", "api", "__init__.pyi"), join(folder, "shelf.pyi"));
  const { stdout } = await run([python, "-m", "mypy", "m.pyi", "old.pyi", "shelf.pyi"], folder);
  expect(stdout.trim()).toBe("Success: no issues found in 3 source files");
});

test.concurrent("generate --check sees a changed contract", async ({ expect }) => {
  const folder = folderWith({ "m.f90": source, "m.pyi": "def twice(x=1): ..." });
  const args = ["generate", "m.f90", "-m", "lib", "--contract", "m.pyi"];
  await report(folder, args);
  expect((await report(folder, [...args, "--check"])).status).toBe(0);
  writeFiles(folder, { "m.pyi": "def twice(x=2): ..." });
  expect(await report(folder, [...args, "--check"])).toMatchObject({
    status: 1,
    apiChanges: [{ name: "m.twice", before: "twice(x: float = 1) -> float", after: "twice(x: float = 2) -> float" }],
  });
});

test.concurrent("a contract that is not there is an error", async ({ expect }) => {
  const folder = folderWith({ "m.f90": source, "empty/notes.txt": "" });
  for (const path of ["m.pyi", "empty", "m.f90"])
    expect(codes(await report(folder, ["inspect", "m.f90", "--contract", path]))).toEqual(["unreadable-file"]);
});

test.concurrent("parse gives the model of a contract", async ({ expect }) => {
  const { status, files } = await report(folderWith({ "m.pyi": "def solve(x): ..." }), ["parse", "m.pyi"]);
  expect([status, files[0].language]).toEqual([0, "pyi"]);
  expect(files[0].body).toMatchObject([{ tag: "def", name: "solve", location: { column: 5 } }]);
});
