import type * as ast from "../../../parsers/fortran/ast.js";
import { attempt, recover } from "../../../source/attempt.js";
import { diagnostic } from "../../../source/diagnostic.js";
import type { Binding, Component, EntityId, GenericBinding, RecordType } from "../../ir.js";
import { blockDoc, itemDoc, objectDoc } from "../docs/document.js";
import { bindingTarget, lineageOf, parentName, parentOf, passedDummy } from "../scopes/derived-types.js";
import { interfaceOf } from "../scopes/resolve.js";
import { has, newObject, type ObjectSymbol, type TypeSymbol } from "../scopes/symbols.js";
import { type Lowering, moduleOf } from "./context.js";
import { lowerData } from "./data.js";

export function lowerRecord(id: EntityId, type: TypeSymbol, lowering: Lowering): RecordType {
  const { name, at, node, scope } = type;
  const parameterized = lineageOf(type).some(({ node }) => node.parameters.length > 0);
  // Type parameters are not in scope here, and that is no mistake of the source's.
  const forComponents = parameterized ? { ...lowering, note: () => {} } : lowering;
  const parent = parentOf(type);
  const circular = parent !== undefined && lineageOf(parent).includes(type);
  if (circular) lowering.note(diagnostic("circular-definition", `the type '${name}' extends itself`, at));
  const components = [...type.components.values()].map((component) => lowerComponent(component, node, forComponents));
  return {
    tag: "record",
    id,
    name,
    module: moduleOf(scope),
    at,
    doc: blockDoc(node.comments),
    parent: parent && !circular ? lowering.refer(parent) : undefined,
    abstract: says(node.attributes, "abstract"),
    layout: says(node.attributes, "bind") ? "c" : node.sequence ? "sequence" : "extensible",
    parameterized,
    finalized: node.bindings.some(({ tag }) => tag === "final"),
    components: [...unknownParent(type, lowering), ...components],
    bindings: node.bindings.flatMap((binding) =>
      binding.tag === "specific" ? lowerBinding(binding, type, lowering) : [],
    ),
    generics: lowerGenericBindings(node),
  };
}

function says(attributes: readonly ast.Attribute[], tag: ast.Attribute["tag"]): boolean {
  return attributes.some((attribute) => attribute.tag === tag);
}

function isPublic(attributes: readonly ast.Attribute[], node: ast.DerivedType): boolean {
  return says(attributes, "public") || (!says(attributes, "private") && !node.privateBindings);
}

/** A parent that is not among the sources is a private component of unknown type, so that its state is not overlooked. */
function unknownParent(type: TypeSymbol, lowering: Lowering): Component[] {
  const name = parentName(type);
  if (name === undefined || parentOf(type)) return [];
  const symbol = newObject(name, type.at, type.scope);
  symbol.type = { tag: "derived", at: type.at, name, polymorphic: false, parameters: [] };
  return [{ ...lowerData(symbol, "", lowering), public: false, initialized: false, passed: undefined }];
}

function lowerComponent(symbol: ObjectSymbol, node: ast.DerivedType, lowering: Lowering): Component {
  const declared = has(symbol, "nopass") ? undefined : attempt(() => interfaceOf(symbol));
  return {
    ...lowerData(symbol, objectDoc(symbol), lowering),
    public: has(symbol, "public") || (!has(symbol, "private") && !node.privateComponents),
    initialized: symbol.initializer !== undefined,
    passed: declared && (symbol.pass ?? declared.dummies[0]?.name),
  };
}

function lowerBinding(
  binding: Extract<ast.Binding, { tag: "specific" }>,
  type: TypeSymbol,
  lowering: Lowering,
): Binding[] {
  const { name, at, attributes, comments } = binding;
  return recover(
    () => {
      const procedure = bindingTarget(binding, type);
      return [
        {
          name,
          at,
          doc: itemDoc(comments, true),
          public: isPublic(attributes, type.node),
          deferred: says(attributes, "deferred"),
          procedure: lowering.refer(procedure),
          passed: passedDummy(attributes, procedure),
        },
      ];
    },
    (reason) => {
      lowering.note(reason);
      return [];
    },
  );
}

/** Several statements may add to one generic binding. */
function lowerGenericBindings(node: ast.DerivedType): GenericBinding[] {
  const generics = new Map<string, GenericBinding>();
  for (const binding of node.bindings) {
    if (binding.tag !== "generic") continue;
    const { name, at, attributes, comments } = binding;
    const earlier = generics.get(name);
    generics.set(name, {
      name,
      at: earlier?.at ?? at,
      doc: earlier?.doc || itemDoc(comments, true),
      public: isPublic(attributes, node),
      specifics: [...(earlier?.specifics ?? []), ...binding.specifics.map((specific) => specific.name)],
    });
  }
  return [...generics.values()];
}
