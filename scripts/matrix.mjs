// Runs the binding tests with other compilers, Pythons and NumPys. Arguments name the cells to run; the default is all.
import "./setup.mjs";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { passes, tools } from "./environment.mjs";
import { condaInstall } from "./install.mjs";

/** With `npm test`, which uses the system's tools, these cover each pair of Fortran compiler, C compiler and NumPy. */
const cells = {
  "3.10": { packages: ["numpy=1.26"], FC: "gfortran", CC: "gcc" },
  3.12: { packages: ["numpy=1.26"], FC: "flang-new-19", CC: "clang" },
  3.13: { packages: ["numpy=2"], FC: "gfortran", CC: "clang" },
  3.14: { packages: ["numpy=2"], FC: "flang-new-19", CC: "gcc" },
  3.15: { packages: ["numpy=2", "gfortran"], FC: "gfortran", CC: "gcc" },
};

function passesIn(version) {
  const { packages, ...compilers } = cells[version];
  const prefix = join(tools, "matrix", version);
  const own = (program) => (existsSync(join(prefix, "bin", program)) ? join(prefix, "bin", program) : program);
  if (own("pytest") === "pytest") condaInstall(prefix, [`python=${version}`, "pytest", ...packages]);
  const env = { PYTHON: own("python"), FC: own(compilers.FC), CC: own(compilers.CC) };
  console.log(`\nCPython ${version}, ${packages.join(", ")}, ${env.FC}, ${env.CC}`);
  return passes(["vitest", "run", "tests/bindings", "tests/random"], { env });
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(cells);
const unknown = chosen.find((version) => !Object.hasOwn(cells, version));
if (unknown) {
  console.error(`There is no cell ${unknown}. The cells are ${Object.keys(cells).join(", ")}.`);
  process.exit(2);
}
const failed = chosen.filter((version) => !passesIn(version));
console.log(failed.length > 0 ? `Failed: ${failed.join(", ")}` : `Passed: ${chosen.join(", ")}`);
process.exit(failed.length > 0 ? 1 : 0);
