import { CLOSE, END, isLetter, OPEN, STAR } from "../../preprocessing/fortran/characters.js";
import { noComments } from "../../preprocessing/fortran/comments.js";
import type { Bind, Dummy, Heading, Name, Prefix, Procedure, TypeSpec } from "./ast.js";
import { parseBind, parseNameInParentheses } from "./entities.js";
import { KeywordTable } from "./keyword-table.js";
import { prefixes } from "./keywords.js";
import type { Stream } from "./stream.js";
import { parseDeclarationType, skipSelector, typeTable } from "./types.js";

const prefixTable = new KeywordTable(prefixes);

export type ProcedureHeading = Heading & Pick<Procedure, "prefixes" | "type">;

/** Which procedure the statement at hand starts, if it starts one. It leaves the cursor where it was. */
export function procedureKind({ cursor, keyword }: Stream): Procedure["tag"] | undefined {
  if (keyword === "assignment") return undefined;
  if (keyword === "module procedure") return "module-procedure";
  const start = cursor.offset;
  cursor.offset = 0;
  let typed = false;
  for (;;) {
    if (prefixTable.accept(cursor)) continue;
    if (typed || !typeTable.accept(cursor)) break;
    skipSelector(cursor);
    typed = true;
  }
  let kind: Procedure["tag"] | undefined;
  if (!typed && cursor.acceptKeyword("subroutine")) kind = "subroutine";
  else if (cursor.acceptKeyword("function")) {
    // In fixed form `REAL FUNCTIONS(10)` declares an array.
    const dummies = cursor.skipName() && cursor.accept(OPEN) && (isLetter(cursor.peek()) || cursor.peek() === CLOSE);
    if (dummies || !typed) kind = "function";
  }
  cursor.offset = start;
  return kind;
}

/** (prefix | declaration-type-spec)* (SUBROUTINE | FUNCTION) heading | MODULE PROCEDURE name */
export function parseProcedureHeading(stream: Stream, kind: Procedure["tag"]): ProcedureHeading {
  const { cursor } = stream;
  const given: Prefix[] = [];
  let type: TypeSpec | undefined;
  if (kind !== "module-procedure") {
    cursor.offset = 0;
    while (!cursor.acceptKeyword(kind)) {
      const prefix = prefixTable.accept(cursor);
      if (prefix) given.push(prefix);
      else type = parseDeclarationType(cursor);
    }
  }
  return { ...parseHeading(stream), prefixes: given, type };
}

/** heading: name [( [dummies] )] (RESULT ( name ) | BIND ( C [, NAME = expr] ))* */
export function parseHeading(stream: Stream): Heading {
  const { cursor, at } = stream;
  const name = cursor.name();
  const dummies = cursor.peek() === OPEN ? cursor.parenthesized(() => parseDummy(stream)) : [];
  let result: Name | undefined;
  let bind: Bind | undefined;
  while (cursor.peek() !== END) {
    const suffixAt = cursor.at();
    if (!result && cursor.acceptKeyword("result")) result = parseNameInParentheses(cursor);
    else if (!bind && cursor.acceptKeyword("bind")) bind = parseBind(cursor, suffixAt);
    else cursor.expectEnd();
  }
  return { at, name, dummies, result, bind, comments: stream.comments() };
}

function parseDummy(stream: Stream): Dummy {
  const { cursor } = stream;
  const at = cursor.at();
  const start = cursor.offset;
  const name = cursor.accept(STAR) ? "*" : cursor.name();
  const spansLines = cursor.statement.breaks !== undefined;
  return { at, name, comments: spansLines ? stream.commentsFrom(start, noComments) : noComments };
}
