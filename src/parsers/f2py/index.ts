import type { SourceForm } from "../../preprocessing/fortran/options.js";
import type { Directive as Line } from "../../preprocessing/fortran/statement.js";
import { fail } from "../../source/diagnostic.js";
import type { Position } from "../../source/source-map.js";
import type { Attribute, Directive, Entity, Snippet } from "./ast.js";
import { parseExpression } from "./expressions.js";
import { isName, type Token, tokenize } from "./tokens.js";

/** The Fortran source has the types, so these words are passed over. */
const types = [
  "integer",
  "real",
  "double",
  "precision",
  "complex",
  "logical",
  "character",
  "byte",
  "doubleprecision",
  "doublecomplex",
];

/** What follows these is C code or a name, and no list of arguments. */
const statements = [
  "callstatement",
  "callprotoargument",
  "fortranname",
  "usercode",
  "pymethoddef",
  "f2pyenhancements",
  "use",
  "common",
];

/** Joins the lines that `&` continues, or in fixed form a mark in column 6. */
export function joinContinued(lines: readonly Line[], form: SourceForm): Line[] {
  const joined: Line[] = [];
  for (const line of lines) {
    const last = joined.at(-1);
    const marked = form === "fixed" ? /^(?:\s*&|[^\sa-z0])/i : /^\s*&/;
    if (!last || !(last.text.endsWith("&") || marked.test(line.text))) joined.push(line);
    else
      joined[joined.length - 1] = {
        at: last.at,
        text: `${last.text.replace(/&$/, "")} ${line.text.replace(marked, "")}`,
      };
  }
  return joined;
}

/** directive: [type [,]] (attribute [,])* [::] (entity [,])* [! comment] */
export function parseDirective(text: string, at: Position): Directive {
  const tokens = tokenize(text);
  let index = 0;
  const accept = (wanted: string): boolean => tokens[index]?.text === wanted && ++index > 0;
  const atEnd = (): boolean => index >= tokens.length || tokens[index]?.text === "!";
  const expected = (what: string): never =>
    fail("unreadable-directive", `expected ${what} in this f2py directive`, at + (tokens[index]?.start ?? text.length));
  const name = (): Token => {
    const token = tokens[index];
    if (!isName(token)) return expected("a name");
    index++;
    return token;
  };

  /** Up to a comma or closing parenthesis that is not nested. */
  const snippet = (): Snippet => {
    const from = index;
    for (let depth = 0; index < tokens.length; index++) {
      const next = tokens[index]?.text;
      const comment = next === "!" && index > from && /^[\w."')]/.test(tokens[index - 1]?.text ?? "");
      if (depth === 0 && (next === "," || next === ")" || comment)) break;
      depth += Number(next === "(") - Number(next === ")");
    }
    const own = tokens.slice(from, index);
    const start = own[0]?.start ?? text.length;
    return { at: at + start, text: text.slice(start, own.at(-1)?.end), expression: parseExpression(own) };
  };

  /** [( snippet, ... )] */
  const group = (): Snippet[] | undefined => {
    if (!accept("(")) return undefined;
    const snippets = [snippet()];
    while (accept(",")) snippets.push(snippet());
    return accept(")") ? snippets : expected("')'");
  };

  while (types.includes(tokens[index]?.text ?? "")) index++;
  const typed = index > 0;
  if (typed && accept("*") && tokens[index]?.text !== "(") index++;
  if (typed) group();

  const colons = tokens.some((token) => token.text === "::");
  const attributes: Attribute[] = [];
  // Without `::`, an attribute is first, follows a comma, or is one of the few that f2py lets follow a blank.
  const isAttribute = (): boolean =>
    accept(",") ||
    (!typed && attributes.length === 0) ||
    (colons
      ? tokens[index]?.text !== "::"
      : /^(intent|dimension|depend|check|optional|required)$/.test(tokens[index]?.text ?? ""));
  while (!atEnd() && isAttribute()) {
    const { text: word, start } = name();
    if (statements.includes(word)) return { attributes: [{ at: at + start, name: word, arguments: [] }], entities: [] };
    attributes.push({ at: at + start, name: word, arguments: group() ?? [] });
  }
  accept("::");
  const entities: Entity[] = [];
  while (!atEnd()) {
    const { text: word, start } = name();
    entities.push({ at: at + start, name: word, shape: group(), default: accept("=") ? snippet() : undefined });
    accept(",");
  }
  return { attributes, entities };
}
