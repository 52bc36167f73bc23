import {
  CLOSE,
  COLON,
  COMMA,
  END,
  EQUALS,
  folded,
  GREATER,
  isLetter,
  MINUS,
  OPEN,
  SLASH,
} from "../../preprocessing/fortran/characters.js";
import { fail } from "../../source/diagnostic.js";
import type {
  Attribute,
  Declaration,
  Entity,
  Generic,
  ImplicitRule,
  ListItem,
  Name,
  ProcedureDeclaration,
  TypeDeclaration,
  TypeSpec,
  Use,
  UseItem,
} from "./ast.js";
import type { Cursor } from "./cursor.js";
import { parseAttribute, parseAttributes, parseDataValues, parseEntity } from "./entities.js";
import { parseDesignator, parseImpliedDo } from "./expressions.js";
import { KeywordTable } from "./keyword-table.js";
import { attributeKeywords, type Keyword, typeKeywords } from "./keywords.js";
import { parseGenericSpec } from "./operators.js";
import type { Stream } from "./stream.js";
import { parseDeclarationType, startsType, typeTable } from "./types.js";

type Parser = (stream: Stream) => Declaration | Declaration[];

const parsers = new Map<Keyword, Parser>([
  ...typeKeywords.map((keyword) => [keyword, parseTypeDeclaration] as const),
  ...attributeKeywords.map((keyword) => [keyword, parseAttributeStatement] as const),
  ["parameter", parseParameter],
  ["record", parseRecord],
  ["procedure", parseProcedureDeclaration],
  ["generic", parseGeneric],
  ["use", parseUse],
  ["import", parseImport],
  ["implicit", parseImplicit],
  ["common", (stream) => parseGroups(stream, "common")],
  ["namelist", (stream) => parseGroups(stream, "namelist")],
  ["equivalence", parseEquivalence],
  ["data", parseData],
]);

/** Adds what the statement at hand declares, and tells whether it is a declaration that one statement holds. */
export function parseDeclaration(stream: Stream, declarations: Declaration[]): boolean {
  const parsed = parsers.get(stream.keyword)?.(stream);
  if (parsed === undefined) return false;
  stream.cursor.expectEnd();
  if (!Array.isArray(parsed)) declarations.push(parsed);
  else for (const declaration of parsed) declarations.push(declaration);
  return true;
}

function parseEntities(stream: Stream): Entity[] {
  return stream.cursor.list(() => parseEntity(stream, true));
}

export function parseNames(cursor: Cursor): Name[] {
  return cursor.list(() => cursor.nameNode());
}

/** type-declaration: declaration-type-spec [(, attribute)* ::] entities */
function parseTypeDeclaration(stream: Stream): TypeDeclaration {
  const { cursor, at } = stream;
  cursor.offset = 0;
  const type = parseDeclarationType(cursor);
  // Fortran 77 allows `character*8, name`.
  if (type.tag === "character" && !/:\s*:/.test(cursor.text)) cursor.accept(COMMA);
  return { tag: "variables", at, type, attributes: parseAttributes(cursor), entities: parseEntities(stream) };
}

/** RECORD (/ name / entities)+ */
function parseRecord(stream: Stream): TypeDeclaration[] {
  return parseGroups(stream, "common").map(({ at, name, entities }) => {
    const type: TypeSpec = { tag: "derived", at, name, polymorphic: false, parameters: [] };
    return { tag: "variables", at, type, attributes: [], entities };
  });
}

/** PROCEDURE ( [name | declaration-type-spec] ) [(, attribute)* ::] entities */
function parseProcedureDeclaration(stream: Stream): ProcedureDeclaration {
  const { cursor, at } = stream;
  cursor.expect(OPEN);
  let given: Name | TypeSpec | undefined;
  if (startsType(cursor, typeTable)) given = parseDeclarationType(cursor);
  else if (cursor.peek() !== CLOSE) given = cursor.nameNode();
  cursor.expect(CLOSE);
  const attributes = parseAttributes(cursor);
  return { tag: "procedures", at, interface: given, attributes, entities: parseEntities(stream) };
}

