import { diagnostic, fail } from "../source/diagnostic.js";
import type { Position } from "../source/source-map.js";
import { evaluateCondition } from "./condition.js";
import { embedStatus } from "./embed.js";
import type { Conditional, Engine, Mode } from "./engine.js";
import { FILE_OPERATORS, type HeaderName, headerName } from "./includes.js";
import { type Cursor, directiveStart, HASH, isDigit, isLetter, lineEnd, skipBlank, textOf } from "./lines.js";
import { stringValue } from "./literals.js";
import { readDefinition, readMacroName } from "./macros.js";
import { positionAt } from "./mapped-text.js";
import { spell, type Token, tokenize } from "./tokens.js";

interface Directive {
  readonly name: string;
  readonly at: Position;
  /** The offset of its `#`. */
  readonly start: number;
  /** What follows the name. */
  readonly line: Cursor;
}

const OPENERS = new Set(["if", "ifdef", "ifndef"]);
const ALTERNATIVES = new Set(["elif", "elifdef", "elifndef", "else"]);
const INCLUDES = new Set(["include", "include_next", "import"]);
const IGNORED = new Set(["ident", "sccs", "assert", "unassert"]);

export class Directives {
  constructor(
    readonly engine: Engine,
    readonly mode: Mode,
  ) {}

  /** Carries out the directive whose `#` is at `start` in the open file, and moves to the next line that counts. */
  run(start: number): void {
    const directive = this.#read(start, true);
    const { name } = directive;
    if (!OPENERS.has(name) && !ALTERNATIVES.has(name) && name !== "endif") {
      this.engine.attempt(() => this.#perform(directive));
    } else if (!this.#branch(directive)) this.#skipGroups();
  }

  /** Carries out a pragma that is meant for the preprocessor. False for any other. */
  pragma(tokens: readonly Token[], at: Position): boolean {
    const { engine } = this;
    const [first, second, third] = tokens;
    const operand = third?.kind === "string" ? stringValue(third.text) : "";
    const name = first?.text === "GCC" || first?.text === "clang" ? `GCC ${second?.text}` : first?.text;
    if (name === "once") engine.markOnceOnly(engine.file.found.path);
    else if (name === "push_macro") engine.macros.push(operand);
    else if (name === "pop_macro") engine.macros.pop(operand);
    else if (name === "GCC error") engine.diagnostics.push(diagnostic("error-directive", operand, at));
    else if (name === "GCC warning") engine.diagnostics.push(diagnostic("warning-directive", operand, at));
    else return /^GCC (?:system_header|poison|dependency|deprecated|final|restrict_expansion)$/.test(name ?? "");
    return true;
  }

  #read(start: number, live: boolean): Directive {
    const { file, syntax, comments } = this.engine;
    const { source } = file;
    const { text } = source;
    const nameStart = skipBlank(text, start + (text.charCodeAt(start) === HASH ? 1 : 2), syntax);
    let offset = nameStart;
    while (isLetter(text.charCodeAt(offset)) || (offset > nameStart && isDigit(text.charCodeAt(offset)))) offset++;
    const name = text.slice(nameStart, offset);
    const end = lineEnd(
      source,
      INCLUDES.has(name) ? this.#angledEnd(offset) : offset,
      syntax,
      live ? comments : undefined,
    );
    file.offset = Math.min(end + 1, file.end);
    return { name, at: positionAt(source, start), start, line: { source, offset, end } };
  }

  /** The end of a `<FILE>` at `offset`, in which quotes and slashes mean nothing; `offset` if there is none. */
  #angledEnd(offset: number): number {
    const pattern = /[ \t]*<[^>\n]+>/y;
    pattern.lastIndex = offset;
    return pattern.test(this.engine.file.source.text) ? pattern.lastIndex : offset;
  }

