// Installs the peers into an environment of their own, bundles ferrule, and runs the benchmark with these arguments.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "../scripts/environment.mjs";
import { forBuilding, forTesting, installNpmPackages, installPrograms } from "../scripts/install.mjs";

const here = join(root, "bench");
const python = join(here, ".venv", "bin", "python");

installNpmPackages();
installPrograms([...forBuilding, ...forTesting.filter(({ apt }) => apt?.includes("g++"))]);
if (!existsSync(python)) {
  console.log("Installing the peers into bench/.venv");
  run(["python3", "-m", "venv", join(here, ".venv")]);
}
run([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", join(here, "requirements.txt")]);
run([process.execPath, join(root, "scripts", "bundle.mjs")]);
// Without cached bytecode, the peers that are written in Python would look twice as slow as they are.
run([python, join(here, "main.py"), ...process.argv.slice(2)], {
  cwd: process.env.INIT_CWD,
  env: { PYTHONDONTWRITEBYTECODE: "" },
});
