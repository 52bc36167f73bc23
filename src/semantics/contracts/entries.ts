/** Gathers what the statements of the contracts say. */
import type { Assignment, Class, Def, Expression, Statement } from "../../parsers/pyi/ast.js";
import { recover } from "../../source/attempt.js";
import { type Diagnostic, diagnostic } from "../../source/diagnostic.js";
import { limits } from "../../source/limits.js";
import type { Position } from "../../source/source-map.js";
import type { RecordType } from "../ir.js";
import type { ResultTuple } from "../override.js";
import { type Definition, memberKey, type Naming } from "./contract.js";
import { definitionOf, type FileScope, nativeName } from "./definitions.js";
import { findEntity, isNamed, type Namespace, needEntity, stale } from "./names.js";
import { checkDistinct, checkedName, decoratorsOf, invalid, nameOf, optionsOf, textOf, wordOf } from "./words.js";

/** A name that a contract gives out in a namespace or a class. */
interface Claim {
  readonly name: string;
  readonly at: Position;
  readonly namespace: Namespace;
  readonly owner: RecordType | undefined;
}

const anyEntity = ["record", "generic", "procedure", "variable", "constant", "common", "enumeration"] as const;

function membersOf({ components, bindings, generics }: RecordType): { readonly name: string }[] {
  return [...components, ...bindings, ...generics].filter((member) => member.public);
}

export function isCallback(statement: Statement): statement is Def {
  return statement.tag === "def" && statement.decorators.some((node) => wordOf(node)?.name === "callback");
}

export function isTuple(statement: Statement): statement is Class {
  return statement.tag === "class" && statement.bases.some(({ value }) => nameOf(value) === "NamedTuple");
}

/** `name = native("old")` is short for a def that keeps the parameters, where that brings a procedure from elsewhere. */
function asDef({ at, name, value }: Assignment, isMethod: boolean): Def {
  const plain = { at, annotation: undefined, default: undefined };
  const rest = { ...plain, name: "args", passing: "rest" } as const;
  const parameters = isMethod ? [{ ...plain, name: "self", passing: "either" } as const, rest] : [rest];
  return {
    tag: "def",
    at,
    name,
    decorators: value ? [value] : [],
    parameters,
    returns: undefined,
    doc: undefined,
    body: [],
  };
}

export class Entries {
  readonly definitions: Definition[] = [];
  readonly namings: Record<string, Naming> = Object.create(null);
  readonly tuples: ResultTuple[] = [];
  readonly diagnostics: Diagnostic[] = [];
  readonly #claims: Claim[] = [];
  /** What has been renamed or hidden, as opposed to defined. */
  readonly #named = new Set<string>();

  /** A faulty entry is reported, and the others are still read. */
  attempt(read: () => void): void {
    if (this.diagnostics.length >= limits.faultsPerFile) return;
    recover(read, (fault) => void this.diagnostics.push(fault));
  }

  addTuple(node: Class, namespace: Namespace): ResultTuple {
    decoratorsOf(node.decorators, []);
    const fields = node.body.map((field) =>
      field.tag === "assignment" && !field.value && !field.name.startsWith("_")
        ? { name: checkedName(field.name, field.at), at: field.at }
        : invalid("expected a field, as in 'x: ...'", field.at),
    );
    checkDistinct(fields);
    if (fields.length === 0) invalid(`${node.name} has no fields`, node.at);
    const tuple = { at: node.at, name: node.name, module: namespace.module, doc: node.doc ?? "", fields };
    this.#claim(node, namespace, undefined);
    this.tuples.push(tuple);
    return tuple;
  }

  addAll(statements: readonly Statement[], scope: FileScope, owner?: RecordType): void {
    for (const statement of statements) this.attempt(() => this.#add(statement, scope, owner));
  }

  #add(statement: Statement, scope: FileScope, owner: RecordType | undefined): void {
    if (statement.tag === "import") return;
    if (statement.tag === "def") this.#define(statement, scope, owner);
    else if (statement.tag === "class" && !owner) this.#addClass(statement, scope);
    // `x: float` changes nothing, but must name something.
    else if (statement.tag === "assignment" && !statement.value)
      this.#keyOf(statement.name, statement.at, scope.namespace, owner);
    else if (statement.tag === "assignment") this.#rename(statement, scope, owner);
    else if (statement.tag === "expression") this.#hide(statement.value, scope.namespace, owner);
    else invalid("a contract cannot hold this statement", statement.at);
  }