  /** Follows a conditional directive. Tells whether the lines after it count. */
  #branch(directive: Directive): boolean {
    const { engine } = this;
    const { name, at, start, line } = directive;
    const { conditionals, contentStart } = engine.file;
    if (OPENERS.has(name)) {
      const guard = name === "ifndef" && start === contentStart ? /\w+/.exec(textOf(line))?.[0] : undefined;
      const taken = this.#holds(directive);
      conditionals.push({ at, taken, hasElse: false, guard });
      return taken;
    }
    const open = conditionals.at(-1);
    if (!open) {
      engine.diagnostics.push(diagnostic("unbalanced-conditional", `#${name} without #if`, at));
      return true;
    }
    if (name !== "endif") return this.#alternative(directive, open);
    conditionals.pop();
    const { source, offset, end } = engine.file;
    if (open.guard && skipBlank(source.text, offset, engine.syntax, true) === end) engine.markGuarded(open.guard);
    return true;
  }

  #alternative(directive: Directive, open: Conditional): boolean {
    if (open.hasElse) {
      this.engine.diagnostics.push(
        diagnostic("unbalanced-conditional", `#${directive.name} after #else`, directive.at),
      );
    }
    open.guard = undefined;
    open.hasElse ||= directive.name === "else";
    if (open.taken) return false;
    open.taken = directive.name === "else" || this.#holds(directive);
    return open.taken;
  }

  #skipGroups(): void {
    const { file, syntax } = this.engine;
    for (let depth = 0; file.offset < file.end; ) {
      const start = directiveStart(file.source.text, file.offset, syntax);
      if (start < 0) {
        file.offset = Math.min(lineEnd(file.source, file.offset, syntax) + 1, file.end);
        continue;
      }
      const directive = this.#read(start, false);
      const closes = directive.name === "endif";
      if (OPENERS.has(directive.name)) depth++;
      else if (depth > 0) depth -= Number(closes);
      else if ((closes || ALTERNATIVES.has(directive.name)) && this.#branch(directive)) return;
    }
  }

  #holds({ name, at, line }: Directive): boolean {
    const { engine } = this;
    const isDefined = (macro: string): boolean => engine.macros.get(macro) !== undefined;
    const holds = engine.attempt<boolean | bigint>(() => {
      if (name.endsWith("def")) return isDefined(readMacroName(line, engine.syntax).text) !== name.endsWith("ndef");
      return evaluateCondition(this.mode.expandOperands(line, true), at, {
        isDefined,
        ask: (operator, operand) => this.#ask(operator, operand),
        hasTrue: engine.syntax.c23,
      });
    });
    return Boolean(holds);
  }

  #ask({ text, at }: Token, operand: () => Token[]): number | undefined {
    const { search, file, macros } = this.engine;
    if (!FILE_OPERATORS.has(text) || !macros.get(text)) return undefined;
    if (text === "__has_embed") return embedStatus(this.engine, operand(), at);
    return Number(search.find(headerName(operand(), at), file.found, text.endsWith("next")) !== undefined);
  }

  #perform(directive: Directive): void {
    const { engine, mode } = this;
    const { name, at, line } = directive;
    if (name === "define") {
      const macro = readDefinition(line, engine.syntax);
      mode.checkDefinition(macro);
      engine.macros.define(macro);
      engine.definitions.push(macro);
    } else if (name === "undef") engine.macros.undefine(readMacroName(line, engine.syntax).text);
    else if (INCLUDES.has(name)) this.#include(directive);
    else if (name === "line") this.#renumber(mode.expandOperands(line, false), directive);
    else if (name === "pragma") {
      if (!this.pragma(tokenize(line, engine.syntax), at)) mode.passOn(name, line, at);
    } else if (name === "embed") mode.passOn(name, line, at);
    else if (name === "error" || name === "warning") {
      const message = `#${name} ${spell(tokenize(line, engine.syntax))}`.trimEnd();
      engine.diagnostics.push(diagnostic(`${name}-directive`, message, at));
    } else if (!IGNORED.has(name)) {
      const operands = tokenize(line, engine.syntax);
      if (name === "" && operands[0]?.kind === "number") this.#renumber(operands, directive);
      else if (name !== "" || operands[0]) fail("bad-directive", `unknown directive #${name || operands[0]?.text}`, at);
    }
  }

  #include({ name, at, line }: Directive): void {
    const { engine } = this;
    const angled = line.source.text.slice(line.offset, this.#angledEnd(line.offset)).trimStart();
    const header: HeaderName = angled
      ? { name: angled.slice(1, -1), angled: true }
      : headerName(this.mode.expandOperands(line, false), at);
    const nameAt = positionAt(line.source, skipBlank(line.source.text, line.offset, engine.syntax));
    const found =
      engine.search.find(header, engine.file.found, name === "include_next") ??
      fail("missing-include", `cannot find the included file '${header.name}'`, nameAt);
    engine.enter(found, at);
    if (name === "import") engine.markOnceOnly(found.path);
  }

  /** line: digits [ string ] */
  #renumber([number, path]: readonly Token[], { at, line }: Directive): void {
    if (!number || !/^\d{1,10}$/.test(number.text) || (path && path.kind !== "string")) {
      fail("bad-directive", "expected a line number, and perhaps a file name in quotes", number?.at ?? at);
    }
    this.engine.sources.renumber(
      positionAt(line.source, line.end),
      Number(number.text),
      path && stringValue(path.text),
    );
  }
}
