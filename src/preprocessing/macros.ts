import { fail } from "../source/diagnostic.js";
import type { Position } from "../source/source-map.js";
import type { Cursor, Span, Syntax } from "./lines.js";
import { positionAt } from "./mapped-text.js";
import { nextToken, skipSpace, type Token } from "./tokens.js";

export interface Macro {
  readonly name: string;
  readonly at: Position;
  /** Undefined for an object-like macro. An unnamed `...` is `__VA_ARGS__`. */
  readonly parameters: readonly string[] | undefined;
  readonly variadic: boolean;
  /** Most macros are never used, so the body stays text until one is. Undefined where the engine computes it. */
  readonly body: Span | undefined;
}

export function readMacroName(line: Cursor, syntax: Syntax): Token {
  const name = nextToken(line, syntax);
  if (name?.kind === "identifier" && name.text !== "defined") return name;
  const found = name ? `, not '${name.text}'` : "";
  return fail("bad-directive", `expected a macro name${found}`, name?.at ?? positionAt(line.source, line.offset));
}

/** definition: name [ `(` parameters `)` ] body */
export function readDefinition(line: Cursor, syntax: Syntax): Macro {
  const { text: name, at } = readMacroName(line, syntax);
  const { parameters, variadic } =
    line.source.text[line.offset] === "(" ? readParameters(line, syntax) : { parameters: undefined, variadic: false };
  skipSpace(line, syntax);
  return { name, at, parameters, variadic, body: line };
}

/** parameters: [ (name `,`)* (name | name? `...`) ] */
function readParameters(line: Cursor, syntax: Syntax): { parameters: string[]; variadic: boolean } {
  const parameters: string[] = [];
  line.offset++;
  let next = nextToken(line, syntax);
  if (next?.text === ")") return { parameters, variadic: false };
  while (next?.kind === "identifier" || next?.text === "...") {
    if (parameters.includes(next.text)) fail("bad-macro", `the parameter '${next.text}' is named twice`, next.at);
    parameters.push(next.text === "..." ? "__VA_ARGS__" : next.text);
    if (next.text !== "...") next = nextToken(line, syntax);
    const variadic = next?.text === "...";
    if (variadic) next = nextToken(line, syntax);
    if (next?.text === ")") return { parameters, variadic };
    if (variadic || next?.text !== ",") break;
    next = nextToken(line, syntax);
  }
  return fail("bad-macro", "malformed list of macro parameters", next?.at ?? positionAt(line.source, line.offset));
}

/** Fails unless `count` arguments fit. An empty list counts as one empty argument. */
export function checkArgumentCount(macro: Macro, count: number, empty: boolean, at: Position): void {
  const wanted = macro.parameters?.length ?? 0;
  if (count === wanted || (wanted === 0 && empty) || (macro.variadic && count === wanted - 1)) return;
  const takes = macro.variadic ? `at least ${wanted - 1}` : wanted;
  fail("bad-macro-call", `the macro '${macro.name}' takes ${takes} argument(s), but is given ${count}`, at, {
    notes: [{ message: "it is defined here", at: macro.at }],
  });
}

export class MacroTable {
  readonly #macros = new Map<string, Macro>();
  readonly #pushed = new Map<string, (Macro | undefined)[]>();
  /** For each first character, a bit for each length of name that has been defined. */
  readonly #lengths = new Int32Array(128);

  get(name: string): Macro | undefined {
    return this.#macros.get(name);
  }

  /** Looks up a word in place. Nearly every word is turned away before a string is made of it. */
  find(text: string, from: number, to: number): Macro | undefined {
    const lengths = this.#lengths[text.charCodeAt(from) & 127] as number;
    return lengths & (1 << (to - from)) ? this.#macros.get(text.slice(from, to)) : undefined;
  }

  define(macro: Macro): void {
    const first = macro.name.charCodeAt(0) & 127;
    this.#lengths[first] = (this.#lengths[first] as number) | (1 << macro.name.length);
    this.#macros.set(macro.name, macro);
  }

  undefine(name: string): void {
    this.#macros.delete(name);
  }

  /** `#pragma push_macro` */
  push(name: string): void {
    const stack = this.#pushed.get(name) ?? [];
    stack.push(this.get(name));
    this.#pushed.set(name, stack);
  }

  /** `#pragma pop_macro` */
  pop(name: string): void {
    const stack = this.#pushed.get(name);
    if (!stack?.length) return;
    const macro = stack.pop();
    if (macro) this.define(macro);
    else this.undefine(name);
  }
}
