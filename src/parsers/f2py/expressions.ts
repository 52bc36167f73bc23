/** The integer and logical expressions of C, with Fortran's spellings of the operators too. */
import { limits } from "../../source/limits.js";
import type { Expression } from "./ast.js";
import { isName, type Token } from "./tokens.js";

const spellings: ReadonlyMap<string, string> = new Map(
  Object.entries({
    ".or.": "||",
    ".and.": "&&",
    ".not.": "!",
    ".eq.": "==",
    ".ne.": "!=",
    "/=": "!=",
    ".lt.": "<",
    ".le.": "<=",
    ".gt.": ">",
    ".ge.": ">=",
  }),
);

/** From the loosest to the tightest. */
const levels = [["||"], ["&&"], ["==", "!="], ["<", "<=", ">", ">="], ["+", "-"], ["*", "/", "%"]];

/** Undefined unless the tokens are exactly one expression. */
export function parseExpression(tokens: readonly Token[]): Expression | undefined {
  if (tokens.length > limits.nesting) return undefined;
  const parser = new Parser(tokens);
  const expression = parser.bounds();
  return parser.finished() ? expression : undefined;
}

class Parser {
  #index = 0;
  #failed = false;

  constructor(readonly tokens: readonly Token[]) {}

  finished(): boolean {
    return !this.#failed && this.#index === this.tokens.length;
  }

  #accept(...wanted: readonly string[]): string | undefined {
    const text = this.tokens[this.#index]?.text ?? "";
    const found = wanted.find((one) => one === (spellings.get(text) ?? text));
    if (found !== undefined) this.#index++;
    return found;
  }

  #closedBy<T>(inside: T, closing: string): T {
    if (!this.#accept(closing)) this.#failed = true;
    return inside;
  }

  /** conditional [: conditional] */
  bounds(): Expression {
    const lower = this.conditional();
    return this.#accept(":") ? { tag: "bounds", lower, upper: this.conditional() } : lower;
  }

  /** binary [? conditional : conditional] */
  conditional(): Expression {
    const condition = this.#binary(0);
    if (!this.#accept("?")) return condition;
    return {
      tag: "operation",
      operator: "?",
      operands: [condition, this.#closedBy(this.conditional(), ":"), this.conditional()],
    };
  }

  /** unary (operator unary)* */
  #binary(level: number): Expression {
    const operators = levels[level];
    if (!operators) return this.#unary();
    let left = this.#binary(level + 1);
    for (let operator = this.#accept(...operators); operator; operator = this.#accept(...operators)) {
      left = { tag: "operation", operator, operands: [left, this.#binary(level + 1)] };
    }
    return left;
  }

  /** (+ | - | !) unary | primary [** unary] */
  #unary(): Expression {
    // Fortran's `.not.` takes a whole comparison.
    const loose = this.tokens[this.#index]?.text === ".not.";
    const operator = this.#accept("+", "-", "!");
    if (operator === "+") return this.#unary();
    if (operator) return { tag: "operation", operator, operands: [loose ? this.#binary(2) : this.#unary()] };
    const base = this.#primary();
    return this.#accept("**") ? { tag: "operation", operator: "**", operands: [base, this.#unary()] } : base;
  }

  /** ( conditional ) | literal | name [( conditional, ... ) | [ conditional ]] */
  #primary(): Expression {
    if (this.#accept("(")) return this.#closedBy(this.conditional(), ")");
    const token = this.tokens[this.#index++];
    const text = token?.text ?? "";
    if (/^\.?\d/.test(text)) {
      const digits = text.replace(/_.*/, "");
      return { tag: "number", value: Number(digits.replace("d", "e")), integer: /^\d+$/.test(digits) };
    }
    if (/^["']./.test(text)) return { tag: "string", value: text.slice(1, -1) };
    if (text === ".true." || text === ".false.") return { tag: "logical", value: text === ".true." };
    if (!isName(token)) this.#failed = true;
    if (this.#accept("[")) return { tag: "element", name: text, index: this.#closedBy(this.conditional(), "]") };
    if (!this.#accept("(")) return { tag: "name", name: text };
    const given = [this.conditional()];
    while (this.#accept(",")) given.push(this.conditional());
    return { tag: "call", name: text, arguments: this.#closedBy(given, ")") };
  }
}
