// Checks the style of all TypeScript, Python and C. With --write, mends what it can.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root, statusOf } from "./environment.mjs";
import { clangFormat, forLinting, installNpmPackages, installPrograms, installPythonPackages } from "./install.mjs";

installNpmPackages();
installPrograms(forLinting);
installPythonPackages(["ruff~=0.17.0"]);

const runtime = readdirSync(join(root, "runtime"), { recursive: true })
  .filter((path) => /\.[ch]$/.test(path))
  .map((path) => join("runtime", path));
const commands = process.argv.includes("--write")
  ? [
      ["biome", "check", "--write", "."],
      ["ruff", "check", "--fix"],
      ["ruff", "format"],
      [clangFormat, "-i", ...runtime],
    ]
  : [
      ["biome", "check", "."],
      ["ruff", "check"],
      ["ruff", "format", "--check"],
      [clangFormat, "--dry-run", "--Werror", ...runtime],
    ];
process.exit(Math.max(...commands.map((command) => statusOf(command))));
