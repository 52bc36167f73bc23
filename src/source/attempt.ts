import { type Diagnostic, DiagnosticError } from "./diagnostic.js";

/** The result of `work`, or what `otherwise` makes of the reason why it gave up. */
export function recover<T>(work: () => T, otherwise: (reason: Diagnostic) => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof DiagnosticError) return otherwise(error.diagnostic);
    throw error;
  }
}

/** The result of `work`, or undefined if it gave up. */
export function attempt<T>(work: () => T): T | undefined {
  return recover<T | undefined>(work, () => undefined);
}
