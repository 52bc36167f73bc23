/** An array's shape as a Python user would write it. */
import type { Operator } from "../../semantics/ir.js";
import type { Argument, Call, Formula } from "../plan.js";
import type { Tables } from "./annotation.js";

const precedences: Partial<Record<Operator, number>> = {
  or: 1,
  and: 2,
  "==": 3,
  "!=": 3,
  "<": 3,
  "<=": 3,
  ">": 3,
  ">=": 3,
  "|": 4,
  "&": 5,
  "+": 6,
  "-": 6,
  "*": 7,
  "/": 7,
  "//": 7,
  "**": 9,
};
const negation = 8;

/** `binding` is the precedence below which the text needs parentheses. */
function formulaText(formula: Formula, call: Call, tables: Tables, binding = 0): string {
  const nameOf = (index: number): string => call.args[index]?.name ?? "?";
  switch (formula.tag) {
    case "integer":
      return String(formula.value);
    case "value":
      return nameOf(formula.argument);
    case "element":
      return `${nameOf(formula.argument)}[${formula.offset}]`;
    case "size":
      return nameOf(formula.argument) + (formula.dimension === undefined ? ".size" : `.shape[${formula.dimension}]`);
    case "length":
      return `len(${nameOf(formula.argument)}${formula.trimmed ? ".rstrip()" : ""})`;
    case "measure":
      return formula.text;
    case "read": {
      const start = formula.argument === undefined ? [] : [nameOf(formula.argument)];
      const path = [...start, ...formula.members.map((key) => tables.members[key]?.name ?? "?")].join(".");
      const { what } = formula;
      if (typeof what === "string") return what === "value" ? path : `${path}.size`;
      return "offset" in what ? `${path}[${what.offset}]` : `${path}.shape[${what.dimension}]`;
    }
    case "operation": {
      const { operator, operands } = formula;
      const own = operator === "negate" ? negation : precedences[operator];
      const texts = operands.map((operand, index) => {
        const isOuter = index > 0 || operator === "**" || operator === "negate";
        return formulaText(operand, call, tables, own === undefined ? 0 : own + Number(isOuter));
      });
      if (operator === "choose") return `(${texts[1]} if ${texts[0]} else ${texts[2]})`;
      if (own === undefined) return `${operator}(${texts.join(", ")})`;
      const text = operator === "negate" ? `-${texts.join()}` : texts.join(` ${operator === "/" ? "//" : operator} `);
      return own < binding ? `(${text})` : text;
    }
  }
}

/** Empty for a scalar. `:` is any extent, and `*` one that is not checked. */
export function shapeText({ element, rank, extents }: Argument, call: Call, tables: Tables): string {
  if (rank === 0) return "";
  if (rank === "any") return "any shape";
  const texts =
    extents?.map((extent) => (extent ? formulaText(extent, call, tables) : "*")) ?? Array<string>(rank).fill(":");
  if (element.tag === "cPointer") texts.reverse();
  return `shape (${texts.join(", ")}${rank === 1 ? "," : ""})`;
}
