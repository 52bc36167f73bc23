// Installs what is missing, and says so. It uses only Node's own modules, since it runs before npm has.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { root, run, succeeds, tools, venv } from "./environment.mjs";

const runs = (program) => () => succeeds([program, "--version"]);
const hasHeader = (name) => () => succeeds(["cc", "-E", "-xc", "-"], `#include <${name}>\n`);
const hasLibrary = (name) => () => succeeds(["cc", "-shared", "-xc", "-", "-o", "/dev/null", `-l${name}`]);
const pythonIsWhole = `
import ensurepip, os, sys, sysconfig
sys.exit(sys.version_info < (3, 10) or not os.path.exists(sysconfig.get_path("include") + "/Python.h"))`;

/** `apt` and `conda` name the Debian and conda-forge packages. Tests that need an optional tool are skipped without it. */
export const forBuilding = [
  { present: runs("cc"), apt: ["gcc", "libc6-dev"], conda: ["c-compiler"] },
  { present: runs("gfortran"), apt: ["gfortran"], conda: ["gfortran"] },
  {
    present: () => succeeds(["python3", "-c", pythonIsWhole]),
    apt: ["python3-dev", "python3-venv"],
    conda: ["python"],
  },
];

export const forTesting = [
  ...forBuilding,
  { present: runs("c++"), apt: ["g++"], conda: ["cxx-compiler"] },
  { present: runs("git"), apt: ["git"], conda: ["git"] },
  { present: runs("cmake"), apt: ["cmake"], conda: ["cmake"] },
  { present: runs("pkg-config"), apt: ["pkg-config"], conda: ["pkg-config"] },
  { present: hasHeader("zlib.h"), apt: ["zlib1g-dev"], conda: ["zlib"] },
  { present: hasHeader("sqlite3.h"), apt: ["libsqlite3-dev"], conda: ["sqlite"] },
  { present: hasLibrary("lapack"), apt: ["liblapack-dev"], conda: ["liblapack"] },
  { present: runs("clang"), apt: ["clang"], optional: true },
  {
    present: () => succeeds(["flang-new-19", "-fopenmp", "-shared", "-lm", "-o", "/dev/null"]),
    apt: ["flang-19", "libomp-19-dev"],
    optional: true,
  },
  { present: runs("actionlint"), conda: ["actionlint"], optional: true },
];

/** Each version formats a little differently. */
export const clangFormat = "clang-format-19";

export const forLinting = [...forBuilding, { present: runs(clangFormat), apt: [clangFormat], conda: [clangFormat] }];

function installWithApt(needs) {
  const asRoot = process.getuid() === 0 ? [] : ["sudo", "-n"];
  if (needs.length === 0 || !succeeds([...asRoot, "apt-get", "--version"])) return;
  console.log(`Installing ${needs.flatMap(({ apt }) => apt).join(", ")} with apt-get`);
  succeeds([...asRoot, "apt-get", "update"]);
  const offered = needs
    .flatMap(({ apt }) => apt)
    .filter((name) => succeeds(["apt-get", "install", "--simulate", name]));
  const install = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-qq", "--no-install-recommends"];
  if (offered.length > 0) run([...asRoot, ...install, ...offered], { stdio: ["ignore", "ignore", "inherit"] });
}

export function installWithConda(packages, prefix = tools) {
  const client = packages.length > 0 && ["micromamba", "mamba", "conda"].find((name) => runs(name)());
  if (!client) return;
  console.log(`Installing ${packages.join(", ")} from conda-forge into ${relative(root, prefix)}`);
  const verb = existsSync(join(prefix, "conda-meta")) ? "install" : "create";
  run([client, verb, "--yes", "--quiet", "--prefix", prefix, "--override-channels", "-c", "conda-forge", ...packages]);
}

export function installPrograms(needs) {
  const lacking = (among) => among.filter(({ present }) => !present());
  const missing = lacking(needs);
  installWithApt(missing.filter(({ apt }) => apt));
  installWithConda(lacking(missing).flatMap(({ conda = [] }) => conda));
  const left = lacking(missing);
  for (const { apt, conda, optional } of left) {
    const ways = [apt && `apt install ${apt.join(" ")}`, conda && `conda install -c conda-forge ${conda.join(" ")}`];
    console.error(
      `${optional ? "Some tests will be skipped until you run" : "Please run"}: ${ways.filter(Boolean).join(", or ")}`,
    );
  }
  if (left.some(({ optional }) => !optional)) process.exit(1);
}

export function installNpmPackages() {
  const read = (path) => (existsSync(join(root, path)) ? JSON.parse(readFileSync(join(root, path), "utf8")) : {});
  const isInstalled = ([path, { version, optional }]) =>
    !path || optional || read(`${path}/package.json`).version === version;
  if (Object.entries(read("package-lock.json").packages).every(isInstalled)) return;
  console.log("Installing npm packages");
  run(["npm", "install", "--include=dev", "--no-audit", "--no-fund"]);
}

/** `requirements` are pip's. Each is installed once into .venv. */
export function installPythonPackages(requirements) {
  const python = join(venv, "bin", "python");
  if (!existsSync(python)) {
    console.log("Making a Python environment in .venv");
    rmSync(venv, { recursive: true, force: true });
    run(["python3", "-m", "venv", venv]);
  }
  const ledger = join(venv, "installed.txt");
  const installed = existsSync(ledger) ? readFileSync(ledger, "utf8").split("\n") : [];
  const missing = requirements.filter((requirement) => !installed.includes(requirement));
  if (missing.length === 0) return;
  console.log(`Installing ${missing.join(", ")} into .venv`);
  run([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", ...missing]);
  writeFileSync(ledger, [...installed, ...missing].join("\n"));
}
