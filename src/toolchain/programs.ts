import { resolve } from "node:path";
import which from "which";
import { splitFlags } from "./flags.js";
import type { Command } from "./run.js";

/** The absolute path of a program, with its links left as they are: a venv's Python is known by its link. */
export function findProgram(name: string): string | undefined {
  const found = which.sync(name, { nothrow: true });
  return found === null ? undefined : resolve(found);
}

/** A program's name or path, or a launcher and its arguments such as `ccache gcc`. */
export function findCommand(text: string): Command | undefined {
  const whole = findProgram(text);
  if (whole) return [whole];
  const [name = "", ...args] = splitFlags(text, text);
  const program = findProgram(name);
  return program ? [program, ...args] : undefined;
}
