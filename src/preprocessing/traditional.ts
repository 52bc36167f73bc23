/** Preprocessing as Fortran compilers do it: on text, so that blanks and columns survive. */
import { type Diagnostic, diagnostic, fail } from "../source/diagnostic.js";
import { limits } from "../source/limits.js";
import type { Position, SourceFile, SourceMap } from "../source/source-map.js";
import { Directives } from "./directives.js";
import { Engine, type Mode } from "./engine.js";
import { CLOSE, COMMA, OPEN } from "./fortran/characters.js";
import {
  BACKSLASH,
  BANG,
  type Cursor,
  commentAt,
  commentEnd,
  DOUBLE_QUOTE,
  directiveStart,
  isDigit,
  isLetter,
  NEWLINE,
  physicalLineEnd,
  QUOTE,
  SLASH,
  type Span,
  type Syntax,
  skipBlank,
  wholeOf,
} from "./lines.js";
import { checkArgumentCount, type Macro } from "./macros.js";
import { type MacroOptions, type MappedText, MappedTextBuilder, positionAt } from "./mapped-text.js";
import { type Token, tokenize } from "./tokens.js";
import { type Piece, splitBody, substitute, wordEnd } from "./traditional-body.js";

export interface PreprocessedText {
  /** Without the directives and the lines that they leave out. */
  readonly mapped: MappedText;
  /** Each included file once, in the order of first inclusion. */
  readonly includes: string[];
  readonly diagnostics: Diagnostic[];
}

/** Follows flang where `__flang__` is predefined, and otherwise gfortran. */
export function preprocessTraditional(sources: SourceMap, file: SourceFile, options: MacroOptions): PreprocessedText {
  const flang = "__flang__" in options.predefined;
  const syntax: Syntax = {
    lineComments: false,
    bangComments: flang,
    indentedDirectives: flang,
    escapes: !flang,
    c23: false,
    trigraphs: false,
  };
  const engine = new Engine(sources, file, syntax, options);
  const output = new MappedTextBuilder();
  engine.run(() => new TraditionalMode(engine, flang).readFiles(output));
  const includes = [...new Set(engine.inclusions.map(({ path }) => path))];
  return { mapped: output.build(file.base), includes, diagnostics: engine.diagnostics };
}

/** Text that is being scanned: at the bottom of a stack a file or an operand, and above it the macros met on the way. */
interface Layer {
  readonly cursor: Cursor;
  readonly macro: Macro | undefined;
}

/** `file` stops at each directive. In a `condition` or `operand`, a comment is a blank. */
type Purpose = "file" | "argument" | "operand" | "condition";

const FORTRAN_OPERATORS: Readonly<Record<string, string>> = {
  and: "&&",
  or: "||",
  not: "!",
  eq: "==",
  eqv: "==",
  ne: "!=",
  neqv: "!=",
  lt: "<",
  le: "<=",
  gt: ">",
  ge: ">=",
  true: "1",
  false: "0",
};

class TraditionalMode implements Mode {
  readonly syntax: Syntax;
  readonly #pieces = new Map<Macro, Piece[]>();
  /** How many expansions of each macro are being scanned. */
  readonly #active = new Map<Macro, number>();
  /** Names met in their own expansion. */
  readonly #painted = new Set<Position>();
  #argumentDepth = 0;

  constructor(
    readonly engine: Engine,
    /** flang expands as C does: arguments first, with `#` and `##`, and never a macro within itself. */
    readonly flang: boolean,
  ) {
    this.syntax = engine.syntax;
  }

  readFiles(output: MappedTextBuilder): void {
    const { engine } = this;
    const directives = new Directives(engine, this);
    for (;;) {
      const { file } = engine;
      const start = directiveStart(file.source.text, file.offset, this.syntax);
      if (start >= 0) directives.run(start);
      else if (file.offset < file.end) {
        this.#scan(file, output, "file");
        const unended = file.offset === file.end && !file.source.text.endsWith("\n");
        if (unended) output.append("\n", positionAt(file.source, file.end));
      } else if (!engine.leave()) return;
    }
  }

