/** The extents that a dummy's documentation gives an array of assumed size. */
import type * as ast from "../../../parsers/fortran/ast.js";
import { parseExpression } from "../../../parsers/fortran/index.js";
import { partsOf } from "../../arithmetic.js";
import type { Expression } from "../../ir.js";
import { has, type ObjectSymbol, type Scope } from "../scopes/symbols.js";
import { dataOf } from "../typing/declared.js";
import { expressionOf } from "../typing/expressions.js";
import { extentOf } from "../typing/extents.js";

const opening = /\bdimension(?:\s+at\s+least)?\s*\(/i;

/** Words by which the size may be said to depend on something, or the array not to matter. */
const condition = /\b(?:if|when|whenever|unless|otherwise|only|depend\w*|either)\b/i;
const unreferenced =
  /\bnot\s+(?:be\s+)?(?:referenced|used|accessed|needed|required)\b|\bunreferenced\b|\bignored\b|\bunused\b/i;

export function documentedExtents(symbol: ObjectSymbol, doc: string): Expression[] | undefined {
  const { shape, scope, at } = symbol;
  const start = typeof shape === "object" ? opening.exec(doc) : null;
  if (!start || unreferenced.test(doc)) return undefined;
  const open = start.index + start[0].length - 1;
  const close = closing(doc, open);
  // The size must end its line or sentence, and nothing later may speak of another.
  const rest = doc.slice(close + 1);
  if (close < 0 || !/^[ \t]*(?:[.;]|,?[ \t]*(?:\n|$))/.test(rest) || isConditional(doc.slice(0, open), rest))
    return undefined;
  const call = parseExpression(`d${doc.slice(open, close + 1).replace(/\s+/g, " ")}`, at);
  if (call?.tag !== "apply" || call.arguments.length !== shape?.length) return undefined;
  const extents = call.arguments
    .map(expressionOf)
    .map((extent) => extent && isPlain(extent, scope) && extentOf(extent, scope));
  const usable = (extent: Expression | false | undefined): extent is Expression =>
    !!extent && partsOf(extent).every(({ tag }) => tag !== "opaque");
  return extents.every(usable) ? extents : undefined;
}

function isConditional(before: string, after: string): boolean {
  return condition.test(before) || condition.test(after);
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
