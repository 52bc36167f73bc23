/** Structs, unions and enums. */
import type { Token } from "../../preprocessing/tokens.js";
import { diagnostic, fail } from "../../source/diagnostic.js";
import type { CType, EnumDefinition, Enumerator, Member, RecordDefinition } from "./ast.js";
import { readAttributes } from "./attributes.js";
import { readDeclarator } from "./declarators.js";
import { readConditional } from "./expressions.js";
import { acceptName, atSpecifier, readSpecifiers } from "./specifiers.js";
import { operatorAt, type State } from "./state.js";

type Tagged = RecordDefinition | EnumDefinition;

/** tagged: (`struct` | `union` | `enum`) attributes [ name ] [ `:` specifiers ] [ `{` ... `}` attributes ] */
export function readTagged(state: State): CType {
  const { reader } = state;
  const keyword = reader.take();
  const attributes = readAttributes(state, []);
  const name = acceptName(state);
  const fixed = keyword.text === "enum" && reader.at(":") && atSpecifier(state, 1) && reader.accept(":");
  const underlying = fixed ? readSpecifiers(state).type : undefined;
  if (!name && !reader.at("{")) reader.expected("a name or '{'");
  const declared = declare(state, keyword, name);
  if (reader.at("{")) {
    if (state.readOnly) reader.expected("no definition");
    if (name && (declared.tag === "enum" ? declared.enumerators : declared.members) && !state.c23) {
      const notes = [{ message: "it is first defined here", at: declared.at }];
      state.diagnostics.push(
        diagnostic("c-syntax", `${keyword.text} ${name.text} is defined twice`, name.at, { notes }),
      );
    }
    const defined: Tagged =
      declared.tag === "enum"
        ? { ...declared, underlying, enumerators: readEnumerators(state) }
        : { ...declared, members: readMembers(state) };
    const doc = state.docs.ofItem(keyword.at, reader.peek(-1).at);
    readAttributes(state, attributes);
    state.types[declared.id] = { ...defined, at: (name ?? keyword).at, doc, attributes };
  }
  return { tag: "reference", id: declared.id, name: name ? `${keyword.text} ${name.text}` : keyword.text };
}

function declare(state: State, keyword: Token, name: Token | undefined): Tagged {
  const known = name && state.types[state.tags.get(name.text) ?? -1];
  if (known && known.tag !== "typedef") {
    if (known.tag === keyword.text) return known;
    fail("c-syntax", `'${known.name}' was declared with '${known.tag}'`, keyword.at, {
      notes: [{ message: "it is declared here", at: known.at }],
    });
  }
  if (state.readOnly) state.reader.expected("a known type");
  const common = { id: state.types.length, name: name?.text, at: (name ?? keyword).at, doc: "", attributes: [] };
  const definition: Tagged =
    keyword.text === "enum"
      ? { tag: "enum", ...common, underlying: undefined, enumerators: undefined }
      : { tag: keyword.text === "union" ? "union" : "struct", ...common, members: undefined };
  state.types.push(definition);
  if (name) state.tags.set(name.text, definition.id);
  return definition;
}

/** members: `{` (member-declaration | assertion | `;`)* `}` */
function readMembers(state: State): Member[] {
  const { reader } = state;
  const members: Member[] = [];
  reader.expect("{");
  while (!reader.at("}") && !reader.done) {
    reader.recovering(state.diagnostics, () => {
      if (!reader.accept(";") && !acceptAssertion(state)) readMemberDeclaration(state, members);
    });
  }
  reader.expect("}");
  return members;
}

/** member-declaration: specifiers [ member (`,` member)* ] `;`    member: [ declarator ] [ `:` width ] attributes */
function readMemberDeclaration(state: State, members: Member[]): void {
  const { reader } = state;
  const first = reader.peek();
  const specifiers = readSpecifiers(state);
  do {
    const naming = reader.at(":") || reader.at(";") ? "optional" : "required";
    const { name, type, attributes } = readDeclarator(state, specifiers, naming);
    const bits = reader.accept(":") ? readConditional(state) : undefined;
    readAttributes(state, attributes);
    const doc = state.docs.ofItem(first.at, reader.peek(reader.at(";") ? 0 : -1).at);
    members.push({ name: name?.text, at: (name ?? first).at, doc, attributes, type, bits });
  } while (reader.accept(","));
  // gcc lets the last member go without its semicolon.
  if (!reader.at("}")) reader.expect(";");
}

/** enumerators: `{` enumerator (`,` enumerator)* `,`? `}`    enumerator: name attributes [ `=` value ] */
function readEnumerators(state: State): Enumerator[] {
  const { reader } = state;
  const enumerators: Enumerator[] = [];
  reader.expect("{");
  do {
    const { text: name, at } = acceptName(state) ?? reader.expected("an enumerator");
    const attributes = readAttributes(state, []);
    const value = reader.accept("=") ? readConditional(state) : undefined;
    enumerators.push({ name, at, doc: state.docs.ofItem(at, reader.peek(-1).at), attributes, value });
  } while (reader.accept(",") && !reader.at("}"));
  if (!reader.accept("}")) reader.expected("',' or '}'");
  return enumerators;
}

/** assertion: `__extension__`? `_Static_assert` `(` condition [ `,` string ] `)` `;` */
export function acceptAssertion(state: State): boolean {
  const { reader } = state;
  while (reader.accept("__extension__"));
  if (operatorAt(state) !== "static_assert") return false;
  const { at } = reader.take();
  reader.expect("(");
  state.assertions.push({ at, condition: readConditional(state) });
  if (reader.accept(",")) reader.skipItem();
  reader.expect(")");
  reader.expect(";");
  return true;
}
