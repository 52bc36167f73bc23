/** Gathers on an object what its declarations say, in whatever statements and order they say it. */
import type * as ast from "../../../parsers/fortran/ast.js";
import { addFlag, has, type ObjectSymbol } from "./symbols.js";

export function applyDeclaration(
  symbol: ObjectSymbol,
  declaration: ast.TypeDeclaration | ast.ProcedureDeclaration,
  entity: ast.Entity,
): void {
  if (declaration.tag === "variables") {
    symbol.type = declaration.type;
  } else {
    addFlag(symbol, "external");
    if (declaration.interface?.tag === "name") symbol.interface = declaration.interface;
    else symbol.type ??= declaration.interface;
  }
  symbol.at = entity.at;
  symbol.comments = entity.comments;
  symbol.alone = declaration.entities.length === 1;
  for (const attribute of declaration.attributes) applyAttribute(symbol, attribute);
  applyEntity(symbol, entity);
}

export function applyAttribute(symbol: ObjectSymbol, attribute: ast.Attribute): void {
  switch (attribute.tag) {
    case "intent":
      symbol.intent = attribute.intent;
      break;
    case "dimension":
      if (attribute.shape.length > 0) symbol.shape = attribute.shape;
      break;
    case "codimension":
      addFlag(symbol, "coarray");
      break;
    case "bind":
      symbol.bind = attribute;
      break;
    case "pass":
      symbol.pass = attribute.argument;
      break;
    case "extends":
      break;
    default:
      addFlag(symbol, attribute.tag);
  }
}

export function applyEntity(symbol: ObjectSymbol, { shape, coshape, length, initializer, comments }: ast.Entity): void {
  if (shape) symbol.shape = shape;
  if (length) symbol.length = length;
  if (coshape) addFlag(symbol, "coarray");
  symbol.comments ??= comments;
  if (!initializer) return;
  symbol.initializer = initializer.tag === "data" ? initializer.values[0]?.value : initializer.value;
  if (!has(symbol, "parameter")) addFlag(symbol, "save");
}
