/** The symbol tables. They are private to semantics: mutable while they are built, and full of cycles. */
import type * as ast from "../../../parsers/fortran/ast.js";
import type { Diagnostic } from "../../../source/diagnostic.js";
import type { Position } from "../../../source/source-map.js";
import type { ConstantLookup } from "../../../toolchain/module-lookup.js";
import type { FortranTarget } from "../../../toolchain/target.js";
import type { Data, EntityId, Intent } from "../../ir.js";
import type { Value } from "../constants/value.js";
import type { Typed } from "../typing/expressions.js";

/** What all the scopes of one program share. */
export interface Environment {
  readonly target: FortranTarget;
  readonly lookup: ConstantLookup;
  readonly diagnostics: Diagnostic[];
  /** Modules, and submodules as `ancestor:name`. */
  readonly modules: Map<string, Scope>;
  /** The definitions that have a name in the compiled library, by `linkName`. */
  readonly definitions: Map<string, ProcedureSymbol>;
  /** The symbols behind the ids that types and extents mention. */
  readonly identified: Map<EntityId, Identified>;
  /** The types of compound expressions. Without them, nested calls would be typed over and over. */
  readonly typed: WeakMap<ast.Expression, Typed>;
  /** The symbols whose types or values are being worked out, outermost first. */
  readonly pending: ObjectSymbol[];
}

export interface Scope {
  readonly kind: "module" | "submodule" | "block-data" | "procedure" | "interface" | "block";
  readonly name: string;
  /** Undefined for a `block` construct. */
  readonly node: ast.ProgramUnit | undefined;
  readonly file: ast.FortranFile;
  readonly environment: Environment;
  /** A submodule's is set once all files are known. */
  host: Scope | undefined;
  /** The host's names that it sees. */
  imports: "all" | Set<string>;
  readonly symbols: Map<string, AnySymbol>;
  /** Apart from `symbols`, as a generic may share its name with a type or a procedure. */
  readonly generics: Map<string, GenericSymbol>;
  readonly uses: ast.Use[];
  readonly implicit: ast.ImplicitRule[];
  implicitNone: boolean;
  /** What `public` and `private` statements and attributes say. */
  readonly access: Map<string, { readonly public: boolean; readonly at: Position }>;
  defaultPublic: boolean;
  savesAll: boolean;
  readonly commons: Map<string, { readonly at: Position; readonly members: ObjectSymbol[] }>;
  /** The `bind(C)` of COMMON blocks, by their names. */
  readonly commonBinds: Map<string, ast.Bind>;
  /** The procedure that this is the scope of, then its entries. */
  readonly headings: ProcedureSymbol[];
  /** The scopes of the procedures after `contains`. */
  readonly contained: Scope[];
  /** What its `use` statements bring in, once asked for. */
  used: Used | undefined;
  /** What a module offers to those that use it. */
  exports: Namespace | undefined;
}

export interface Namespace {
  readonly names: ReadonlyMap<string, Meaning>;
  /** Modules without a source, all of whose names come along. */
  readonly sourceless: readonly string[];
}

export interface Used {
  /** What only-lists and renames name, by local name. */
  readonly listed: ReadonlyMap<string, Meaning & { readonly at: Position }>;
  readonly whole: readonly (Namespace & { readonly at: Position; readonly renamed: ReadonlySet<string> })[];
}

/** What a name stands for. The generics are the interfaces of that name that merge here. */
export interface Meaning {
  readonly symbol: AnySymbol | undefined;
  readonly generics: readonly GenericSymbol[];
}

export type AnySymbol = ObjectSymbol | ProcedureSymbol | TypeSymbol | NamelistSymbol | ForeignSymbol | UnusableSymbol;

export type Identified = ObjectSymbol | ProcedureSymbol | TypeSymbol;

interface Declared {
  readonly name: string;
  readonly at: Position;
  /** Where the name is declared. */
  readonly scope: Scope;
}

export type Flag = ast.SimpleAttribute | "dummy" | "result" | "common" | "coarray" | "cray-pointer" | "cray-pointee";