  #claim({ name, at }: Def | Class | Assignment, namespace: Namespace, owner: RecordType | undefined): void {
    this.#claims.push({ name: checkedName(name, at), at, namespace, owner });
  }

  #name(key: string, naming: Naming, at: Position, isDefinition = false): void {
    if (this.#named.has(key) || (!isDefinition && key in this.namings))
      invalid("an earlier entry has dealt with this name", at, "remove one of the two");
    if (!isDefinition) this.#named.add(key);
    this.namings[key] = naming;
  }

  #keyOf(written: string, at: Position, namespace: Namespace, owner: RecordType | undefined): string {
    if (!owner) return needEntity(namespace, written, anyEntity, "entity", at).entity.id;
    const known = membersOf(owner).map(({ name }) => name);
    const name = known.find((one) => isNamed(one, written, owner.c !== undefined));
    return memberKey(owner.id, name ?? stale(`${owner.name} declares no member '${written}'`, at, written, known));
  }

  #define(def: Def, scope: FileScope, owner: RecordType | undefined): void {
    const definition = definitionOf(def, owner, scope);
    const { target } = definition;
    const key = target.tag === "entity" ? target.id : memberKey(owner?.id ?? "", target.name);
    this.#name(key, { hidden: true }, def.at, true);
    this.#claim(def, scope.namespace, owner);
    this.definitions.push(definition);
  }

  #addClass(node: Class, scope: FileScope): void {
    const [native] = decoratorsOf(node.decorators, ["native"]);
    if (native) optionsOf(native, 1, []);
    const { entity } = needEntity(scope.namespace, nativeName(native) ?? node.name, ["record"], "type", node.at);
    for (const { value, at } of node.bases) {
      const base = findEntity(scope.namespace, nameOf(value) ?? "", ["record"])?.entity;
      if (!base || base.id !== entity.parent) invalid("a class takes its bases from the source", at);
    }
    this.#name(entity.id, { name: native && node.name, doc: node.doc }, node.at);
    this.#claim(node, scope.namespace, undefined);
    this.addAll(node.body, scope, entity);
  }

  #rename(node: Assignment, scope: FileScope, owner: RecordType | undefined): void {
    const { namespace } = scope;
    const word = node.value && wordOf(node.value);
    if (word?.name !== "native") invalid(`expected ${node.name} = native("old_name")`, node.at);
    optionsOf(word, 1, []);
    const written = textOf(word.positional[0], "a name", word.at);
    const isMember = owner && membersOf(owner).some(({ name }) => isNamed(name, written, owner.c !== undefined));
    if (owner ? !isMember && findEntity(namespace, written, ["generic", "procedure"]) : written.includes(".")) {
      this.#define(asDef(node, owner !== undefined), scope, owner);
      return;
    }
    const key = this.#keyOf(written, word.at, namespace, owner);
    this.#name(key, { name: node.name }, node.at);
    this.#claim(node, namespace, owner);
  }

  #hide(node: Expression, namespace: Namespace, owner: RecordType | undefined): void {
    const word = wordOf(node);
    if (word?.name !== "hide") invalid("a contract cannot hold this statement", node.at);
    optionsOf(word, Infinity, []);
    for (const name of word.positional) {
      const key = (): string => this.#keyOf(textOf(name, "a name", name.at), name.at, namespace, owner);
      this.attempt(() => this.#name(key(), { hidden: true }, name.at));
    }
  }

  /** The names that stay as the sources have them. */
  #untouched({ namespace, owner }: Claim): string[] {
    if (owner) return membersOf(owner).flatMap(({ name }) => (memberKey(owner.id, name) in this.namings ? [] : [name]));
    const { exports, submodules, module } = namespace;
    // A generic that shares its name with a type or a specific goes with it.
    const touched = new Set(exports.filter(({ entity }) => entity in this.namings).map(({ name }) => name));
    const reserved = module ? [] : ["FortranError", "StatusError", ...submodules];
    return [...exports.flatMap(({ name }) => (touched.has(name) ? [] : [name])), ...reserved];
  }

  /** Once all are read, since a later entry may free a name. */
  checkClaims(): void {
    const taken = new Map<Namespace | RecordType, Set<string>>();
    for (const claim of this.#claims) {
      const scope = claim.owner ?? claim.namespace;
      const names = taken.get(scope) ?? new Set(this.#untouched(claim));
      const help = "choose another name, or rename or hide what has it";
      if (names.has(claim.name))
        this.diagnostics.push(diagnostic("contract-mismatch", `the name '${claim.name}' is taken`, claim.at, { help }));
      taken.set(scope, names.add(claim.name));
    }
  }
}
