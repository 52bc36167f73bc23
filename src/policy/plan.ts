/** What is wrapped and how. Stubs, docstrings, `inspect` and the glue all read this and decide nothing. */
import type { CommonLayout, Data, Dummy, EntityId, Header, NumberType, Operator, RecordType } from "../semantics/ir.js";
import type { Diagnostic } from "../source/diagnostic.js";
import type { Position } from "../source/source-map.js";
import type { Terms, TuplePlan } from "./overrides/plan.js";

/** Unique in a package whatever the letter case, and fit to be part of a C or Fortran name. */
export type Key = string;

export interface Plan {
  readonly name: string;
  /** Whether a Python callable can run, and call the library, in the middle of a native call. */
  readonly reentrant: boolean;
  readonly hasFortran: boolean;
  readonly openmp: boolean;
  readonly prebuilt: boolean;
  /** Whether the package has a `StatusError`. */
  readonly raisesStatus: boolean;
  readonly defaultInteger: NumberName;
  readonly defaultLogical: NumberName;
  readonly root: Namespace;
  readonly modules: readonly Namespace[];
  readonly functions: Readonly<Record<Key, FunctionPlan>>;
  readonly members: Readonly<Record<Key, MemberPlan>>;
  /** Parents come before their children. */
  readonly classes: Readonly<Record<Key, ClassPlan>>;
  readonly callbacks: Readonly<Record<Key, CallbackPlan>>;
  /** The types that the glue declares twins of, to reach private state for extents, pickles and copies. */
  readonly twins: Readonly<Record<EntityId, Twin>>;
  /** How the glue names the types and variables that declarations mention. */
  readonly accesses: Readonly<Record<EntityId, Access>>;
  readonly headers: readonly HeaderPlan[];
  readonly report: readonly ReportEntry[];
}

export interface HeaderPlan extends Header {
  /** The generated file that includes it. */
  readonly glue: string;
}

export type ReportEntry = { readonly name: string; readonly kind: EntityKind; readonly at: Position } & (
  | { readonly status: "wrapped"; readonly signature: string; readonly remarks: readonly string[] }
  | { readonly status: "skipped"; readonly diagnostic: Diagnostic }
);

export type EntityKind = "function" | "generic" | "class" | "method" | "component" | "variable" | "constant";

/** The package, a module, a COMMON block, or a variable or constant of a private type. */
export interface Namespace {
  /** Empty for the package. */
  readonly name: string;
  readonly doc: string;
  readonly entries: readonly Entry[];
}

/** Several entries may share a key: a re-export is the same Python object. */
export type Entry =
  | { readonly tag: "function" | "member" | "class"; readonly name: string; readonly key: Key }
  | { readonly tag: "tuple"; readonly name: string; readonly key: Key; readonly tuple: TuplePlan }
  | {
      readonly tag: "namespace" | "enumeration";
      readonly name: string;
      readonly key: Key;
      readonly namespace: Namespace;
    };

export interface FunctionPlan {
  readonly key: Key;
  readonly name: string;
  /** The namespace in which it is known by `name`, for a method that of its class. */
  readonly module: string;
  readonly doc: string;
  /** A method's or operator's first parameter is `self`. An operator that finds no match gives NotImplemented. */
  readonly role: "function" | "method" | "static" | "operator" | "constructor";
  /** Whether the arguments choose among the overloads. Otherwise there is exactly one. */
  readonly generic: boolean;
  readonly overloads: readonly Call[];
}

export interface Call {
  /** Calls that differ only in their parameters share one shim. */
  readonly shim: Key;
  readonly action: Action;
  readonly doc: string;
  /** In the shim's order. A function's result is the first. Those flagged `returned` are Python's results, in order. */
  readonly args: readonly Argument[];
  readonly hasResult: boolean;
  /** The places of alternate returns among the dummies. The first argument is then no dummy: it gets the one taken. */
  readonly exits?: readonly number[] | undefined;
  /** The procedure has optional dummies that are not among `args`, so the shim must name the others. */
  readonly byKeyword?: boolean;
  /** The Fortran procedure is `bind(C)`. */
  readonly bindC?: boolean;
  /** In Python's order: required, then optional, then keyword-only. */
  readonly parameters: readonly Parameter[];
  readonly flags: readonly CallFlag[];
  readonly terms?: Terms;
  /** Sentences for the docstring and `inspect`, such as what is not checked. */
  readonly remarks: readonly string[];
}

export interface Parameter {
  readonly name: string;
  /** An index into `args`, or the `out=` of an elemental procedure. */
  readonly argument: number | "out";
  /** All but required ones default to the argument's `literal`, or else to None. */
  readonly kind: "required" | "optional" | "keyword";
  /** For a keyword that has no default. */
  readonly required?: boolean;
}

