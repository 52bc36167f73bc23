import { CLOSE, COMMA, END, EQUALS, GREATER, isDigit, OPEN, STAR } from "../../preprocessing/fortran/characters.js";
import type { Position } from "../../source/source-map.js";
import type { Argument, Expression, ImageControlKeyword, InputOutputKeyword, Statement } from "./ast.js";
import type { Cursor } from "./cursor.js";
import {
  parseArgument,
  parseArguments,
  parseArgumentValue,
  parseDesignator,
  parseExpression,
  parseListItem,
} from "./expressions.js";
import { imageControlKeywords, inputOutputKeywords, type Keyword } from "./keywords.js";
import { asExpression, parseTypePrefix } from "./types.js";

type Parser = (cursor: Cursor, at: Position) => Statement;

/** The statements that hold no other statement, apart from assignments. The cursor is past the keyword. */
export const actions: ReadonlyMap<Keyword, Parser> = new Map<Keyword, Parser>([
  ...inputOutputKeywords.map((word): [Keyword, Parser] => [
    word,
    (cursor, at) => parseInputOutput(cursor, at, word === "end file" ? "endfile" : word),
  ]),
  ...imageControlKeywords.map((word): [Keyword, Parser] => [word, (cursor, at) => parseImageControl(cursor, at, word)]),
  ["call", parseCall],
  ["allocate", (cursor, at) => parseAllocation(cursor, at, "allocate")],
  ["deallocate", (cursor, at) => parseAllocation(cursor, at, "deallocate")],
  ["nullify", (cursor, at) => parseAllocation(cursor, at, "nullify")],
  ["stop", (cursor, at) => parseStop(cursor, at, "stop")],
  ["error stop", (cursor, at) => parseStop(cursor, at, "error-stop")],
  ["pause", (cursor, at) => parseStop(cursor, at, "pause")],
  ["go to", parseGoTo],
  ["assign", parseAssign],
  ["return", (cursor, at) => ({ tag: "return", at, alternate: parseOptionalExpression(cursor) })],
  ["continue", (_, at) => ({ tag: "continue", at })],
  ["cycle", (cursor, at) => parseLoopJump(cursor, at, "cycle")],
  ["exit", (cursor, at) => parseLoopJump(cursor, at, "exit")],
]);

function parseOptionalExpression(cursor: Cursor): Expression | undefined {
  return cursor.peek() === END || cursor.peek() === COMMA ? undefined : parseExpression(cursor);
}

/** designator (= | =>) expr. `leading` says that no executable statement has come yet. */
export function parseAssignment(cursor: Cursor, at: Position, leading: boolean): Statement {
  const target = parseDesignator(cursor);
  cursor.expect(EQUALS);
  if (cursor.accept(GREATER)) return { tag: "pointer-assignment", at, target, value: parseExpression(cursor) };
  const statementFunction =
    leading &&
    target.tag === "apply" &&
    target.base.tag === "name" &&
    target.arguments.every(({ value }) => value.tag === "name");
  return { tag: "assignment", at, target, value: parseExpression(cursor), statementFunction };
}

/** CALL designator [( arguments )] */
function parseCall(cursor: Cursor, at: Position): Statement {
  const called = parseDesignator(cursor);
  if (called.tag !== "apply") return { tag: "call", at, procedure: called, arguments: [] };
  return { tag: "call", at, procedure: called.base, arguments: called.arguments };
}

/** keyword ( specifiers ) [[,] items] | (READ | PRINT) format [, items] | keyword unit */
function parseInputOutput(cursor: Cursor, at: Position, keyword: InputOutputKeyword): Statement {
  let specifiers: Argument[];
  if (keyword !== "print" && hasSpecifierList(cursor, keyword)) {
    specifiers = parseArguments(cursor).map(({ keyword: given, value }, index) => ({
      keyword: given ?? (index === 0 ? "unit" : "fmt"),
      value,
    }));
  } else {
    const starAt = cursor.at();
    const value: Argument["value"] = cursor.accept(STAR) ? { tag: "star", at: starAt } : parseArgumentValue(cursor);
    specifiers = [{ keyword: keyword === "print" || keyword === "read" ? "fmt" : "unit", value }];
  }
  cursor.accept(COMMA);
  return { tag: "io", at, keyword, specifiers, items: cursor.peek() === END ? [] : cursor.list(parseListItem) };
}

/** In `rewind (n) + 1` the parentheses are part of the unit. */
function hasSpecifierList(cursor: Cursor, keyword: InputOutputKeyword): boolean {
  if (cursor.peek() !== OPEN) return false;
  if (keyword === "read" || keyword === "write" || keyword === "inquire") return true;
  const start = cursor.offset;
  const whole = cursor.skipGroup() && cursor.peek() === END;
  cursor.offset = start;
  return whole;
}

function parseImageControl(cursor: Cursor, at: Position, keyword: ImageControlKeyword): Statement {
  return { tag: "image-control", at, keyword, arguments: cursor.peek() === OPEN ? parseArguments(cursor) : [] };
}

/** keyword ( [type-spec ::] objects (, option = expr)* ) */
function parseAllocation(cursor: Cursor, at: Position, tag: "allocate" | "deallocate" | "nullify"): Statement {
  cursor.expect(OPEN);
  const type = parseTypePrefix(cursor);
  const given = cursor.list(parseArgument);
  cursor.expect(CLOSE);
  const objects = given.filter(({ keyword }) => !keyword).map(({ value }) => asExpression(value));
  return { tag, at, type, objects, options: given.filter(({ keyword }) => keyword) };
}

/** keyword [code] [, QUIET = expr] */
function parseStop(cursor: Cursor, at: Position, tag: "stop" | "error-stop" | "pause"): Statement {
  const code = parseOptionalExpression(cursor);
  return { tag, at, code, quiet: cursor.accept(COMMA) ? asExpression(parseArgument(cursor).value) : undefined };
}

export function parseLabel(cursor: Cursor): number {
  return cursor.unsigned();
}

/** GO TO label | GO TO ( labels ) [,] expr | GO TO name [[,] ( labels )] */
function parseGoTo(cursor: Cursor, at: Position): Statement {
  if (isDigit(cursor.peek())) return { tag: "goto", at, labels: [parseLabel(cursor)], value: undefined };
  const assigned = cursor.peek() === OPEN ? undefined : cursor.nameNode();
  if (assigned) cursor.accept(COMMA);
  const labels = cursor.peek() === OPEN ? cursor.parenthesized(parseLabel) : [];
  if (!assigned) cursor.accept(COMMA);
  return { tag: "goto", at, labels, value: assigned ?? parseExpression(cursor) };
}

/** ASSIGN label TO name */
function parseAssign(cursor: Cursor, at: Position): Statement {
  const label = parseLabel(cursor);
  if (!cursor.acceptKeyword("to")) cursor.expected("`to`");
  return { tag: "assign", at, label, variable: cursor.nameNode() };
}

/** (CYCLE | EXIT) [construct-name] */
function parseLoopJump(cursor: Cursor, at: Position, tag: "cycle" | "exit"): Statement {
  cursor.skipName();
  return { tag, at };
}