  expandOperands(line: Span, condition: boolean): Token[] {
    const expanded = this.#expand(line, condition ? "condition" : "operand");
    if (!this.flang || !condition) return tokenize(wholeOf(expanded), this.syntax);
    const text = expanded.text.replace(/\.([a-z]+)\.|\/=/gi, (found, word?: string) =>
      (found === "/=" ? "!=" : word ? (FORTRAN_OPERATORS[word.toLowerCase()] ?? found) : found).padEnd(found.length),
    );
    return tokenize(wholeOf({ ...expanded, text }), this.syntax);
  }

  checkDefinition(): void {}

  passOn(name: string, _line: Span, at: Position): void {
    if (name === "pragma") return;
    const help = "if this is a fypp template, run fypp on it and wrap what that writes";
    fail("bad-directive", `unknown directive #${name}`, at, name === ":" || name === "!" ? { help } : {});
  }

  #expand({ source, offset, end }: Span, purpose: Purpose): MappedText {
    const output = new MappedTextBuilder();
    this.#scan({ source, offset, end }, output, purpose);
    return output.build(positionAt(source, offset));
  }

  #scan(bottom: Cursor, output: MappedTextBuilder, purpose: Purpose): void {
    const { syntax } = this;
    const { macros } = this.engine;
    const layers: Layer[] = [{ cursor: bottom, macro: undefined }];
    // A quote stays open from one layer into the next, until the line ends.
    let quote = 0;
    let spareNextWord = false;
    scanning: for (let layer = layers.at(-1); layer; layer = layers.at(-1)) {
      const { cursor } = layer;
      const { source, end } = cursor;
      const { text } = source;
      let index = cursor.offset;
      const flush = (to: number, resume: number): void => {
        output.copy(source, cursor.offset, to);
        cursor.offset = Math.min(resume, end);
      };
      while (index < end) {
        const code = text.charCodeAt(index);
        if (code === NEWLINE) {
          quote = 0;
          index++;
          if (purpose === "file" && directiveStart(text, index, syntax) >= 0) break;
        } else if (code === BACKSLASH && syntax.escapes) {
          const next = text.charCodeAt(index + 1);
          index += next === BACKSLASH || next === QUOTE || next === DOUBLE_QUOTE ? 2 : 1;
        } else if (quote !== 0) {
          if (code === quote) quote = 0;
          index++;
        } else if (isLetter(code)) {
          const start = index;
          index = wordEnd(text, start);
          if (purpose === "condition") {
            const spared: boolean = spareNextWord;
            spareNextWord = text.slice(start, index) === "defined";
            if (spared) continue;
          }
          const macro = macros.find(text, start, index);
          if (!macro || (this.flang && isDigit(text.charCodeAt(start - 1)))) continue;
          flush(start, index);
          if (!this.#replace(macro, positionAt(source, start), layers)) output.copy(source, start, index);
          continue scanning;
        } else if (code === SLASH && commentEnd(text, index, syntax) > index) {
          const after = commentEnd(text, index, syntax);
          const at = positionAt(source, index);
          if (cursor === this.engine.file) this.engine.comments.push(commentAt(source, index, after));
          flush(index, after);
          if (purpose === "operand" || purpose === "condition") output.append(" ", at);
          index = cursor.offset;
        } else if (code === BANG && syntax.bangComments && purpose === "file" && text[index + 1] !== "$") {
          index = physicalLineEnd(text, index);
        } else {
          if (code === QUOTE || code === DOUBLE_QUOTE) quote = code;
          index++;
        }
      }
      flush(Math.min(index, end), index);
      this.#pop(layers);
    }
  }

  #pop(layers: Layer[]): void {
    const macro = layers.pop()?.macro;
    if (macro) this.#active.set(macro, (this.#active.get(macro) ?? 1) - 1);
  }

  /** Pushes the expansion of the macro whose name was just read. False if the name stands for itself here. */
  #replace(macro: Macro, at: Position, layers: Layer[]): boolean {
    const { engine } = this;
    const { name, body } = macro;
    const depth = this.#active.get(macro) ?? 0;
    if (this.flang && (depth > 0 || this.#painted.has(at))) {
      this.#painted.add(at);
      return false;
    }
    if (macro.parameters && !this.#openCall(layers)) return false;
    // The arguments are expanded within the body, so a function-like macro may rightly meet itself.
    if (depth > (macro.parameters ? limits.nesting : 0)) {
      const notes = [{ message: "it is defined here", at: macro.at }];
      engine.diagnostics.push(diagnostic("recursive-macro", `the macro '${name}' expands to itself`, at, { notes }));
      return false;
    }
    const expansion = body ? engine.attempt(() => this.#call(macro, body, at, layers)) : this.#builtin(name, at);
    if (!expansion) return false;
    engine.spend(1 + expansion.starts.length + expansion.text.length / 16, at);
    this.#active.set(macro, (this.#active.get(macro) ?? 0) + 1);
    layers.push({ cursor: wholeOf(expansion), macro });
    return true;
  }

  #builtin(name: string, at: Position): MappedText | undefined {
    const text = this.engine.builtinText(name, at);
    if (text === undefined) return undefined;
    return { text, starts: [0], positions: [this.engine.sources.addExpansion(name, undefined, at, text.length)] };
  }

  #call(macro: Macro, body: Span, at: Position, layers: Layer[]): MappedText {
    const args = macro.parameters ? this.#readArguments(macro, at, layers) : [];
    const pieces = this.#pieces.get(macro) ?? splitBody(macro, body, this.syntax, this.flang);
    this.#pieces.set(macro, pieces);
    const prepare = (argument: MappedText): MappedText => {
      if (!this.flang) return argument;
      if (++this.#argumentDepth > limits.nesting) {
        fail("limit-exceeded", `macro calls are nested more than ${limits.nesting} deep`, at);
      }
      const expanded = this.#expand(wholeOf(argument), "argument");
      this.#argumentDepth--;
      return expanded;
    };
    return substitute(this.engine.sources, pieces, { macro, body, at, args, prepare });
  }

  /** Moves past a `(` if one comes next, in whichever layer. */
  #openCall(layers: Layer[]): boolean {
    for (let depth = layers.length - 1; depth >= 0; depth--) {
      const { cursor } = layers[depth] as Layer;
      const next = skipBlank(cursor.source.text, cursor.offset, this.syntax, true);
      if (next >= cursor.end) continue;
      if (cursor.source.text.charCodeAt(next) !== OPEN) return false;
      while (layers.length > depth + 1) this.#pop(layers);
      cursor.offset = next + 1;
      return true;
    }
    return false;
  }

  #readArguments(macro: Macro, at: Position, layers: Layer[]): MappedText[] {
    const args: MappedText[] = [];
    const lastSplit = macro.variadic ? (macro.parameters?.length ?? 0) - 1 : Number.POSITIVE_INFINITY;
    let argument = new MappedTextBuilder();
    let depth = 0;
    let quote = 0;
    for (;;) {
      const { cursor } = layers.at(-1) as Layer;
      const { source } = cursor;
      const index = cursor.offset;
      if (index >= cursor.end) {
        if (layers.length === 1) fail("bad-macro-call", `the call of the macro '${macro.name}' has no ')'`, at);
        this.#pop(layers);
        continue;
      }
      const code = source.text.charCodeAt(index);
      const afterComment = quote === 0 ? commentEnd(source.text, index, this.syntax) : index;
      const escapes = code === BACKSLASH && this.syntax.escapes && /["'\\]/.test(source.text.charAt(index + 1));
      cursor.offset = Math.min(Math.max(afterComment, index + (escapes ? 2 : 1)), cursor.end);
      if (afterComment > index) continue;
      if (quote === 0 && depth === 0 && (code === CLOSE || (code === COMMA && args.length < lastSplit))) {
        args.push(this.flang ? trimmed(argument.build(at), at) : argument.build(at));
        argument = new MappedTextBuilder();
        if (code === CLOSE) break;
        continue;
      }
      if (code === QUOTE || code === DOUBLE_QUOTE) quote = quote === 0 ? code : quote === code ? 0 : quote;
      else if (quote === 0) depth += Number(code === OPEN) - Number(code === CLOSE);
      if (code === NEWLINE) argument.append(" ", positionAt(source, index));
      else argument.copy(source, index, cursor.offset);
    }
    checkArgumentCount(macro, args.length, args.length === 1 && args[0]?.text.trim() === "", at);
    return args;
  }
}

function trimmed(argument: MappedText, at: Position): MappedText {
  const result = new MappedTextBuilder();
  result.copy(argument, argument.text.length - argument.text.trimStart().length, argument.text.trimEnd().length);
  return result.build(at);
}
