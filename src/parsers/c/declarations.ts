import { stringValue } from "../../preprocessing/literals.js";
import type { Token } from "../../preprocessing/tokens.js";
import { fail } from "../../source/diagnostic.js";
import type { Declaration, FunctionType, Specifier } from "./ast.js";
import { readAttributes } from "./attributes.js";
import { type Declarator, readDeclarator } from "./declarators.js";
import { atSpecifier, readSpecifiers, type Specifiers } from "./specifiers.js";
import { operatorAt, type State } from "./state.js";
import { acceptAssertion } from "./tagged.js";

/**
 * external-declaration: `;` | assertion | `asm` `(` ... `)` `;` | specifiers declarator old-parameters? body
 *   | specifiers [ declared (`,` declared)* ] `;`
 */
export function readExternalDeclaration(state: State, into: Declaration[]): void {
  const { reader, types } = state;
  const first = reader.peek();
  if (acceptAssertion(state) || reader.accept(";")) return;
  if (readLabel(state) !== undefined) return void reader.expect(";");
  if (!atSpecifier(state) && reader.peek().kind !== "identifier") reader.expected("a declaration");
  const specifiers = readSpecifiers(state);
  const declared: Declaration[] = [];
  let last = reader.peek();
  if (!reader.accept(";")) {
    do declared.push(readDeclared(state, specifiers));
    while (reader.accept(","));
    const hasBody = declared.at(-1)?.type.tag === "function" && reader.at("}", -1);
    last = hasBody ? reader.peek(-1) : reader.expect(";");
  }
  const doc = state.docs.ofDeclaration(first.at, last.at);
  for (const { name, at, attributes, type, ...rest } of declared) {
    if (!specifiers.specifiers.includes("typedef")) into.push({ name, at, ...rest, doc, attributes, type });
    else if (!state.typedefs.has(name)) {
      state.typedefs.set(name, types.length);
      types.push({ tag: "typedef", id: types.length, name, at, doc, attributes, type });
    }
  }
  const lone = declared.length === 0 && specifiers.type.tag === "reference" ? types[specifiers.type.id] : undefined;
  if (lone && !lone.doc) types[lone.id] = { ...lone, doc };
}

/** declared: declarator [ label ] attributes [ `=` initializer | old-parameters? body ] */
function readDeclared(state: State, specifiers: Specifiers): Declaration {
  const { reader } = state;
  const declarator = readDeclarator(state, specifiers, "required");
  const { text: name, at } = declarator.name as Token;
  const label = readLabel(state);
  const attributes = readAttributes(state, declarator.attributes);
  let { type } = declarator;
  if (type.tag === "function" && !type.prototyped && type.parameters.length > 0) type = readOldParameters(state, type);
  const defined = type.tag === "function" ? reader.at("{") : reader.accept("=");
  const start = reader.index;
  if (defined && type.tag === "function") reader.skipGroup();
  else if (defined && reader.skipItem().length === 0) reader.expected("an initializer");
  const kept = specifiers.specifiers.filter((word): word is Specifier => word !== "typedef");
  const mentions = new Set(reader.since(start).flatMap(({ text }) => (state.objects.has(text) ? text : [])));
  if (kept.length === specifiers.specifiers.length) state.objects.add(name);
  return { name, at, doc: "", attributes, type, specifiers: kept, label, defined, mentions: [...mentions] };
}

/** label: `asm` `volatile`? `(` string+ `)` */
function readLabel(state: State): string | undefined {
  const { reader } = state;
  if (operatorAt(state) !== "asm") return undefined;
  reader.take();
  while (reader.peek().kind === "identifier") reader.take();
  reader.expect("(");
  const parts = reader.skipItem().filter(({ kind }) => kind === "string");
  reader.expect(")");
  return parts.map(({ text }) => stringValue(text)).join("");
}

/** old-parameters: (specifiers declarator (`,` declarator)* `;`)* */
function readOldParameters(state: State, type: FunctionType): FunctionType {
  const { reader } = state;
  const [first] = type.parameters;
  const declared = new Map<string | undefined, Declarator>();
  while (atSpecifier(state)) {
    const specifiers = readSpecifiers(state);
    do {
      const declarator = readDeclarator(state, specifiers, "required");
      declared.set(declarator.name?.text, declarator);
    } while (reader.accept(","));
    reader.expect(";");
  }
  // Names without types belong only in a definition. Anywhere else, one was meant as a type.
  if (first && !reader.at("{") && declared.size > 0) fail("c-unknown-type", `unknown type '${first.name}'`, first.at);
  const parameters = type.parameters.map((item) => ({ ...item, type: declared.get(item.name)?.type ?? item.type }));
  return { ...type, parameters };
}
