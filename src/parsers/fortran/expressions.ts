import {
  AMPERSAND,
  CLOSE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  DOT,
  EQUALS,
  isDigit,
  isLetter,
  isQuote,
  MINUS,
  OPEN,
  OPEN_BRACKET,
  PERCENT,
  PLUS,
  SLASH,
  STAR,
} from "../../preprocessing/fortran/characters.js";
import { fail } from "../../source/diagnostic.js";
import { limits } from "../../source/limits.js";
import type { Position } from "../../source/source-map.js";
import type { Argument, Expression, ImpliedDo, ListItem, LoopControl } from "./ast.js";
import type { Cursor } from "./cursor.js";
import { skipToComma } from "./keywords.js";
import { parseKindSuffix, parseNumber, parsePrefixed, parseString, skipDotted } from "./literals.js";
import { acceptOperator, binaryPrecedence, precedence } from "./operators.js";
import { parseTypePrefix } from "./types.js";

export function parseExpression(cursor: Cursor): Expression {
  return parseOperators(cursor, 0);
}

/** ( expr ) */
export function parseCondition(cursor: Cursor): Expression {
  cursor.expect(OPEN);
  const condition = parseExpression(cursor);
  cursor.expect(CLOSE);
  return condition;
}

/** expr: operand (operator operand)*, as far as the operators bind at least as tightly as `lowest`. */
function parseOperators(cursor: Cursor, lowest: number): Expression {
  cursor.enter();
  const siblings = cursor.height;
  cursor.height = 0;
  let left = parseOperand(cursor, lowest);
  for (;;) {
    const code = cursor.peek();
    if (code === COMMA || code === CLOSE || (code === SLASH && cursor.peekSecond() === CLOSE)) break;
    const start = cursor.offset;
    const operator = acceptOperator(cursor);
    if (operator === undefined) break;
    const level = binaryPrecedence(operator);
    if (level < lowest) {
      cursor.offset = start;
      break;
    }
    const right = parseOperators(cursor, level === precedence.power ? level : level + 1);
    left = { tag: "binary", at: left.at, operator, left, right };
    grow(cursor);
  }
  cursor.height = Math.max(siblings, cursor.height);
  cursor.leave();
  return left;
}

/** Later stages recurse over the tree, so its height has a limit even where reading it takes only a loop. */
function grow(cursor: Cursor): void {
  if (++cursor.height > limits.expressionDepth) {
    fail("limit-exceeded", `this expression is more than ${limits.expressionDepth} operations deep`, cursor.at());
  }
}

/** operand: [+ | - | .NOT. | defined-operator] primary. A sign may follow an operator, as compilers allow: `a ** -b`. */
function parseOperand(cursor: Cursor, lowest: number): Expression {
  const code = cursor.peek();
  if (code !== PLUS && code !== MINUS && code !== DOT) return parsePrimary(cursor);
  const at = cursor.at();
  const start = cursor.offset;
  const operator = acceptOperator(cursor);
  if (operator === undefined || operator === ".true." || operator === ".false.") {
    cursor.offset = start;
    return parsePrimary(cursor);
  }
  const level =
    code !== DOT ? precedence.multiplication : operator === ".not." ? precedence.not : precedence.definedUnary;
  return { tag: "unary", at, operator, operand: parseOperators(cursor, Math.max(level, lowest)) };
}

/** primary: literal | designator | array-constructor | ( expr ) | ( expr , expr ) */
export function parsePrimary(cursor: Cursor): Expression {
  const at = cursor.at();
  const code = cursor.peek();
  if (isLetter(code)) {
    const name = cursor.name();
    const base = isQuote(cursor.peekAdjacent()) ? parsePrefixed(cursor, name, at) : { tag: "name" as const, at, name };
    return parseSuffixes(cursor, base);
  }
  if (isDigit(code) || (code === DOT && isDigit(cursor.peekSecond()))) {
    const number = parseNumber(cursor);
    return number.tag === "string" ? parseSuffixes(cursor, number) : number;
  }
  if (isQuote(code)) return parseSuffixes(cursor, parseString(cursor, at, undefined));
  if (cursor.accept(OPEN_BRACKET)) return parseArray(cursor, at, CLOSE_BRACKET);
  if (cursor.acceptPair(OPEN, SLASH)) return parseArray(cursor, at, SLASH);
  if (cursor.accept(OPEN)) {
    const inner = parseExpression(cursor);
    const imaginary = cursor.accept(COMMA) ? parseExpression(cursor) : undefined;
    cursor.expect(CLOSE);
    return imaginary ? { tag: "complex", at, real: inner, imaginary } : { tag: "parentheses", at, inner };
  }
  if (cursor.accept(PERCENT)) return parseSuffixes(cursor, { tag: "name", at, name: `%${cursor.name()}` });
  const start = cursor.offset;
  const word = skipDotted(cursor) ? cursor.spelling(start) : "";
  if (word === ".true." || word === ".false.") {
    return { tag: "logical", at, value: word === ".true.", kind: parseKindSuffix(cursor) };
  }
  cursor.offset = start;
  return cursor.expected("an expression");
}

