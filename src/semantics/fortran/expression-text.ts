import type * as ast from "../../parsers/fortran/ast.js";
import { chainOf } from "./syntax.js";

type Node = ast.ListItem | ast.Argument["value"];

/** An expression as it might have been written. `respell` may give another text for any part of it. */
export function expressionText(node: Node | undefined, respell?: (part: Node) => string | undefined): string {
  const respelled = node && respell?.(node);
  if (respelled !== undefined) return respelled;
  const textOf = (part: Node | undefined): string => expressionText(part, respell);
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
      const written = node.arguments.map(({ keyword, value }) => (keyword ? `${keyword}=` : "") + textOf(value));
      return `${textOf(node.base)}(${written.join(", ")})`;
    }
    case "component":
      return `${textOf(node.base)}%${node.name}`;
    case "array":
      return `[${node.items.map(textOf).join(", ")}]`;
    case "parentheses":
      return `(${textOf(node.inner)})`;
    case "unary":
      return node.operator + textOf(node.operand);
    case "binary": {
      const [first, operations] = chainOf(node);
      return textOf(first) + operations.map(({ operator, right }) => ` ${operator} ${textOf(right)}`).join("");
    }
    case "range":
      return [node.lower, node.upper, ...(node.stride ? [node.stride] : [])].map(textOf).join(":");
    default:
      return "...";
  }
}
