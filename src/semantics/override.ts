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
  readonly result?: ArgumentOverride | undefined;
  /** Without one, the usual rules give the parameters. */
  readonly signature?: Signature | undefined;
  readonly status?: Status | undefined;
  readonly tuple?: ResultTuple | undefined;
  readonly doc?: string | undefined;
}

/** Among the names of dummies, this one stands for a function's result. */
export const resultName = "return";

/** Stands for the C library's `free`, which a header need not declare. */
export const standardFree: EntityId = "c::__builtin_free";

export interface ArgumentOverride {
  readonly source: OverrideSource;
  readonly at: Position;
  /** Its name in Python. */
  readonly name?: string;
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
  /** In place of the declared type of a procedure. */
  readonly callback?: EntityId;
  /** The rest are for C pointers. This one takes None for NULL. */
  readonly nullable?: boolean;
  /** It is a string, not an array of bytes. An extent is the size of its buffer. */
  readonly text?: boolean;
  /** The function that frees this output or result: one of the program's, or `standardFree`. */
  readonly free?: EntityId;
  /** The call frees it. */
  readonly freed?: boolean;
  /** The handle that it stays alive with, by dummy name. False if C does not keep it. */
  readonly keptBy?: string | false;
  /** C keeps every value that it is given, and not only the latest. */
  readonly accumulates?: boolean;
}

export interface Signature {
  readonly parameters: readonly WantedParameter[];
  /** The parameters that it does not list follow, as they were. */
  readonly open: boolean;
}

export interface WantedParameter {
  readonly at: Position;
  readonly name: string;
  /** Undefined for the `out` of an elemental procedure. */
  readonly dummy: string | undefined;
  readonly passing: "position" | "either" | "keyword";
  readonly required: boolean;
}

/** An output that tells whether the call failed. */
export interface Status {
  readonly at: Position;
  readonly dummy: string;
  /** Over the dummies after the call. Undefined for a pointer, which succeeds unless it is null. */
  readonly succeeds: Expression | undefined;
  /** It stays among the results, because success has several values. */
  readonly returned: boolean;
  readonly messages: readonly { readonly code: number; readonly text: string }[];
  /** The message is this dummy's value, handed through these functions in turn. */
  readonly describer?: { readonly dummy: string; readonly through: readonly EntityId[] } | undefined;
}

export interface ResultTuple {
  readonly at: Position;
  readonly name: string;
  /** The module whose contract declares it. */
  readonly module: string | undefined;
  readonly doc: string;
  readonly fields: readonly { readonly name: string; readonly at: Position }[];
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
