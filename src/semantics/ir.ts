/** What the sources mean, in no particular language: names resolved, kinds and constant extents evaluated. */
import type { Diagnostic } from "../source/diagnostic.js";
import type { Position } from "../source/source-map.js";

/** Unique in a program and the same in every run, such as `points::move`. */
export type EntityId = string;

export interface Program {
  /** In path order. Submodules add nothing: their procedures belong to the module that declares them. */
  readonly modules: readonly Module[];
  /** External procedures and COMMON blocks, in path order. */
  readonly globals: readonly Export[];
  /** Everything that an export leads to, private types, specifics and interfaces included. */
  readonly entities: Readonly<Record<EntityId, Entity>>;
  /** The C files that declare entities. All that they export is among the globals. */
  readonly headers?: readonly Header[];
}

export interface Header {
  readonly path: string;
  /** Names of functions, variables and members that are macros too. */
  readonly shadowed: readonly string[];
  /** `inline` functions that are used, and for which it leaves the code to some other file. */
  readonly inline: readonly string[];
  /** Symbols that a file which includes it defines, and that another file may define too. */
  readonly weak: readonly string[];
  /** Whether a library that is not compiled here defines any of its functions. */
  readonly prebuilt: boolean;
  /** Whether the C sources start threads, which may call back. */
  readonly threaded: boolean;
}

export interface Module {
  readonly name: string;
  readonly at: Position;
  readonly doc: string;
  /** The public names, re-exports included, in source order. A type and a generic may share a name. */
  readonly exports: readonly Export[];
}

export interface Export {
  /** Lower case. Operators are spelled `operator(+)`, `operator(==)`, `operator(.cross.)` and `assignment(=)`. */
  readonly name: string;
  readonly entity: EntityId;
}

export type Entity = Procedure | Generic | Variable | Constant | RecordType | CommonBlock | Enumeration;

interface Declared {
  readonly id: EntityId;
  readonly name: string;
  /** The module that declares it. */
  readonly module: string | undefined;
  readonly at: Position;
  /** Plain text, without comment marks or documentation commands. */
  readonly doc: string;
  /** Only for what C declares. */
  readonly c?: CDeclaration;
}

export interface CDeclaration {
  /** The path of a `Header`. */
  readonly header: string;
  /** How C code that includes it names the entity. Empty for an incomplete type and for a function type. */
  readonly spelling: string;
  readonly macro?: boolean;
  /** Why no C code can reach it for Python, such as a symbol that the library lacks. */
  readonly obstacle?: Diagnostic | undefined;
}

/** A named C enum. Its enumerators are exported too. */
export interface Enumeration extends Declared {
  readonly tag: "enumeration";
  readonly enumerators: readonly EntityId[];
}

export interface Procedure extends Declared {
  readonly tag: "procedure";
  /**
   * `module`: a module procedure, or an external one that a module's interface block declares.
   * `external`: no module declares it. `abstract`: only an interface, as of a dummy procedure or a deferred binding.
   */
  readonly origin: "module" | "external" | "abstract";
  readonly dummies: readonly Dummy[];
  readonly result: Data | undefined;
  readonly elemental: boolean;
  readonly pure: boolean;
  /** Present for `bind(C)`: the binding label. */
  readonly bindName: string | undefined;
  /** Whether its body is among the sources. */
  readonly defined: boolean;
  /** An interface that nothing declares, and that the calls of a dummy procedure show. */
  readonly inferred?: boolean;
  /** An interface that a contract has put in the place of a declared one, to give it extents. */
  readonly restated?: boolean;
  /** From `malloc` attributes: the functions that free the result. `alone` if that is their only argument. */
  readonly freedBy?: readonly {
    readonly procedure: EntityId;
    readonly name: string;
    readonly dummy: number;
    readonly alone: boolean;
  }[];
}

/** One scope's view of a generic name: all the specifics that it has there, from whatever module. */
export interface Generic extends Declared {
  readonly tag: "generic";
  readonly specifics: readonly EntityId[];
}

export interface Variable extends Declared {
  readonly tag: "variable";
  readonly data: Data;
  readonly protected: boolean;
  /** For a member of COMMON: the block as the variable's own scope declares it. */
  readonly common?: CommonLayout | undefined;
}

