import { partsOf } from "../../arithmetic.js";
import type { Data, EntityId, Expression, Type } from "../../ir.js";
import type { ObjectSymbol, Scope } from "../scopes/symbols.js";
import { dataOf } from "../typing/declared.js";
import type { Lowering } from "./context.js";

/** The object as the IR has it. The entities that its type and extents mention join the program. */
export function lowerData(symbol: ObjectSymbol, doc: string, lowering: Lowering): Data {
  return adopt({ ...dataOf(symbol), doc }, symbol.scope, lowering);
}

export function adopt<T extends Data>(data: T, scope: Scope, lowering: Lowering): T {
  if (data.shape.tag === "explicit") {
    for (const { lower, upper } of data.shape.bounds) {
      visitExpression(lower, scope, lowering);
      if (upper) visitExpression(upper, scope, lowering);
    }
  }
  const type = lowerType(data.type, scope, lowering);
  return type === data.type ? data : { ...data, type };
}

function referTo(id: EntityId, scope: Scope, lowering: Lowering): EntityId {
  const symbol = scope.environment.identified.get(id);
  return symbol ? lowering.refer(symbol) : id;
}

function lowerType(type: Type, scope: Scope, lowering: Lowering): Type {
  if (type.tag === "unknown") lowering.note(type.reason);
  if (type.tag === "record") referTo(type.record, scope, lowering);
  if (type.tag === "character" && typeof type.length === "object") visitExpression(type.length, scope, lowering);
  if (type.tag !== "procedure") return type;
  const result = type.result && lowerType(type.result, scope, lowering);
  return { ...type, interface: type.interface && referTo(type.interface, scope, lowering), result };
}

function visitExpression(expression: Expression, scope: Scope, lowering: Lowering): void {
  for (const part of partsOf(expression)) {
    if (part.tag === "variable") referTo(part.entity, scope, lowering);
    if (part.tag === "opaque" && part.reason) lowering.note(part.reason);
    if (part.tag === "opaque" && part.outer) visitExpression(part.outer, scope, lowering);
  }
}
