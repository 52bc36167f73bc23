/** What the names of one translation unit stand for. */

import type {
  Attribute,
  CFile,
  CType,
  Declaration,
  EnumDefinition,
  Member,
  RecordDefinition,
  TypeId,
} from "../../parsers/c/ast.js";
import { groupBy } from "../../source/collections.js";
import type { NumberType } from "../ir.js";
import type { Numbers } from "./numbers.js";

export interface Scope {
  readonly file: CFile;
  readonly numbers: Numbers;
  /** All the declarations of each function and variable. */
  readonly objects: ReadonlyMap<string, readonly Declaration[]>;
  /** The value is undefined where only the compiler knows it, as with the size of a struct. */
  readonly enumerators: Map<string, { readonly type: NumberType; readonly value: bigint | undefined }>;
  readonly enumTypes: Map<TypeId, NumberType>;
  readonly typedefs: Map<TypeId, Resolved>;
}

/** A type without its outer typedefs and qualifiers. */
export interface Resolved {
  readonly type: Exclude<CType, { tag: "reference" | "qualified" }> | RecordDefinition | EnumDefinition;
  readonly constant: boolean;
  readonly volatile: boolean;
  readonly nonnull: boolean;
  /** Those that change the type: `mode` and `vector_size`. */
  readonly attributes: readonly Attribute[];
}

export function newScope(file: CFile, numbers: Numbers): Scope {
  const objects = groupBy(file.declarations, ({ name }) => name);
  const scope: Scope = { file, numbers, objects, enumerators: new Map(), enumTypes: new Map(), typedefs: new Map() };
  // A typedef names only earlier ones, so in this order no chain is followed twice.
  for (const definition of file.types) {
    if (definition.tag !== "typedef") continue;
    scope.typedefs.set(definition.id, withAttributes(resolve(scope, definition.type), definition.attributes));
  }
  return scope;
}

const plain = (type: Resolved["type"]): Resolved => ({
  type,
  constant: false,
  volatile: false,
  nonnull: false,
  attributes: [],
});

export function withAttributes(resolved: Resolved, all: readonly Attribute[]): Resolved {
  const attributes = all.filter(({ name }) => name === "mode" || name.includes("vector_"));
  return attributes.length === 0 ? resolved : { ...resolved, attributes };
}

/** A `typeof` stays only where its operand is neither a type nor the name of a plainly declared object. */
export function resolve(scope: Scope, type: CType): Resolved {
  switch (type.tag) {
    case "qualified": {
      const inner = resolve(scope, type.type);
      const has = (name: "const" | "volatile" | "nonnull"): boolean => type.qualifiers.includes(name);
      return {
        ...inner,
        constant: inner.constant || has("const"),
        volatile: inner.volatile || has("volatile"),
        nonnull: inner.nonnull || has("nonnull"),
      };
    }
    case "reference": {
      const definition = scope.file.types[type.id];
      if (definition && definition.tag !== "typedef") return plain(definition);
      return scope.typedefs.get(type.id) ?? plain({ tag: "basic", name: type.name, complex: false });
    }
    case "typeof": {
      const { operand } = type;
      const declared = operand.tag === "name" ? scope.objects.get(operand.text)?.[0]?.type : undefined;
      const named = operand.tag === "type" ? operand.type : declared && !isTypeof(declared) ? declared : undefined;
      if (!named) return plain(type);
      return type.unqualified ? { ...resolve(scope, named), constant: false, volatile: false } : resolve(scope, named);
    }
    default:
      return plain(type);
  }
}

const isTypeof = (type: CType): boolean => (type.tag === "qualified" ? isTypeof(type.type) : type.tag === "typeof");

const MODE_BYTES: ReadonlyMap<string, number> = new Map(Object.entries({ QI: 1, byte: 1, HI: 2, SI: 4, DI: 8 }));

export function numberOf({ numbers, enumTypes }: Scope, { type, attributes }: Resolved): NumberType | undefined {
  const number =
    type.tag === "basic"
      ? numbers.named(type.name, type.complex)
      : type.tag === "enum"
        ? enumTypes.get(type.id)
        : undefined;
  const [attribute] = attributes;
  if (!number || !attribute) return number;
  const mode = attribute.name === "mode" ? (attribute.arguments[0]?.replaceAll("__", "") ?? "") : "";
  const bytes = mode === "word" || mode === "pointer" ? numbers.size.bytes : MODE_BYTES.get(mode);
  return bytes === undefined ? undefined : { ...number, kind: bytes, bytes };
}

export function recordOf({ type }: Resolved): RecordDefinition | undefined {
  return type.tag === "struct" || type.tag === "union" ? type : undefined;
}

/** The named members, with those of anonymous structs and unions in their place. */
export function namedMembers(scope: Scope, record: RecordDefinition): (Member & { readonly name: string })[] {
  return (record.members ?? []).flatMap((member) => {
    const { name, type } = member;
    if (name !== undefined) return { ...member, name };
    const written = type.tag === "qualified" ? type.type : type;
    const inner = written.tag === "reference" ? scope.file.types[written.id] : undefined;
    return (inner?.tag === "struct" || inner?.tag === "union") && !inner.name ? namedMembers(scope, inner) : [];
  });
}
