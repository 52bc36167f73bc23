/** C's binary operators on exact integers. The caller converts the operands and wraps the result. */

const LEVELS = [
  ["||"],
  ["&&"],
  ["|"],
  ["^"],
  ["&"],
  ["==", "!="],
  ["<", ">", "<=", ">="],
  ["<<", ">>"],
  ["+", "-"],
  ["*", "/", "%"],
];

/** From 1, for the loosest. */
export const PRECEDENCE: ReadonlyMap<string, number> = new Map(
  LEVELS.flatMap((operators, index) => operators.map((operator) => [operator, index + 1] as const)),
);

export const isShift = (operator: string): boolean => operator === "<<" || operator === ">>";

/** Whether the result is 0 or 1, of type `int`. */
export const givesTruth = (operator: string): boolean => /^(?:[<>]=?|[=!]=|&&|\|\|)$/.test(operator);

/** Wider than any integer type, so that a longer shift changes nothing. */
const LONGEST_SHIFT = 256n;

/** Undefined for a division by zero. */
export function applyBinary(operator: string, left: bigint, right: bigint): bigint | undefined {
  switch (operator) {
    case "*":
      return left * right;
    case "/":
      return right === 0n ? undefined : left / right;
    case "%":
      return right === 0n ? undefined : left % right;
    case "+":
      return left + right;
    case "-":
      return left - right;
    case "<<":
    case ">>": {
      const leftwards = operator === "<<" ? right : -right;
      return left << (leftwards > LONGEST_SHIFT ? LONGEST_SHIFT : leftwards);
    }
    case "&":
      return left & right;
    case "^":
      return left ^ right;
    case "|":
      return left | right;
    default:
      return BigInt(compare(operator, left, right));
  }
}

function compare(operator: string, left: bigint, right: bigint): boolean {
  if (operator === "&&") return left !== 0n && right !== 0n;
  if (operator === "||") return left !== 0n || right !== 0n;
  if (operator === "!=") return left !== right;
  return operator.includes(left < right ? "<" : left > right ? ">" : "=");
}
