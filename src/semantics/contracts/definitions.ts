/** Finds the procedures that a def stands for. */
import type { Def } from "../../parsers/pyi/ast.js";
import type { Binding, Procedure, RecordType } from "../ir.js";
import type { ResultTuple } from "../override.js";
import type { Definition, Target } from "./contract.js";
import { ancestry, findEntity, isNamed, type Namespace, needEntity, procedureOf } from "./names.js";
import { overloadOf, type Reading } from "./overloads.js";
import { checkParameters } from "./signature.js";
import { checkedName, decoratorsOf, invalid, mismatch, nameOf, optionsOf, textOf, type Word } from "./words.js";

/** What all the defs of one file share. */
export interface FileScope extends Pick<Reading, "namespace" | "target" | "callbacks" | "declare"> {
  readonly tuples: ReadonlyMap<string, ResultTuple>;
}

interface Resolved {
  readonly target: Target;
  readonly specifics: readonly { readonly procedure: Procedure | undefined; readonly binding?: Binding }[];
}

/** The name that `@native` gives, if it gives one. */
export function nativeName(word: Word | undefined): string | undefined {
  if (!word) return undefined;
  optionsOf({ ...word, keywords: [] }, 1, []);
  return word.positional[0] && textOf(word.positional[0], "a name", word.at);
}

function resolveBinding({ program }: Namespace, owner: RecordType, written: string): Resolved | undefined {
  const records = ancestry(program, owner.id);
  const bindings = records.flatMap((record) => record.bindings);
  const specific = (binding: Binding): Resolved["specifics"][number] => ({
    procedure: procedureOf(program, binding.procedure),
    binding,
  });
  const generics = records
    .flatMap((record) => record.generics)
    .filter((one) => one.public && isNamed(one.name, written, false));
  if (generics[0]) {
    const names = new Set(generics.toReversed().flatMap(({ specifics }) => specifics));
    const specifics = [...names].flatMap((name) => bindings.find((one) => one.name === name) ?? []).map(specific);
    return { target: { tag: "binding", name: generics[0].name, generic: true }, specifics };
  }
  const binding = bindings.find((one) => isNamed(one.name, written, false));
  if (!binding?.public) return undefined;
  return { target: { tag: "binding", name: binding.name, generic: false }, specifics: [specific(binding)] };
}

function resolveEntity(namespace: Namespace, written: string, at: number): Resolved {
  const { entity, exportedAs } = needEntity(namespace, written, ["generic", "procedure"], "procedure", at);
  if (entity.tag === "procedure" && entity.origin === "abstract") mismatch(`${entity.name} is only an interface`, at);
  const ids = entity.tag === "generic" ? entity.specifics : [entity.id];
  const specifics = ids.map((id) => ({ procedure: procedureOf(namespace.program, id) }));
  return { target: { tag: "entity", id: entity.id, exportedAs }, specifics };
}

function roleOf(def: Def, words: readonly Word[], owner: RecordType | undefined): Definition["role"] {
  if (!owner) return "function";
  if (def.name === "__init__") return "constructor";
  return words.some(({ name }) => name === "staticmethod") ? "static" : "method";
}

const decorators = ["native", "raises", "returns", "check", "nogil"];

export function definitionOf(def: Def, owner: RecordType | undefined, { tuples, ...scope }: FileScope): Definition {
  const { namespace } = scope;
  const words = decoratorsOf(def.decorators, owner ? [...decorators, "staticmethod"] : decorators);
  for (const word of words) if (word.name === "nogil") optionsOf(word, 0, []);
  if (def.body[0]) invalid("a contract is never run, so a def holds only a docstring or '...'", def.body[0].at);
  checkParameters(def);
  const role = roleOf(def, words, owner);
  const native = words.find(({ name }) => name === "native");
  const ownGeneric =
    role === "constructor" && owner && findEntity(namespace, owner.name, ["generic"]) ? owner.name : undefined;
  const written = nativeName(native) ?? ownGeneric ?? def.name;
  const { target, specifics } =
    (owner && resolveBinding(namespace, owner, written)) ||
    resolveEntity(namespace, written, native?.positional[0]?.at ?? def.at);
  if (role === "static" && specifics.some(({ binding }) => binding && (binding.passed || owner?.abstract)))
    mismatch(`${written} needs an object, so it cannot be static`, def.at);
  const isGeneric =
    target.tag === "binding" ? target.generic : namespace.program.entities[target.id]?.tag === "generic";
  const tuple = tuples.get(nameOf(def.returns) ?? "");
  const overloads = specifics.flatMap(({ procedure, binding }) =>
    procedure ? [overloadOf({ ...scope, def, words, role, owner, procedure, binding, isGeneric, tuple })] : [],
  );
  const { at, doc } = def;
  return {
    at,
    name: checkedName(def.name, at),
    doc,
    module: namespace.module,
    owner: owner?.id,
    role,
    target,
    overloads,
  };
}
