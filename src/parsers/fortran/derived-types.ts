import { COLON, COMMA, EQUALS, GREATER, OPEN, SLASH } from "../../preprocessing/fortran/characters.js";
import type { Binding, Declaration, DerivedType, Entity } from "./ast.js";
import { parseDeclaration, parseGeneric, parseGroupName, parseNames } from "./declarations.js";
import { parseAttribute, parseAttributes, parseEntity, parseNameInParentheses } from "./entities.js";
import { typeKeywords } from "./keywords.js";
import type { Stream } from "./stream.js";

const componentKeywords: ReadonlySet<string> = new Set([...typeKeywords, "procedure", "record"]);

/**
 * TYPE [(, attribute)* ::] name [( parameters )]
 *   [PRIVATE] [SEQUENCE] components
 * [CONTAINS [PRIVATE] bindings]
 * END TYPE
 */
export function parseDerivedType(stream: Stream): DerivedType | undefined {
  const { cursor, at } = stream;
  const comments = stream.comments();
  cursor.offset = 0;
  cursor.acceptKeyword("type");
  const heading = stream.attempt(() => {
    const attributes = parseAttributes(cursor);
    const name = cursor.name();
    const parameters = cursor.peek() === OPEN ? cursor.parenthesized(() => cursor.nameNode()) : [];
    cursor.expectEnd();
    return { name, attributes, parameters };
  });
  const flags = { sequence: false, privateComponents: false, privateBindings: false };
  const declarations: Declaration[] = [];
  const bindings: Binding[] = [];
  let contains = false;
  stream.within({ keyword: "type", name: heading?.name, at }, () => {
    const { keyword } = stream;
    if (keyword === "subroutine" || keyword === "function") return false;
    if (keyword === "private") flags[contains ? "privateBindings" : "privateComponents"] = true;
    else if (contains) for (const binding of parseBindings(stream)) bindings.push(binding);
    else if (keyword === "contains") contains = true;
    else if (keyword === "sequence") flags.sequence = true;
    else if (componentKeywords.has(keyword)) parseDeclaration(stream, declarations);
    else stream.misplaced("among the components of a type");
    cursor.expectEnd();
    return true;
  });
  const components = declarations.filter((each) => each.tag === "variables" || each.tag === "procedures");
  return heading && { tag: "type", at, ...heading, ...flags, components, bindings, comments };
}

/** PROCEDURE [( interface )] [(, attribute)* ::] name [=> target] (, ...)* | generic | FINAL [::] names */
function parseBindings(stream: Stream): Binding[] {
  const { cursor, keyword } = stream;
  if (keyword === "generic") return [parseGeneric(stream)];
  if (keyword === "final") {
    cursor.acceptPair(COLON, COLON);
    return [{ tag: "final", at: stream.at, procedures: parseNames(cursor) }];
  }
  if (keyword !== "procedure") stream.misplaced("among the bindings of a type");
  const given = cursor.peek() === OPEN ? parseNameInParentheses(cursor) : undefined;
  const attributes = parseAttributes(cursor);
  return cursor.list(() => {
    const at = cursor.at();
    const start = cursor.offset;
    const name = cursor.name();
    const target = cursor.acceptPair(EQUALS, GREATER) ? cursor.nameNode() : undefined;
    return { tag: "specific", at, name, interface: given, target, attributes, comments: stream.commentsFrom(start) };
  });
}

/** ENUM , BIND ( C ); (ENUMERATOR [::] name [= expr] (, ...)*)+; END ENUM */
export function parseEnum(stream: Stream): Declaration {
  const { cursor, at } = stream;
  const comments = stream.comments();
  stream.attempt(() => {
    cursor.expect(COMMA);
    parseAttribute(cursor);
    cursor.expectEnd();
  });
  const enumerators: Entity[] = [];
  stream.within({ keyword: "enum", name: undefined, at }, () => {
    if (stream.keyword !== "enumerator") stream.misplaced("in an enum");
    cursor.acceptPair(COLON, COLON);
    cursor.list(() => enumerators.push(parseEntity(stream, false)));
    cursor.expectEnd();
    return true;
  });
  return { tag: "enum", at, enumerators, comments };
}

/** STRUCTURE [/ name /] [fields]; anything; END STRUCTURE */
export function parseStructure(stream: Stream): Declaration {
  const { cursor, at } = stream;
  const name = cursor.peek() === SLASH ? parseGroupName(cursor) : "";
  stream.within({ keyword: "structure", name: undefined, at }, () => {
    if (stream.keyword === "structure") parseStructure(stream);
    return true;
  });
  return { tag: "structure", at, name };
}
