/** Macro expansion as the C standard describes it. */
import { fail } from "../../source/diagnostic.js";
import { limits } from "../../source/limits.js";
import type { Position } from "../../source/source-map.js";
import type { Engine } from "../engine.js";
import { FILE_OPERATORS } from "../includes.js";
import type { Span } from "../lines.js";
import { checkArgumentCount, type Macro } from "../macros.js";
import { leadingToken, spell, type Token, token } from "../tokens.js";
import { compileBody, type Part, replace, respaced } from "./replacement.js";

/** How the compiler answers `__has_attribute(...)` and its like. */
export interface Features {
  readonly operators: readonly string[];
  /** `question` is a whole call, such as `__has_builtin(__builtin_trap)`. */
  ask(question: string): number;
}

export interface MacroUse {
  readonly name: string;
  readonly at: Position;
  /** Undefined for a macro that has no body, such as `__LINE__`. */
  readonly definedAt: Position | undefined;
}

/** What all the expanders of one translation unit share. */
export interface Expansions {
  readonly engine: Engine;
  readonly features: Features;
  readonly bodies: Map<Macro, readonly Part[]>;
  /** The macros whose replacements are being read. */
  readonly active: Set<Macro>;
  readonly uses: MacroUse[];
}

/** What an expander reads once no replacement is pending. */
export interface Input {
  /** Within a call, the input ends with the file. */
  read(withinCall: boolean): Token | undefined;
  atOpeningParenthesis(): boolean;
}

interface Layer {
  readonly tokens: readonly Token[];
  index: number;
  readonly macro: Macro | undefined;
}

const NO_INPUT: Input = { read: () => undefined, atOpeningParenthesis: () => false };

export function bodyOf({ bodies, engine }: Expansions, macro: Macro, body: Span): readonly Part[] {
  let parts = bodies.get(macro);
  if (!parts) {
    parts = compileBody(macro, body, engine.syntax);
    bodies.set(macro, parts);
  }
  return parts;
}

export class Expander {
  readonly #layers: Layer[] = [];
  /** White space stood before something that expanded to nothing. */
  #spaced = false;

  constructor(
    readonly shared: Expansions,
    readonly input: Input = NO_INPUT,
    /** How many calls have this expander's tokens among their arguments. */
    readonly depth = 0,
  ) {}

  /** In a condition, the operands of `defined` and `__has_include` stay as written. */
  expandAll(tokens: readonly Token[], condition = false): Token[] {
    const result: Token[] = [];
    this.#layers.push({ tokens, index: 0, macro: undefined });
    for (let next = this.next(); next; next = this.next()) {
      result.push(next);
      if (condition && (next.text === "defined" || FILE_OPERATORS.has(next.text))) this.#spare(next, result);
    }
    return result;
  }

