import type * as ast from "../../../parsers/fortran/ast.js";
import { failOnName, interfaceOf, resolve, resolveProcedure } from "./resolve.js";
import type { ObjectSymbol, ProcedureSymbol, TypeSymbol } from "./symbols.js";

export function parentName({ node }: TypeSymbol): string | undefined {
  return node.attributes.find((attribute) => attribute.tag === "extends")?.parent;
}

export function parentOf(type: TypeSymbol): TypeSymbol | undefined {
  const name = parentName(type);
  const parent = name === undefined ? undefined : resolve(type.scope, name);
  return parent?.tag === "type" ? parent : undefined;
}

/** The type, then its ancestors as far as they are among the sources. */
export function lineageOf(type: TypeSymbol): TypeSymbol[] {
  const lineage = new Set<TypeSymbol>();
  for (let at: TypeSymbol | undefined = type; at && !lineage.has(at); at = parentOf(at)) lineage.add(at);
  return [...lineage];
}

/** A component, inherited or not, or the ancestor that a parent component stands for. */
export function componentOf(type: TypeSymbol, name: string): ObjectSymbol | TypeSymbol | undefined {
  for (const ancestor of lineageOf(type)) {
    const found = ancestor.components.get(name) ?? (parentName(ancestor) === name ? parentOf(ancestor) : undefined);
    if (found) return found;
  }
  return undefined;
}

/** In the order of a structure constructor. */
export function allComponents(type: TypeSymbol): ObjectSymbol[] {
  return lineageOf(type)
    .reverse()
    .flatMap(({ components }) => [...components.values()]);
}

export type SpecificBinding = Extract<ast.Binding, { tag: "specific" }>;

/** The procedure that a binding names, or the interface of a deferred one. */
export function bindingTarget(binding: SpecificBinding, { scope }: TypeSymbol): ProcedureSymbol {
  const symbol = resolveProcedure(scope, binding.interface ?? binding.target ?? binding);
  return symbol.tag === "procedure" ? symbol : (interfaceOf(symbol) ?? failOnName(scope, symbol, "procedure"));
}

/** The name of the dummy that receives the object. */
export function passedDummy(attributes: readonly ast.Attribute[], procedure: ProcedureSymbol): string | undefined {
  if (attributes.some(({ tag }) => tag === "nopass")) return undefined;
  return attributes.find((attribute) => attribute.tag === "pass")?.argument ?? procedure.dummies[0]?.name;
}