/** `enum fr_procedure_flag` of runtime/ferrule.h tells what each means. */
export type CallFlag =
  | "elemental"
  | "loops"
  | "nogil"
  | "callsBack"
  | "notReentrant"
  | "keeps"
  | "storesStatic"
  | "storesHeap"
  | "onlyPoints"
  | "settles";

export interface Argument {
  readonly name: string;
  readonly declared: Dummy;
  readonly element: Element;
  readonly rank: number | "any";
  /** `enum fr_source`. A parameter for a `made` or `given` argument asks for it, or brings a buffer, length or type. */
  readonly source: "passed" | "made" | "given" | "bound";
  readonly flags: readonly ArgumentFlag[];
  /** For explicit shape and assumed size, where an undefined one is not checked; or those of a callable's `sizedByCall` arrays. */
  readonly extents?: readonly (Formula | undefined)[] | undefined;
  /** In characters, where the source fixes it. */
  readonly length?: Formula | undefined;
  /** The default, or the value of an argument that is no parameter. It fills an array. */
  readonly value?: Formula | undefined;
  /** The same as a Python literal. */
  readonly literal?: string | undefined;
  /** For a C pointer that Python gets to own. */
  readonly destructor?: Destructor | undefined;
  /** For a C pointer, in place of the usual rule: the argument that keeps it alive, or -1 for none. */
  readonly keptBy?: number | undefined;
  /** C takes the address of this pointer, as in `destroy(&handle)`. */
  readonly byAddress?: boolean;
}

/** A C function that takes one pointer, and frees it. */
export interface Destructor {
  readonly key: Key;
  readonly header: string;
  readonly name: string;
  readonly byAddress: boolean;
}

/** `enum fr_arg_flag` of runtime/ferrule.h tells what each means. */
export type ArgumentFlag =
  | "written"
  | "returned"
  | "optional"
  | "nullable"
  | "descriptor"
  | "inPlace"
  | "strided"
  | "sequence"
  | "target"
  | "kept"
  | "inferred"
  | "givenBack"
  | "borrowed"
  | "constant"
  | "polymorphic"
  | "exactText"
  | "selector"
  | "reassociated"
  | "copied"
  | "unnamed"
  | "required"
  | "sizedByCall"
  | "received"
  | "takesNone"
  | "nonnull"
  | "flat"
  | "freed"
  | "byValue"
  | "accumulates"
  | "terminated";

export type NumberName =
  | `${"int" | "uint" | "bool"}${8 | 16 | 32 | 64}`
  | "float32"
  | "float64"
  | "longdouble"
  | "complex64"
  | "complex128"
  | "clongdouble";

export type Element =
  | { readonly tag: "number"; readonly name: NumberName; readonly type: NumberType }
  | { readonly tag: "text"; readonly wide: boolean }
  | { readonly tag: "object"; readonly class: Key }
  /** `class(*)` */
  | { readonly tag: "any" }
  /** `c_ptr` or `c_funptr`: None, a `Pointer` that native code gave out, or an ndarray going in. */
  | { readonly tag: "address" }
  | { readonly tag: "callable"; readonly callback: Key }
  | PointerElement;

/** A C pointer. As a passed argument it has the rank of the extents that are checked, and those are in reverse order. */
export interface PointerElement {
  readonly tag: "cPointer";
  /** Of the target's type, without `const`. */
  readonly name: string;
  /** Undefined for `void`, and for a type that Python lacks. */
  readonly target: Element | undefined;
  readonly constant: boolean;
  /** `opaque`: Python cannot make a target. `bytes` and `characters` take anything bytes-like. */
  readonly view: "typed" | "opaque" | "bytes" | "characters";
}

/** An integer that the runtime works out from a call's arguments, which it names by their index. */
export type Formula =
  | { readonly tag: "integer"; readonly value: number }
  | { readonly tag: "value"; readonly argument: number }
  | { readonly tag: "element"; readonly argument: number; readonly offset: number }
  | { readonly tag: "size"; readonly argument: number; readonly dimension: number | undefined }
  | { readonly tag: "length"; readonly argument: number; readonly trimmed: boolean }
  /** Follows members from an argument, or from a module variable, to a value, an element, a whole size or an extent. */
  | {
      readonly tag: "read";
      readonly argument: number | undefined;
      readonly members: readonly Key[];
      readonly what: "value" | "size" | { readonly dimension: number } | { readonly offset: number };
    }
  /** What a member's getter gives for those arguments. */
  | { readonly tag: "measure"; readonly member: Key; readonly text: string; readonly operands: readonly number[] }
  | { readonly tag: "operation"; readonly operator: Operator; readonly operands: readonly Formula[] };

/** A public name of a module. */
export interface Access {
  readonly module: string;
  readonly name: string;
}

