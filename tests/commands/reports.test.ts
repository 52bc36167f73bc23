import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { reportSchemas } from "../../src/reports/schemas.js";
import { codes, contents, ferrule, folderWith, moduleGiving, report, writeFiles } from "../support/command.js";

const partly =
  "module m\ncontains\nsubroutine fine()\nend\nsubroutine wide(n)\ninteger(16), intent(in) :: n\nend\nend\n";

test.for(["build", "generate", "wheel", "inspect", "parse", "scan", "preprocess", "init"])(
  "%s --json follows its schema, when it succeeds and when it fails",
  async (command) => {
    for (const [path, expected] of [
      ["a.f90", 0],
      ["absent.f90", 1],
    ] as const) {
      const { status, ...document } = await report(folderWith({ "a.f90": partly }), [command, path]);
      expect([status, reportSchemas[command].parse(document)]).toEqual([expected, document]);
    }
  },
);

test.for([
  [2, "wrong-usage", ["demolish"]],
  [2, "wrong-usage", ["build", "a.f90", "--no-such-option"]],
  [2, "wrong-usage", ["build", "a.f90", "-j0"]],
  [2, "wrong-usage", ["build", "a.f90", "-m", "a-b"]],
  [2, "wrong-usage", ["build", "a.f90", "--fflags", "'open"]],
  [2, "wrong-usage", ["scan"]],
  [1, "no-sources", ["build"]],
  [1, "nothing-to-wrap", ["build", "empty.f90"]],
  [1, "left-out", ["build", "a.f90", "--strict"]],
  [1, "missing-compiler", ["build", "a.f90", "--fc", "no-such-fc"]],
  [1, "missing-python", ["build", "a.f90", "--python", "no-such-python"]],
  [1, "probe-failed", ["probe", "--fflags=-fno-such-flag"]],
  [1, "unknown-package", ["probe", "--pkg-config", "no-such-package"]],
  [1, "system-error", ["generate", "a.f90", "-o", "empty.f90"]],
  [1, "system-error", ["generate", "a.f90", "-o", "/proc/no/such"]],
  [1, "invalid-config", ["generate", "a.f90", "--target", "a.f90"]],
] as const)("status %i and %s for %j", async ([status, code, args]) => {
  const folder = folderWith({ "a.f90": partly, "empty.f90": "" });
  const failed = await report(folder, [...args]);
  expect([failed.status, codes(failed).at(-1), Object.keys(contents(folder))]).toEqual([
    status,
    code,
    ["a.f90", "empty.f90"],
  ]);
});

test("a build ends by saying how much it wrapped", async () => {
  const { stdout, stderr } = await ferrule(folderWith({ "a.f90": partly }), ["build", "a.f90", "--annotations"]);
  expect(stdout).toBe("Built a: 1 wrapped, 1 left out\n");
  expect(stderr).toMatch(/^::warning file=a\.f90,line=[56],.*\n$/);
});

test("many warnings of one kind are counted, unless all are asked for", async () => {
  const lacking = Array.from({ length: 25 }, (_, index) => `int absent${index}(void);\n`);
  const folder = folderWith({ "a.h": `#define ONE 1\n${lacking.join("")}` });
  const { stderr } = await ferrule(folder, ["generate", "a.h"]);
  expect(stderr).toMatch(
    /absent19\(void\);\n.*\n.*\n\.\.\. and 5 more of \[c-missing-symbol\], which --verbose shows\n$/,
  );
  expect((await ferrule(folder, ["generate", "a.h", "-v"])).stderr).toContain("absent24");
});

test("explain tells what a code means", async () => {
  expect((await ferrule(".", ["explain", "module-cycle"])).stdout).toMatch(
    /^error\[module-cycle\]\n\nThese files.*\n\nhelp: move/,
  );
  expect((await ferrule(".", ["explain", "toString"])).status).toBe(1);
  expect((await report(".", ["explain", "c-syntax"])).entry).toMatchObject({ code: "c-syntax", severity: "error" });
  expect((await report(".", ["explain", "c-sintax"])).diagnostics[0].help).toBe("did you mean c-syntax?");
});

test("preprocess, scan and parse show one stage each", async () => {
  const folder = folderWith({ "a.F90": "#define K N\nreal(K) x\nend\n" });
  const shown = async (...args) => (await ferrule(folder, [...args, "a.F90", "-DN=8"])).stdout;
  expect((await shown("preprocess", "-P")).trim()).toBe("real(8) x\nend");
  expect(await shown("scan")).toMatch(/^a\.F90:2:6\t\w+\t"8"\tspelled at <command line>/m);
  expect(await shown("parse")).toContain('        kind: integer location=2:6 digits="8"\n');
});

test("generate gives the same bytes anywhere, and with a saved target needs no compiler", async () => {
  const [here, there] = [1, 2].map(() => folderWith({ "src/m.F90": moduleGiving("m", 1) }));
  const flags = ["--fflags=-fdefault-integer-8"];
  const target = join(folderWith({ "t.json": (await ferrule(here, ["probe", "--json", ...flags])).stdout }), "t.json");
  await ferrule(here, ["generate", join(here, "src"), "-m", "lib", ...flags]);
  await ferrule(there, ["generate", "src", "-m", "lib", "--target", target, ...flags], { PATH: "", FC: "" });
  expect(Object.keys(contents(there))).toContain("lib/meson.build");
  expect(contents(there)).toEqual(contents(here));
  expect((await ferrule(there, ["generate", "src", "-m", "lib", "--target", target])).stderr).toContain(
    "was probed with -fdefault-integer-8",
  );
});

test("--check tells what changed in the API, and an extra file is stale too", async () => {
  const procedures = (...headings) =>
    headings.map((heading) => `subroutine ${heading}\ninteger, intent(in) :: n\nend\n`).join("");
  const folder = folderWith({ "a.f90": procedures("gone(n)", "kept(n)", "grown(n)") });
  await ferrule(folder, ["build", "a.f90"]);
  expect((await ferrule(folder, ["generate", "a.f90", "--check"])).status).toBe(0);
  writeFiles(folder, { "a.f90": procedures("kept(n)", "grown(n, m)", "new(n)"), "a/mine.txt": "" });
  const { status, stderr } = await ferrule(folder, ["generate", "a.f90", "--check"]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/removed gone.*\n +changed grown\n +from .*\n +to .*m: int.*\n +added new/);
  expect(stderr).toContain("extra file mine.txt");
});

test("init writes what it finds, also in an fpm.toml, and never overwrites", async () => {
  const manifest =
    'name = "my-lib"\nversion = "1.2.0"\n[library]\nsource-dir = "code"\n[build]\nlink = "m"\n[preprocess.cpp]\nmacros = ["N=4", "ON"]\n';
  const folder = folderWith({ "fpm.toml": manifest, "code/m.f90": moduleGiving("m", "N"), "include/a.inc": "" });
  await ferrule(folder, ["init", "--nogil"]);
  expect(readFileSync(join(folder, "ferrule.yaml"), "utf8")).toBe(
    'name: my_lib\nsources:\n  - code\ndefines:\n  N: "4"\n  ON: "1"\ninclude_dirs:\n  - include\nlibraries:\n  - m\nfflags:\n  - -cpp\nnogil: true\nversion: 1.2.0\n',
  );
  expect((await ferrule(folder, ["build"])).stdout).toBe("Built my_lib: 1 wrapped, 0 left out\n");
  expect(codes(await report(folder, ["init"]))).toEqual(["foreign-output"]);
});
