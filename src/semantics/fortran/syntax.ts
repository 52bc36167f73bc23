/** What the syntax tree shows by itself, with no name resolved. */
import type * as ast from "../../parsers/fortran/ast.js";

/** The first operand of a chain such as `a + b - c`, and the operations that follow it, found without recursion. */
export function chainOf(expression: ast.Expression): [ast.Expression, Extract<ast.Expression, { tag: "binary" }>[]] {
  const operations = [];
  let first = expression;
  for (; first.tag === "binary"; first = first.left) operations.push(first);
  return [first, operations.reverse()];
}

/** The variable at the start of a designator. */
export function rootOf(expression: ast.Expression): ast.Name | undefined {
  let root = expression;
  while (root.tag === "apply" || root.tag === "component" || root.tag === "coindexed") root = root.base;
  return root.tag === "name" ? root : undefined;
}

/** Undefined for a range, a `*` or an alternate return. */
export function expressionOf({ value }: ast.Argument): ast.Expression | undefined {
  return value.tag === "range" || value.tag === "star" || value.tag === "alternate-return" ? undefined : value;
}

export function isPure({ prefixes }: ast.Procedure): boolean {
  return prefixes.includes("elemental")
    ? !prefixes.includes("impure")
    : prefixes.includes("pure") || prefixes.includes("simple");
}

export function isSeparate(node: ast.Procedure): boolean {
  return node.tag === "module-procedure" || node.prefixes.includes("module");
}