/** A variable, constant, dummy or component, or a procedure that an `external` or `procedure` statement declares. */
export interface ObjectSymbol extends Declared {
  readonly tag: "object";
  at: Position;
  type: ast.TypeSpec | undefined;
  length: ast.Length | undefined;
  shape: ast.ArraySpec | undefined;
  /** Few enough for a list. */
  flags: readonly Flag[];
  intent: Intent | undefined;
  initializer: ast.Expression | undefined;
  /** The name in `procedure(name)`, or the interface body of a dummy procedure or procedure pointer. */
  interface: ast.Name | ProcedureSymbol | undefined;
  bind: ast.Bind | undefined;
  pass: string | undefined;
  comments: ast.Comments | undefined;
  /** Whether its statement declares nothing else, so that a plain comment above is about it. */
  alone: boolean;
  /** These two are worked out when first needed. */
  data: Data | undefined;
  value: Value | undefined;
}

/** A procedure or entry with a body, or an interface body. */
export interface ProcedureSymbol {
  readonly tag: "procedure";
  readonly name: string;
  readonly at: Position;
  /** `separate` is the interface of a separate module procedure. */
  readonly role: "definition" | "interface" | "abstract" | "separate";
  readonly heading: ast.Heading;
  readonly node: ast.Procedure;
  /** Its own scope, whose host declares it. */
  readonly inner: Scope;
  /** An alternate return is an object named `*`. A `module procedure` body gets these two from its interface. */
  dummies: readonly ObjectSymbol[];
  result: ObjectSymbol | undefined;
  /** The body of a separate module procedure. */
  implementation: ProcedureSymbol | undefined;
}

export interface TypeSymbol extends Declared {
  readonly tag: "type";
  readonly node: ast.DerivedType;
  readonly components: ReadonlyMap<string, ObjectSymbol>;
}

export interface GenericSymbol extends Declared {
  readonly specifics: (ast.Name | ProcedureSymbol)[];
  readonly comments: ast.Comments[];
}

export interface NamelistSymbol extends Declared {
  readonly tag: "namelist";
  readonly members: string[];
}

/** A name from an intrinsic module, or from one that has no source. */
export interface ForeignSymbol {
  readonly tag: "foreign";
  readonly module: string;
  readonly name: string;
  readonly intrinsic: boolean;
  /** The first module to pass it on by name, and that name. */
  readonly exporter?: Declared;
}

/** A name that two modules give different meanings, or a DEC structure. */
export interface UnusableSymbol {
  readonly tag: "unusable";
  readonly because: string;
}

export function has(symbol: ObjectSymbol, flag: Flag): boolean {
  return symbol.flags.includes(flag);
}

export function addFlag(symbol: ObjectSymbol, flag: Flag): void {
  if (!has(symbol, flag)) symbol.flags = [...symbol.flags, flag];
}

const noFlags: readonly Flag[] = [];

export function newObject(name: string, at: Position, scope: Scope): ObjectSymbol {
  return {
    tag: "object",
    name,
    at,
    scope,
    type: undefined,
    length: undefined,
    shape: undefined,
    flags: noFlags,
    intent: undefined,
    initializer: undefined,
    interface: undefined,
    bind: undefined,
    pass: undefined,
    comments: undefined,
    alone: false,
    data: undefined,
    value: undefined,
  };
}

export function newScope(
  kind: Scope["kind"],
  node: ast.ProgramUnit | undefined,
  outer: Pick<Scope, "file" | "environment">,
  host: Scope | undefined,
): Scope {
  return {
    kind,
    name: node?.name ?? "",
    node,
    file: outer.file,
    environment: outer.environment,
    host,
    imports: "all",
    symbols: new Map(),
    generics: new Map(),
    uses: [],
    implicit: [],
    implicitNone: false,
    access: new Map(),
    defaultPublic: true,
    savesAll: false,
    commons: new Map(),
    commonBinds: new Map(),
    headings: [],
    contained: [],
    used: undefined,
    exports: undefined,
  };
}

/** A name for the symbol that is unique in the program, and by which it can be found again. */
export function identify(symbol: Identified): EntityId {
  const scope = symbol.tag === "procedure" ? symbol.inner : symbol.scope;
  let id = symbol.name;
  for (let outer = symbol.tag === "procedure" ? scope.host : scope; outer; outer = outer.host) {
    // Blocks have no names, so what two of them declare is told apart by its place.
    id = `${outer.kind === "block" ? symbol.at : outer.name}::${id}`;
  }
  scope.environment.identified.set(id, symbol);
  return id;
}
