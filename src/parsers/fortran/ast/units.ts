import type { SourceForm } from "../../../preprocessing/fortran/options.js";
import type { Comments, Directive, StatementText } from "../../../preprocessing/fortran/statement.js";
import type { Position } from "../../../source/source-map.js";
import type { Bind, Declaration } from "./declarations.js";
import type { Name, Node, TypeSpec } from "./expressions.js";

export type { Directive, StatementText } from "../../../preprocessing/fortran/statement.js";

export interface FortranFile {
  readonly path: string;
  readonly form: SourceForm;
  /** Whether it went through the C preprocessor. */
  readonly preprocessed: boolean;
  /** The paths that `#include` and `include` read, at any depth, each once. */
  readonly includes: readonly string[];
  /** The modules that it defines, and its submodules as `ancestor:name`. */
  readonly provides: readonly string[];
  /** What any scope in it uses, and the parents of its submodules, each once, other than what it provides itself. */
  readonly requires: readonly Requirement[];
  /** A main program is the unit with the tag `program`. */
  readonly units: readonly ProgramUnit[];
}

export interface Requirement {
  readonly at: Position;
  /** Spelled as in `provides`. */
  readonly name: string;
  /** Whether every use says `intrinsic`. */
  readonly intrinsic: boolean;
}

export interface Scope {
  /** The start of its first statement. */
  readonly at: Position;
  /** Just past the last character of its END statement. */
  readonly endAt: Position;
  readonly declarations: readonly Declaration[];
  /** Those after `contains`. */
  readonly procedures: readonly Procedure[];
  readonly comments: Comments;
}

export interface Module extends Scope {
  readonly tag: "module";
  readonly name: string;
}

export interface Submodule extends Scope {
  readonly tag: "submodule";
  readonly name: string;
  readonly ancestor: string;
  readonly parent: string | undefined;
}

export interface BlockData extends Scope {
  readonly tag: "block-data";
  readonly name: string | undefined;
}

export interface MainProgram extends Scope {
  readonly tag: "program";
  readonly name: string | undefined;
  readonly body: Body;
}

export type Prefix = "elemental" | "impure" | "module" | "non_recursive" | "pure" | "recursive" | "simple";

export interface Dummy {
  readonly at: Position;
  /** `*` for an alternate return. */
  readonly name: string;
  /** Only `trailing` is filled: what follows its line in a dummy list that spans lines. */
  readonly comments: Comments;
}

export interface Heading {
  readonly at: Position;
  readonly name: string;
  readonly dummies: readonly Dummy[];
  readonly result: Name | undefined;
  readonly bind: Bind | undefined;
  readonly comments: Comments;
}

export interface Procedure extends Scope, Heading {
  /** `module-procedure` is a body that takes its heading from an interface in an ancestor. */
  readonly tag: "subroutine" | "function" | "module-procedure";
  readonly prefixes: readonly Prefix[];
  /** The type before `function`. */
  readonly type: TypeSpec | undefined;
  readonly entries: readonly Heading[];
  readonly body: Body;
  /** The `f2py` lines between its first and last statements, other than those of procedures within it. */
  readonly directives: readonly Directive[];
}

export type ProgramUnit = Module | Submodule | BlockData | MainProgram | Procedure;

/**
 * Executable statements and statement functions, unparsed: `parseBody` reads them. A `block` statement is followed by
 * the block's declarations, and `entry` marks where an entry starts.
 */
export type Body = readonly (
  | StatementText
  | Node<"declarations", { declarations: readonly Declaration[] }>
  | Node<"entry", { name: string }>
)[];