  next(): Token | undefined {
    for (;;) {
      const next = this.#read(false);
      const macro = next?.kind === "identifier" && !next.painted ? this.shared.engine.macros.get(next.text) : undefined;
      if (!next || !macro || (macro.parameters && !this.#atOpeningParenthesis())) return next;
      const tokens = this.shared.engine.attempt(() => this.#replace(macro, next));
      if (!tokens) return next;
      this.shared.uses.push({ name: macro.name, at: next.at, definedAt: macro.body && macro.at });
      this.shared.active.add(macro);
      this.#layers.push({ tokens, index: 0, macro });
      this.#spaced = next.spaced;
    }
  }

  #spare(operator: Token, result: Token[]): void {
    const take = (): Token | undefined => {
      const next = this.#read(true);
      if (next) result.push(next);
      return next;
    };
    if (take()?.text !== "(") return;
    if (operator.text === "defined") take();
    else if (this.#peek()?.text === "<") for (let next = take(); next && next.text !== ">"; ) next = take();
  }

  /** The next token, unexpanded. */
  #read(withinCall: boolean): Token | undefined {
    let next = this.#peek();
    const layer = this.#layers.at(-1);
    if (layer) layer.index++;
    else next = this.input.read(withinCall);
    if (!next) return undefined;
    if (this.#spaced) next = respaced(next, true);
    this.#spaced = false;
    const macro = layer && next.kind === "identifier" ? this.shared.engine.macros.get(next.text) : undefined;
    return macro && this.shared.active.has(macro) ? { ...next, painted: true } : next;
  }

  /** The next pending token. Replacements that have been read to their end are dropped on the way. */
  #peek(): Token | undefined {
    for (let layer = this.#layers.at(-1); layer; layer = this.#layers.at(-1)) {
      const next = layer.tokens[layer.index];
      if (next?.text) return next;
      if (next) {
        this.#spaced ||= next.spaced;
        layer.index++;
      } else {
        this.#layers.pop();
        if (layer.macro) this.shared.active.delete(layer.macro);
      }
    }
    return undefined;
  }

  #atOpeningParenthesis(): boolean {
    const pending = this.#peek();
    return pending ? pending.text === "(" : this.input.atOpeningParenthesis();
  }

  /** Undefined for an operator that a later step carries out. */
  #replace(macro: Macro, name: Token): readonly Token[] | undefined {
    const { engine, features } = this.shared;
    const { body } = macro;
    if (!body) {
      const text = features.operators.includes(macro.name)
        ? this.#feature(name)
        : engine.builtinText(macro.name, name.at);
      if (text === undefined) return undefined;
      const at = engine.expansion(macro.name, undefined, name.at, text.length);
      return [token(leadingToken(text, engine.syntax).kind, text, at)];
    }
    const args = macro.parameters ? this.#arguments(macro, name) : [];
    const expand = (argument: readonly Token[]): readonly Token[] => this.#expandArgument(argument, name);
    return replace(engine, bodyOf(this.shared, macro, body), {
      macro,
      body,
      name,
      args,
      expand,
    });
  }

  #expandArgument(argument: readonly Token[], name: Token): readonly Token[] {
    if (this.depth >= limits.nesting) {
      fail("limit-exceeded", `macro calls are nested more than ${limits.nesting} deep`, name.at);
    }
    this.shared.engine.spend(argument.length, name.at);
    const { macros } = this.shared.engine;
    if (!argument.some(({ kind, text }) => kind === "identifier" && macros.get(text))) return argument;
    const inner = new Expander(this.shared, NO_INPUT, this.depth + 1);
    const tokens = inner.expandAll(argument);
    if (inner.#spaced) tokens.push(token("other", "", name.at, true));
    return tokens;
  }

  #feature(name: Token): string {
    if (!this.#atOpeningParenthesis()) fail("bad-macro-call", `expected '(' after ${name.text}`, name.at);
    const [written = []] = this.#splitArguments(name, 1);
    const operand = name.text.endsWith("attribute") ? this.#expandArgument(written, name) : written;
    return String(this.shared.features.ask(`${name.text}(${spell(operand)})`));
  }

  #arguments(macro: Macro, name: Token): Token[][] {
    const count = macro.parameters?.length ?? 0;
    const args = this.#splitArguments(name, macro.variadic ? count : Number.POSITIVE_INFINITY);
    const empty = args.length === 1 && args[0]?.length === 0;
    checkArgumentCount(macro, args.length, empty, name.at);
    // With `...` alone, the GNU dialects take `()` as no argument, and the strict ones as an empty one.
    const omitted = empty && macro.variadic && count === 1 && !this.shared.engine.macros.get("__STRICT_ANSI__");
    return omitted ? [] : args;
  }

  /** arguments: `(` token* (`,` token*)* `)`. The last of `most` takes all further commas. */
  #splitArguments(name: Token, most: number): Token[][] {
    let argument: Token[] = [];
    const args = [argument];
    this.#read(true);
    for (let depth = 0; ; ) {
      const next = this.#read(true) ?? fail("bad-macro-call", `the call of '${name.text}' has no ')'`, name.at);
      if (next.text === "(") depth++;
      else if (next.text === ")" && depth-- === 0) return args;
      if (next.text === "," && depth === 0 && args.length < most) {
        argument = [];
        args.push(argument);
      } else argument.push(next);
    }
  }
}