/** GENERIC [, access] :: generic-spec => names */
export function parseGeneric(stream: Stream): Generic {
  const { cursor, at } = stream;
  const attributes = parseAttributes(cursor);
  const name = parseGenericSpec(cursor);
  if (!cursor.acceptPair(EQUALS, GREATER)) cursor.expected("`=>`");
  return { tag: "generic", at, name, attributes, specifics: parseNames(cursor), comments: stream.comments() };
}

/** attribute [::] (entity | generic-spec | / common-block /) (, ...)* */
function parseAttributeStatement(stream: Stream): Declaration | Declaration[] {
  const { cursor, at, keyword } = stream;
  if (keyword === "pointer" && cursor.peek() === OPEN) return cursor.list(() => parseCrayPointer(stream));
  let attribute: Attribute;
  if (keyword === "dimension" || keyword === "codimension") attribute = { tag: keyword, at, shape: [] };
  else {
    cursor.offset = 0;
    attribute = parseAttribute(cursor, true);
  }
  const access = keyword === "public" || keyword === "private";
  if ((access || keyword === "save") && cursor.peek() === END) return { tag: "attribute", at, attribute, entities: [] };
  cursor.acceptPair(COLON, COLON);
  const entities = cursor.list(() => {
    const nameAt = cursor.at();
    if (access) return parseEntity(stream, false, parseGenericSpec(cursor), nameAt);
    return parseEntity(stream, false, cursor.peek() === SLASH ? `/${parseGroupName(cursor)}/` : undefined, nameAt);
  });
  return { tag: "attribute", at, attribute, entities };
}

/** ( pointer , pointee [( array-spec )] ) */
function parseCrayPointer(stream: Stream): Declaration {
  const { cursor } = stream;
  const at = cursor.at();
  cursor.expect(OPEN);
  const pointer = cursor.nameNode();
  cursor.expect(COMMA);
  const pointee = parseEntity(stream, false);
  cursor.expect(CLOSE);
  return { tag: "cray-pointer", at, pointer, pointee };
}

/** PARAMETER ( name = expr (, name = expr)* ); old code leaves the parentheses out. */
function parseParameter(stream: Stream): Declaration {
  const { cursor, at } = stream;
  const parenthesized = cursor.accept(OPEN);
  const entities = cursor.list(() => {
    const entity = parseEntity(stream, false);
    return entity.initializer ? entity : cursor.expected("`=`");
  });
  if (parenthesized) cursor.expect(CLOSE);
  return { tag: "attribute", at, attribute: { tag: "parameter", at }, entities };
}

const natureTable = new KeywordTable(["intrinsic", "non_intrinsic"]);

/** USE [[, nature] ::] name [, renames | , ONLY : [items]] */
function parseUse(stream: Stream): Use {
  const { cursor, at } = stream;
  const nature = cursor.accept(COMMA) ? (natureTable.accept(cursor) ?? cursor.expected("`intrinsic`")) : undefined;
  cursor.acceptPair(COLON, COLON);
  const module = cursor.name();
  stream.requirements.push({ at, name: module, intrinsic: nature === "intrinsic" });
  const listed = cursor.accept(COMMA);
  const only = listed && cursor.acceptKeywordBefore("only", COLON) && cursor.accept(COLON);
  const items = listed && !(only && cursor.peek() === END) ? cursor.list(parseUseItem) : [];
  return { tag: "use", at, module, nature, only, items };
}

function parseUseItem(cursor: Cursor): UseItem {
  const at = cursor.at();
  const local = parseGenericSpec(cursor);
  return { at, local, remote: cursor.acceptPair(EQUALS, GREATER) ? parseGenericSpec(cursor) : local };
}

const importTable = new KeywordTable(["only", "none", "all"]);

