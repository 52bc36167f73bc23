export type Severity = "error" | "warning" | "note";

export interface Entry {
  readonly severity: Severity;
  /** What the code means, for `ferrule explain` and the reference page. */
  readonly explanation: string;
  /** The usual way to mend it. A diagnostic may give a more exact one. */
  readonly help: string;
}
