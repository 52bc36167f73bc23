import { readLogicalLines } from "../../preprocessing/fortran/lines.js";
import { type FortranSourceOptions, isPreprocessed, sourceFormOf } from "../../preprocessing/fortran/options.js";
import { attempt, recover } from "../../source/attempt.js";
import type { Diagnostic } from "../../source/diagnostic.js";
import { readSource } from "../../source/read.js";
import type { Position, SourceFile, SourceMap } from "../../source/source-map.js";
import type { Expression, FortranFile, ProgramUnit, Requirement } from "./ast.js";
import { Cursor } from "./cursor.js";
import { parseExpression as parseAtCursor } from "./expressions.js";
import { Stream } from "./stream.js";
import { parseUnits } from "./units.js";

export { type ParsedBody, parseBody } from "./body.js";

export interface ParsedFortran {
  readonly file: FortranFile;
  readonly diagnostics: readonly Diagnostic[];
}

/** A file that cannot be read gives a model with nothing in it, and the diagnostic. */
export function parseFortran(sources: SourceMap, path: string, options: FortranSourceOptions): ParsedFortran {
  return recover(
    () => parseFortranSource(sources, readSource(sources, path), options),
    (reason) => ({ ...parseFortranSource(sources, sources.addFile(path, ""), options), diagnostics: [reason] }),
  );
}

export function parseFortranSource(
  sources: SourceMap,
  source: SourceFile,
  options: FortranSourceOptions,
): ParsedFortran {
  const { path } = source;
  const lines = readLogicalLines(sources, source, options);
  const stream = new Stream(lines);
  const units = parseUnits(stream);
  const provides = units.flatMap(providedBy);
  const file: FortranFile = {
    path,
    form: sourceFormOf(path, options),
    preprocessed: isPreprocessed(path, options),
    includes: lines.includes,
    provides,
    requires: distinct(stream.requirements, new Set(provides)),
    units,
  };
  return { file, diagnostics: [...lines.diagnostics, ...stream.diagnostics] };
}

function providedBy(unit: ProgramUnit): string[] {
  if (unit.tag === "submodule") return [`${unit.ancestor}:${unit.name}`];
  return unit.tag === "module" ? [unit.name] : [];
}

function distinct(requirements: readonly Requirement[], provided: ReadonlySet<string>): Requirement[] {
  const byName = new Map<string, Requirement>();
  for (const requirement of requirements) {
    const earlier = byName.get(requirement.name);
    if (!earlier || (earlier.intrinsic && !requirement.intrinsic)) byName.set(requirement.name, requirement);
  }
  return [...byName.values()].filter(({ name }) => !provided.has(name));
}

/** An expression from outside the code, such as a bound in a comment; undefined if `text` is anything else. */
export function parseExpression(text: string, at: Position): Expression | undefined {
  const cursor = new Cursor(false);
  cursor.load({ tag: "text", at, label: undefined, text, breaks: undefined });
  return attempt(() => {
    const expression = parseAtCursor(cursor);
    cursor.expectEnd();
    return expression;
  });
}
