import type { Token } from "../../preprocessing/tokens.js";
import type { Attribute, CType, FunctionType, Parameter, Qualifier } from "./ast.js";
import { atAttribute, readAttributes } from "./attributes.js";
import { readExpression } from "./expressions.js";
import { QUALIFIERS } from "./keywords.js";
import { acceptName, atSpecifier, qualify, readSpecifiers, type Specifiers } from "./specifiers.js";
import type { State } from "./state.js";

export interface Declarator {
  readonly name: Token | undefined;
  readonly type: CType;
  /** Those of the specifiers too. */
  readonly attributes: Attribute[];
}

/** Makes a pointer to, an array of, or a function that returns its argument. */
type Derivation = (type: CType) => CType;

/** Where a name is `optional`, `(` may open a parameter list as well as a nested declarator. */
type Naming = "required" | "optional";

const IMPLICIT_INT: CType = { tag: "basic", name: "int", complex: false };

export function readDeclarator(state: State, specifiers: Specifiers, naming: Naming): Declarator {
  const attributes = [...specifiers.attributes];
  const { name, derivations } = readDerivations(state, naming, attributes);
  state.reader.checkDepth(derivations.length);
  return { name, type: derivations.reduce((type, derive) => derive(type), specifiers.type), attributes };
}

/** type-name: specifiers abstract-declarator */
export function readTypeName(state: State): CType {
  const { name, type } = readDeclarator(state, readSpecifiers(state), "optional");
  if (!name) return type;
  state.reader.index--;
  return state.reader.expected("')'");
}

/** declarator: (`*` qualifiers)* [ name | `(` declarator `)` ] (array | parameters)* */
function readDerivations(
  state: State,
  naming: Naming,
  attributes: Attribute[],
): { name: Token | undefined; derivations: Derivation[] } {
  const { reader } = state;
  const pointers: Derivation[] = [];
  readAttributes(state, attributes);
  while (reader.accept("*")) {
    const qualifiers = readQualifiers(state, attributes);
    pointers.push((target) => qualify({ tag: "pointer", target }, qualifiers));
  }
  let inner: ReturnType<typeof readDerivations> = { name: acceptName(state), derivations: [] };
  if (!inner.name && reader.at("(") && (naming === "required" || !opensParameters(state))) {
    reader.take();
    inner = reader.nested(() => readDerivations(state, naming, attributes));
    reader.expect(")");
  }
  if (!inner.name && naming === "required") reader.expected("a name");
  const suffixes: Derivation[] = [];
  for (readAttributes(state, attributes); reader.at("[") || reader.at("("); readAttributes(state, attributes)) {
    suffixes.push(reader.nested(() => (reader.at("[") ? readArray(state, attributes) : readParameters(state))));
  }
  return { name: inner.name, derivations: [...pointers, ...suffixes.reverse(), ...inner.derivations] };
}

/** Attributes may begin either reading of `(`, so the token after them decides. */
function opensParameters(state: State): boolean {
  const { reader } = state;
  const start = reader.index++;
  readAttributes(state, []);
  const opens = reader.at(")") || reader.at("...") || atSpecifier(state);
  reader.index = start;
  return opens;
}

/** qualifiers: (qualifier | attributes)* */
function readQualifiers(state: State, attributes: Attribute[]): Qualifier[] {
  const qualifiers: Qualifier[] = [];
  for (;;) {
    readAttributes(state, attributes);
    const qualifier = QUALIFIERS.get(state.reader.peek().text);
    if (!qualifier) return qualifiers;
    qualifiers.push(qualifier);
    state.reader.take();
  }
}

/** array: `[` qualifiers `static`? qualifiers [ `*` | expression ] `]` */
function readArray(state: State, attributes: Attribute[]): Derivation {
  const { reader } = state;
  reader.expect("[");
  // These qualify the pointer that the function receives, which its caller cannot tell.
  readQualifiers(state, attributes);
  const isStatic = reader.accept("static");
  readQualifiers(state, attributes);
  if (reader.at("*") && reader.at("]", 1)) reader.take();
  const extent = reader.at("]") ? undefined : readExpression(state);
  reader.expect("]");
  return (element) => ({ tag: "array", element, extent, static: isStatic });
}

/** parameters: `(` [ `void` | name (`,` name)* | parameter (`,` parameter)* [ `,` `...` ] | `...` ] `)` */
function readParameters(state: State): Derivation {
  const { reader } = state;
  const parameters: Parameter[] = [];
  reader.expect("(");
  const namesOnly = reader.peek().kind === "identifier" && !atSpecifier(state) && /^[,)]$/.test(reader.peek(1).text);
  const prototyped = !namesOnly && (state.c23 || !reader.at(")"));
  let variadic = false;
  if (!reader.at(")")) {
    do {
      variadic = reader.accept("...");
      if (!variadic) parameters.push(namesOnly ? readParameterName(state) : readParameter(state));
    } while (!variadic && reader.accept(","));
  }
  reader.expect(")");
  const [only] = parameters;
  if (only && parameters.length === 1 && !only.name && isVoid(state, only.type)) parameters.pop();
  return (result): FunctionType => ({ tag: "function", result, parameters, variadic, prototyped });
}

function isVoid(state: State, type: CType): boolean {
  let current = type;
  while (current.tag === "reference") {
    const definition = state.types[current.id];
    if (definition?.tag !== "typedef") return false;
    current = definition.type;
  }
  return current.tag === "basic" && current.name === "void";
}

function readParameterName(state: State): Parameter {
  const { text, at } = acceptName(state) ?? state.reader.expected("a name");
  return { name: text, at, doc: "", attributes: [], type: IMPLICIT_INT };
}

/** parameter: specifiers [ declarator ] */
function readParameter(state: State): Parameter {
  const { reader } = state;
  const first = reader.peek();
  if (first.kind !== "identifier" && !atAttribute(state)) reader.expected("a parameter");
  const { name, type, attributes } = readDeclarator(state, readSpecifiers(state), "optional");
  const doc = state.docs.ofParameter(first.at, reader.peek(-1).at);
  return { name: name?.text, at: (name ?? first).at, doc, attributes, type };
}
