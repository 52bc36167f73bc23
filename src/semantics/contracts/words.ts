/** Reads the words of `ferrule.contract`, and Python's literals. */
import type { Argument, Expression } from "../../parsers/pyi/ast.js";
import { pythonKeywords } from "../../parsers/pyi/keywords.js";
import { fail } from "../../source/diagnostic.js";
import type { Position } from "../../source/source-map.js";

/** `nogil`, `work("n")` or `contract.out()`. */
export interface Word {
  readonly at: Position;
  readonly name: string;
  readonly positional: readonly Expression[];
  readonly keywords: readonly (Argument & { readonly keyword: string })[];
}

export function invalid(message: string, at: Position, help?: string): never {
  return fail("invalid-contract", message, at, help ? { help } : {});
}

export function mismatch(message: string, at: Position, help?: string): never {
  return fail("contract-mismatch", message, at, help ? { help } : {});
}

/** The last part of a dotted name. */
export function nameOf(node: Expression | undefined): string | undefined {
  return node?.tag === "name" || node?.tag === "attribute" ? node.name : undefined;
}

export function wordOf(node: Expression): Word | undefined {
  const name = nameOf(node.tag === "call" ? node.callee : node);
  if (name === undefined) return undefined;
  const all = node.tag === "call" ? node.arguments : [];
  const keywords = all.flatMap(({ keyword, ...rest }) => (keyword === undefined ? [] : [{ keyword, ...rest }]));
  checkDistinct(keywords.map(({ keyword, at }) => ({ name: keyword, at })));
  const positional = all.flatMap(({ keyword, value }) => (keyword === undefined ? [value] : []));
  return { at: node.at, name, positional, keywords };
}

export function checkDistinct(items: readonly { readonly name: string; readonly at: Position }[]): void {
  const seen = new Set<string>();
  for (const { name, at } of items) {
    if (seen.has(name)) invalid(`'${name}' is given twice`, at, "remove one of them");
    seen.add(name);
  }
}

/** Refuses any other keyword, and more positional arguments than `most`. */
export function optionsOf<Key extends string>(
  { name, positional, keywords }: Word,
  most: number,
  known: readonly Key[],
): Partial<Record<Key, Expression>> {
  const extra = positional[most];
  if (extra) invalid(`${name}() takes ${most === 0 ? "no" : `at most ${most}`} positional argument`, extra.at);
  for (const { keyword, at } of keywords) {
    if (!known.some((key) => key === keyword))
      invalid(`${name}() has no option '${keyword}'`, at, `its options are: ${known.join(", ") || "none"}`);
  }
  return Object.fromEntries(keywords.map(({ keyword, value }) => [keyword, value])) as Partial<Record<Key, Expression>>;
}

/** The decorators, each of which must be among `known`. */
export function decoratorsOf(nodes: readonly Expression[], known: readonly string[]): Word[] {
  const words = nodes.map((node) => {
    const word = wordOf(node);
    if (word && known.includes(word.name)) return word;
    return invalid("this decorator has no meaning here", node.at, `these have: ${known.join(", ") || "none"}`);
  });
  checkDistinct(words.filter(({ name }) => name !== "check"));
  return words;
}

export function textOf(node: Expression | undefined, what: string, at: Position): string {
  return node?.tag === "string" ? node.value : invalid(`expected ${what}, in quotes`, node?.at ?? at);
}

/** The glue and `inspect.signature` take ASCII names. */
export function checkedName(name: string, at: Position): string {
  return /^[A-Za-z_]\w*$/.test(name) && !pythonKeywords.has(name)
    ? name
    : invalid(`${JSON.stringify(name)} cannot be a name`, at, "use ASCII letters, digits and underscores");
}

export type Literal =
  | { readonly type: "int"; readonly value: bigint }
  | { readonly type: "float" | "complex"; readonly value: number }
  | { readonly type: "bool"; readonly value: boolean }
  | { readonly type: "str"; readonly value: string }
  | { readonly type: "None" };

function numberOf(written: string, sign: 1 | -1, at: Position): Literal {
  const text = written.replaceAll("_", "").toLowerCase();
  if (/^(\d+|0x[\da-f]+|0o[0-7]+|0b[01]+)$/.test(text)) return { type: "int", value: BigInt(sign) * BigInt(text) };
  const value = sign * Number(text.replace(/j$/, ""));
  if (!Number.isFinite(value)) invalid(`${written} is not a finite number`, at);
  return { type: text.endsWith("j") ? "complex" : "float", value };
}

export function literalOf(node: Expression): Literal | undefined {
  if (node.tag === "string") return { type: "str", value: node.value };
  if (node.tag === "number") return numberOf(node.text, 1, node.at);
  if (node.tag === "constant" && node.name !== "...")
    return node.name === "None" ? { type: "None" } : { type: "bool", value: node.name === "True" };
  const [only, more] = node.tag === "operation" && /^[-+]$/.test(node.operator) ? node.operands : [];
  if (node.tag !== "operation" || only?.tag !== "number" || more) return undefined;
  return numberOf(only.text, node.operator === "-" ? -1 : 1, node.at);
}

/** Written afresh from the value, in ASCII. */
export function spellLiteral(literal: Literal): string {
  switch (literal.type) {
    case "None":
      return "None";
    case "bool":
      return literal.value ? "True" : "False";
    case "int":
      return String(literal.value);
    case "complex":
      return `${literal.value}j`;
    case "float":
      return Object.is(literal.value, -0) ? "-0.0" : String(literal.value).replace(/^-?\d+$/, "$&.0");
    case "str":
      return JSON.stringify(literal.value).replace(
        /[^ -~]/gu,
        (character) => `\\U${(character.codePointAt(0) ?? 0).toString(16).padStart(8, "0")}`,
      );
  }
}
