/** An `f2py` directive as it was written. Names are in lower case. */
import type { Position } from "../../source/source-map.js";

/** `[type] attribute, ... [::] name[(shape)] [= default], ...` */
export interface Directive {
  readonly attributes: readonly Attribute[];
  readonly entities: readonly Entity[];
}

export interface Attribute {
  readonly at: Position;
  readonly name: string;
  readonly arguments: readonly Snippet[];
}

export interface Entity {
  readonly at: Position;
  readonly name: string;
  readonly shape: readonly Snippet[] | undefined;
  readonly default: Snippet | undefined;
}

/** A piece of text. f2py takes any C there, so it need not be an expression of the forms below. */
export interface Snippet {
  readonly at: Position;
  readonly text: string;
  readonly expression: Expression | undefined;
}

export type Expression =
  | { readonly tag: "name"; readonly name: string }
  | { readonly tag: "number"; readonly value: number; readonly integer: boolean }
  | { readonly tag: "logical"; readonly value: boolean }
  | { readonly tag: "string"; readonly value: string }
  | { readonly tag: "call"; readonly name: string; readonly arguments: readonly Expression[] }
  | { readonly tag: "element"; readonly name: string; readonly index: Expression }
  /** `0:n` in a dimension. */
  | { readonly tag: "bounds"; readonly lower: Expression; readonly upper: Expression }
  /** In C's spelling, with `**` for a power and `?` for the conditional. */
  | { readonly tag: "operation"; readonly operator: string; readonly operands: readonly Expression[] };