/** What a shim does. */
export type Action =
  /** The name may be that of a generic or an operator, which is how a private specific is reached. */
  | { readonly tag: "procedure"; readonly access: Access }
  | {
      readonly tag: "external";
      readonly name: string;
      readonly bindName: string | undefined;
      readonly explicit: boolean;
    }
  /** `object` indexes the arguments. It is a type where a `nopass` binding is called without one. */
  | {
      readonly tag: "binding";
      readonly name: string;
      readonly object: number | EntityId;
      /** Where the compiler cannot dispatch the call: the types that the shim tells apart itself. */
      readonly exactTypes?: readonly EntityId[] | undefined;
    }
  /** Evaluates Fortran text, which names the arguments as they were declared and `uses` by their `name`. */
  | {
      readonly tag: "measure";
      readonly text: string;
      readonly uses: readonly { readonly name: string; readonly access: Access }[];
    }
  /** Calls the procedure that the `bound` argument points to. */
  | { readonly tag: "indirect"; readonly argument: number }
  /** Calls a C function: without a name, the one that the `bound` argument points to. */
  | { readonly tag: "cCall"; readonly header: string; readonly callee: string | undefined }
  | Layout
  | { readonly tag: "get" | "set" | "lowerBounds"; readonly subject: Subject; readonly data: Data };

/** No code, but a row of numbers by which the runtime finds a member of a C struct, a variable or a constant. */
export interface Layout {
  readonly tag: "cLayout";
  readonly header: string;
  readonly form: "member" | "bits" | "whole" | "variable" | "macro" | "enumerator";
  /** C's names for it, and for its struct. */
  readonly spelling: string;
  readonly owner: string | undefined;
  /** An array of unknown length. */
  readonly open: boolean;
}

export type Subject =
  | { readonly tag: "variable"; readonly access: Access; readonly component?: string }
  | { readonly tag: "component" }
  /** A component of the type's twin, or of the object that the components `through` lead to from there. */
  | { readonly tag: "hidden"; readonly record: EntityId; readonly through: readonly string[] }
  | { readonly tag: "common"; readonly block: CommonLayout };

export interface MemberPlan {
  readonly key: Key;
  readonly name: string;
  readonly doc: string;
  readonly kind: "component" | "variable" | "constant";
  /** `enum fr_member_flag` of runtime/ferrule.h tells what each means. */
  readonly flags: readonly ("fixed" | "readOnly" | "hidden" | "pointer" | "unsaved" | "bits" | "decayed")[];
  /** Its first argument is the member's value. */
  readonly get: Call;
  /** Undefined for a fixed member, which the runtime writes itself. */
  readonly set: Call | undefined;
  readonly lowerBounds: Call | undefined;
}

/** `enum fr_class_flag` of runtime/ferrule.h tells what each means. */
export type ClassFlag =
  | "abstract"
  | "copyable"
  | "picklable"
  | "assignable"
  | "refers"
  | "refersInline"
  | "movable"
  | "copiesPrivate"
  | "finalized";

export interface ClassPlan {
  readonly key: Key;
  readonly name: string;
  readonly module: string;
  readonly doc: string;
  readonly record: EntityId;
  readonly extensible: boolean;
  /** Whether the glue copies it through its twin, because the compiler would do it wrongly. */
  readonly copiedByGlue?: boolean;
  /** The nearest public ancestor. */
  readonly parent: Key | undefined;
  readonly flags: readonly ClassFlag[];
  /** Components in order, then methods; not those that `parent` gives unchanged. */
  readonly entries: readonly Entry[];
  /** The generic of the same name, tried before the components are set. */
  readonly initializer: Key | undefined;
  /** The callbacks for the deferred bindings of an abstract type that Python can extend. */
  readonly deferred: readonly Key[] | undefined;
  /** Sentences for the docstring and `inspect`, on why Python cannot extend it. */
  readonly remarks?: readonly string[];
  /** For a struct. An incomplete one has no spelling. */
  readonly c?: { readonly header: string; readonly spelling: string };
}

export interface CallbackPlan {
  readonly key: Key;
  /** The interface's name, or the method's for a deferred binding. */
  readonly name: string;
  readonly doc: string;
  /** As the interface has them, after the result. The callable gets those flagged `received`, by position. */
  readonly args: readonly Argument[];
  readonly hasResult: boolean;
  /** Indices into `args` of what the callable returns. Those past `requiredReturns` may be left off. */
  readonly returns: readonly number[];
  readonly requiredReturns: number;
  readonly pure: boolean;
  readonly elemental: boolean;
  readonly bindC: boolean;
  /** It differs from the interface that the source declares, so the compiler must not compare them. */
  readonly restated?: boolean | undefined;
  /** For a deferred binding. `passed` is the argument that is the object. */
  readonly binding: { readonly class: Key; readonly name: string; readonly passed: number } | undefined;
  /** The function that calls a native procedure of this interface, where Python can be given one. */
  readonly native: Key | undefined;
  /** For a C function type. `obstacle` tells why no Python callable can stand in. */
  readonly c?: { readonly header: string; readonly obstacle: string | undefined };
}

export interface Twin {
  readonly key: Key;
  readonly record: RecordType;
}
