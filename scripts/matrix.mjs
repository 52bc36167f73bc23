// Runs the binding tests with other compilers, Pythons and NumPys. Arguments name the cells to run; the default is all.
import "./setup.mjs";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { statusOf, tools } from "./environment.mjs";
import { installWithConda } from "./install.mjs";

/** With `npm test`, which uses the system's tools, these cover each pair of Fortran compiler with C compiler, and with NumPy. */
const cells = {
  py310: { version: "3.10", packages: ["numpy=1.26"], FC: "gfortran", CC: "gcc" },
  py312: { version: "3.12", packages: ["numpy=1.26"], FC: "flang-new-19", CC: "clang" },
  py313: { version: "3.13", packages: ["numpy=2"], FC: "gfortran", CC: "clang" },
  py314: { version: "3.14", packages: ["numpy=2"], FC: "flang-new-19", CC: "gcc" },
  py315: { version: "3.15", packages: ["numpy=2", "gfortran", "zlib", "sqlite"], FC: "gfortran", CC: "gcc" },
};

function passesIn({ version, packages, ...compilers }) {
  const prefix = join(`${tools}-matrix`, version);
  const own = (program) => (existsSync(join(prefix, "bin", program)) ? join(prefix, "bin", program) : program);
  if (own("pytest") === "pytest") installWithConda([`python=${version}`, "pytest", ...packages], prefix);
  if (own("python") === "python") {
    console.error("The matrix needs micromamba, mamba or conda.");
    process.exit(1);
  }
  const env = { PYTHON: own("python"), FC: own(compilers.FC), CC: own(compilers.CC) };
  console.log(`\nCPython ${version}, ${packages.join(", ")}, ${env.FC}, ${env.CC}`);
  return statusOf(["vitest", "run", "tests/bindings"], { env }) === 0;
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(cells);
const unknown = chosen.find((name) => !Object.hasOwn(cells, name));
if (unknown) {
  console.error(`There is no cell ${unknown}. The cells are ${Object.keys(cells).join(", ")}.`);
  process.exit(2);
}
const failed = chosen.filter((name) => !passesIn(cells[name]));
console.log(failed.length > 0 ? `Failed: ${failed.join(", ")}` : `Passed: ${chosen.join(", ")}`);
process.exit(failed.length > 0 ? 1 : 0);
