import type * as ast from "../../parsers/fortran/ast.js";
import { chainOf } from "./constants/evaluate.js";

/** An expression as it might have been written, for messages. */
export function expressionText(node: ast.ListItem | ast.Argument["value"] | undefined): string {
  switch (node?.tag) {
    case undefined:
      return "";
    case "name":
      return node.name;
    case "integer":
      return node.digits;
    case "real":
      return node.text;
    case "logical":
      return `.${node.value}.`;
    case "string":
      return `'${node.value.replaceAll("'", "''")}'`;
    case "apply": {
      const written = node.arguments.map(
        ({ keyword, value }) => (keyword ? `${keyword}=` : "") + expressionText(value),
      );
      return `${expressionText(node.base)}(${written.join(", ")})`;
    }
    case "component":
      return `${expressionText(node.base)}%${node.name}`;
    case "array":
      return `[${node.items.map(expressionText).join(", ")}]`;
    case "parentheses":
      return `(${expressionText(node.inner)})`;
    case "unary":
      return node.operator + expressionText(node.operand);
    case "binary": {
      const [first, operations] = chainOf(node);
      return (
        expressionText(first) +
        operations.map(({ operator, right }) => ` ${operator} ${expressionText(right)}`).join("")
      );
    }
    case "range":
      return [node.lower, node.upper, ...(node.stride ? [node.stride] : [])].map(expressionText).join(":");
    default:
      return "...";
  }
}
