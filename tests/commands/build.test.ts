import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  codes,
  contents,
  ferrule,
  folderWith,
  moduleGiving,
  printed,
  report,
  run,
  writeFiles,
} from "../support/command.js";

const fc = process.env.FC ?? "gfortran";
const onlyGnu = test.runIf(fc.includes("gfortran"));

async function build(folder, ...args) {
  const built = await report(folder, ["build", "src", "-m", "lib", ...args]);
  expect(built.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return built.compiled.filter((label) => label.startsWith("src/")).sort();
}

test("only what a change reaches is compiled again", async () => {
  const folder = folderWith({
    "src/a.F90": moduleGiving("a", "base + step + EXTRA", 'use z\n#include "step.inc"'),
    "src/b.f90": moduleGiving("b", 1),
    "src/step.inc": "integer, parameter :: step = 10\n",
    "src/z.f90": moduleGiving("z", 1, "integer, parameter :: base = 100"),
  });
  const value = () => printed(folder, "import lib; print(lib.a.a_value(), lib.z.z_value())");
  expect(await build(folder, "-DEXTRA=0")).toEqual(["src/a.F90", "src/b.f90", "src/z.f90"]);
  utimesSync(join(folder, "src/z.f90"), new Date(), new Date());
  expect(await report(folder, ["build", "src", "-m", "lib", "-DEXTRA=0"])).toMatchObject({ compiled: [], written: [] });

  writeFiles(folder, { "src/z.f90": moduleGiving("z", 2, "integer, parameter :: base = 100") });
  expect([await build(folder, "-DEXTRA=0"), await value()]).toEqual([["src/z.f90"], "110 2"]);
  writeFiles(folder, { "src/z.f90": moduleGiving("z", 2, "integer, parameter :: base = 200") });
  expect([await build(folder, "-DEXTRA=0"), await value()]).toEqual([["src/a.F90", "src/z.f90"], "210 2"]);
  writeFiles(folder, { "src/step.inc": "integer, parameter :: step = 20\n" });
  expect([await build(folder, "-DEXTRA=0"), await value()]).toEqual([["src/a.F90"], "220 2"]);
  await build(folder, "-DEXTRA=3");
  expect(await value()).toBe("223 2");
});

test("a changed compiler compiles again, and an unchanged one is not even started", async () => {
  const wrapper = (value) => `#!/bin/sh\necho >> "$0.log"\nexec ${fc} -DVALUE=${value} "$@"\n`;
  const folder = folderWith({ "src/a.F90": moduleGiving("a", "VALUE"), "tools/fc": wrapper(1) });
  await build(folder, "--fc", "tools/fc");
  const log = contents(join(folder, "tools"));
  await build(folder, "--fc", "tools/fc");
  expect(contents(join(folder, "tools"))).toEqual(log);
  writeFiles(folder, { "tools/fc": wrapper(2) });
  await build(folder, "--fc", "tools/fc");
  expect(await printed(folder, "import lib; print(lib.a.a_value())")).toBe("2");
});

test("a prebuilt module is followed, and a stale one beside the sources is not read", async () => {
  const folder = folderWith({
    "src/a.f90": moduleGiving("a", "k + z_value()", "use site\nuse z"),
    "src/z.f90": moduleGiving("z", 1),
  });
  const precompile = async (where, text) => {
    writeFiles(folder, { "old.f90": text, [`${where}/.keep`]: "" });
    await run([fc, "-fsyntax-only", "../old.f90"], join(folder, where));
  };
  await precompile("src", "module z\nend module\n");
  for (const k of [10, 20]) {
    await precompile("mods", `module site\ninteger, parameter :: k = ${k}\nend module\n`);
    await build(folder, "-I", "mods");
    expect(await printed(folder, "import lib; print(lib.a.a_value())")).toBe(String(k + 1));
  }
});

test("assumed rank needs no flag", async () => {
  const folder = folderWith({
    "src/a.f90": "integer function axes(x)\nreal(8), intent(in) :: x(..)\naxes = rank(x)\nend\n",
  });
  await build(folder);
  expect(await printed(folder, "import lib; print(lib.axes([[1.0]]))")).toBe("2");
});

test("named files are used without their main programs", async () => {
  const file = (name) => `integer function ${name}()\n${name} = 7\nend\nprogram p\n#if 1\ncall absent()\n#endif\nend\n`;
  const folder = folderWith({ "src/a.F90": file("a"), "src/b.F90": file("b") });
  await build(folder, "src/a.F90", "src/b.F90");
  expect(await printed(folder, "import lib; print(lib.a(), lib.b())")).toBe("7 7");
});

onlyGnu("a file keeps its bytes when its main program is left out", async () => {
  const text = "integer function code()\r\ncode = ichar('\xE9')\r\nend\r\nprogram p\r\nend\r\n";
  const folder = folderWith({ "src/a.f90": Buffer.from(text, "latin1") });
  await build(folder, "src/a.f90");
  expect(await printed(folder, "import lib; print(lib.code())")).toBe("233");
});

onlyGnu("under -fcheck=all a procedure can be called again after its stop", async () => {
  const folder = folderWith({ "src/a.f90": "subroutine halt(n)\ninteger, value :: n\nif (n > 0) error stop\nend\n" });
  await build(folder, "--fflags=-fcheck=all");
  expect(await printed(folder, "import lib\ntry: lib.halt(1)\nexcept lib.FortranError: print(lib.halt(0))")).toBe(
    "None",
  );
});

test("a flag that cannot act and a name that cannot be imported are warned of", async () => {
  const folder = folderWith({ "time.f90": moduleGiving("a", 1) });
  const built = await report(folder, ["build", "time.f90", "--fflags=-fconvert=big-endian"]);
  expect([built.status, codes(built)]).toEqual([0, ["flag-needs-main-program", "name-of-standard-module"]]);
});

onlyGnu("old code builds with no flag", async () => {
  const folder = folderWith({
    "src/old.f77":
      "      INTEGER FUNCTION OLD()\n      DATA K /X'10'/\n      CALL EAT(1)\n      CALL EAT(1.0)\n      DO 10 X = 1.0, 2.0\n   10 K = K + 1\n      OLD = K\n      END\n      SUBROUTINE EAT(I)\n      END\n",
    "src/wide.f90": moduleGiving("wide", Array(100).fill(1).join(" + ")),
  });
  await build(folder);
  expect(await printed(folder, "import lib; print(lib.old(), lib.wide.wide_value())")).toBe("18 100");
});

test("C++ that Fortran calls is compiled, and again when its header changes", async () => {
  const declared = "private :: count_up\ninterface\ninteger function count_up() bind(c)\nend function\nend interface";
  const folder = folderWith({
    "src/a.f90": moduleGiving("a", "count_up()", declared),
    "src/up.cpp":
      '#include <string>\n#include "size.hpp"\nextern "C" int count_up() { return std::string(size, 0).size(); }\n',
  });
  for (const size of [40, 50]) {
    writeFiles(folder, { "src/size.hpp": `const int size = ${size};\n` });
    await build(folder);
    expect(await printed(folder, "import lib; print(lib.a.a_value())")).toBe(String(size));
  }
});

test.for(["libdepth.so", "libdepth.a"])(
  "--no-compile describes %s, which is found again at import",
  async (library) => {
    const folder = folderWith({ "src/depth.f90": moduleGiving("depth", 0), "my libs, old/.keep": "" });
    const there = join(folder, "my libs, old");
    for (const value of [5, 6]) {
      writeFiles(there, { "real.f90": moduleGiving("depth", value) });
      await run([fc, "-fPIC", "-c", "real.f90"], there);
      await run(
        library.endsWith(".a") ? ["ar", "rc", library, "real.o"] : [fc, "-shared", "real.o", "-o", library],
        there,
      );
      await build(folder, "--no-compile", "-L", "my libs, old", "-ldepth");
      expect(await printed(folder, "import lib; print(lib.depth.depth_value())")).toBe(String(value));
    }
  },
);

test.for(["", "-fuse-ld=bfd"])("an undefined symbol is told with what needs it (%s)", async (flag) => {
  const folder = folderWith({ "a.f90": "subroutine caller\ncall lost\nend\n" });
  const { status, diagnostics } = await report(folder, ["build", "a.f90", `--ldflags=${flag}`]);
  expect([status, diagnostics.map(({ message }) => message), Object.keys(contents(folder))]).toEqual([
    1,
    ["nothing defines lost (the symbol lost_), which is needed by caller in a.f90"],
    ["a.f90"],
  ]);
});

test("the compiler's and the linker's own words are shown, for every file that fails", async () => {
  const folder = folderWith({
    "a.f90": moduleGiving("a", "1 * 'x'"),
    "b.f90": moduleGiving("b", "2 * 'y'"),
    "c.f90": moduleGiving("c", 1, "use a"),
  });
  const failed = await report(folder, ["build", ".", "-m", "lib"]);
  expect(codes(failed)).toEqual(["compile-failed", "compile-failed"]);
  expect((await ferrule(folder, ["build", "a.f90"])).stderr).toMatch(/a\.f90:5:.*a_value = 1 \* 'x'/s);
  writeFiles(folder, { "a.f90": moduleGiving("a", 1) });
  expect((await ferrule(folder, ["build", "a.f90", "-lnowhere"])).stderr).toMatch(/link-failed.*nowhere/s);
});

test("two packages with the same symbols keep to their own, and need no executable stack", async () => {
  const folder = folderWith();
  for (const value of [1, 2]) {
    writeFiles(folder, { "src/m.f90": moduleGiving("m", value) });
    await build(folder, "-m", `lib${value}`);
  }
  const code =
    "import os, sys; sys.setdlopenflags(os.RTLD_NOW | os.RTLD_GLOBAL); import lib1, lib2; print(lib1.m.m_value(), lib2.m.m_value())";
  expect(await printed(folder, code)).toBe("1 2");
  const extension = join(
    "lib1",
    Object.keys(contents(join(folder, "lib1"))).find((path) => path.endsWith(".so")),
  );
  expect((await run(["nm", "-D", "--defined-only", "-j", extension], folder)).stdout).toBe("PyInit__native\nxerbla_\n");
  expect((await run(["readelf", "-lW", extension], folder)).stdout).toMatch(/GNU_STACK.* RW /);
});
