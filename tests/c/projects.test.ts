import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { codes, ferrule, folderWith, printed, report, run } from "../support/command.js";

const library = {
  "root.h": "#include <stdint.h>\ndouble root(int32_t x);\nint absent(void);\n",
  "root.c": '#include <math.h>\n#include "root.h"\ndouble root(int32_t x) { return cbrt(x); }\n',
};

test("C alone builds with no Fortran compiler", async () => {
  const cwd = folderWith(library);
  expect((await report(cwd, ["build", "root.h", "root.c"], { FC: "no-such-compiler" })).status).toBe(0);
  expect(await printed(cwd, "import root; print(root.root(8))")).toBe("2.0");
  expect(readdirSync(join(cwd, "root"), { recursive: true }).filter((path) => path.endsWith(".f90"))).toEqual([]);
});

test("a saved target checks C that includes system headers, with no compiler", async () => {
  const cwd = folderWith(library);
  writeFileSync(join(cwd, "target.json"), (await ferrule(cwd, ["probe", "--json"])).stdout);
  await ferrule(cwd, ["generate", "root.h", "root.c"]);
  const check = ["generate", "root.h", "root.c", "--check", "--target", "target.json"];
  const checked = await report(cwd, check, { PATH: cwd, CC: undefined, FC: undefined });
  expect([checked.status, codes(checked)]).toEqual([0, ["c-missing-symbol"]]);
});

test("probe needs each compiler that is named", async () => {
  expect(codes(await report(folderWith({}), ["probe", "--cc", "no-such-compiler"]))).toEqual(["missing-compiler"]);
});

test("a shared library that is given as a path is found at import", async () => {
  const cwd = folderWith(library);
  mkdirSync(join(cwd, "built"));
  await run(["cc", "-shared", "-fPIC", "-Wl,-soname,libroot.so.1", "-o", "built/libroot.so.1", "root.c", "-lm"], cwd);
  symlinkSync("libroot.so.1", join(cwd, "built/libroot.so"));
  await ferrule(cwd, ["build", "root.h", "built/libroot.so"]);
  expect(await printed(cwd, "import root; print(root.root(8))")).toBe("2.0");
});

test("two definitions of one symbol name both places, unless one gives way", async () => {
  const cwd = folderWith({
    "a.c": "int twice(void) { return 1; }\nstatic int own = 1;\nint soft(void) { return 1; }\nint softer = 1;\n",
    "b.c":
      "static int own = 2;\nint twice(void) { return 2; }\n__attribute__((weak)) int soft(void) { return 2; }\n" +
      "#pragma weak softer\nint softer = 2;\n",
  });
  const { status, stderr } = await ferrule(cwd, ["inspect", "a.c", "b.c"]);
  expect([status, stderr.match(/\w\.c:\d+/g)]).toEqual([1, ["b.c:2", "a.c:1"]]);
});

test("a top-level module that does not exist is reported", async () => {
  const cwd = folderWith({ "a.f90": "module shapes\ninteger :: n\nend\n" });
  const { diagnostics } = await report(cwd, ["inspect", "a.f90", "--top-level", "Shapes", "--top-level", "shaeps"]);
  expect(diagnostics.map(({ message }) => message)).toEqual(["there is no module shaeps to put on the package"]);
});

test("a new header that hides another is compiled in", async () => {
  const cwd = folderWith({
    "a.h": '#include "size.h"\nint size(void);\n',
    "a.c": '#include "a.h"\nint size(void) { return SIZE; }\n',
    "shared/size.h": "#define SIZE 1\n",
  });
  await ferrule(cwd, ["build", "a.h", "a.c", "-Ishared"]);
  writeFileSync(join(cwd, "size.h"), "#define SIZE 2\n");
  await ferrule(cwd, ["build", "a.h", "a.c", "-Ishared"]);
  expect(await printed(cwd, "import a; print(a.SIZE, a.size())")).toBe("2 2");
});

test("globs tell letter case apart in C, and not in Fortran", async () => {
  const cwd = folderWith({
    "a.h": "#define Z_MAX 1\nstatic inline void z_run(void) {}\n",
    "b.f90": "subroutine z_old\nend\n",
  });
  const { entities } = await report(cwd, ["inspect", "a.h", "b.f90", "--skip", "Z_*"]);
  expect(entities.map(({ name }) => name)).toEqual(["z_run"]);
});

test("the last of -D and -U decides", async () => {
  const { text } = await report(folderWith({ "a.c": "A B\n" }), [
    "preprocess",
    "-P",
    "a.c",
    "-DA",
    "-UA",
    "-UB",
    "-DB=2",
  ]);
  expect(text.trim()).toBe("A 2");
});

test("init takes a C library's headers among its sources", async () => {
  const cwd = folderWith({ "include/a.h": "int a(void);\n", "src/a.c": "int a(void) { return 1; }\nint inner;\n" });
  await ferrule(cwd, ["init"]);
  expect((await report(cwd, ["inspect"])).entities.map(({ name }) => name)).toEqual(["a"]);
});

test("a runaway macro is refused without its tokens", async () => {
  const doubling = Array.from({ length: 40 }, (_, index) => `#define m${index + 1} m${index} m${index}\n`).join("");
  const scanned = await report(folderWith({ "a.c": `${doubling}m40\n` }), ["scan", "a.c"]);
  expect([codes(scanned), scanned.tokens]).toEqual([["limit-exceeded"], []]);
});

test("a source's missing header is reported at its line", async () => {
  const folder = folderWith({ "a.h": "int f(void);\n", "a.c": '\n#include "absent.h"\n' });
  const { diagnostics } = await report(folder, ["inspect", "."]);
  expect(diagnostics).toMatchObject([{ code: "missing-include", location: { file: "a.c", line: 2 } }]);
});

test("a string constant keeps bytes that are not UTF-8", async () => {
  const folder = folderWith({ "a.h": Buffer.from('#define TOWN "Orl\xe9ans"\n', "latin1") });
  await ferrule(folder, ["build", "a.h"]);
  expect(await printed(folder, "import a; print(ascii(a.TOWN))")).toBe("'Orl\\udce9ans'");
});
