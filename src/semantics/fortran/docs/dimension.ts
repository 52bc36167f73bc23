/** The extents that a dummy's documentation gives an array of assumed size. */
import type * as ast from "../../../parsers/fortran/ast.js";
import { parseExpression } from "../../../parsers/fortran/index.js";
import { partsOf } from "../../arithmetic.js";
import type { Expression } from "../../ir.js";
import { has, type ObjectSymbol, type Scope } from "../scopes/symbols.js";
import { expressionOf } from "../syntax.js";
import { dataOf } from "../typing/declared.js";
import { extentOf } from "../typing/extents.js";

const opening = /\bdimension(?:\s+at\s+least)?\s*\(/i;

/** A condition, with the word that it starts with. */
const conditions = /\b(?:if|when|whenever|unless|otherwise|only|depend\w*|either)\b\W*(\w*)/gi;
const unreferenced =
  /\bnot\s+(?:be\s+)?(?:referenced|used|accessed|needed|required)\b|\b(?:unreferenced|ignored|unused)\b/i;
const alwaysRead = /\b(?:on|before)\s+entry,?\s+\w+\s+\w+/i;
const size = /\b(?:dimension|size|length|at\s+least)/i;

export function documentedExtents(
  symbol: ObjectSymbol,
  doc: string,
  isOutput: (name: string) => boolean,
): Expression[] | undefined {
  const { shape, scope, at } = symbol;
  const start = typeof shape === "object" ? opening.exec(doc) : null;
  if (!start || unreferenced.test(doc)) return undefined;
  const open = start.index + start[0].length - 1;
  const close = closing(doc, open);
  const endsClause = /^[ \t]*(?:[.;]|,?[ \t]*(?:\n|$))/.test(doc.slice(close + 1));
  if (close < 0 || !endsClause || isConditional(doc, close, isOutput)) return undefined;
  const call = parseExpression(`d${doc.slice(open, close + 1).replace(/\s+/g, " ")}`, at);
  if (call?.tag !== "apply" || call.arguments.length !== shape?.length) return undefined;
  const extents = call.arguments
    .map(expressionOf)
    .map((extent) => extent && isPlain(extent, scope) && extentOf(extent, scope));
  const usable = (extent: Expression | false | undefined): extent is Expression =>
    !!extent &&
    partsOf(extent).every((part) => part.tag !== "opaque" && !(part.tag === "dummy" && isOutput(part.name)));
  return extents.every(usable) ? extents : undefined;
}

/**
 * A condition on an output, as in "if INFO = 0", cannot govern the size that is passed. Nor does one that comes after
 * the array is said to be read on entry, unless size is spoken of again.
 */
function isConditional(doc: string, close: number, isOutput: (name: string) => boolean): boolean {
  for (const { 1: subject = "", index } of doc.matchAll(conditions)) {
    if (!isOutput(subject)) return !alwaysRead.test(doc.slice(close, index)) || size.test(doc.slice(close));
  }
  return false;
}

function closing(text: string, open: number): number {
  let depth = 0;
  for (let index = open; index < text.length; index++) {
    depth += Number(text[index] === "(") - Number(text[index] === ")");
    if (depth === 0) return index;
  }
  return -1;
}

/** Integer dummies and literals, combined by arithmetic, `min`, `max` and `abs`. */
function isPlain(node: ast.Expression | undefined, scope: Scope): boolean {
  switch (node?.tag) {
    case "integer":
      return true;
    case "name": {
      const symbol = scope.symbols.get(node.name);
      const type = symbol?.tag === "object" && has(symbol, "dummy") && !symbol.shape ? dataOf(symbol).type : undefined;
      return type?.tag === "number" && type.family === "integer";
    }
    case "parentheses":
      return isPlain(node.inner, scope);
    case "unary":
      return isPlain(node.operand, scope);
    case "binary":
      return (
        ["+", "-", "*", "/", "**"].includes(node.operator) && isPlain(node.left, scope) && isPlain(node.right, scope)
      );
    case "apply":
      return (
        node.base.tag === "name" &&
        ["min", "max", "abs"].includes(node.base.name) &&
        node.arguments.every((argument) => isPlain(expressionOf(argument), scope))
      );
    default:
      return false;
  }
}
