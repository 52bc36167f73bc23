/** Turns the expressions of a syntax tree into the model's. */
import type { SyntaxNode } from "@lezer/common";
import { fail } from "../../source/diagnostic.js";
import { limits } from "../../source/limits.js";
import type { Position } from "../../source/source-map.js";
import type { Argument, Expression, Other } from "./ast.js";
import { stringValue } from "./strings.js";

/** The text that a tree was parsed from. */
export interface Text {
  of(node: SyntaxNode): string;
  at(node: SyntaxNode): Position;
}

export function childrenOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling)
    if (child.name !== "Comment") children.push(child);
  return children;
}

/** The children between a node's brackets, in the groups that commas make. */
export function itemsOf(node: SyntaxNode | null | undefined): SyntaxNode[][] {
  const groups: SyntaxNode[][] = [[]];
  for (const child of childrenOf(node).slice(1, -1)) {
    if (child.name === ",") groups.push([]);
    else groups.at(-1)?.push(child);
  }
  return groups.filter((group) => group.length > 0);
}

export function other(text: Text, node: SyntaxNode): Other {
  return { tag: "other", at: text.at(node), text: text.of(node) };
}

/** arguments: "(" ([name "="] expression),* ")" */
export function argumentsOf(text: Text, list: SyntaxNode | null | undefined, depth = 0): Argument[] {
  return itemsOf(list).flatMap(([first, second, third]): Argument[] => {
    if (!first) return [];
    const at = text.at(first);
    if (second?.name === "AssignOp" && third)
      return [{ at, keyword: text.of(first), value: expressionOf(text, third, depth + 1) }];
    return [{ at, keyword: undefined, value: second ? other(text, first) : expressionOf(text, first, depth + 1) }];
  });
}

function isComparison(node: SyntaxNode): boolean {
  return node.name === "BinaryExpression" && node.getChild("CompareOp") !== null;
}

export function expressionOf(text: Text, node: SyntaxNode, depth = 0): Expression {
  const at = text.at(node);
  if (depth > limits.nesting) fail("limit-exceeded", `this expression is nested over ${limits.nesting} deep`, at);
  return shapedExpression(text, node, (child) => expressionOf(text, child, depth + 1), depth) ?? other(text, node);
}

function shapedExpression(
  text: Text,
  node: SyntaxNode,
  read: (child: SyntaxNode) => Expression,
  depth: number,
): Expression | undefined {
  const at = text.at(node);
  const children = childrenOf(node);
  const [first, second, third, , fifth] = children;
  const single = ([item, more]: readonly SyntaxNode[] = []): Expression =>
    item && !more ? read(item) : other(text, item ?? node);
  switch (node.name) {
    case "VariableName":
      return { tag: "name", at, name: text.of(node) };
    case "Number":
      return { tag: "number", at, text: text.of(node) };
    case "Boolean":
    case "None":
    case "Ellipsis":
      return { tag: "constant", at, name: text.of(node) as "None" | "True" | "False" | "..." };
    case "String":
    case "ContinuedString": {
      const parts = (node.name === "String" ? [node] : children).map((part) => stringValue(text.of(part)));
      return parts.includes(undefined) ? undefined : { tag: "string", at, value: parts.join("") };
    }
    case "ParenthesizedExpression":
      return single(children.slice(1, -1));
    case "TupleExpression":
    case "ArrayExpression":
    case "SetExpression":
      return { tag: "sequence", at, items: itemsOf(node).map(single) };
    case "DictionaryExpression": {
      const items = itemsOf(node).map((item) => ({ key: single(item.slice(0, 1)), value: single(item.slice(2)) }));
      return { tag: "dictionary", at, items };
    }
    case "CallExpression":
      return first && { tag: "call", at, callee: read(first), arguments: argumentsOf(text, second, depth) };
    case "MemberExpression": {
      if (first && third) return { tag: "attribute", at, base: read(first), name: text.of(third) };
      const items = itemsOf(second).map(single);
      const index: Expression = items.length === 1 && items[0] ? items[0] : { tag: "sequence", at, items };
      return first && { tag: "subscript", at, base: read(first), index };
    }
    case "UnaryExpression":
      return first && second && { tag: "operation", at, operator: text.of(first), operands: [read(second)] };
    case "ConditionalExpression":
      return (
        first && third && fifth && { tag: "operation", at, operator: "if", operands: [first, third, fifth].map(read) }
      );
    case "BinaryExpression": {
      if (!first || !second || !third || children.length > 3) return undefined;
      const [left, operator, right] = [read(first), text.of(second), read(third)];
      if (!isComparison(node)) return { tag: "operation", at, operator, operands: [left, right] };
      const chain = isComparison(first) && left.tag === "comparison" ? left : { operators: [], operands: [left] };
      return { tag: "comparison", at, operators: [...chain.operators, operator], operands: [...chain.operands, right] };
    }
    default:
      return undefined;
  }
}
