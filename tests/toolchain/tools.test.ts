import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Cache } from "../../src/toolchain/cache.js";
import { findCompiler } from "../../src/toolchain/compiler.js";
import { joinFlagValues, mapFlagPaths } from "../../src/toolchain/flags.js";
import { probeFortran } from "../../src/toolchain/fortran-probe.js";
import { constantLookup } from "../../src/toolchain/module-lookup.js";
import { findProgram } from "../../src/toolchain/programs.js";
import { findPython } from "../../src/toolchain/python.js";
import { runSync } from "../../src/toolchain/run.js";
import { folderWith, writeFiles } from "../support/files.js";

const cache = new Cache(folderWith());

describe.for(["gfortran", "flang-new-19"].filter(findProgram))("%s", (name) => {
  const compiler = findCompiler(cache, "fortran", name);

  test("the probe gives kinds, and follows flags that change them", () => {
    const plain = probeFortran(cache, compiler, ["-ffixed-form", "-DREAL=1", "-Werror"]);
    expect(plain.defaultKinds).toEqual({ integer: 4, real: 4, doublePrecision: 8, logical: 4, character: 1 });
    expect(plain.reals).toContainEqual({
      kind: 8,
      bytes: 8,
      digits: 53,
      precision: 15,
      range: 307,
      minExponent: -1021,
      maxExponent: 1024,
    });
    expect(plain.intrinsicConstants.iso_fortran_env).toMatchObject({
      int16: 2,
      iostat_end: -1,
      integer_kinds: [1, 2, 4, 8, 16],
    });
    expect(plain.macros).toHaveProperty(name === "gfortran" ? "__GFORTRAN__" : "__flang__");
    const wide = probeFortran(cache, compiler, ["-fdefault-real-8", "-fdefault-integer-8"]);
    expect(wide.defaultKinds).toMatchObject({ integer: 8, real: 8 });
  });

  test("an unknown flag is refused", () => {
    expect(() => probeFortran(cache, compiler, ["-fno-such-flag"])).toThrow("cannot compile a trivial file");
  });

  test("only scalar integer constants come from a compiled module, and they follow its changes", () => {
    const folder = folderWith();
    const compile = (value) => {
      const constants = `integer, parameter :: k = ${value}, list(1) = [1]\nreal, parameter :: r = 1.5\ninteger :: v`;
      writeFiles(folder, { "site.f90": `module site\n${constants}\nend module\n` });
      execFileSync(name, ["-fsyntax-only", "site.f90"], { cwd: folder });
    };
    const lookup = constantLookup(cache, compiler, [], [folder]);
    compile(-7);
    expect(["k", "list", "r", "v", "other"].map((item) => lookup("site", item))).toEqual([-7, ...Array(4)]);
    compile(8);
    expect([lookup("site", "k"), lookup("absent", "k")]).toEqual([8, undefined]);
  });
});

test("a compiler's identity changes with its file", () => {
  const folder = folderWith({ fc: '#!/bin/sh\nexec gfortran "$@"\n' });
  const before = findCompiler(cache, "fortran", join(folder, "fc")).identity;
  writeFiles(folder, { fc: '#!/bin/sh\nexec gfortran -g "$@"\n' });
  expect(findCompiler(cache, "fortran", join(folder, "fc")).identity).not.toBe(before);
});

test("what is missing is named", () => {
  const folder = folderWith();
  execFileSync("python3", ["-m", "venv", "--without-pip", folder]);
  expect(() => findCompiler(cache, "fortran", "no-such-fc")).toThrow("the Fortran compiler no-such-fc was not found");
  expect(() => findCompiler(cache, "c", "true")).toThrow("is not a GNU or LLVM C compiler");
  expect(() => findPython(cache, "true")).toThrow("does not run as Python 3");
  expect(() => findPython(cache, join(folder, "bin", "python"))).toThrow("has no NumPy");
});

test("a shim is asked anew which Python it stands for", () => {
  const real = findPython(cache).executable;
  const folder = folderWith({ shim: '#!/bin/sh\nexec "$(cat "$0.choice")" "$@"\n', "shim.choice": real });
  expect(findPython(cache, join(folder, "shim")).executable).toBe(real);
  writeFiles(folder, { "shim.choice": "false" });
  expect(() => findPython(cache, join(folder, "shim"))).toThrow("does not run as Python 3");
});

test("arguments reach a program as text", () => {
  expect(runSync(["printf", "%s|", "$HOME", "a b", "`x`;*"]).stdout).toBe("$HOME|a b|`x`;*|");
});

test("paths are found among flags", () => {
  const flags = joinFlagValues(["-I", "a", "-Db=c.a", "-include", "d.h", "-lm", "e.a", "-Wl,-rpath,$ORIGIN"]);
  expect(mapFlagPaths(flags, (path) => `/${path}`)).toEqual([
    "-I/a",
    "-Db=c.a",
    "-include",
    "/d.h",
    "-lm",
    "/e.a",
    "-Wl,-rpath,$ORIGIN",
  ]);
});
