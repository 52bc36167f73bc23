import {
  CLOSE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  DOT,
  EQUALS,
  GREATER,
  MINUS,
  OPEN,
  OPEN_BRACKET,
  PLUS,
  SLASH,
  STAR,
} from "../../preprocessing/fortran/characters.js";
import type { Position } from "../../source/source-map.js";
import type { ArraySpec, Attribute, Bind, Bounds, DataValue, Entity, Expression, Initializer, Name } from "./ast.js";
import type { Cursor } from "./cursor.js";
import { endsBound, parseExpression, parsePrimary } from "./expressions.js";
import { KeywordTable } from "./keyword-table.js";
import { attributeKeywords } from "./keywords.js";
import type { Stream } from "./stream.js";
import { parseStarredLength } from "./types.js";

const attributeTable = new KeywordTable([
  ...attributeKeywords,
  ...(["abstract", "deferred", "extends", "kind", "len", "non_overridable", "nopass", "pass"] as const),
]);

const intentTable = new KeywordTable(["in", "out", "in out"]);

const noAttributes: readonly Attribute[] = [];

/** (, attribute)* [::] */
export function parseAttributes(cursor: Cursor): readonly Attribute[] {
  if (!cursor.accept(COMMA)) {
    cursor.acceptPair(COLON, COLON);
    return noAttributes;
  }
  const attributes = cursor.list(parseAttribute);
  if (!cursor.acceptPair(COLON, COLON)) cursor.expected("`::`");
  return attributes;
}

/** attribute: keyword | INTENT ( intent ) | DIMENSION ( array-spec ) | CODIMENSION [ coarray-spec ] | ... */
export function parseAttribute(cursor: Cursor, runsOn = cursor.fixed): Attribute {
  const at = cursor.at();
  const tag = attributeTable.accept(cursor, runsOn) ?? cursor.expected("an attribute");
  switch (tag) {
    case "bind":
      return parseBind(cursor, at);
    case "dimension":
      return { tag, at, shape: parseArraySpec(cursor, OPEN, CLOSE) };
    case "codimension":
      return { tag, at, shape: parseArraySpec(cursor, OPEN_BRACKET, CLOSE_BRACKET) };
    case "pass":
      return { tag, at, argument: cursor.peek() === OPEN ? parseNameInParentheses(cursor).name : undefined };
    case "extends":
      return { tag, at, parent: parseNameInParentheses(cursor).name };
    case "intent": {
      cursor.expect(OPEN);
      const intent = intentTable.accept(cursor) ?? cursor.expected("`in`, `out` or `inout`");
      cursor.expect(CLOSE);
      return { tag, at, intent: intent === "in out" ? "inout" : intent };
    }
    default:
      return { tag, at };
  }
}

export function parseNameInParentheses(cursor: Cursor): Name {
  cursor.expect(OPEN);
  const name = cursor.nameNode();
  cursor.expect(CLOSE);
  return name;
}

/** After BIND: ( C [, NAME = expr] ) */
export function parseBind(cursor: Cursor, at: Position): Bind {
  cursor.expect(OPEN);
  if (!cursor.acceptKeyword("c")) cursor.expected("`c`");
  let name: Expression | undefined;
  if (cursor.accept(COMMA)) {
    if (!cursor.acceptKeyword("name")) cursor.expected("`name`");
    cursor.expect(EQUALS);
    name = parseExpression(cursor);
  }
  cursor.expect(CLOSE);
  return { tag: "bind", at, name };
}

/** array-spec: bounds (, bounds)* | .. */
function parseArraySpec(cursor: Cursor, opener: number, closer: number): ArraySpec {
  cursor.expect(opener);
  const spec = cursor.acceptPair(DOT, DOT) ? "assumed-rank" : cursor.list(parseBounds);
  cursor.expect(closer);
  return spec;
}

/** bounds: [expr :] (expr | *) | [expr] : */
function parseBounds(cursor: Cursor): Bounds {
  if (cursor.accept(STAR)) return { lower: undefined, upper: "*" };
  const first = cursor.peek() === COLON ? undefined : parseExpression(cursor);
  if (!cursor.accept(COLON)) return { lower: undefined, upper: first };
  if (cursor.accept(STAR)) return { lower: first, upper: "*" };
  return { lower: first, upper: endsBound(cursor.peek()) ? undefined : parseExpression(cursor) };
}

/**
 * entity: name [( array-spec )] [[ coarray-spec ]] [* length] [= expr | => expr | / values /]
 *
 * In COMMON and NAMELIST a slash starts the next group, so `slashes` is false.
 */
export function parseEntity(stream: Stream, slashes: boolean, name?: string, at = stream.cursor.at()): Entity {
  const { cursor } = stream;
  const start = cursor.offset;
  const declared = name ?? cursor.name();
  // Old code puts the length first: `name*8(10)`.
  let length = parseStarredLength(cursor);
  const shape = cursor.peek() === OPEN ? parseArraySpec(cursor, OPEN, CLOSE) : undefined;
  const coshape = cursor.peek() === OPEN_BRACKET ? parseArraySpec(cursor, OPEN_BRACKET, CLOSE_BRACKET) : undefined;
  length ??= parseStarredLength(cursor);
  const initializer = parseInitializer(cursor, slashes);
  return { at, name: declared, shape, coshape, length, initializer, comments: stream.commentsFrom(start) };
}

function parseInitializer(cursor: Cursor, slashes: boolean): Initializer | undefined {
  const code = cursor.peek();
  if (code === SLASH && slashes) return { tag: "data", at: cursor.at(), values: parseDataValues(cursor) };
  if (code !== EQUALS) return undefined;
  const at = cursor.at();
  cursor.offset++;
  return { tag: cursor.accept(GREATER) ? "target" : "value", at, value: parseExpression(cursor) };
}

/** / [repeat *] constant (, [repeat *] constant)* / */
export function parseDataValues(cursor: Cursor): DataValue[] {
  cursor.expect(SLASH);
  const values = cursor.list((): DataValue => {
    const first = parseDataConstant(cursor);
    return cursor.accept(STAR)
      ? { repeat: first, value: parseDataConstant(cursor) }
      : { repeat: undefined, value: first };
  });
  cursor.expect(SLASH);
  return values;
}

function parseDataConstant(cursor: Cursor): Expression {
  const at = cursor.at();
  cursor.height = 0;
  const operator = cursor.accept(MINUS) ? "-" : cursor.accept(PLUS) ? "+" : undefined;
  return operator ? { tag: "unary", at, operator, operand: parsePrimary(cursor) } : parsePrimary(cursor);
}
