import { type Diagnostic, hasErrors } from "../source/diagnostic.js";

/** Ends a command whose errors are already recorded. */
export class Stopped extends Error {}

/** The diagnostics of one command. */
export class Findings {
  readonly all: Diagnostic[] = [];

  add(diagnostics: readonly Diagnostic[]): void {
    for (const found of diagnostics) this.all.push(found);
  }

  /** Records a stage's diagnostics, and gives its result. */
  take<T extends { readonly diagnostics: readonly Diagnostic[] }>(result: T): T {
    this.add(result.diagnostics);
    return result;
  }

  /** The same, but the command goes no further if there has been an error. */
  pass<T extends { readonly diagnostics: readonly Diagnostic[] }>(result: T): T {
    this.add(result.diagnostics);
    if (hasErrors(this.all)) throw new Stopped();
    return result;
  }
}
