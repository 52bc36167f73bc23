/** The standard mode: C11 to C23, with the GNU extensions. */

import { type Diagnostic, fail } from "../../source/diagnostic.js";
import { limits } from "../../source/limits.js";
import type { Position, SourceFile, SourceMap } from "../../source/source-map.js";
import { BUILTINS } from "../builtins.js";
import { Directives } from "../directives.js";
import { embeddedTokens } from "../embed.js";
import { Engine, type Inclusion, type Mode } from "../engine.js";
import { type Comment, HASH, type Span, type Syntax, skipBlank, textOf, wholeOf } from "../lines.js";
import type { Macro } from "../macros.js";
import { type MacroOptions, positionAt } from "../mapped-text.js";
import { readToken, skipSpace, spell, type Token, token, tokenize } from "../tokens.js";
import { bodyOf, Expander, type Expansions, type Input, type MacroUse } from "./expander.js";
import type { CSourceOptions } from "./options.js";

export interface MacroDefinition {
  readonly name: string;
  readonly at: Position;
  /** The end of its line. */
  readonly end: Position;
  readonly parameters: readonly string[] | undefined;
  readonly variadic: boolean;
  readonly body: string;
  /** What the name alone expands to at the end of the unit, if that was asked for, and is the same in every place. */
  readonly expansion: readonly Token[] | undefined;
}

export interface PreprocessedC {
  readonly file: SourceFile;
  readonly syntax: Syntax;
  readonly tokens: readonly Token[];
  /** The include graph: `at` lies in the including file. */
  readonly inclusions: readonly Inclusion[];
  readonly definitions: readonly MacroDefinition[];
  readonly uses: readonly MacroUse[];
  /** Outside the groups that conditionals leave out, in reading order. */
  readonly comments: readonly Comment[];
  readonly diagnostics: readonly Diagnostic[];
}

function syntaxFor(predefined: MacroOptions["predefined"]): Syntax {
  const c23 = Number.parseInt(predefined.__STDC_VERSION__ ?? "0", 10) > 201710;
  return {
    lineComments: true,
    bangComments: false,
    indentedDirectives: true,
    escapes: true,
    c23,
    trigraphs: "__STRICT_ANSI__" in predefined && !c23,
  };
}

/** `wantsConstants` picks the files whose object-like macros get an `expansion`. */
export function preprocessC(
  sources: SourceMap,
  file: SourceFile,
  options: CSourceOptions,
  wantsConstants: (path: string) => boolean = () => false,
): PreprocessedC {
  const syntax = syntaxFor(options.predefined);
  const engine = new Engine(sources, file, syntax, options, options.searchPaths);
  const mode = new StandardMode(engine, options);
  engine.run(() => mode.readAll());
  const definitions = engine.definitions.map((macro) => {
    const { name, at, parameters, variadic, body } = macro;
    const wanted = !parameters && engine.macros.get(name) === macro && wantsConstants(sources.fileOf(at).path);
    const text = body ? textOf(body) : "";
    return {
      name,
      at,
      end: body ? positionAt(body.source, body.end) : at,
      parameters,
      variadic,
      body: body && text.includes("/") ? spell(tokenize(body, syntax)) : text.trimEnd(),
      expansion: wanted ? mode.expansionOf(macro) : undefined,
    };
  });
  const { inclusions, comments, diagnostics } = engine;
  const { tokens, shared } = mode;
  return { file, syntax, tokens, inclusions, definitions, uses: shared.uses, comments, diagnostics };
}

class StandardMode implements Mode, Input {
  readonly tokens: Token[] = [];
  readonly shared: Expansions;
  readonly #directives: Directives;
  readonly #forcedIncludes: string[];

  constructor(
    readonly engine: Engine,
    { features, forcedIncludes, predefined }: CSourceOptions,
  ) {
    this.shared = { engine, features, bodies: new Map(), active: new Set(), uses: [] };
    this.#directives = new Directives(engine, this);
    this.#forcedIncludes = [...forcedIncludes];
    for (const name of ["_Pragma", ...features.operators]) engine.defineBuiltin(name);
    if ("__STDC_EMBED_FOUND__" in predefined) engine.defineBuiltin("__has_embed");
  }

  readAll(): void {
    const expander = new Expander(this.shared, this);
    for (let next = expander.next(); next; next = expander.next()) {
      if (next.text !== "_Pragma") this.tokens.push(next);
      else this.engine.attempt(this.#pragmaOperator.bind(this, next.at, expander));
    }
  }

  expansionOf({ name, at }: Macro): Token[] | undefined {
    const shared: Expansions = { ...this.shared, active: new Set(), uses: [] };
    const tokens = this.engine.trial(limits.constantSteps, () =>
      new Expander(shared).expandAll([token("identifier", name, at)]),
    );
    return shared.uses.some(({ name }) => name in BUILTINS) ? undefined : tokens;
  }

  read(withinCall: boolean): Token | undefined {
    const { engine } = this;
    for (;;) {
      if (this.#forcedIncludes.length > 0 && engine.includeDepth === 0) {
        engine.attempt(() => this.#includeForced());
        continue;
      }
      const { file, syntax } = engine;
      const start = file.offset;
      const first = skipSpace(file, syntax, engine.comments);
      const { text } = file.source;
      if (file.offset >= file.end) {
        if (withinCall || !engine.leave()) return undefined;
      } else if (first && (text.charCodeAt(file.offset) === HASH || text.startsWith("%:", file.offset))) {
        this.#directives.run(file.offset);
      } else return readToken(file, syntax, first || file.offset > start);
    }
  }

  atOpeningParenthesis(): boolean {
    const { source, offset } = this.engine.file;
    return source.text[skipBlank(source.text, offset, this.engine.syntax, true)] === "(";
  }

  expandOperands(line: Span, condition: boolean): Token[] {
    return new Expander(this.shared).expandAll(tokenize(line, this.engine.syntax), condition);
  }

  checkDefinition(macro: Macro): void {
    if (macro.body && /#|%:|__VA_OPT__/.test(textOf(macro.body))) bodyOf(this.shared, macro, macro.body);
  }

  passOn(name: "pragma" | "embed", line: Span, at: Position): void {
    if (name === "pragma") this.tokens.push(token("pragma", spell(tokenize(line, this.engine.syntax)), at));
    else for (const next of embeddedTokens(this.engine, this.expandOperands(line, false), at)) this.tokens.push(next);
  }

  #includeForced(): void {
    const { engine } = this;
    const name = this.#forcedIncludes.shift() ?? "";
    const found =
      engine.search.find({ name, angled: false }, { ...engine.file.found, path: "." }, false) ??
      fail("missing-include", `cannot find the file '${name}' that -include names`);
    engine.enter(found, engine.main.base);
  }

  /** pragma-operator: `_Pragma` `(` string `)` */
  #pragmaOperator(at: Position, expander: Expander): void {
    const operand = expander.next()?.text === "(" ? expander.next() : undefined;
    if (operand?.kind !== "string" || expander.next()?.text !== ")") {
      fail("bad-macro-call", "_Pragma takes one string in parentheses", at);
    }
    const text = operand.text.slice(operand.text.indexOf('"') + 1, -1).replace(/\\(["\\])/g, "$1");
    const base = this.engine.sources.addExpansion("_Pragma", undefined, at, text.length);
    const line = wholeOf({ text, starts: [0], positions: [base] });
    if (!this.#directives.pragma(tokenize(line, this.engine.syntax), at)) this.passOn("pragma", line, at);
  }
}
