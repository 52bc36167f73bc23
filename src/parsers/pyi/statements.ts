/** Turns the statements of a syntax tree into the model's. */
import type { SyntaxNode } from "@lezer/common";
import type { Expression, Parameter, Statement } from "./ast.js";
import { argumentsOf, childrenOf, expressionOf, itemsOf, other, type Text } from "./expressions.js";
import { cleanDoc } from "./strings.js";

function annotationOf(text: Text, node: SyntaxNode | null | undefined): Expression | undefined {
  const type = childrenOf(node).at(-1);
  return type && expressionOf(text, type);
}

function valueAfter(text: Text, nodes: readonly SyntaxNode[]): Expression | undefined {
  const sign = nodes.find(({ name }) => name === "AssignOp");
  const value = sign && nodes[nodes.indexOf(sign) + 1];
  return value && expressionOf(text, value);
}

/** The tree has no node for `/`: it is all that can stand, apart from comments, between a comma and the next mark. */
function slashIn(list: SyntaxNode): number | undefined {
  const children = childrenOf(list);
  const isEmpty = (mark: SyntaxNode, next: SyntaxNode | undefined): boolean =>
    mark.name === "," && (next?.name === "," || next?.name === ")");
  return children.find((mark, index) => isEmpty(mark, children[index + 1]))?.to;
}

/** parameters: "(" ("/" | "*" | ["*" | "**"] name [":" expression] ["=" expression]),* ")" */
function parametersOf(text: Text, list: SyntaxNode | null): Parameter[] {
  const gap = list ? slashIn(list) : undefined;
  const hasSlash = list && gap !== undefined && /^(\s|#.*\n)*\//.test(text.of(list).slice(gap - list.from));
  let afterStar = false;
  return itemsOf(list).flatMap((nodes): Parameter[] => {
    const isStarred = nodes[0]?.name === "*" || nodes[0]?.name === "**";
    const name = nodes[Number(isStarred)];
    afterStar ||= isStarred;
    if (!name) return [];
    const usual = hasSlash && name.from < gap ? "position" : "either";
    const annotation = annotationOf(
      text,
      nodes.find((node) => node.name === "TypeDef"),
    );
    const passing = isStarred ? "rest" : afterStar ? "keyword" : usual;
    return [{ at: text.at(name), name: text.of(name), passing, annotation, default: valueAfter(text, nodes) }];
  });
}

/** decorator: "@" name ("." name)* [arguments] */
function decoratorOf(text: Text, node: SyntaxNode): Expression {
  const [first, ...rest] = node.getChildren("VariableName");
  if (!first) return other(text, node);
  const at = text.at(first);
  const callee = rest.reduce<Expression>(
    (base, part) => ({ tag: "attribute", at, base, name: text.of(part) }),
    expressionOf(text, first),
  );
  const list = node.getChild("ArgList");
  return list ? { tag: "call", at, callee, arguments: argumentsOf(text, list) } : callee;
}

function definitionOf(text: Text, node: SyntaxNode, decorators: readonly Expression[]): Statement {
  const name = node.getChild("VariableName");
  if (!name || node.firstChild?.name === "async") return other(text, node);
  const heading = { at: text.at(name), name: text.of(name), decorators };
  const block = blockOf(text, node.getChild("Body"));
  if (node.name === "ClassDefinition")
    return { tag: "class", ...heading, bases: argumentsOf(text, node.getChild("ArgList")), ...block };
  const parameters = parametersOf(text, node.getChild("ParamList"));
  return { tag: "def", ...heading, parameters, returns: annotationOf(text, node.getChild("TypeDef")), ...block };
}

function statementsOf(text: Text, node: SyntaxNode): Statement[] {
  const at = text.at(node);
  const children = childrenOf(node);
  const [first] = children;
  switch (node.name) {
    case ":":
    case ";":
    case "PassStatement":
      return [];
    case "StatementGroup":
      return children.flatMap((child) => statementsOf(text, child));
    case "ImportStatement":
      return [{ tag: "import", at, text: text.of(node) }];
    case "FunctionDefinition":
    case "ClassDefinition":
      return [definitionOf(text, node, [])];
    case "DecoratedStatement": {
      const decorators = children.slice(0, -1).map((child) => decoratorOf(text, child));
      return children.slice(-1).map((last) => definitionOf(text, last, decorators));
    }
    case "ExpressionStatement":
      if (first?.name === "Ellipsis") return [];
      return [
        first && children.length === 1
          ? { tag: "expression", at, value: expressionOf(text, first) }
          : other(text, node),
      ];
    case "AssignStatement": {
      const type = node.getChild("TypeDef");
      const value = valueAfter(text, children);
      if (first?.name !== "VariableName" || children.length !== 1 + (type ? 1 : 0) + (value ? 2 : 0)) break;
      return [{ tag: "assignment", at, name: text.of(first), annotation: annotationOf(text, type), value }];
    }
  }
  return [other(text, node)];
}

export function blockOf(text: Text, node: SyntaxNode | null): { doc: string | undefined; body: Statement[] } {
  const body = childrenOf(node).flatMap((child) => statementsOf(text, child));
  const [first] = body;
  const doc = first?.tag === "expression" && first.value.tag === "string" ? cleanDoc(first.value.value) : undefined;
  return { doc, body: doc === undefined ? body : body.slice(1) };
}
