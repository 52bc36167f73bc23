/** What a user says about an entity beyond its source, in a contract or an `f2py` directive. Names are checked. */
import type { Position } from "../source/source-map.js";
import type { EntityId, Expression, Intent, Operator } from "./ir.js";

export type Overrides = Readonly<Record<EntityId, Override>>;

export type OverrideSource = "contract" | "directive";

export interface Override {
  readonly at: Position;
  /** By dummy name. */
  readonly arguments: Readonly<Record<string, ArgumentOverride>>;
  /** Conditions on the inputs. A call that fails one is a `ValueError`. */
  readonly checks: readonly Check[];
  readonly nogil: boolean;
}

export interface ArgumentOverride {
  readonly source: OverrideSource;
  readonly at: Position;
  readonly intent?: Intent;
  /** An `inout` array that takes any input and is returned, rather than one that must be changed in place. */
  readonly returned?: boolean;
  /** The caller's array is never written: native code gets a copy. */
  readonly copied?: boolean;
  /** It is no parameter and no result. It gets its default, or zeroed storage. */
  readonly hidden?: boolean;
  /** The caller may leave it out. Without a default it is zeroed. */
  readonly optional?: boolean;
  readonly default?: Default;
  /** In place of the declared ones. An undefined extent is not checked. */
  readonly extents?: readonly (Expression | undefined)[];
}

/** Computed from other arguments, or a Python literal. */
export type Default = Expression | { readonly tag: "literal"; readonly python: string };

export interface Check {
  readonly at: Position;
  /** As written. */
  readonly text: string;
  readonly condition: Condition;
}

/** As an Expression, but its dummies and constants may be real. */
export type Condition =
  | Exclude<Expression, { tag: "operation" }>
  | { readonly tag: "real"; readonly value: number }
  | { readonly tag: "operation"; readonly operator: Operator; readonly operands: readonly Condition[] };
