import type { Position } from "../../../source/source-map.js";

/** A node that is told from its siblings by its tag. */
export type Node<Tag extends string, Fields = unknown> = {
  readonly tag: Tag;
  readonly at: Position;
} & Readonly<Fields>;

export type Name = Node<"name", { name: string }>;

/** The `_8` or `_wp` of a literal. */
export type KindSuffix = IntegerLiteral | Name | undefined;

export interface IntegerLiteral {
  readonly tag: "integer";
  readonly at: Position;
  readonly digits: string;
  readonly kind: KindSuffix;
}

/** A chain of left-associative operators is as deep as it is long, up to `limits.expressionDepth`. */
export type Expression =
  | Name
  | IntegerLiteral
  /** `text` keeps its exponent letter: `1.5d-3`, `2.e0`, `1q0`. */
  | Node<"real", { text: string; kind: KindSuffix }>
  | Node<"complex", { real: Expression; imaginary: Expression }>
  | Node<"logical", { value: boolean; kind: KindSuffix }>
  | Node<"string", { value: string; kind: KindSuffix }>
  | Node<"hollerith", { value: string }>
  | Node<"boz", { radix: 2 | 8 | 16; digits: string }>
  /** `base(arguments)`: a function call, a structure constructor, an array element or section, or a substring. */
  | Node<"apply", { base: Expression; arguments: readonly Argument[] }>
  | Node<"component", { base: Expression; name: string }>
  | Node<"coindexed", { base: Expression; arguments: readonly Argument[] }>
  | Node<"array", { type: TypeSpec | undefined; items: readonly ListItem[] }>
  | Node<"parentheses", { inner: Expression }>
  /** `+`, `-`, `.not.` or a defined `.name.`. */
  | Node<"unary", { operator: string; operand: Expression }>
  /**
   * `** * / + - // == /= < <= > >= .and. .or. .eqv. .neqv.` or a defined `.name.`; `.lt.` and its like are given as
   * `<`. `.xor.` stays as it is, with the precedence of `.neqv.`. `at` is the start of `left`.
   */
  | Node<"binary", { operator: string; left: Expression; right: Expression }>;

export interface LoopControl {
  readonly variable: Name;
  readonly start: Expression;
  readonly end: Expression;
  readonly step: Expression | undefined;
}

export interface ImpliedDo {
  readonly tag: "implied-do";
  readonly at: Position;
  readonly items: readonly ListItem[];
  readonly control: LoopControl;
}

/** An item of an array constructor, an I/O list or a DATA statement. */
export type ListItem = Expression | ImpliedDo;

/** `lower:upper:stride`. A deferred type parameter, `:`, is a range with no part. */
export type Range = Node<
  "range",
  { lower: Expression | undefined; upper: Expression | undefined; stride: Expression | undefined }
>;

export type Star = Node<"star">;

/** An actual argument, subscript, type parameter or specifier. `%val(x)` is an `apply` of the name `%val`. */
export interface Argument {
  readonly keyword: string | undefined;
  readonly value: Expression | Range | Star | Node<"alternate-return", { label: number }>;
}

/** `*` is an assumed length and `:` a deferred one. */
export type Length = Expression | Star | Node<"deferred">;

export type IntrinsicTypeName =
  "integer" | "real" | "complex" | "logical" | "double precision" | "double complex" | "byte";

/** `type(integer)` is given as `integer`, and the DEC `record /s/` as `type(s)`. */
export type TypeSpec =
  /** `bytes` is the 16 of `complex*16`. */
  | Node<"intrinsic", { name: IntrinsicTypeName; kind: Expression | undefined; bytes: number | undefined }>
  | Node<"character", { length: Length | undefined; kind: Expression | undefined }>
  | Node<"derived", { name: string; polymorphic: boolean; parameters: readonly Argument[] }>
  /** `class(*)` */
  | Node<"unlimited">
  /** `type(*)` */
  | Node<"assumed">;
