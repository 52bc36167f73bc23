// Where the project keeps the tools that it installs for itself, and how its scripts run them.
import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const venv = join(root, ".venv");
/** A conda-forge environment, for what the system's package manager cannot supply. */
export const tools = join(root, ".tools");
export const searchPath = [
  join(venv, "bin"),
  join(root, "node_modules", ".bin"),
  process.env.PATH,
  join(tools, "bin"),
].join(delimiter);

function spawn([program, ...args], options) {
  return spawnSync(program, args, { cwd: root, ...options, env: { ...process.env, PATH: searchPath, ...options.env } });
}

export function succeeds(command, input = "") {
  return spawn(command, { input }).status === 0;
}

/** Runs a command in sight, and gives its exit status. */
export function statusOf(command, options = {}) {
  const { status, error } = spawn(command, { stdio: "inherit", ...options });
  if (error) console.error(`Cannot run ${command[0]}: ${error.message}`);
  return status ?? 1;
}

/** Ends the script if the command fails. */
export function run(command, options = {}) {
  const status = statusOf(command, options);
  if (status !== 0) process.exit(status);
}
