/** Decides which of the Fortran files that were found are wrapped and compiled on their own. */

import type { FortranFile, MainProgram } from "../parsers/fortran/ast.js";
import { addTo } from "../source/collections.js";
import { type Diagnostic, diagnostic, hasErrors } from "../source/diagnostic.js";
import { type Input, identityOf } from "./discover.js";
import { neededFiles } from "./needs.js";

export interface Parsed {
  readonly input: Input;
  readonly file: FortranFile;
  readonly diagnostics: readonly Diagnostic[];
}

export function mainProgram(file: FortranFile): MainProgram | undefined {
  return file.units.find((unit) => unit.tag === "program");
}

/** A stray statement also reads as a program, one with no name; the fault must then be reported, not skipped. */
function isDriver({ input, file, diagnostics }: Parsed): boolean {
  const program = mainProgram(file);
  return !input.named && program !== undefined && (program.name !== undefined || !hasErrors(diagnostics));
}

export function includedBy(files: readonly Pick<FortranFile, "includes">[]): Set<string> {
  return new Set([...new Set(files.flatMap(({ includes }) => includes))].map(identityOf));
}

/**
 * Leaves out the files that others include. Files that include each other stay, for the circle to be reported, and so
 * does a library that only a driver includes.
 */
export function withoutIncluded(all: readonly Parsed[]): Parsed[] {
  const includers = new Map<string, Parsed[]>();
  for (const parsed of all) {
    for (const path of includedBy([parsed.file])) addTo(includers, path, parsed);
  }
  if (includers.size === 0) return [...all];
  return all.filter(({ input, file, diagnostics }) => {
    const own = includedBy([file]);
    const others =
      includers.get(identityOf(input.path))?.filter((other) => !own.has(identityOf(other.input.path))) ?? [];
    return others.length === 0 || (others.every(isDriver) && !hasErrors(diagnostics) && !mainProgram(file));
  });
}

export function selectFiles(all: readonly Parsed[]): { files: FortranFile[]; diagnostics: Diagnostic[] } {
  const whole = withoutIncluded(all);
  const drivers = new Set(whole.filter(isDriver).map(({ file }) => file));
  const wrapped = whole.map(({ file }) => file).filter((file) => !drivers.has(file));
  for (const file of neededFiles(wrapped, [...drivers])) drivers.delete(file);
  const skipped = (file: FortranFile): Diagnostic[] => [
    diagnostic("main-program-skipped", `${file.path} has a main program, and is skipped`, mainProgram(file)?.at),
  ];
  return {
    files: whole.map(({ file }) => file).filter((file) => !drivers.has(file)),
    diagnostics: whole.flatMap(({ file, diagnostics }) => (drivers.has(file) ? skipped(file) : diagnostics)),
  };
}
