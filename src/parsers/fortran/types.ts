import { CLOSE, COLON, isDigit, OPEN, STAR } from "../../preprocessing/fortran/characters.js";
import { fail } from "../../source/diagnostic.js";
import type { Position } from "../../source/source-map.js";
import type { Argument, Expression, Length, TypeSpec } from "./ast.js";
import type { Cursor } from "./cursor.js";
import { parseArguments, parseArgumentValue } from "./expressions.js";
import { KeywordTable } from "./keyword-table.js";
import { intrinsicTypes, typeKeywords } from "./keywords.js";
import { parseDigits } from "./literals.js";

export const typeTable = new KeywordTable(typeKeywords);
const intrinsicTable = new KeywordTable(intrinsicTypes);

/**
 * declaration-type-spec: intrinsic-type [selector] | TYPE ( type-spec | * ) | CLASS ( derived-type-spec | * )
 *
 * In IMPLICIT the last parentheses hold letters, so they are no selector.
 */
export function parseDeclarationType(cursor: Cursor, beforeLetters = false): TypeSpec {
  const at = cursor.at();
  const name = typeTable.accept(cursor) ?? cursor.expected("a type");
  if (name === "type" || name === "class") {
    cursor.expect(OPEN);
    const polymorphic = name === "class";
    const type = cursor.accept(STAR)
      ? ({ tag: polymorphic ? "unlimited" : "assumed", at } as const)
      : parseTypeSpec(cursor, polymorphic);
    cursor.expect(CLOSE);
    return type;
  }
  const selector = cursor.peek() === OPEN && (!beforeLetters || isGroupBeforeGroup(cursor));
  if (name === "character") return selector ? parseCharacterSelector(cursor, at) : parseStarredCharacter(cursor, at);
  if (selector) return { tag: "intrinsic", at, name, kind: parseKindSelector(cursor), bytes: undefined };
  return { tag: "intrinsic", at, name, kind: undefined, bytes: cursor.accept(STAR) ? cursor.unsigned() : undefined };
}

function isGroupBeforeGroup(cursor: Cursor): boolean {
  const start = cursor.offset;
  const found = cursor.skipGroup() && cursor.peek() === OPEN;
  cursor.offset = start;
  return found;
}

/** Whether the name at the cursor is all of a keyword in `table`: in fixed form `real_t` starts with one too. */
export function startsType(cursor: Cursor, table: KeywordTable<string>): boolean {
  const start = cursor.offset;
  const next = table.accept(cursor) && cursor.peek();
  cursor.offset = start;
  return next === OPEN || next === CLOSE || next === STAR || next === COLON;
}

/** type-spec: intrinsic-type [selector] | name [( type-parameters )] */
export function parseTypeSpec(cursor: Cursor, polymorphic: boolean): TypeSpec {
  if (startsType(cursor, intrinsicTable)) return parseDeclarationType(cursor);
  const { at, name } = cursor.nameNode();
  return { tag: "derived", at, name, polymorphic, parameters: cursor.peek() === OPEN ? parseArguments(cursor) : [] };
}

/** [type-spec ::] */
export function parseTypePrefix(cursor: Cursor): TypeSpec | undefined {
  const start = cursor.offset;
  if (!cursor.skipName()) return undefined;
  cursor.skipName();
  skipSelector(cursor);
  const found = cursor.acceptPair(COLON, COLON);
  cursor.offset = start;
  if (!found) return undefined;
  const type = parseTypeSpec(cursor, false);
  cursor.expect(COLON);
  cursor.expect(COLON);
  return type;
}

/** Moves past `(...)`, `*8` or `*(...)`. */
export function skipSelector(cursor: Cursor): void {
  if (cursor.accept(STAR) && isDigit(cursor.peek())) cursor.skipDigits();
  else cursor.skipGroup();
}

/** kind-selector: ( [KIND =] expr ) */
function parseKindSelector(cursor: Cursor): Expression {
  const at = cursor.at();
  const [kind, extra] = parseArguments(cursor);
  if (!kind || extra || (kind.keyword ?? "kind") !== "kind") fail("fortran-syntax", "expected one kind", at);
  return asExpression(kind.value);
}

/** char-selector: ( [LEN =] length [, [KIND =] expr] ) | ( KIND = expr [, LEN = length] ) */
function parseCharacterSelector(cursor: Cursor, at: Position): TypeSpec {
  let length: Length | undefined;
  let kind: Expression | undefined;
  for (const { keyword, value } of parseArguments(cursor)) {
    if (!length && (keyword ?? "len") === "len") length = asLength(value);
    else if (!kind && (keyword ?? "kind") === "kind") kind = asExpression(value);
    else fail("fortran-syntax", "a character type takes only a length and a kind", value.at);
  }
  return { tag: "character", at, length, kind };
}

function parseStarredCharacter(cursor: Cursor, at: Position): TypeSpec {
  return { tag: "character", at, length: parseStarredLength(cursor), kind: undefined };
}

/** [* (digits | ( length ))] */
export function parseStarredLength(cursor: Cursor): Length | undefined {
  if (!cursor.accept(STAR)) return undefined;
  if (!cursor.accept(OPEN)) return parseDigits(cursor);
  const length = asLength(parseArgumentValue(cursor));
  cursor.expect(CLOSE);
  return length;
}

function asLength(value: Argument["value"]): Length {
  if (value.tag === "range" && !value.lower && !value.upper) return { tag: "deferred", at: value.at };
  return value.tag === "star" ? value : asExpression(value);
}

export function asExpression(value: Argument["value"]): Expression {
  if (value.tag === "range" || value.tag === "star" || value.tag === "alternate-return") {
    fail("fortran-syntax", "expected an expression", value.at);
  }
  return value;
}
