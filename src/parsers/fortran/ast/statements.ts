import type { Position } from "../../../source/source-map.js";
import type { Declaration } from "./declarations.js";
import type { Argument, Expression, ListItem, LoopControl, Name, Node, TypeSpec } from "./expressions.js";

/** `name => selector`. In `select type (x)` the name is `x` too. */
export interface Association {
  readonly name: string | undefined;
  readonly selector: Expression;
}

/** One arm of an `if` or `where`. The last may have no condition. */
export interface Branch {
  readonly at: Position;
  readonly condition: Expression | undefined;
  readonly body: readonly Statement[];
}

export interface Case {
  readonly at: Position;
  /** Of `case` and `rank`. A default has neither values nor a type. */
  readonly values: readonly Argument[];
  /** Of `type is` and `class is`. */
  readonly type: TypeSpec | undefined;
  readonly body: readonly Statement[];
}

export type InputOutputKeyword =
  "read" | "write" | "print" | "open" | "close" | "inquire" | "rewind" | "backspace" | "endfile" | "flush" | "wait";

export type ImageControlKeyword =
  | "sync all"
  | "sync images"
  | "sync memory"
  | "sync team"
  | "lock"
  | "unlock"
  | "event post"
  | "event wait"
  | "form team"
  | "fail image";

/** What runs. Labels, construct names and FORMAT statements are not kept. */
export type Statement =
  /**
   * With `statementFunction` it has the form `f(a, b) = value` and no executable statement comes before it:
   * it defines a statement function unless `f` is an array.
   */
  | Node<"assignment", { target: Expression; value: Expression; statementFunction: boolean }>
  | Node<"pointer-assignment", { target: Expression; value: Expression }>
  | Node<"call", { procedure: Expression; arguments: readonly Argument[] }>
  /** The one-line forms too. */
  | Node<"if" | "where", { branches: readonly Branch[] }>
  | Node<"do", { control: LoopControl | undefined; condition: Expression | undefined; body: readonly Statement[] }>
  /** The indices are local to the construct. */
  | Node<
      "forall" | "do-concurrent",
      { controls: readonly LoopControl[]; mask: Expression | undefined; body: readonly Statement[] }
    >
  | Node<"select-case" | "select-type" | "select-rank", Association & { cases: readonly Case[] }>
  | Node<"associate", { associations: readonly Association[]; body: readonly Statement[] }>
  | Node<"block", { declarations: readonly Declaration[]; body: readonly Statement[] }>
  | Node<"critical" | "change-team", { arguments: readonly Argument[]; body: readonly Statement[] }>
  /** Every specifier has its keyword: `read (5, *)` has `unit` and `fmt`. A namelist without `nml=` is a `fmt`. */
  | Node<"io", { keyword: InputOutputKeyword; specifiers: readonly Argument[]; items: readonly ListItem[] }>
  /** An object of `allocate` includes its bounds. The options are `stat`, `errmsg`, `source` and `mold`. */
  | Node<
      "allocate" | "deallocate" | "nullify",
      { type: TypeSpec | undefined; objects: readonly Expression[]; options: readonly Argument[] }
    >
  | Node<"image-control", { keyword: ImageControlKeyword; arguments: readonly Argument[] }>
  | Node<"stop" | "error-stop" | "pause", { code: Expression | undefined; quiet: Expression | undefined }>
  /** `value` chooses among the labels: of a computed or assigned GO TO, or an arithmetic IF. */
  | Node<"goto", { labels: readonly number[]; value: Expression | undefined }>
  /** `assign 10 to variable` */
  | Node<"assign", { label: number; variable: Name }>
  | Node<"return", { alternate: Expression | undefined }>
  | Node<"continue" | "cycle" | "exit">
  | Node<"entry", { name: string }>
  /** It could not be parsed, so it may do anything. */
  | Node<"unreadable">;
