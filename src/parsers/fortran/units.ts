import { CLOSE, COLON, OPEN } from "../../preprocessing/fortran/characters.js";
import type { MainProgram, ProgramUnit, Scope, Submodule } from "./ast.js";
import type { Cursor } from "./cursor.js";
import { procedureKind } from "./headings.js";
import { closingKeywords, type Keyword, type ScopeKeyword } from "./keywords.js";
import { parseProcedure, parseScope, type ScopeContents } from "./scopes.js";
import type { Stream } from "./stream.js";

const closers: ReadonlySet<Keyword> = new Set(closingKeywords);

/** file: (module | submodule | block-data | procedure | main-program)* */
export function parseUnits(stream: Stream): ProgramUnit[] {
  const units: ProgramUnit[] = [];
  while (stream.next()) {
    stream.takeDirectives();
    const unit = stream.attempt(() => parseUnit(stream));
    if (unit) units.push(unit);
  }
  return units;
}

function parseUnit(stream: Stream): ProgramUnit | undefined {
  const { cursor, keyword } = stream;
  // No procedure outside a module has the prefix MODULE, so `MODULE SUBROUTINES` names one.
  if (keyword.startsWith("module")) {
    cursor.offset = 0;
    cursor.acceptKeyword("module");
    const { name, ...scope } = parseNamed(stream, "module", () => cursor.name());
    return name === undefined ? undefined : { tag: "module", name, ...withoutBody(scope) };
  }
  if (keyword === "submodule") return parseSubmodule(stream);
  if (keyword === "block data") {
    const { name, ...scope } = parseNamed(stream, keyword, () => cursor.optionalName());
    return { tag: "block-data", name, ...withoutBody(scope) };
  }
  if (keyword === "program") return asProgram(parseNamed(stream, keyword, () => cursor.name()));
  const kind = procedureKind(stream);
  if (kind) return parseProcedure(stream, kind);
  const ends = keyword.startsWith("end ") && keyword !== "end program" && keyword !== "end file";
  if (keyword === "unknown" || ends || (closers.has(keyword) && keyword !== "type is")) {
    stream.misplaced("outside a program unit");
  }
  // A main program needs no PROGRAM statement.
  const { at } = stream;
  stream.unread();
  return asProgram({ name: undefined, ...parseScope(stream, { keyword: "program", name: undefined, at }) });
}

type NamedScope = ScopeContents & { readonly name: string | undefined };

function parseNamed(stream: Stream, keyword: ScopeKeyword, parseName: () => string | undefined): NamedScope {
  const name = stream.attempt(() => {
    const parsed = parseName();
    stream.cursor.expectEnd();
    return parsed;
  });
  return { name, ...parseScope(stream, { keyword, name, at: stream.at }) };
}

function withoutBody({ at, endAt, declarations, procedures, comments }: Scope): Scope {
  return { at, endAt, declarations, procedures, comments };
}

function asProgram(scope: NamedScope): MainProgram {
  return { tag: "program", name: scope.name, ...withoutBody(scope), body: scope.body };
}

/** SUBMODULE ( ancestor [: parent] ) name */
function parseSubmodule(stream: Stream): Submodule | undefined {
  const { cursor, at } = stream;
  let parents: Pick<Submodule, "ancestor" | "parent"> | undefined;
  const { name, ...scope } = parseNamed(stream, "submodule", () => {
    parents = parseParents(cursor);
    const { ancestor, parent } = parents;
    stream.requirements.push({ at, name: ancestor, intrinsic: false });
    if (parent) stream.requirements.push({ at, name: `${ancestor}:${parent}`, intrinsic: false });
    return cursor.name();
  });
  return name === undefined || !parents ? undefined : { tag: "submodule", name, ...parents, ...withoutBody(scope) };
}

function parseParents(cursor: Cursor): Pick<Submodule, "ancestor" | "parent"> {
  cursor.expect(OPEN);
  const parents = { ancestor: cursor.name(), parent: cursor.accept(COLON) ? cursor.name() : undefined };
  cursor.expect(CLOSE);
  return parents;
}
