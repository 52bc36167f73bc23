import type { Dummy, EntityId, Procedure, Type } from "../../ir.js";
import { type DummyDoc, objectDoc, procedureDoc } from "../docs/document.js";
import { bindName, definitionOf } from "../scopes/link.js";
import { has, identify, type ObjectSymbol, type ProcedureSymbol } from "../scopes/symbols.js";
import { isPure } from "../syntax.js";
import { dataOf } from "../typing/declared.js";
import { type Callback, type Lowering, moduleOf } from "./context.js";
import { adopt, lowerData } from "./data.js";

export function lowerProcedure(id: EntityId, symbol: ProcedureSymbol, lowering: Lowering): Procedure {
  const { name, at, node, role, inner } = symbol;
  const definition = definitionOf(symbol);
  // An interface often leaves the documentation to the definition.
  const docs = [...new Set([symbol, definition ?? symbol])].map(procedureDoc);
  const first = (texts: readonly (string | undefined)[]): string => texts.find((text) => text) ?? "";
  const namedAlike = symbol.dummies.every(({ name }, index) => definition?.dummies[index]?.name === name);
  const dummies = symbol.dummies.map((dummy, index) => {
    const said = docs.map((doc) => doc.dummies[index]);
    const doc = {
      text: first(said.map((doc) => doc?.text)),
      intent: said.find((doc) => doc?.intent)?.intent,
      extents: said.find((doc, source) => doc?.extents && (source === 0 || namedAlike))?.extents,
    };
    const mayBeCalled = definition && !dummy.interface && !dummy.shape && !has(dummy, "pointer");
    const callback = mayBeCalled ? lowering.callbackOf(definition, index, has(dummy, "external")) : undefined;
    return lowerDummy(id, dummy, doc, callback, lowering);
  });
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
    elemental: node.prefixes.includes("elemental"),
    pure: isPure(node),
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

function lowerDummy(
  id: EntityId,
  symbol: ObjectSymbol,
  doc: DummyDoc,
  callback: Callback | undefined,
  lowering: Lowering,
): Dummy {
  const { name, at, type, shape, storage, target, contiguous, volatile, asynchronous, coarray } = dataOf(symbol);
  const dummy: Dummy = {
    name,
    at,
    doc: doc.text,
    type: callback ? callbackType(`${id}::${name}`, symbol, callback, lowering) : type,
    shape,
    storage,
    target,
    contiguous,
    volatile,
    asynchronous,
    coarray,
    intent: symbol.intent,
    optional: has(symbol, "optional"),
    value: has(symbol, "value"),
    documentedIntent: doc.intent,
    documentedExtents: doc.extents,
  };
  return adopt(dummy, symbol.scope, lowering);
}

/** A signature that call sites show becomes an interface like any other. */
function callbackType(id: EntityId, symbol: ObjectSymbol, callback: Callback, lowering: Lowering): Type {
  const { name, at, scope } = symbol;
  if (callback.tag === "declared")
    return { tag: "procedure", interface: identify(callback.interface), result: undefined };
  const declared = dataOf(symbol).type;
  const result = callback.result ?? (declared.tag === "procedure" ? declared.result : undefined);
  if (callback.tag === "unclear") {
    const unclear = { reason: callback.reason, at: callback.at, dummies: callback.dummies };
    return { tag: "procedure", interface: undefined, result, unclear };
  }
  lowering.add({
    tag: "procedure",
    id,
    name,
    module: undefined,
    at,
    doc: "",
    origin: "abstract",
    dummies: callback.dummies.map((dummy) => adopt(dummy, scope, lowering)),
    result: result && adopt({ ...dataOf(symbol), storage: "plain", type: result }, scope, lowering),
    elemental: false,
    pure: false,
    bindName: undefined,
    defined: false,
    inferred: true,
  });
  return { tag: "procedure", interface: id, result };
}
