import {
  CLOSE,
  COLON,
  COMMA,
  DOT,
  END,
  EQUALS,
  isDigit,
  isQuote,
  PERCENT,
  STAR,
} from "../../preprocessing/fortran/characters.js";
import type { Cursor } from "./cursor.js";
import { KeywordTable } from "./keyword-table.js";

export const intrinsicTypes = ["integer", "real", "complex", "logical", "character", "double precision"] as const;
export const typeKeywords = [...intrinsicTypes, "double complex", "byte", "type", "class"] as const;
export const prefixes = ["elemental", "impure", "module", "non_recursive", "pure", "recursive", "simple"] as const;

/** The attributes that are statements too. */
// biome-ignore format: a table
export const attributeKeywords = [
  "allocatable", "asynchronous", "automatic", "bind", "codimension", "contiguous", "dimension", "external", "intent",
  "intrinsic", "optional", "parameter", "pointer", "private", "protected", "public", "save", "static", "target",
  "value", "volatile",
] as const;

// biome-ignore format: a table
export const inputOutputKeywords = [
  "read", "write", "print", "open", "close", "inquire", "rewind", "backspace", "end file", "flush", "wait",
] as const;

// biome-ignore format: a table
export const imageControlKeywords = [
  "sync all", "sync images", "sync memory", "sync team", "lock", "unlock", "event post", "event wait", "form team",
  "fail image",
] as const;

/** What divides or ends an executable construct. */
// biome-ignore format: a table
export const closingKeywords = [
  "else", "case", "rank", "type is", "class is", "class default", "end if", "end do", "end select", "end where",
  "end forall", "end associate", "end block", "end critical", "end team",
] as const;

// biome-ignore format: a table
const executableKeywords = [
  ...inputOutputKeywords, ...imageControlKeywords, ...closingKeywords, "else if", "else where",
  "if", "do", "select case", "select type", "select rank", "where", "forall", "associate", "block", "critical",
  "change team", "call", "allocate", "deallocate", "nullify", "stop", "error stop", "pause", "go to", "assign",
  "return", "continue", "cycle", "exit",
] as const;

export const unitKeywords = [
  "program",
  "module",
  "submodule",
  "block data",
  "subroutine",
  "function",
  "procedure",
] as const;

export const scopeKeywords = [...unitKeywords, "type", "interface", "enum", "structure"] as const;

export type ScopeKeyword = (typeof scopeKeywords)[number];

// biome-ignore format: a table
const otherKeywords = [
  ...typeKeywords, ...attributeKeywords, ...prefixes, ...unitKeywords,
  "use", "import", "implicit", "interface", "abstract interface", "generic", "final", "sequence", "enum", "enumerator",
  "common", "namelist", "equivalence", "data", "structure", "record", "entry", "format", "contains",
  "module procedure", "module subroutine", "module function",
  "end", "end program", "end module", "end submodule", "end block data", "end subroutine", "end function",
  "end procedure", "end type", "end interface", "end enum", "end structure", "end union", "end map",
] as const;

/** What a statement starts with. No keyword is reserved, so an assignment is told by its shape first. */
export type Keyword = (typeof executableKeywords)[number] | (typeof otherKeywords)[number] | "assignment" | "unknown";

const statementKeywords = new KeywordTable([...executableKeywords, ...otherKeywords]);

// biome-ignore format: a table
const runOnKeywords: ReadonlySet<Keyword> = new Set([
  ...attributeKeywords, "go to", "implicit", "rewind", "backspace", "end file", "flush",
]);

export const executable: ReadonlySet<Keyword> = new Set([...executableKeywords, "assignment"]);

/** Leaves the cursor past the construct name and the keyword, or at the start of an assignment. */
export function classify(cursor: Cursor): Keyword {
  let start = cursor.offset;
  if (!cursor.skipName()) return "unknown";
  if (cursor.peek() === COLON && cursor.peekSecond() !== COLON) start = ++cursor.offset;
  else if (cursor.text.includes("=", start) && skipToEquals(cursor) && !hidesKeyword(cursor, start)) {
    cursor.offset = start;
    return "assignment";
  }
  cursor.offset = start;
  const keyword = statementKeywords.accept(cursor) ?? acceptRunOn(cursor, start);
  return keyword === "type" && startsFormat(cursor.peek()) ? "print" : keyword;
}

/** DEC's `TYPE *, X` is a PRINT. */
function startsFormat(code: number): boolean {
  return code === STAR || isDigit(code) || isQuote(code);
}

/** Even in free form gfortran needs no blank in `goto10` or `externalf`. */
function acceptRunOn(cursor: Cursor, start: number): Keyword {
  const keyword = statementKeywords.accept(cursor, true);
  if (keyword && (runOnKeywords.has(keyword) || (keyword === "do" && isDigit(cursor.peek())))) return keyword;
  cursor.offset = start;
  return "unknown";
}

/** Whether what follows a name is the rest of a designator, and then `=` or `=>`. */
function skipToEquals(cursor: Cursor): boolean {
  for (;;) {
    if (cursor.accept(PERCENT) || cursor.accept(DOT)) cursor.skipName();
    else if (!cursor.skipGroup()) return cursor.peek() === EQUALS && cursor.peekSecond() !== EQUALS;
  }
}

const oldParameter = /^parameter\s+[a-z]/i;

/** In fixed form `DO 10 I = 1, 5` differs from an assignment only by its comma, and `PARAMETER N = 3` by its blank. */
function hidesKeyword(cursor: Cursor, start: number): boolean {
  if (!cursor.fixed) return false;
  if (oldParameter.test(cursor.text)) return true;
  const equals = cursor.offset;
  cursor.offset = start;
  if (!cursor.acceptKeyword("do")) return false;
  cursor.offset = equals;
  return skipToComma(cursor);
}

/** Moves past the next comma that is in no parentheses, unless the enclosing list ends first. */
export function skipToComma(cursor: Cursor): boolean {
  for (let code = cursor.peek(); code !== END && code !== CLOSE; code = cursor.peek()) {
    if (cursor.accept(COMMA)) return true;
    if (!cursor.skipGroup()) cursor.skipCharacter(code);
  }
  return false;
}
