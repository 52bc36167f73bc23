/** Reads the contracts of a run. Only a run that has some loads this, and with it the parser of Python. */
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type ParsedPyi, parsePyi } from "../parsers/pyi/index.js";
import { type AnalyzedContracts, analyzeContracts } from "../semantics/contracts/index.js";
import type { Program } from "../semantics/ir.js";
import { fail } from "../source/diagnostic.js";
import type { FortranTarget } from "../toolchain/target.js";
import { identityOf } from "./discover.js";
import type { Findings } from "./findings.js";
import type { Project } from "./project.js";

/** A folder stands for the contracts directly in it: the stub of `ferrule.contract` lies below. */
function filesAt(path: string): string[] {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    const names = readdirSync(path).filter((name) => /^[^.].*\.pyi$/.test(name));
    if (names.length === 0) fail("unreadable-file", `${path} holds no .pyi contract`);
    return names.sort().map((name) => join(path, name));
  }
  return path.endsWith(".pyi") ? [path] : fail("unreadable-file", `${path} is neither a .pyi file nor a folder`);
}

export function parseContracts({ sources }: Project, paths: readonly string[]): ParsedPyi[] {
  const distinct = new Map(paths.flatMap(filesAt).map((path) => [identityOf(path), path]));
  return [...distinct.values()].map((path) => parsePyi(sources, path));
}

export function readContracts(
  project: Project,
  findings: Findings,
  program: Program,
  name: string,
  target: FortranTarget,
): AnalyzedContracts {
  const { contracts, topLevel } = project.settings;
  const files = parseContracts(project, contracts).map((parsed) => findings.take(parsed).file);
  const onPackage = [name, ...topLevel].map((module) => module.toLowerCase());
  return findings.take(analyzeContracts(files, program, { onPackage, target }));
}

export type ContractReader = typeof readContracts;
