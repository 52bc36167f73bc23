import { spell, type Token } from "../../preprocessing/tokens.js";
import { fail } from "../../source/diagnostic.js";
import type { Attribute, CType, Qualifier, Specifier } from "./ast.js";
import { atAttribute, readAttributes } from "./attributes.js";
import { readTypeName } from "./declarators.js";
import { readTypeOrExpression } from "./expressions.js";
import { BUILTIN_TYPE, QUALIFIERS, SPECIFIERS, TYPE_WORDS } from "./keywords.js";
import { keywordAt, operatorAt, type State } from "./state.js";
import { readTagged } from "./tagged.js";

export interface Specifiers {
  readonly type: CType;
  readonly specifiers: readonly (Specifier | "typedef")[];
  readonly attributes: readonly Attribute[];
}

const isTag = (text: string): boolean => text === "struct" || text === "union" || text === "enum";

function isKeyword(state: State, ahead = 0): boolean {
  const text = keywordAt(state, ahead);
  return TYPE_WORDS.has(text) || QUALIFIERS.has(text) || SPECIFIERS.has(text) || isTag(text) || text === "_BitInt";
}

export function atSpecifier(state: State, ahead = 0): boolean {
  const { text } = state.reader.peek(ahead);
  if (isKeyword(state, ahead) || state.typedefs.has(text) || BUILTIN_TYPE.test(text)) return true;
  return operatorAt(state, ahead)?.startsWith("typeof") || atAttribute(state, ahead);
}

/** Takes the next token if it is a name and no keyword. */
export function acceptName(state: State): Token | undefined {
  const isName = state.reader.peek().kind === "identifier" && !isKeyword(state) && !operatorAt(state);
  return isName ? state.reader.take() : undefined;
}

export function qualify(type: CType, qualifiers: readonly Qualifier[]): CType {
  return qualifiers.length === 0 ? type : { tag: "qualified", qualifiers: [...new Set(qualifiers)], type };
}

/** specifiers: (storage-class | function-specifier | qualifier | attributes | type-word | type)* */
export function readSpecifiers(state: State): Specifiers {
  const { reader } = state;
  const { at } = reader.peek();
  const words: string[] = [];
  const qualifiers: Qualifier[] = [];
  const specifiers: (Specifier | "typedef")[] = [];
  const attributes: Attribute[] = [];
  let type: CType | undefined;
  for (;;) {
    readAttributes(state, attributes);
    const text = keywordAt(state);
    const [word, qualifier, specifier] = [TYPE_WORDS.get(text), QUALIFIERS.get(text), SPECIFIERS.get(text)];
    if (word) words.push(word);
    else if (qualifier && !(text === "_Atomic" && reader.at("(", 1))) qualifiers.push(qualifier);
    else if (specifier) specifiers.push(specifier);
    else if (text !== "__extension__") {
      const next = type ? undefined : readType(state, words);
      if (!next) break;
      type = next;
      continue;
    }
    reader.take();
  }
  if (!type && words.length === 0) rejectUnknownType(state);
  const combined = !type || type.tag === "basic" ? basicType(type ? [...words, type.name] : words) : type;
  if (!combined || (combined === type && words.length > 0)) fail("c-syntax", "these words make no type together", at);
  return { type: qualify(combined, qualifiers), specifiers, attributes };
}

/** type: tagged | typedef-name | `typeof` `(` type-name | expression `)` | `_Atomic` `(` type-name `)` | `_BitInt` `(` ... `)` */
function readType(state: State, words: readonly string[]): CType | undefined {
  const { reader } = state;
  const { text } = reader.peek();
  const operator = operatorAt(state);
  if (isTag(text)) return reader.nested(() => readTagged(state));
  if (text === "_BitInt") {
    const start = reader.index++;
    if (!reader.at("(")) reader.expected("'('");
    reader.skipGroup();
    return { tag: "basic", name: spell(reader.since(start)), complex: false };
  }
  if (text === "_Atomic" || operator === "typeof" || operator === "typeof_unqual") {
    reader.take();
    reader.expect("(");
    const type: CType = reader.nested(() =>
      operator
        ? { tag: "typeof", operand: readTypeOrExpression(state), unqualified: operator !== "typeof" }
        : qualify(readTypeName(state), ["atomic"]),
    );
    reader.expect(")");
    return type;
  }
  // After `unsigned` or `int`, even the name of a typedef is the name being declared.
  if (words.some((word) => word !== "_Complex")) return undefined;
  const id = state.typedefs.get(text);
  if (id === undefined && !BUILTIN_TYPE.test(text)) return undefined;
  reader.take();
  return id === undefined ? { tag: "basic", name: text, complex: false } : { tag: "reference", id, name: text };
}

/** With no type, C89 means `int`. But two names in a row mean that the first was meant as a type. */
function rejectUnknownType(state: State): void {
  const { kind, text, at } = state.reader.peek();
  const named = state.reader.peek(1).kind === "identifier" && !operatorAt(state, 1);
  if (kind === "identifier" && (named || state.reader.at("*", 1))) fail("c-unknown-type", `unknown type '${text}'`, at);
}

const SIZED = /^(?:(?:short|long|long long)(?: int)?|int|char|__int128|_BitInt.*|)$/;
const ORDER = ["short", "long"];

function basicType(words: readonly string[]): CType | undefined {
  const [only = "int", second] = words;
  if (second === undefined && !/signed$|^_Complex$/.test(only)) return { tag: "basic", name: only, complex: false };
  const complex = words.includes("_Complex");
  const signs = words.filter((word) => word.endsWith("signed"));
  const rest = words.filter((word) => word !== "_Complex" && !signs.includes(word));
  const core = rest.sort((a, b) => ORDER.indexOf(b) - ORDER.indexOf(a)).join(" ");
  if (!SIZED.test(core)) {
    const valid = signs.length === 0 && (rest.length === 1 || core === "long double");
    return valid ? { tag: "basic", name: core, complex } : undefined;
  }
  if (signs.length > 1) return undefined;
  if (complex && words.length === 1) return { tag: "basic", name: "double", complex };
  const name = core.replace(/ int$/, "") || "int";
  const sign = signs[0] === "unsigned" || (signs[0] && name === "char") ? `${signs[0]} ` : "";
  return { tag: "basic", name: sign + name, complex };
}
