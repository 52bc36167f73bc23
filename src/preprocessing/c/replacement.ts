/** The tokens that one use of a macro stands for: its body, with arguments put in, stringized and pasted. */
import { fail } from "../../source/diagnostic.js";
import type { Position } from "../../source/source-map.js";
import type { Engine } from "../engine.js";
import type { Span, Syntax } from "../lines.js";
import type { Macro } from "../macros.js";
import { positionAt } from "../mapped-text.js";
import { leadingToken, spell, type Token, token, tokenize } from "../tokens.js";

export interface Part {
  /** Where the part begins: the token itself, or the `#` before it. */
  readonly token: Token;
  /** The index of the parameter that it names, or -1. */
  readonly parameter: number;
  /** The contents of a `__VA_OPT__`. */
  readonly optional: readonly Part[] | undefined;
  readonly stringized: boolean;
  /** Whether `##` joins it to the part before. */
  readonly pasted: boolean;
}

const isPaste = ({ text }: Token): boolean => text === "##" || text === "%:%:";

export function compileBody(macro: Macro, body: Span, syntax: Syntax): Part[] {
  const tokens = tokenize(body, syntax);
  let index = 0;

  /** parts: part (`##`? part)*, up to the `)` of a `__VA_OPT__` if `inOptional` */
  function parts(inOptional: Token | undefined): Part[] {
    const result: Part[] = [];
    let paste: Token | undefined;
    for (let depth = 0; ; ) {
      const next = tokens[index++];
      if (!next && inOptional) fail("bad-macro", "this __VA_OPT__ has no ')'", inOptional.at);
      depth += Number(next?.text === "(") - Number(next?.text === ")");
      if (!next || (inOptional && depth < 0)) break;
      if (isPaste(next)) paste = next;
      if (paste && result.length === 0) break;
      if (next === paste) continue;
      result.push(part(next, paste !== undefined, inOptional !== undefined));
      paste = undefined;
    }
    return paste ? fail("bad-macro", "'##' needs a token on each side", paste.at) : result;
  }

  /** part: `#`? (parameter | `__VA_OPT__` `(` parts `)`) | token */
  function part(first: Token, pasted: boolean, inOptional: boolean): Part {
    const stringized = macro.parameters !== undefined && (first.text === "#" || first.text === "%:");
    const name = stringized ? tokens[index++] : first;
    const parameter = macro.parameters?.indexOf(name?.text ?? "") ?? -1;
    if (macro.variadic && name?.text === "__VA_OPT__") {
      if (inOptional) fail("bad-macro", "__VA_OPT__ cannot stand within another", name.at);
      if (tokens[index++]?.text !== "(") fail("bad-macro", "expected '(' after __VA_OPT__", name.at);
      return { token: first, parameter, optional: parts(name), stringized, pasted };
    }
    if (stringized && parameter < 0) fail("bad-macro", "'#' is not followed by a macro parameter", first.at);
    return { token: first, parameter, optional: undefined, stringized, pasted };
  }

  return parts(undefined);
}

export interface Call {
  readonly macro: Macro;
  readonly body: Span;
  readonly name: Token;
  /** One short where the variable arguments were left out. */
  readonly args: readonly (readonly Token[])[];
  expand(argument: readonly Token[]): readonly Token[];
}

/** The result may hold placemarkers: tokens with no text, which only carry white space. */
export function replace(engine: Engine, body: readonly Part[], call: Call): Token[] {
  const { syntax } = engine;
  const { macro, name, args } = call;
  const spelling = positionAt(call.body.source, call.body.offset);
  const length = positionAt(call.body.source, call.body.end) - spelling;
  const shift = engine.expansion(macro.name, spelling, name.at, length) - spelling;
  const unspelled = (text: string): Position => {
    engine.spend(text.length, name.at);
    return engine.expansion(macro.name, undefined, name.at, text.length);
  };
  const variable = macro.variadic ? (macro.parameters?.length ?? 0) - 1 : undefined;
  const expanded: (readonly Token[])[] = [];
  const expandedArgument = (index: number): readonly Token[] => (expanded[index] ??= call.expand(args[index] ?? []));

  function operand(part: Part, raw: boolean): readonly Token[] {
    const { parameter, optional, stringized } = part;
    let tokens: readonly Token[];
    if (optional) tokens = expandedArgument(variable ?? 0).some(({ text }) => text !== "") ? substitute(optional) : [];
    else tokens = raw || stringized ? (args[parameter] ?? []) : expandedArgument(parameter);
    if (!stringized) return tokens;
    const text = `"${spell(tokens.filter(({ text }) => text !== "").map(escaped))}"`;
    return [token("string", text, unspelled(text))];
  }

  function paste(left: Token, right: Token): Token {
    if (right.text === "") return left;
    if (left.text === "") return respaced(right, left.spaced);
    const text = left.text + right.text;
    const { kind, text: first } = leadingToken(text, syntax);
    if (first !== text && text !== "::") {
      fail("bad-macro-call", `pasting '${left.text}' and '${right.text}' gives no single token`, left.at);
    }
    return token(kind, text, unspelled(text), left.spaced);
  }

  function substitute(parts: readonly Part[]): Token[] {
    const result: Token[] = [];
    for (let index = 0; index < parts.length; index++) {
      const part = parts[index] as Part;
      const { kind, text, at, spaced } = part.token;
      const plain = part.parameter < 0 && !part.optional;
      if (plain && !part.pasted) {
        result.push(token(kind, text, at + shift, spaced));
        continue;
      }
      const tokens = plain ? [token(kind, text, at + shift)] : operand(part, part.pasted || !!parts[index + 1]?.pasted);
      engine.spend(tokens.length, name.at);
      const first = tokens[0] ?? token("other", "", at + shift);
      if (!part.pasted) result.push(respaced(first, spaced));
      else if (part.parameter === variable && !part.stringized && result.at(-1)?.text === ",") {
        // GNU: `, ## __VA_ARGS__` pastes nothing, and loses its comma when there are no such arguments.
        if (args.length <= variable) result.pop();
        result.push(first);
      } else result.push(paste(result.pop() ?? token("other", "", first.at), first));
      for (let rest = 1; rest < tokens.length; rest++) result.push(tokens[rest] as Token);
    }
    return result;
  }

  engine.spend(body.length + 1, name.at);
  return substitute(body);
}

export function respaced(original: Token, spaced: boolean): Token {
  return original.spaced === spaced ? original : { ...original, spaced };
}

function escaped(original: Token): Token {
  const quoted = original.kind === "string" || original.kind === "character";
  return quoted ? { ...original, text: original.text.replace(/["\\]/g, "\\$&") } : original;
}