/** A parameter or enumerator. Its shape and length are explicit where they could be evaluated. */
export interface Constant extends Declared {
  readonly tag: "constant";
  readonly data: Data;
}

export interface CommonLayout {
  /** The name of blank COMMON is empty. */
  readonly name: string;
  readonly members: readonly Data[];
  /** Present for `bind(C)`: the binding label. */
  readonly bindName?: string | undefined;
}

/** As the first declaration in path order has it. */
export interface CommonBlock extends Declared, CommonLayout {
  readonly tag: "common";
}

export interface RecordType extends Declared {
  readonly tag: "record";
  readonly parent: EntityId | undefined;
  readonly abstract: boolean;
  /** `sequence` and `bind(C)` types cannot be extended. */
  readonly layout: "extensible" | "sequence" | "c";
  /** Whether it has kind or length parameters. */
  readonly parameterized: boolean;
  readonly finalized: boolean;
  /** These three list what the type itself declares, private parts too, and nothing that it inherits. */
  readonly components: readonly Component[];
  readonly bindings: readonly Binding[];
  readonly generics: readonly GenericBinding[];
}

export interface Component extends Data {
  readonly public: boolean;
  readonly initialized: boolean;
  /** For a procedure pointer, the dummy that receives the object; undefined under `nopass`. */
  readonly passed: string | undefined;
  /** The width of a bit-field. */
  readonly bits?: number | undefined;
}

export interface Binding {
  readonly name: string;
  readonly at: Position;
  readonly doc: string;
  readonly public: boolean;
  readonly deferred: boolean;
  readonly procedure: EntityId;
  /** The dummy that receives the object; undefined under `nopass`. */
  readonly passed: string | undefined;
}

export interface GenericBinding {
  /** Spelled as an export's name is. */
  readonly name: string;
  readonly at: Position;
  readonly doc: string;
  readonly public: boolean;
  /** Names of bindings, which may be inherited. */
  readonly specifics: readonly string[];
}

/** Anything with a type and a shape: a variable, component, dummy or result. */
export interface Data {
  readonly name: string;
  readonly at: Position;
  readonly doc: string;
  readonly type: Type;
  readonly shape: Shape;
  readonly storage: "plain" | "allocatable" | "pointer";
  readonly target: boolean;
  readonly contiguous: boolean;
  readonly volatile: boolean;
  readonly asynchronous: boolean;
  readonly coarray: boolean;
  /** C's `const`. */
  readonly constant?: boolean;
}

export type Intent = "in" | "out" | "inout";

export interface Dummy extends Data {
  /** As declared. */
  readonly intent: Intent | undefined;
  readonly optional: boolean;
  readonly value: boolean;
  /** A C pointer that must not be null. */
  readonly nonnull?: boolean;
  /** What a Doxygen `\param[...]` says. */
  readonly documentedIntent?: Intent | undefined;
  /** The extents in a Doxygen `dimension (...)`, where they hold without condition and use only integer dummies. */
  readonly documentedExtents?: readonly Expression[] | undefined;
}

export type Type =
  | NumberType
  | CharacterType
  | PointerType
  | { readonly tag: "record"; readonly record: EntityId; readonly polymorphic: boolean }
  /** `class(*)` */
  | { readonly tag: "any" }
  /** `type(*)` */
  | { readonly tag: "assumed" }
  /** `c_ptr` and `c_funptr` */
  | { readonly tag: "address"; readonly of: "data" | "procedure" }
  /** Without an explicit interface, `result` is the declared type, if there is one. */
  | {
      readonly tag: "procedure";
      /** Declared, or else derived from the calls of a dummy procedure. */
      readonly interface: EntityId | undefined;
      readonly result: Type | undefined;
      /** Why the calls give no interface, with the arguments of the call at fault. */
      readonly unclear?: { readonly reason: string; readonly at: Position; readonly dummies: readonly Dummy[] };
    }
  /** The `*` dummy of an alternate return. */
  | { readonly tag: "label" }
  /** It could not be worked out. Only the entities that need it are left out, for this reason. */
  | { readonly tag: "unknown"; readonly reason: Diagnostic };

