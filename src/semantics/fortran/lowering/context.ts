import type { Diagnostic } from "../../../source/diagnostic.js";
import type { EntityId } from "../../ir.js";
import type { Identified, ObjectSymbol, ProcedureSymbol, Scope } from "../scopes/symbols.js";

/** What lowering one entity needs from the lowering of the program. */
export interface Lowering {
  /** The id of the symbol's entity, which will be lowered in its turn. */
  readonly refer: (symbol: Identified) => EntityId;
  /** Takes the reason why something is unknown, and reports it if it is a mistake in the source. */
  readonly note: (reason: Diagnostic) => void;
  /** How the body uses a dummy that is not declared to be a procedure. */
  readonly calledAs: (dummy: ObjectSymbol, procedure: ProcedureSymbol) => "function" | "subroutine" | undefined;
}

export function moduleOf(scope: Scope | undefined): string | undefined {
  let outer = scope;
  while (outer && outer.kind !== "module") outer = outer.host;
  return outer?.name;
}
