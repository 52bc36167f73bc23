/** The parts of a plan that only overrides bring. */
import type { Operator } from "../../semantics/ir.js";
import type { Formula, Key } from "../plan.js";

/** What surrounds a call. `fr_terms` of runtime/ferrule.h is its table. */
export interface Terms {
  readonly checks: readonly { readonly text: string; readonly test: Test }[];
  /** The pointers that C gives and Python gets as arrays. Their lengths are worked out after the call. */
  readonly copied: readonly { readonly argument: number; readonly count: Formula }[];
  readonly status: StatusPlan | undefined;
  /** The named tuple of its results, and the index of the argument for each field. */
  readonly results: { readonly tuple: TuplePlan; readonly fields: readonly number[] } | undefined;
}

/** As a formula, but with reals in it. */
export type Test =
  | { readonly tag: "whole"; readonly formula: Formula }
  | { readonly tag: "real"; readonly value: number }
  | { readonly tag: "realValue"; readonly argument: number; readonly offset: number | undefined }
  | { readonly tag: "operation"; readonly operator: Operator; readonly operands: readonly Test[] };

export interface StatusPlan {
  /** Starts the exception's text, such as `hybrd1 gave info =`. */
  readonly label: string;
  readonly argument: number;
  /** Undefined for a pointer, which succeeds unless it is null. */
  readonly succeeds: Formula | undefined;
  readonly messages: readonly { readonly code: number; readonly text: string }[];
  /** The message is this argument's value, handed through these functions in turn. */
  readonly describer: { readonly argument: number; readonly through: readonly Key[] } | undefined;
}

export interface TuplePlan {
  readonly key: Key;
  readonly name: string;
  readonly module: string;
  readonly doc: string;
  readonly fields: readonly string[];
}