export interface NumberType {
  readonly tag: "number";
  readonly family: "integer" | "unsigned" | "real" | "complex" | "logical";
  /** The Fortran kind number. */
  readonly kind: number;
  /** The storage size of one value: both parts, for a complex one. */
  readonly bytes: number;
  /** Binary digits of precision, which tell apart reals of one size. 0 for the other families. */
  readonly digits: number;
  /** C's plain `char`, of which strings are made. */
  readonly character?: boolean;
}

/** A C pointer to data. A pointer to a function is a `procedure`. */
export interface PointerType {
  readonly tag: "pointer";
  /** Undefined for `void`. */
  readonly target: Type | undefined;
  /** Whether the target is `const`. */
  readonly constant: boolean;
  /** `T *p` is scalar. `T a[n][3]` and `T (*p)[3]` are explicit, and the first `upper` may be undefined. */
  readonly shape: Shape;
  /** In place of a shape: the number of elements, or of bytes for `void`, in an array of any rank. */
  readonly length?: Expression | undefined;
  /** The target's type without typedefs and qualifiers, such as `unsigned char`. Equal types have equal names. */
  readonly targetName: string;
}

export interface CharacterType {
  readonly tag: "character";
  readonly kind: number;
  readonly length: Expression | "assumed" | "deferred";
}

export type Shape =
  | { readonly tag: "scalar" }
  /** Explicit shape, or assumed size where the last `upper` is undefined. In a C array, the last varies fastest. */
  | { readonly tag: "explicit"; readonly bounds: readonly Bounds[]; readonly rowMajor?: boolean }
  /** Assumed shape, or the deferred shape of an allocatable or pointer. */
  | { readonly tag: "assumed"; readonly rank: number }
  | { readonly tag: "assumedRank" };

export interface Bounds {
  readonly lower: Expression;
  readonly upper: Expression | undefined;
}

/** An integer that may depend on a call's arguments. Constant parts are folded; a truth value is 0 or 1. */
export type Expression =
  | { readonly tag: "integer"; readonly value: number }
  /** An integer or logical dummy, or what `path` selects in it: `self%grid%n`, `dims(2)` (a zero-based offset). */
  | { readonly tag: "dummy"; readonly name: string; readonly path: readonly (string | number)[] }
  /** An integer variable of a module or in COMMON. */
  | { readonly tag: "variable"; readonly entity: EntityId }
  /** The extent of a dummy, or of a component of it, in a zero-based dimension; without one, the whole size. */
  | {
      readonly tag: "size";
      readonly name: string;
      readonly path: readonly string[];
      readonly dimension: number | undefined;
    }
  | { readonly tag: "length"; readonly name: string; readonly trimmed: boolean }
  | { readonly tag: "operation"; readonly operator: Operator; readonly operands: readonly Expression[] }
  /** Valid, but beyond the forms above, such as a call of the user's own function. */
  | {
      readonly tag: "opaque";
      readonly text: string;
      readonly reason?: Diagnostic;
      readonly portable?: PortableExpression | undefined;
      /** For a callback's extent: its value in terms of the dummies of the procedure that takes the callback. */
      readonly outer?: Expression;
    };

/** Fortran text that needs only intrinsics, these dummies, and these entities under these names. */
export interface PortableExpression {
  readonly text: string;
  readonly dummies: readonly string[];
  readonly entities: Readonly<Record<string, EntityId>>;
  /** The components and bindings that it selects, which must be public. */
  readonly members: readonly { readonly record: EntityId; readonly name: string }[];
}

/**
 * `negate`, `abs` and `not` take one operand, `choose` takes (condition, then, else), and the others take two.
 * `/` and `mod` truncate, as in Fortran and C; `//` and `modulo` floor, as in Python.
 */
export type Operator =
  | "+"
  | "-"
  | "*"
  | "/"
  | "//"
  | "**"
  | "mod"
  | "modulo"
  | "|"
  | "&"
  | "min"
  | "max"
  | "negate"
  | "abs"
  | "=="
  | "!="
  | "<"
  | "<="
  | ">"
  | ">="
  | "and"
  | "or"
  | "not"
  | "choose";
