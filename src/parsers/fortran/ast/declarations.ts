import type { Comments } from "../../../preprocessing/fortran/statement.js";
import type { Position } from "../../../source/source-map.js";
import type { Expression, Length, ListItem, Name, Node, TypeSpec } from "./expressions.js";
import type { Procedure } from "./units.js";

export type { Comment, Comments } from "../../../preprocessing/fortran/statement.js";

/** `n` has no `lower`; `l:` and `:` have no `upper`; `*` and `l:*` have the upper bound `"*"`. */
export interface Bounds {
  readonly lower: Expression | undefined;
  readonly upper: Expression | "*" | undefined;
}

export type ArraySpec = readonly Bounds[] | "assumed-rank";

export type SimpleAttribute =
  | "abstract"
  | "allocatable"
  | "asynchronous"
  | "automatic"
  | "contiguous"
  | "deferred"
  | "external"
  | "intrinsic"
  | "kind"
  | "len"
  | "non_overridable"
  | "nopass"
  | "optional"
  | "parameter"
  | "pointer"
  | "private"
  | "protected"
  | "public"
  | "save"
  | "static"
  | "target"
  | "value"
  | "volatile";

/** `bind(c, name=...)` */
export type Bind = Node<"bind", { name: Expression | undefined }>;

export type Attribute =
  | Node<SimpleAttribute>
  | Bind
  | Node<"intent", { intent: "in" | "out" | "inout" }>
  /** In a `dimension` or `codimension` statement the entities have the shapes, and this one is empty. */
  | Node<"dimension" | "codimension", { shape: ArraySpec }>
  | Node<"pass", { argument: string | undefined }>
  | Node<"extends", { parent: string }>;

/** `3*0.0` in a DATA statement. */
export interface DataValue {
  readonly repeat: Expression | undefined;
  readonly value: Expression;
}

export type Initializer =
  /** `= value` and `=> value` */
  | Node<"value" | "target", { value: Expression }>
  /** `/1, 2*0/` */
  | Node<"data", { values: readonly DataValue[] }>;

/**
 * One declared name. Wherever a generic specification may stand for a name it is spelled without blanks:
 * `operator(+)`, `operator(==)` (also for `.eq.`), `operator(.dot.)`, `assignment(=)`, `write(formatted)`.
 * A COMMON block in a `save` or `bind` statement is `/name/`.
 */
export interface Entity {
  readonly at: Position;
  readonly name: string;
  readonly shape: ArraySpec | undefined;
  readonly coshape: ArraySpec | undefined;
  /** The `*10` of `character name*10`. */
  readonly length: Length | undefined;
  readonly initializer: Initializer | undefined;
  /** Those of its statement, but `trailing` has only what follows the entity's own line. */
  readonly comments: Comments;
}

export type TypeDeclaration = Node<
  "variables",
  { type: TypeSpec; attributes: readonly Attribute[]; entities: readonly Entity[] }
>;

/** `procedure(interface), attributes :: entities` */
export type ProcedureDeclaration = Node<
  "procedures",
  { interface: Name | TypeSpec | undefined; attributes: readonly Attribute[]; entities: readonly Entity[] }
>;

/** `generic, public :: name => specifics`, in a type or a specification part. */
export type Generic = Node<
  "generic",
  { name: string; attributes: readonly Attribute[]; specifics: readonly Name[]; comments: Comments }
>;

export type Binding =
  /** `procedure(interface), attributes :: name => target`; a list gives one binding for each name. */
  | Node<
      "specific",
      {
        name: string;
        interface: Name | undefined;
        target: Name | undefined;
        attributes: readonly Attribute[];
        comments: Comments;
      }
    >
  | Generic
  | Node<"final", { procedures: readonly Name[] }>;

export type DerivedType = Node<
  "type",
  {
    name: string;
    attributes: readonly Attribute[];
    /** They are declared among the components, with the attribute `kind` or `len`. */
    parameters: readonly Name[];
    sequence: boolean;
    privateComponents: boolean;
    privateBindings: boolean;
    components: readonly (TypeDeclaration | ProcedureDeclaration)[];
    bindings: readonly Binding[];
    comments: Comments;
  }
>;

export interface Interface {
  readonly tag: "interface";
  readonly at: Position;
  /** The generic specification, if it has one. */
  readonly name: string | undefined;
  readonly abstract: boolean;
  readonly bodies: readonly Procedure[];
  /** Named by `procedure` and `module procedure` statements. */
  readonly specifics: readonly Name[];
  readonly comments: Comments;
}

/** `local => remote`; without a rename the two are equal. */
export interface UseItem {
  readonly at: Position;
  readonly local: string;
  readonly remote: string;
}

export type Use = Node<
  "use",
  { module: string; nature: "intrinsic" | "non_intrinsic" | undefined; only: boolean; items: readonly UseItem[] }
>;

export interface ImplicitRule {
  readonly type: TypeSpec;
  /** Every letter of the ranges: `a-c, x` is `abcx`. */
  readonly letters: string;
}

export type Declaration =
  | Use
  | Node<"import", { mode: "only" | "none" | "all" | undefined; names: readonly Name[] }>
  | Node<"implicit", { rules: readonly ImplicitRule[] }>
  | Node<"implicit-none", { type: boolean; external: boolean }>
  | TypeDeclaration
  | ProcedureDeclaration
  /**
   * An attribute as a statement: `dimension a(3)`, `public :: operator(+)`, `parameter (n = 3)`, `external f`.
   * A bare `private`, `public` or `save` has no entities.
   */
  | Node<"attribute", { attribute: Attribute; entities: readonly Entity[] }>
  | DerivedType
  | Interface
  | Generic
  | Node<"enum", { enumerators: readonly Entity[]; comments: Comments }>
  /** A statement with several blocks or groups gives a node for each. Blank COMMON has the name "". */
  | Node<"common" | "namelist", { name: string; entities: readonly Entity[] }>
  | Node<"equivalence", { objects: readonly Expression[] }>
  | Node<"data", { objects: readonly ListItem[]; values: readonly DataValue[] }>
  | Node<"cray-pointer", { pointer: Name; pointee: Entity }>
  /** A DEC `structure`. Its fields are not kept. */
  | Node<"structure", { name: string }>;
