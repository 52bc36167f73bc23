/** What a `.pyi` file says, as far as a contract needs it. Any other valid Python is kept as text. */
import type { Position } from "../../source/source-map.js";

export interface PyiFile {
  readonly language: "pyi";
  readonly path: string;
  readonly at: Position;
  readonly doc: string | undefined;
  readonly body: readonly Statement[];
}

/** A body lists no docstring, `pass` or `...`. */
export type Statement =
  | Def
  | Class
  | Assignment
  | { readonly tag: "import"; readonly at: Position; readonly text: string }
  | { readonly tag: "expression"; readonly at: Position; readonly value: Expression }
  | Other;

export interface Other {
  readonly tag: "other";
  readonly at: Position;
  readonly text: string;
}

export interface Def {
  readonly tag: "def";
  /** Of its name. */
  readonly at: Position;
  readonly name: string;
  readonly decorators: readonly Expression[];
  readonly parameters: readonly Parameter[];
  readonly returns: Expression | undefined;
  readonly doc: string | undefined;
  readonly body: readonly Statement[];
}

export interface Parameter {
  readonly at: Position;
  readonly name: string;
  /** `rest` is `*args` or `**kwargs`. */
  readonly passing: "position" | "either" | "keyword" | "rest";
  readonly annotation: Expression | undefined;
  readonly default: Expression | undefined;
}

export interface Class {
  readonly tag: "class";
  readonly at: Position;
  readonly name: string;
  readonly decorators: readonly Expression[];
  readonly bases: readonly Argument[];
  readonly doc: string | undefined;
  readonly body: readonly Statement[];
}

export interface Assignment {
  readonly tag: "assignment";
  readonly at: Position;
  readonly name: string;
  readonly annotation: Expression | undefined;
  readonly value: Expression | undefined;
}

export interface Argument {
  readonly at: Position;
  readonly keyword: string | undefined;
  readonly value: Expression;
}

export type Expression =
  | { readonly tag: "name"; readonly at: Position; readonly name: string }
  | { readonly tag: "number"; readonly at: Position; readonly text: string }
  /** With its escapes read, and joined to the strings beside it. */
  | { readonly tag: "string"; readonly at: Position; readonly value: string }
  | { readonly tag: "constant"; readonly at: Position; readonly name: "None" | "True" | "False" | "..." }
  | { readonly tag: "attribute"; readonly at: Position; readonly base: Expression; readonly name: string }
  | { readonly tag: "subscript"; readonly at: Position; readonly base: Expression; readonly index: Expression }
  | {
      readonly tag: "call";
      readonly at: Position;
      readonly callee: Expression;
      readonly arguments: readonly Argument[];
    }
  /** A tuple, list or set. */
  | { readonly tag: "sequence"; readonly at: Position; readonly items: readonly Expression[] }
  | {
      readonly tag: "dictionary";
      readonly at: Position;
      readonly items: readonly { readonly key: Expression; readonly value: Expression }[];
    }
  /** `a if b else c` has the operator `if`, and its operands in that order. */
  | {
      readonly tag: "operation";
      readonly at: Position;
      readonly operator: string;
      readonly operands: readonly Expression[];
    }
  /** A chain such as `0 < n <= m`. */
  | {
      readonly tag: "comparison";
      readonly at: Position;
      readonly operators: readonly string[];
      readonly operands: readonly Expression[];
    }
  | Other;
