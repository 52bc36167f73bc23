// Installs all that the tests need.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./environment.mjs";
import { forTesting, installNpmPackages, installPrograms, installPythonPackages } from "./install.mjs";

installNpmPackages();
installPrograms(forTesting);
installPythonPackages(readFileSync(join(root, "tests", "requirements.txt"), "utf8").match(/^[^#\s].*/gm));