/** IMPORT [[::] names] | IMPORT , ONLY : names | IMPORT , (NONE | ALL) */
function parseImport({ cursor, at }: Stream): Declaration {
  const mode = cursor.accept(COMMA) ? (importTable.accept(cursor) ?? cursor.expected("`only`")) : undefined;
  if (mode === "only") cursor.expect(COLON);
  else cursor.acceptPair(COLON, COLON);
  const parseName = (): Name => ({ tag: "name", at: cursor.at(), name: parseGenericSpec(cursor) });
  return { tag: "import", at, mode, names: cursor.peek() === END ? [] : cursor.list(parseName) };
}

const implicitNoneTable = new KeywordTable(["type", "external"]);

/** IMPLICIT NONE [( [TYPE] [, EXTERNAL] )] | IMPLICIT rule (, rule)* */
function parseImplicit({ cursor, at }: Stream): Declaration {
  if (!cursor.acceptKeyword("none")) return { tag: "implicit", at, rules: cursor.list(parseImplicitRule) };
  const parseWord = (): string => implicitNoneTable.accept(cursor) ?? cursor.expected("`type` or `external`");
  const words = cursor.peek() === OPEN ? cursor.parenthesized(parseWord) : [];
  return {
    tag: "implicit-none",
    at,
    type: words.length === 0 || words.includes("type"),
    external: words.includes("external"),
  };
}

/** rule: declaration-type-spec ( letter [- letter] (, letter [- letter])* ) */
function parseImplicitRule(cursor: Cursor): ImplicitRule {
  const type = parseDeclarationType(cursor, true);
  const ranges = cursor.parenthesized(() => {
    const at = cursor.at();
    const first = parseLetter(cursor);
    const last = cursor.accept(MINUS) ? parseLetter(cursor) : first;
    if (last < first) fail("fortran-syntax", "these letters are not in alphabetical order", at);
    return "abcdefghijklmnopqrstuvwxyz".slice(first, last + 1);
  });
  return { type, letters: ranges.join("") };
}

/** The place of the next letter in the alphabet. */
function parseLetter(cursor: Cursor): number {
  const code = cursor.peek();
  if (!isLetter(code)) cursor.expected("a letter");
  cursor.offset++;
  return folded(code) - 97;
}

/** / [name] / */
export function parseGroupName(cursor: Cursor): string {
  cursor.expect(SLASH);
  const name = cursor.optionalName() ?? "";
  cursor.expect(SLASH);
  return name;
}

type Group = Extract<Declaration, { tag: "common" | "namelist" }>;

/** [/ [name] /] entities ([,] / [name] / entities)* */
function parseGroups(stream: Stream, tag: Group["tag"]): Group[] {
  const { cursor } = stream;
  const groups: Group[] = [];
  do {
    const at = cursor.at();
    const name = cursor.peek() === SLASH ? parseGroupName(cursor) : "";
    const entities: Entity[] = [];
    do entities.push(parseEntity(stream, false));
    while (cursor.accept(COMMA) && cursor.peek() !== SLASH);
    groups.push({ tag, at, name, entities });
  } while (cursor.peek() === SLASH);
  return groups;
}

/** EQUIVALENCE ( objects ) (, ( objects ))* */
function parseEquivalence({ cursor }: Stream): Declaration[] {
  return cursor.list(() => ({ tag: "equivalence", at: cursor.at(), objects: cursor.parenthesized(parseDesignator) }));
}

/** DATA objects / values / ([,] objects / values /)* */
function parseData({ cursor }: Stream): Declaration[] {
  const parseObject = (): ListItem => (cursor.peek() === OPEN ? parseImpliedDo(cursor) : parseDesignator(cursor));
  const sets: Declaration[] = [];
  do sets.push({ tag: "data", at: cursor.at(), objects: cursor.list(parseObject), values: parseDataValues(cursor) });
  while (cursor.accept(COMMA) || cursor.peek() !== END);
  return sets;
}
