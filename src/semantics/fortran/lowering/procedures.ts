import type { Dummy, EntityId, Procedure } from "../../ir.js";
import { type DummyDoc, objectDoc, procedureDoc } from "../docs/document.js";
import { bindName, definitionOf } from "../scopes/link.js";
import { has, type ObjectSymbol, type ProcedureSymbol } from "../scopes/symbols.js";
import { type Lowering, moduleOf } from "./context.js";
import { lowerData } from "./data.js";

export function lowerProcedure(id: EntityId, symbol: ProcedureSymbol, lowering: Lowering): Procedure {
  const { name, at, node, role, inner } = symbol;
  const definition = definitionOf(symbol);
  // An interface often leaves the documentation to the definition.
  const docs = [...new Set([symbol, definition ?? symbol])].map(procedureDoc);
  const first = (texts: readonly (string | undefined)[]): string => texts.find((text) => text) ?? "";
  const dummies = symbol.dummies.map((dummy, index) => {
    const said = docs.map((doc) => doc.dummies[index]);
    const doc = { text: first(said.map((doc) => doc?.text)), intent: said.find((doc) => doc?.intent)?.intent };
    return lowerDummy(dummy, doc, symbol, lowering);
  });
  const elemental = node.prefixes.includes("elemental");
  const inModule = inner.host?.kind === "module" && inner.host.symbols.get(name) === symbol;
  const origin = inModule && role !== "abstract" ? "module" : inner.host ? "abstract" : "external";
  return {
    tag: "procedure",
    id,
    name,
    module: moduleOf(inner.host),
    at,
    doc: first(docs.map((doc) => doc.text)),
    origin,
    dummies,
    result: symbol.result && lowerData(symbol.result, first(docs.map((doc) => doc.result)), lowering),
    elemental,
    pure:
      node.prefixes.includes("pure") ||
      node.prefixes.includes("simple") ||
      (elemental && !node.prefixes.includes("impure")),
    bindName: bindName(symbol),
    defined: definition !== undefined && origin !== "abstract",
  };
}

/** `procedure(interface) :: name` in a module declares an external procedure. */
export function lowerDeclaredLike(
  id: EntityId,
  symbol: ObjectSymbol,
  like: ProcedureSymbol,
  lowering: Lowering,
): Procedure {
  const model = lowerProcedure(id, like, lowering);
  return {
    ...model,
    name: symbol.name,
    module: moduleOf(symbol.scope),
    at: symbol.at,
    doc: objectDoc(symbol) || model.doc,
    origin: "module",
    bindName: bindName(symbol) ?? (like.heading.bind && symbol.name),
    defined: definitionOf(symbol) !== undefined,
  };
}

function lowerDummy(symbol: ObjectSymbol, doc: DummyDoc, procedure: ProcedureSymbol, lowering: Lowering): Dummy {
  const mayBeCalled = procedure.role === "definition" && !symbol.intent && !symbol.shape && !has(symbol, "external");
  const called = mayBeCalled ? lowering.calledAs(symbol, procedure) : undefined;
  // Under `implicit none`, a subroutine that is only called has no type, and needs none.
  const data = lowerData(symbol, doc.text, called === "subroutine" ? { ...lowering, note: () => {} } : lowering);
  const result = called === "function" ? data.type : undefined;
  return {
    ...data,
    type: called ? { tag: "procedure", interface: undefined, result } : data.type,
    intent: symbol.intent,
    optional: has(symbol, "optional"),
    value: has(symbol, "value"),
    documentedIntent: doc.intent,
  };
}
