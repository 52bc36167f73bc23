/** A C translation unit as it is written, after preprocessing. Nothing is evaluated, and typedefs are not followed. */
import type { Position } from "../../source/source-map.js";

/** An index into `CFile.types`. */
export type TypeId = number;

export interface CFile {
  readonly language: "c";
  readonly path: string;
  /** Every struct, union, enum and typedef once, those of included files too. */
  readonly types: readonly TypeDefinition[];
  /** Functions and variables, as often as they are declared. */
  readonly declarations: readonly Declaration[];
  readonly assertions: readonly Assertion[];
  readonly macros: readonly MacroDeclaration[];
  readonly includes: readonly { readonly path: string; readonly at: Position; readonly system: boolean }[];
  readonly pragmas: readonly { readonly text: string; readonly at: Position }[];
}

export interface Described {
  readonly at: Position;
  /** The comment that belongs to it, without comment marks. */
  readonly doc: string;
  readonly attributes: readonly Attribute[];
}

/** `__attribute__((...))`, `[[...]]` and `_Alignas` alike. */
export interface Attribute {
  /** Without a namespace, and without the underscores of `__name__`. */
  readonly name: string;
  readonly arguments: readonly string[];
  readonly at: Position;
}

export type TypeDefinition = RecordDefinition | EnumDefinition | TypedefDefinition;

export interface RecordDefinition extends Described {
  readonly tag: "struct" | "union";
  readonly id: TypeId;
  readonly name: string | undefined;
  /** Undefined for an incomplete type. */
  readonly members: readonly Member[] | undefined;
}

export interface Member extends Described {
  /** Undefined for an anonymous struct or union, and for padding bits. */
  readonly name: string | undefined;
  readonly type: CType;
  readonly bits: Expression | undefined;
}

export interface EnumDefinition extends Described {
  readonly tag: "enum";
  readonly id: TypeId;
  readonly name: string | undefined;
  /** C23: `enum e : short`. */
  readonly underlying: CType | undefined;
  readonly enumerators: readonly Enumerator[] | undefined;
}

export interface Enumerator extends Described {
  readonly name: string;
  readonly value: Expression | undefined;
}

export interface TypedefDefinition extends Described {
  readonly tag: "typedef";
  readonly id: TypeId;
  readonly name: string;
  readonly type: CType;
}

export type Specifier =
  "extern" | "static" | "auto" | "register" | "thread_local" | "constexpr" | "inline" | "noreturn";

export interface Declaration extends Described {
  readonly name: string;
  readonly type: CType;
  readonly specifiers: readonly Specifier[];
  /** The symbol that `asm("...")` gives it. */
  readonly label: string | undefined;
  /** Whether it has a body or an initializer. */
  readonly defined: boolean;
  /** The functions and variables that its body or initializer names. */
  readonly mentions: readonly string[];
}

export interface Assertion {
  readonly at: Position;
  readonly condition: Expression;
}

export interface MacroDeclaration {
  readonly name: string;
  readonly at: Position;
  readonly doc: string;
  readonly parameters: readonly string[] | undefined;
  readonly variadic: boolean;
  readonly body: string;
  /** For an object-like macro that is still defined at the end: its expansion, if that is an expression. */
  readonly value: Expression | undefined;
}

export type Qualifier = "const" | "volatile" | "restrict" | "atomic" | "nonnull" | "nullable";

export type CType =
  /** In one spelling for each type: `unsigned long`, `signed char`, `void`, `_Bool`, `_Float128`. */
  | { readonly tag: "basic"; readonly name: string; readonly complex: boolean }
  /** `name` is only for the reader: `size_t`, `struct point`. */
  | { readonly tag: "reference"; readonly id: TypeId; readonly name: string }
  | { readonly tag: "qualified"; readonly qualifiers: readonly Qualifier[]; readonly type: CType }
  | { readonly tag: "pointer"; readonly target: CType }
  | ArrayType
  | FunctionType
  | { readonly tag: "typeof"; readonly operand: Expression; readonly unqualified: boolean };

/** A parameter keeps this form, although C passes a pointer. */
export interface ArrayType {
  readonly tag: "array";
  readonly element: CType;
  /** Undefined for `[]` and `[*]`. */
  readonly extent: Expression | undefined;
  readonly static: boolean;
}

export interface FunctionType {
  readonly tag: "function";
  readonly result: CType;
  readonly parameters: readonly Parameter[];
  readonly variadic: boolean;
  /** False for `()` before C23, and for an old-style definition. */
  readonly prototyped: boolean;
}

export interface Parameter extends Described {
  readonly name: string | undefined;
  readonly type: CType;
}

export type Expression =
  | { readonly tag: "number" | "character" | "name"; readonly text: string }
  /** Adjacent literals, each with its quotes. */
  | { readonly tag: "string"; readonly parts: readonly string[] }
  /** The operand of `sizeof`, `typeof` or a built-in such as `__builtin_offsetof`. */
  | { readonly tag: "type"; readonly type: CType }
  /** `sizeof` and `alignof` are operators too. */
  | { readonly tag: "unary"; readonly operator: string; readonly operand: Expression }
  /** Applied from left to right. An operator that binds more tightly lies within an operand. */
  | {
      readonly tag: "binary";
      readonly first: Expression;
      readonly rest: readonly { readonly operator: string; readonly operand: Expression }[];
    }
  | {
      readonly tag: "conditional";
      readonly condition: Expression;
      readonly whenTrue: Expression;
      readonly whenFalse: Expression;
    }
  | { readonly tag: "cast"; readonly type: CType; readonly operand: Expression }
  | { readonly tag: "call"; readonly callee: Expression; readonly arguments: readonly Expression[] }
  | { readonly tag: "index"; readonly array: Expression; readonly index: Expression }
  | { readonly tag: "member"; readonly record: Expression; readonly name: string; readonly arrow: boolean }
  /** A compound literal, a statement expression or `_Generic`. */
  | { readonly tag: "unparsed"; readonly text: string };
