import type { Severity } from "./catalogue/entry.js";
import { type Code, catalogue } from "./catalogue/index.js";
import type { Position } from "./source-map.js";

export interface Note {
  readonly message: string;
  readonly at?: Position;
}

export interface Diagnostic {
  readonly severity: Severity;
  readonly code: Code;
  readonly message: string;
  /** Undefined where the fault has no place in a source, such as a missing compiler. */
  readonly at: Position | undefined;
  /** How to mend it. */
  readonly help: string;
  readonly notes: readonly Note[];
}

export function diagnostic(
  code: Code,
  message: string,
  at?: Position,
  extra: { readonly help?: string; readonly notes?: readonly Note[] } = {},
): Diagnostic {
  const { severity, help } = catalogue[code];
  return { severity, code, message, at, help: extra.help ?? help, notes: extra.notes ?? [] };
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}

/** Abandons the piece of work at hand: a statement, an entity or the whole command. Whoever can carry on catches it. */
export class DiagnosticError extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    // Nobody is shown its stack, and recording one costs more than the work that most of them abandon.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(diagnostic.message);
    Error.stackTraceLimit = stackTraceLimit;
  }
}

export function fail(...parts: Parameters<typeof diagnostic>): never {
  throw new DiagnosticError(diagnostic(...parts));
}
