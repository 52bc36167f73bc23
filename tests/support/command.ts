/** Runs ferrule and Python as a user does. PYTHON, FC and CC in the environment choose the tools. */
import { execFile, execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll } from "vitest";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const cli = join(root, "dist", "cli.js");
export const python = process.env.PYTHON ?? "python3";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "ferrule-test-")));

beforeAll(() => {
  execFileSync(process.execPath, [join(root, "scripts", "bundle.mjs")], { stdio: "inherit" });
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export interface Ran {
  status: number | string;
  stdout: string;
  stderr: string;
}

export function run([program, ...args]: string[], cwd: string, env: NodeJS.ProcessEnv = {}): Promise<Ran> {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: Infinity, timeout: 280_000 };
    const child = execFile(program, args, options, (error, stdout, stderr) =>
      resolve({ status: error ? (error.signal ?? error.code) : 0, stdout, stderr }),
    );
    child.stdin.end();
  });
}

export function writeFiles(folder: string, files: Record<string, string | Buffer>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** A new folder with these files, which is removed when the test file ends. */
export function folderWith(files: Record<string, string | Buffer> = {}): string {
  const folder = mkdtempSync(join(scratch, "case-"));
  writeFiles(folder, files);
  return folder;
}

/** Every file below a folder, with its bytes as text. */
export function contents(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), "latin1")]));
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
