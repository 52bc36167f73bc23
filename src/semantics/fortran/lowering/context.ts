import type { Diagnostic } from "../../../source/diagnostic.js";
import type { Position } from "../../../source/source-map.js";
import type { Dummy, Entity, EntityId, Type } from "../../ir.js";
import type { Identified, ProcedureSymbol, Scope } from "../scopes/symbols.js";

/** What lowering one entity needs from the lowering of the program. */
export interface Lowering {
  /** The id of the symbol's entity, which will be lowered in its turn. */
  readonly refer: (symbol: Identified) => EntityId;
  /** Takes the reason why something is unknown, and reports it if it is a mistake in the source. */
  readonly note: (reason: Diagnostic) => void;
  readonly add: (entity: Entity) => void;
  /** What bodies show of a definition's dummy that has no interface. Undefined if it is no procedure. */
  readonly callbackOf: (definition: ProcedureSymbol, index: number, declaredExternal: boolean) => Callback | undefined;
}

interface Signature {
  readonly dummies: readonly Dummy[];
  readonly result: Type | undefined;
}

export type Callback =
  /** It is passed on to a dummy that has an interface. */
  | { readonly tag: "declared"; readonly interface: ProcedureSymbol }
  | ({ readonly tag: "derived" } & Signature)
  /** With as much of the signature as the call at fault shows. */
  | ({ readonly tag: "unclear"; readonly reason: string; readonly at: Position } & Signature);

export function moduleOf(scope: Scope | undefined): string | undefined {
  let outer = scope;
  while (outer && outer.kind !== "module") outer = outer.host;
  return outer?.name;
}
