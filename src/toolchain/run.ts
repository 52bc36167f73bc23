/** Runs other programs. There is never a shell, so an argument is only ever text. */
import { spawn, spawnSync } from "node:child_process";

/** A program and its arguments. */
export type Command = readonly [string, ...string[]];

export interface RunOptions {
  readonly cwd?: string;
  readonly input?: string;
}

export interface Outcome {
  readonly ok: boolean;
  readonly stdout: string;
  /** It also says so when the program could not be started, or was killed. */
  readonly stderr: string;
}

/** Messages are read as well as shown, so they must not be translated. */
function environment(): NodeJS.ProcessEnv {
  return { ...process.env, LANGUAGE: "C" };
}

function ending(program: string, error: Error | undefined, signal: string | null): string {
  if (error) return `cannot run ${program}: ${error.message}\n`;
  return signal ? `${program} was killed by ${signal}\n` : "";
}

export function runSync([program, ...args]: Command, options: RunOptions = {}): Outcome {
  const done = spawnSync(program, args, { ...options, env: environment(), encoding: "utf8", maxBuffer: Infinity });
  const stderr = (done.stderr ?? "") + ending(program, done.error, done.signal);
  return { ok: done.status === 0, stdout: done.stdout ?? "", stderr };
}

export function run([program, ...args]: Command, cwd: string): Promise<Outcome> {
  return new Promise((resolve) => {
    const child = spawn(program, args, { cwd, env: environment(), stdio: ["ignore", "pipe", "pipe"] });
    let stdout = "";
    let stderr = "";
    child.stdout.setEncoding("utf8").on("data", (text) => (stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (stderr += text));
    child.on("error", (error) => resolve({ ok: false, stdout, stderr: ending(program, error, null) }));
    child.on("close", (status, signal) =>
      resolve({ ok: status === 0, stdout, stderr: stderr + ending(program, undefined, signal) }),
    );
  });
}
