/** Fortran's intrinsic operators on scalars. */
import type { Position } from "../../../source/source-map.js";
import { asNumber, asText, asTruth, cannotEvaluate, checkedSize, is, real, type Scalar } from "./value.js";

/** The widest integer kind of any compiler has this many bits. */
const widestBits = 128;

export function unary(operator: string, operand: Scalar, at: Position): Scalar {
  if (operator === ".not.") return !asTruth(operand, at);
  if (operator === "+" || operator === "-") return binary(operator, 0n, operand, at);
  return cannotEvaluate(`the operator ${operator}`, at);
}

export function binary(operator: string, left: Scalar, right: Scalar, at: Position): Scalar {
  switch (operator) {
    case "+":
    case "-":
    case "*":
    case "/":
    case "**":
      if (typeof left === "bigint" && typeof right === "bigint") return integerArithmetic(operator, left, right, at);
      return realArithmetic(operator, left, right, at);
    case "//": {
      const text = asText(left, at) + asText(right, at);
      checkedSize(text.length, at);
      return text;
    }
    case "==":
      return compare(left, right, at) === 0;
    case "/=":
      return compare(left, right, at) !== 0;
    case "<":
      return compare(left, right, at) < 0;
    case "<=":
      return compare(left, right, at) <= 0;
    case ">":
      return compare(left, right, at) > 0;
    case ">=":
      return compare(left, right, at) >= 0;
    case ".and.":
      return asTruth(left, at) && asTruth(right, at);
    case ".or.":
      return asTruth(left, at) || asTruth(right, at);
    case ".eqv.":
      return asTruth(left, at) === asTruth(right, at);
    case ".neqv.":
    case ".xor.":
      return asTruth(left, at) !== asTruth(right, at);
    default:
      return cannotEvaluate(`the operator ${operator}`, at);
  }
}

type Arithmetic = "+" | "-" | "*" | "/" | "**";

function integerArithmetic(operator: Arithmetic, left: bigint, right: bigint, at: Position): bigint {
  if (operator === "/") return right === 0n ? cannotEvaluate("a division by zero", at) : left / right;
  if (operator === "**") return power(left, right, at);
  return inRange(operator === "+" ? left + right : operator === "-" ? left - right : left * right, at);
}

function power(base: bigint, exponent: bigint, at: Position): bigint {
  if (base === 1n || base === -1n) return exponent % 2n === 0n ? 1n : base;
  if (exponent < 0n) return base === 0n ? cannotEvaluate("a division by zero", at) : 0n;
  return inRange(base ** (exponent > widestBits ? BigInt(widestBits) : exponent), at);
}

function inRange(value: bigint, at: Position): bigint {
  return BigInt.asIntN(widestBits, value) === value ? value : cannotEvaluate("so large an integer", at);
}

/** The precision in which an operation on these operands is done. */
export function digitsOf(operands: readonly Scalar[]): number {
  return Math.max(...operands.map((operand) => (is(operand, "real") ? operand.digits : 0)));
}

function promoted(left: Scalar, right: Scalar, at: Position): [number, number, number] {
  const [a, b] = [asNumber(left, at), asNumber(right, at)];
  const digits = digitsOf([left, right]);
  return [real(a, digits, at).value, real(b, digits, at).value, digits];
}

function realArithmetic(operator: Arithmetic, left: Scalar, right: Scalar, at: Position): Scalar {
  const [a, b, digits] = promoted(left, right, at);
  return real({ "+": a + b, "-": a - b, "*": a * b, "/": a / b, "**": a ** b }[operator], digits, at);
}

/** Negative, zero or positive. The shorter of two strings is padded with blanks. */
export function compare(left: Scalar, right: Scalar, at: Position): number {
  if (typeof left === "bigint" && typeof right === "bigint") return Number(left - right);
  if (typeof left === "string") {
    const other = asText(right, at);
    const [a, b] = [left.padEnd(other.length), other.padEnd(left.length)];
    return a < b ? -1 : Number(a > b);
  }
  const [a, b] = promoted(left, right, at);
  return a - b;
}
