import { execFile } from "node:child_process";
import { copyFileSync } from "node:fs";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { test } from "vitest";
import { Cache } from "../../src/toolchain/cache.js";
import { findCompiler } from "../../src/toolchain/compiler.js";
import { findProgram } from "../../src/toolchain/programs.js";
import { findPython } from "../../src/toolchain/python.js";
import { descriptorHeader, isRuntimeUnit, runtimeFiles } from "../../src/toolchain/runtime.js";
import { folderWith } from "../support/files.js";

const cache = new Cache();
const pairs = [
  { cc: "gcc", fc: "gfortran", family: "gfortran" },
  { cc: "clang", fc: "flang-new-19", family: "flang" },
  { cc: "gcc", fc: "gfortran", family: "none" },
] as const;

test.concurrent.for(pairs.filter(({ cc, fc }) => findProgram(cc) && findProgram(fc)))(
  "the runtime compiles without a warning under $cc for $family",
  async ({ cc, fc, family }, { expect }) => {
    const files = runtimeFiles(family);
    const cwd = folderWith(Object.fromEntries(files.map(({ path, text }) => [path, text])));
    const header = descriptorHeader(findCompiler(cache, "fortran", fc));
    copyFileSync(header, join(cwd, basename(header)));
    const system = [".", ...findPython(cache, process.env.PYTHON).includeDirs].flatMap((folder) => [
      "-isystem",
      folder,
    ]);
    const units = files
      .filter(isRuntimeUnit)
      .map(({ path }) => path)
      .filter((path) => path.endsWith(".c"));
    const flags = ["-O2", "-Wall", "-Wextra", "-Werror", "-I_runtime", ...system];
    if (family === "none") flags.push("-DFR_NO_FORTRAN");
    expect((await promisify(execFile)(cc, [...flags, "-c", ...units], { cwd })).stderr).toBe("");
  },
);
