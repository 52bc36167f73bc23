/** Defaults and fixed values, checked against the type of their argument. */
import type { Expression as Written } from "../../parsers/pyi/ast.js";
import type { Dummy, NumberType } from "../ir.js";
import type { ArgumentOverride } from "../override.js";
import { conditionOf, integerOf, type Names, numberTypeOf } from "./expressions.js";
import { type Literal, literalOf, mismatch, spellLiteral } from "./words.js";

const acceptable: Readonly<Record<NumberType["family"], readonly Literal["type"][]>> = {
  integer: ["int", "bool"],
  unsigned: ["int", "bool"],
  real: ["int", "float"],
  complex: ["int", "float", "complex"],
  logical: ["bool"],
};

function fitsNumber(literal: Literal, { family, bytes, digits }: NumberType): boolean {
  if (!acceptable[family].includes(literal.type)) return false;
  if (literal.type === "int" && (family === "integer" || family === "unsigned"))
    return BigInt[family === "integer" ? "asIntN" : "asUintN"](8 * bytes, literal.value) === literal.value;
  const value = literal.type === "None" ? 0 : Number(literal.value);
  return Number.isFinite(digits === 24 ? Math.fround(value) : value);
}

function fits(literal: Literal, dummy: Dummy): boolean {
  const { type, shape } = dummy;
  // One value is an array whose trailing extents of 1 are left off.
  if (shape.tag === "assumed") return false;
  if (type.tag === "any") return true;
  const number = numberTypeOf(dummy);
  if (literal.type !== "str") return number !== undefined && fitsNumber(literal, number);
  if (type.tag === "pointer") return number?.bytes === 1;
  if (type.tag !== "character" || shape.tag !== "scalar") return false;
  const length = type.kind === 1 ? Buffer.byteLength(literal.value) : [...literal.value].length;
  return typeof type.length === "string" || type.length.tag !== "integer" || length <= type.length.value;
}

/** For any other argument, a default in quotes is an expression. */
export function takesText(dummy: Dummy): boolean {
  const number = numberTypeOf(dummy);
  return !number || (dummy.type.tag === "pointer" && number.bytes === 1);
}

export function takesNone({ type, storage }: Dummy): boolean {
  return storage !== "plain" || type.tag === "pointer" || type.tag === "procedure" || type.tag === "address";
}

/** The value of `1 << 4` or `1 / 3`. */
function constantOf(node: Written, names: Names): Literal | undefined {
  const folded = conditionOf(node, names);
  if (folded.tag === "real") return { type: "float", value: folded.value };
  return folded.tag === "integer" ? { type: "int", value: BigInt(folded.value) } : undefined;
}

/** A constant stays one, so that the signature shows it. */
export function valueFor(dummy: Dummy, node: Written, names: Names): Pick<ArgumentOverride, "default" | "nullable"> {
  const literal = literalOf(node) ?? constantOf(node, names);
  if (!literal) return { default: integerOf(node, names) };
  const python = spellLiteral(literal);
  const isNone = literal.type === "None";
  if (isNone ? !(dummy.optional || takesNone(dummy)) : !fits(literal, dummy))
    mismatch(`'${dummy.name}' cannot be ${python}`, node.at);
  return { default: { tag: "literal", python }, ...(isNone && dummy.type.tag === "pointer" && { nullable: true }) };
}
