import {
  CLOSE,
  DOT,
  EQUALS,
  GREATER,
  LESS,
  MINUS,
  OPEN,
  PLUS,
  SLASH,
  STAR,
} from "../../preprocessing/fortran/characters.js";
import type { Cursor } from "./cursor.js";
import { skipDotted } from "./literals.js";

/** How tightly each class of operator binds. */
export const precedence = {
  definedBinary: 1,
  equivalence: 2,
  or: 3,
  and: 4,
  not: 5,
  relation: 6,
  concatenation: 7,
  addition: 8,
  multiplication: 9,
  power: 10,
  definedUnary: 11,
} as const;

const binaryPrecedences = new Map<string, number>([
  ...[".eqv.", ".neqv.", ".xor."].map((operator) => [operator, precedence.equivalence] as const),
  [".or.", precedence.or],
  [".and.", precedence.and],
  ...["==", "/=", "<", "<=", ">", ">="].map((operator) => [operator, precedence.relation] as const),
  ["//", precedence.concatenation],
  ["+", precedence.addition],
  ["-", precedence.addition],
  ["*", precedence.multiplication],
  ["/", precedence.multiplication],
  ["**", precedence.power],
]);

const modernSpellings = new Map([
  [".eq.", "=="],
  [".ne.", "/="],
  [".lt.", "<"],
  [".le.", "<="],
  [".gt.", ">"],
  [".ge.", ">="],
]);

export function binaryPrecedence(operator: string): number {
  return binaryPrecedences.get(operator) ?? precedence.definedBinary;
}

/** Takes the operator at the cursor, if there is one. */
export function acceptOperator(cursor: Cursor): string | undefined {
  const code = cursor.peek();
  const start = cursor.offset++;
  switch (code) {
    case PLUS:
      return "+";
    case MINUS:
      return "-";
    case STAR:
      return cursor.accept(STAR) ? "**" : "*";
    case SLASH:
      return cursor.accept(SLASH) ? "//" : cursor.accept(EQUALS) ? "/=" : "/";
    case LESS:
      return cursor.accept(EQUALS) ? "<=" : "<";
    case GREATER:
      return cursor.accept(EQUALS) ? ">=" : ">";
    case EQUALS:
      if (cursor.accept(EQUALS)) return "==";
  }
  cursor.offset = start;
  if (code !== DOT || !skipDotted(cursor)) return undefined;
  const operator = cursor.spelling(start);
  return modernSpellings.get(operator) ?? operator;
}

const genericKeywords = new Set(["operator", "assignment", "read", "write"]);

/** generic-spec: name | OPERATOR ( operator ) | ASSIGNMENT ( = ) | (READ | WRITE) ( FORMATTED | UNFORMATTED ) */
export function parseGenericSpec(cursor: Cursor): string {
  const name = cursor.name();
  if (!genericKeywords.has(name) || !cursor.accept(OPEN)) return name;
  let inner = "=";
  if (name === "assignment") cursor.expect(EQUALS);
  else inner = name === "operator" ? (acceptOperator(cursor) ?? cursor.expected("an operator")) : cursor.name();
  cursor.expect(CLOSE);
  return `${name}(${inner})`;
}
