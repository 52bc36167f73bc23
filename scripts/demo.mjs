// Builds examples/orbits and calls it from Python, after installing what that needs.
import { join } from "node:path";
import { root, run } from "./environment.mjs";
import { forBuilding, installNpmPackages, installPrograms, installPythonPackages } from "./install.mjs";

installNpmPackages();
installPrograms(forBuilding);
installPythonPackages(["numpy"]);
run([process.execPath, "scripts/bundle.mjs"]);

const cwd = join(root, "examples", "orbits");
console.log("$ cd examples/orbits\n$ ferrule build");
run([process.execPath, join(root, "dist", "cli.js"), "build"], { cwd });
console.log("$ PYTHONPATH=build python demo.py");
run(["python", "demo.py"], { cwd, env: { PYTHONPATH: "build" } });
