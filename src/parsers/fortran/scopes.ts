import { COLON, END, OPEN } from "../../preprocessing/fortran/characters.js";
import type { Body, Declaration, Directive, Heading, Interface, Name, Procedure, Scope } from "./ast.js";
import { parseDeclaration, parseNames } from "./declarations.js";
import { parseDerivedType, parseEnum, parseStructure } from "./derived-types.js";
import { parseHeading, parseProcedureHeading, procedureKind } from "./headings.js";
import { executable, type Keyword, prefixes } from "./keywords.js";
import { parseGenericSpec } from "./operators.js";
import type { Opening, Stream } from "./stream.js";

export interface ScopeContents extends Scope {
  readonly body: Body;
  readonly entries: readonly Heading[];
  readonly directives: readonly Directive[];
}

/** Within a scope and before its `contains`, these show that its END is missing. */
const unitStarts: ReadonlySet<Keyword> = new Set([
  ...prefixes,
  ...(["program", "submodule", "subroutine", "function", "module subroutine", "module function"] as const),
]);

/** Reads a scope from the statement after its first up to its END. */
class ScopeParser {
  readonly declarations: Declaration[] = [];
  readonly procedures: Procedure[] = [];
  readonly body: Body[number][] = [];
  readonly entries: Heading[] = [];
  readonly directives: Directive[] = [];
  /** The declarations of the BLOCK constructs that are open. */
  readonly #blocks: Declaration[][] = [];
  readonly #runs: boolean;
  #contains = false;
  /** Whether a SELECT TYPE has been seen, after which `type is (t)` defines no type called `is`. */
  #selects = false;

  constructor(
    readonly stream: Stream,
    readonly opening: Opening,
  ) {
    this.#runs = opening.keyword !== "module" && opening.keyword !== "submodule" && opening.keyword !== "block data";
  }

  read(): boolean {
    const { stream } = this;
    const { keyword } = stream;
    if (this.#contains) return this.#readContained();
    if (this.#runs && this.#isExecutable()) this.#keepUnparsed();
    else if (keyword === "contains") {
      this.#contains = true;
      stream.cursor.expectEnd();
    } else if (keyword === "entry" && this.#runs) {
      const entry = parseHeading(stream);
      this.entries.push(entry);
      this.body.push({ tag: "entry", at: entry.at, name: entry.name });
    } else if (unitStarts.has(keyword)) return false;
    else if (keyword !== "format") this.#readDeclaration(this.#blocks.at(-1) ?? this.declarations);
    return true;
  }

  takeDirectives(): void {
    for (const directive of this.stream.takeDirectives()) this.directives.push(directive);
  }

  #isExecutable(): boolean {
    const { keyword, cursor } = this.stream;
    if (keyword === "type is") return this.#selects && cursor.peek() === OPEN;
    return executable.has(keyword);
  }

  #keepUnparsed(): void {
    const { keyword, cursor, at } = this.stream;
    this.body.push(cursor.statement);
    if (keyword === "select type") this.#selects = true;
    else if (keyword === "end block") this.#blocks.pop();
    else if (keyword === "block") {
      const declarations: Declaration[] = [];
      this.#blocks.push(declarations);
      this.body.push({ tag: "declarations", at, declarations });
    }
  }

  #readDeclaration(declarations: Declaration[]): void {
    const { stream } = this;
    const { keyword, cursor } = stream;
    let nested: Declaration | undefined;
    if (keyword === "type is" || (keyword === "type" && cursor.peek() !== OPEN)) nested = parseDerivedType(stream);
    else if (keyword === "enum") nested = parseEnum(stream);
    else if (keyword === "structure") nested = parseStructure(stream);
    else if (keyword === "interface" || keyword === "abstract interface") {
      nested = parseInterface(stream, () => this.takeDirectives());
    } else if (!parseDeclaration(stream, declarations)) stream.misplaced(`here in a ${this.opening.keyword}`);
    if (nested) declarations.push(nested);
  }

  #readContained(): boolean {
    const { stream } = this;
    const kind = procedureKind(stream);
    if (!kind) return unitStarts.has(stream.keyword) ? false : stream.misplaced("after `contains`");
    this.takeDirectives();
    const procedure = parseProcedure(stream, kind);
    if (procedure) this.procedures.push(procedure);
    return true;
  }
}

/** scope: (declaration | executable-statement | entry)* [CONTAINS procedure*] END */
export function parseScope(stream: Stream, opening: Opening): ScopeContents {
  const comments = stream.comments();
  const parser = new ScopeParser(stream, opening);
  const endAt = stream.within(opening, () => parser.read());
  parser.takeDirectives();
  const { declarations, procedures, body, entries, directives } = parser;
  return { at: opening.at, endAt, declarations, procedures, comments, body, entries, directives };
}

/** procedure: heading scope. One whose heading is faulty is read to its END, and dropped. */
export function parseProcedure(stream: Stream, tag: Procedure["tag"]): Procedure | undefined {
  const heading = stream.attempt(() => parseProcedureHeading(stream, tag));
  const keyword = tag === "module-procedure" ? "procedure" : tag;
  const scope = parseScope(stream, { keyword, name: heading?.name, at: stream.at });
  return heading && { tag, ...heading, ...scope };
}

/** [ABSTRACT] INTERFACE [generic-spec]; (procedure | [MODULE] PROCEDURE [::] names)*; END INTERFACE */
function parseInterface(stream: Stream, beforeBody: () => void): Interface {
  const { cursor, at } = stream;
  const abstract = stream.keyword === "abstract interface";
  const comments = stream.comments();
  const name = stream.attempt(() => {
    const spec = cursor.peek() === END ? undefined : parseGenericSpec(cursor);
    cursor.expectEnd();
    return spec;
  });
  const bodies: Procedure[] = [];
  const specifics: Name[] = [];
  stream.within({ keyword: "interface", name, at }, () => {
    if (stream.keyword === "contains") return false;
    if (stream.keyword === "procedure" || stream.keyword === "module procedure") {
      cursor.acceptPair(COLON, COLON);
      for (const specific of parseNames(cursor)) specifics.push(specific);
      cursor.expectEnd();
    } else {
      beforeBody();
      const body = parseProcedure(stream, procedureKind(stream) ?? stream.misplaced("in an interface block"));
      if (body) bodies.push(body);
    }
    return true;
  });
  return { tag: "interface", at, name, abstract, bodies, specifics, comments };
}
