/** Runs ferrule and Python as a user does. PYTHON, FC and CC in the environment choose the tools. */
import { execFile, execFileSync } from "node:child_process";
import { join } from "node:path";
import { beforeAll } from "vitest";
import { root } from "./files.js";

export * from "./files.js";

export const cli = join(root, "dist", "cli.js");
export const python = process.env.PYTHON ?? "python3";

beforeAll(() => {
  execFileSync(process.execPath, [join(root, "scripts", "bundle.mjs")], { stdio: "inherit" });
});

export interface Ran {
  status: number | string;
  stdout: string;
  stderr: string;
}

export function run(
  [program, ...args]: string[],
  cwd: string,
  env: NodeJS.ProcessEnv = {},
  timeout = 280_000,
): Promise<Ran> {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: Infinity, timeout };
    const child = execFile(program, args, options, (error, stdout, stderr) =>
      resolve({ status: error ? (error.signal ?? error.code) : 0, stdout, stderr }),
    );
    child.stdin.end();
  });
}

export function ferrule(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<Ran> {
  const chosen = process.env.PYTHON && ["build", "wheel"].includes(args[0]) ? ["--python", python] : [];
  return run([process.execPath, cli, ...args.slice(0, 1), ...chosen, ...args.slice(1)], cwd, env);
}

/** The `--json` report of a command, with its exit status. */
export async function report(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const { status, stdout } = await ferrule(cwd, [...args, "--json"], env);
  return { status, ...JSON.parse(stdout) };
}

/** What a Python program prints when it is run in `cwd`; its traceback if it fails. */
export async function printed(cwd: string, code: string): Promise<string> {
  const { stdout, stderr } = await run([python, "-c", code], cwd);
  return (stdout + stderr).trim();
}

export function codes({ diagnostics }): string[] {
  return diagnostics.map(({ code }) => code);
}

/** A module with one function that gives an integer. */
export function moduleGiving(name: string, value: string | number, uses = ""): string {
  return `module ${name}\n${uses}\ncontains\ninteger function ${name}_value()\n${name}_value = ${value}\nend function\nend module\n`;
}
