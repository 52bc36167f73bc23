/** What follows from the derived types of the whole program: overrides, hidden pointers and implicit calls. */
import { attempt } from "../../source/attempt.js";
import {
  bindingTarget,
  lineageOf,
  parentName,
  parentOf,
  type SpecificBinding,
} from "../fortran/scopes/derived-types.js";
import { resolveProcedure } from "../fortran/scopes/resolve.js";
import {
  has,
  type ObjectSymbol,
  type ProcedureSymbol,
  type Scope,
  type TypeSymbol,
} from "../fortran/scopes/symbols.js";
import { dataOf } from "../fortran/typing/declared.js";
import { recordOf } from "../fortran/typing/expressions.js";
import type { Type } from "../ir.js";
import { append } from "./lists.js";

export interface BoundProcedure {
  readonly binding: SpecificBinding;
  readonly procedure: ProcedureSymbol;
}

/** What an object of some type is made of, at any depth short of a pointer. */
export interface Contents {
  readonly pointers: boolean;
  /** Whether a copy of it has parts on the heap. */
  readonly allocatables: boolean;
  /** What the compiler calls unasked when the object goes, is assigned, or is read or printed. */
  readonly finalizers: readonly ProcedureSymbol[];
  readonly assignments: readonly BoundProcedure[];
  readonly transfers: readonly BoundProcedure[];
}

const plain: Contents = { pointers: false, allocatables: false, finalizers: [], assignments: [], transfers: [] };
const address: Contents = { ...plain, pointers: true };
const anything: Contents = { ...address, allocatables: true };

export class TypeFacts {
  readonly #children = new Map<TypeSymbol, TypeSymbol[]>();
  readonly #bound = new Map<TypeSymbol, Map<string, readonly BoundProcedure[]>>();
  readonly #contents = new Map<string, Contents>();

  constructor(scopes: readonly Scope[]) {
    for (const { symbols } of scopes) {
      for (const symbol of symbols.values()) {
        const parent = symbol.tag === "type" ? parentOf(symbol) : undefined;
        if (symbol.tag === "type" && parent) append(this.#children, parent, symbol);
      }
    }
  }

  #descendants(type: TypeSymbol): TypeSymbol[] {
    const found = new Set([type]);
    for (const member of found) for (const child of this.#children.get(member) ?? []) found.add(child);
    return [...found].slice(1);
  }

  /** Every procedure that a binding, generic or not, may reach in an object of this declared type. */
  bound(type: TypeSymbol, polymorphic: boolean, name: string): readonly BoundProcedure[] {
    const known = this.#bound.get(type) ?? new Map<string, readonly BoundProcedure[]>();
    const key = polymorphic ? `class ${name}` : name;
    const found = known.get(key) ?? this.#findBound(type, polymorphic, name);
    this.#bound.set(type, known.set(key, found));
    return found;
  }

  #findBound(type: TypeSymbol, polymorphic: boolean, name: string): BoundProcedure[] {
    const lineage = lineageOf(type);
    const generics = lineage.flatMap(({ node }) => node.bindings.filter((binding) => binding.tag === "generic"));
    const specifics = generics.flatMap((generic) => (generic.name === name ? generic.specifics : []));
    const overriders = polymorphic ? this.#descendants(type) : [];
    return (specifics.length > 0 ? specifics : [{ name }]).flatMap((specific) => [
      ...lineage.flatMap((owner) => ownBinding(owner, specific.name)).slice(0, 1),
      ...overriders.flatMap((owner) => ownBinding(owner, specific.name)),
    ]);
  }

  contentsOf(type: Type, scope: Scope): Contents {
    if (type.tag === "number" || type.tag === "character" || type.tag === "label") return plain;
    if (type.tag === "address" || type.tag === "procedure") return address;
    const record = recordOf(type, scope);
    if (type.tag !== "record" || !record) return anything;
    const key = `${type.record} ${type.polymorphic}`;
    const contents = this.#contents.get(key) ?? this.#gather(record, type.polymorphic);
    this.#contents.set(key, contents);
    return contents;
  }

  #gather(start: TypeSymbol, polymorphic: boolean): Contents {
    const types = new Set<TypeSymbol>();
    const families = new Set<TypeSymbol>();
    const add = (type: TypeSymbol, extended: boolean): void => {
      if (families.has(type)) return;
      if (extended) families.add(type);
      for (const member of [...lineageOf(type), ...(extended ? this.#descendants(type) : [])]) types.add(member);
    };
    add(start, polymorphic);
    let [pointers, allocatables] = [false, false];
    for (const owner of types) {
      // A Python class may extend an abstract type, and its instances hold callables.
      pointers ||= isAbstract(owner) || (parentName(owner) !== undefined && !parentOf(owner));
      for (const component of owner.components.values()) {
        const { type, storage } = dataOf(component);
        const record = recordOf(type, owner.scope);
        allocatables ||= storage === "allocatable";
        if (storage === "pointer") pointers = true;
        else if (record) add(record, type.tag === "record" && type.polymorphic);
        else pointers ||= this.contentsOf(type, owner.scope).pointers;
      }
    }
    const all = [...types];
    const bound = (...names: string[]): BoundProcedure[] =>
      all.flatMap((type) => names.flatMap((name) => this.bound(type, false, name)));
    return {
      pointers,
      allocatables,
      finalizers: all.flatMap(finalizersOf),
      assignments: bound("assignment(=)"),
      transfers: bound("read(formatted)", "read(unformatted)", "write(formatted)", "write(unformatted)"),
    };
  }

  /** Whether a pointer can be put in the variable, or in what it points to. */
  canHold(symbol: ObjectSymbol): boolean {
    return (
      has(symbol, "pointer") ||
      (!has(symbol, "external") && this.contentsOf(dataOf(symbol).type, symbol.scope).pointers)
    );
  }
}

export function isAbstract({ node }: TypeSymbol): boolean {
  return node.attributes.some(({ tag }) => tag === "abstract");
}

function ownBinding(owner: TypeSymbol, name: string): BoundProcedure[] {
  return owner.node.bindings.flatMap((binding) => {
    if (binding.tag !== "specific" || binding.name !== name) return [];
    const procedure = attempt(() => bindingTarget(binding, owner));
    return procedure ? [{ binding, procedure }] : [];
  });
}

function finalizersOf({ node, scope }: TypeSymbol): ProcedureSymbol[] {
  const names = node.bindings.flatMap((binding) => (binding.tag === "final" ? binding.procedures : []));
  return names
    .map((name) => attempt(() => resolveProcedure(scope, name)))
    .filter((found) => found?.tag === "procedure");
}