/** designator: name ( ( arguments ) | [ cosubscripts ] | % name | . name )* */
export function parseDesignator(cursor: Cursor): Expression {
  cursor.height = 0;
  return parseSuffixes(cursor, cursor.nameNode(), false);
}

/** The dot of DEC's `record.field`. Among operators, `.name.` is one of them. */
function acceptFieldDot(cursor: Cursor, amongOperators: boolean): boolean {
  if (cursor.peek() !== DOT || !isLetter(cursor.peekSecond())) return false;
  const start = cursor.offset;
  return amongOperators && skipDotted(cursor) ? cursor.backTo(start) : cursor.accept(DOT);
}

function parseSuffixes(cursor: Cursor, first: Expression, amongOperators = true): Expression {
  const { at } = first;
  for (let base = first; ; grow(cursor)) {
    if (cursor.peek() === OPEN) base = { tag: "apply", at, base, arguments: parseArguments(cursor) };
    else if (cursor.accept(PERCENT) || acceptFieldDot(cursor, amongOperators))
      base = { tag: "component", at, base, name: cursor.name() };
    else if (cursor.accept(OPEN_BRACKET)) {
      base = { tag: "coindexed", at, base, arguments: cursor.list(parseArgument) };
      cursor.expect(CLOSE_BRACKET);
    } else return base;
  }
}

export function parseArguments(cursor: Cursor): Argument[] {
  return cursor.parenthesized(parseArgument);
}

/** argument: [keyword =] value */
export function parseArgument(cursor: Cursor): Argument {
  const value = parseArgumentValue(cursor);
  if (value.tag !== "name" || !cursor.accept(EQUALS)) return { keyword: undefined, value };
  return { keyword: value.name, value: parseArgumentValue(cursor) };
}

/** value: expr | [expr] : [expr] [: expr] | * | * label */
export function parseArgumentValue(cursor: Cursor): Argument["value"] {
  const at = cursor.at();
  if (cursor.accept(STAR) || cursor.accept(AMPERSAND)) {
    return isDigit(cursor.peek()) ? { tag: "alternate-return", at, label: cursor.unsigned() } : { tag: "star", at };
  }
  const lower = cursor.peek() === COLON ? undefined : parseExpression(cursor);
  if (lower && cursor.peek() !== COLON) return lower;
  cursor.expect(COLON);
  // The `*` of `allocate (a[0:*])` says no more than a missing bound.
  const upper = cursor.accept(STAR) || endsBound(cursor.peek()) ? undefined : parseExpression(cursor);
  return { tag: "range", at, lower, upper, stride: cursor.accept(COLON) ? parseExpression(cursor) : undefined };
}

export function endsBound(code: number): boolean {
  return code === COLON || code === COMMA || code === CLOSE || code === CLOSE_BRACKET;
}

/** array-constructor: [ [type-spec ::] items ] | (/ [type-spec ::] items /) */
function parseArray(cursor: Cursor, at: Position, closer: number): Expression {
  const type = parseTypePrefix(cursor);
  const items = cursor.peek() === closer ? [] : cursor.list(parseListItem);
  cursor.expect(closer);
  if (closer === SLASH) cursor.expect(CLOSE);
  return { tag: "array", at, type, items };
}

export function parseListItem(cursor: Cursor): ListItem {
  return startsImpliedDo(cursor) ? parseImpliedDo(cursor) : parseExpression(cursor);
}

function startsImpliedDo(cursor: Cursor): boolean {
  const start = cursor.offset;
  if (!cursor.accept(OPEN)) return false;
  let found = false;
  while (!found && skipToComma(cursor)) found = startsLoopControl(cursor);
  cursor.offset = start;
  return found;
}

/** Whether `name =` or `integer :: name =` comes next. */
export function startsLoopControl(cursor: Cursor): boolean {
  const start = cursor.offset;
  let found = cursor.skipName();
  if (found && !(cursor.accept(EQUALS) && cursor.peek() !== EQUALS)) {
    cursor.skipGroup();
    found = cursor.acceptPair(COLON, COLON);
  }
  cursor.offset = start;
  return found;
}

/** implied-do: ( (item ,)+ [type-spec ::] loop-control ) */
export function parseImpliedDo(cursor: Cursor): ImpliedDo {
  const at = cursor.at();
  cursor.enter();
  cursor.expect(OPEN);
  const items: ListItem[] = [];
  do {
    items.push(parseListItem(cursor));
    cursor.expect(COMMA);
  } while (!startsLoopControl(cursor));
  parseTypePrefix(cursor);
  const control = parseLoopControl(cursor, COMMA);
  cursor.expect(CLOSE);
  cursor.leave();
  return { tag: "implied-do", at, items, control };
}

/** loop-control: name = expr , expr [, expr], with colons in FORALL and DO CONCURRENT */
export function parseLoopControl(cursor: Cursor, separator: number): LoopControl {
  const variable = cursor.nameNode();
  cursor.expect(EQUALS);
  const start = parseExpression(cursor);
  cursor.expect(separator);
  const end = parseExpression(cursor);
  return { variable, start, end, step: cursor.accept(separator) ? parseExpression(cursor) : undefined };
}
