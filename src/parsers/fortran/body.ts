import { CLOSE, COLON, COMMA, END, EQUALS, GREATER, isDigit, OPEN } from "../../preprocessing/fortran/characters.js";
import type { SourceForm } from "../../preprocessing/fortran/options.js";
import { type Diagnostic, DiagnosticError, diagnostic, fail } from "../../source/diagnostic.js";
import { limits } from "../../source/limits.js";
import type { Position } from "../../source/source-map.js";
import { actions, parseAssignment, parseLabel } from "./actions.js";
import type { Association, Body, Branch, Case, Expression, LoopControl, Statement } from "./ast.js";
import { Cursor } from "./cursor.js";
import { parseArguments, parseCondition, parseExpression, parseLoopControl, startsLoopControl } from "./expressions.js";
import { classify, type Keyword } from "./keywords.js";
import { parseTypePrefix, parseTypeSpec } from "./types.js";

export interface ParsedBody {
  readonly statements: readonly Statement[];
  /** Each fault also leaves an `unreadable` statement. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Parses the executable statements of a procedure or main program in a file of the given form. */
export function parseBody(body: Body, form: SourceForm): ParsedBody {
  const parser = new BodyParser(body, form);
  return { statements: parser.statements([]), diagnostics: parser.diagnostics };
}

const ifEnds: readonly Keyword[] = ["end if", "else if", "else"];
const whereEnds: readonly Keyword[] = ["end where", "else where"];
const caseEnds: readonly Keyword[] = ["end select", "case", "rank", "type is", "class is", "class default"];
const doEnds: readonly Keyword[] = ["end do"];

class BodyParser {
  readonly diagnostics: Diagnostic[] = [];
  readonly #body: Body;
  readonly #cursor: Cursor;
  #index = 0;
  #depth = 0;
  /** The keyword that ended the last list of statements, with the cursor past it. */
  #ended: Keyword | undefined;
  /** That of the last statement read. Several DO loops may end at one. */
  #label: number | undefined;
  #leading = true;

  constructor(body: Body, form: SourceForm) {
    this.#body = body;
    this.#cursor = new Cursor(form === "fixed");
  }

  /** Reads up to and including a statement that starts with one of `ends`, or that has the label `last`. */
  statements(ends: readonly Keyword[], last?: number): Statement[] {
    const cursor = this.#cursor;
    const statements: Statement[] = [];
    const depth = ++this.#depth;
    let ended: Keyword | undefined;
    while (ended === undefined && this.#index < this.#body.length) {
      const item = this.#body[this.#index++] as Body[number];
      if (item.tag === "entry") statements.push(item);
      if (item.tag !== "text") continue;
      cursor.load(item);
      this.#label = item.label;
      let keyword = classify(cursor);
      if (keyword === "end block data") keyword = "end block";
      if (ends.includes(keyword)) ended = keyword;
      else {
        try {
          statements.push(this.#statement(keyword, item.at));
        } catch (error) {
          if (!(error instanceof DiagnosticError)) throw error;
          if (this.diagnostics.length < limits.faultsPerFile) this.diagnostics.push(error.diagnostic);
          statements.push({ tag: "unreadable", at: item.at });
          this.#depth = depth;
        }
        if (last !== undefined && this.#label === last) ended = "continue";
      }
    }
    this.#depth--;
    this.#ended = ended;
    return statements;
  }

  /** The statements of the construct that starts at `at`, once its first statement has been read. */
  #block(at: Position, ends: readonly Keyword[], last?: number): Statement[] {
    this.#cursor.expectEnd();
    if (this.#depth > limits.nesting)
      fail("limit-exceeded", `constructs are nested more than ${limits.nesting} deep`, at);
    const statements = this.statements(ends, last);
    if (this.#ended === undefined) {
      const end = last === undefined ? `\`${ends[0]}\`` : `statement with the label ${last}`;
      this.diagnostics.push(diagnostic("missing-end", `this construct has no ${end}`, at));
      statements.push({ tag: "unreadable", at });
    }
    return statements;
  }

  #statement(keyword: Keyword, at: Position): Statement {
    const cursor = this.#cursor;
    const leading = this.#leading;
    this.#leading = false;
    const action = keyword === "assignment" ? parseAssignment(cursor, at, leading) : actions.get(keyword)?.(cursor, at);
    if (!action) return this.#construct(keyword, at);
    cursor.expectEnd();
    this.#leading = action.tag === "assignment" && action.statementFunction;
    return action;
  }

  /** The statement after the parentheses of a one-line IF, WHERE or FORALL. */
  #inline(): Statement[] {
    const cursor = this.#cursor;
    const at = cursor.at();
    cursor.enter();
    return [this.#statement(classify(cursor), at)];
  }

  #construct(keyword: Keyword, at: Position): Statement {
    const cursor = this.#cursor;
    switch (keyword) {
      case "if":
        return this.#if(at);
      case "do":
        return this.#do(at);
      case "where": {
        const condition = parseCondition(cursor);
        if (cursor.peek() === END) return { tag: "where", at, branches: this.#branches(at, condition, whereEnds) };
        return { tag: "where", at, branches: [{ at, condition, body: this.#inline() }] };
      }
      case "forall": {
        const header = parseConcurrentHeader(cursor);
        const body = cursor.peek() === END ? this.#block(at, ["end forall"]) : this.#inline();
        return { tag: "forall", at, ...header, body };
      }
      case "select case":
        return this.#select(at, "select-case");
      case "select type":
        return this.#select(at, "select-type");
      case "select rank":
        return this.#select(at, "select-rank");
      case "associate": {
        const associations = cursor.parenthesized(parseAssociation);
        return { tag: "associate", at, associations, body: this.#block(at, ["end associate"]) };
      }
      case "block": {
        const next = this.#body[this.#index];
        const declarations = next?.tag === "declarations" ? next.declarations : [];
        return { tag: "block", at, declarations, body: this.#block(at, ["end block"]) };
      }
      case "critical": {
        const given = cursor.peek() === OPEN ? parseArguments(cursor) : [];
        return { tag: "critical", at, arguments: given, body: this.#block(at, ["end critical"]) };
      }
      case "change team":
        return { tag: "change-team", at, arguments: parseArguments(cursor), body: this.#block(at, ["end team"]) };
      case "unknown":
        return cursor.expected("a statement");
      default:
        return fail("misplaced-statement", `\`${keyword}\` belongs to no construct that is open here`, at);
    }
  }

  /** IF ( expr ) (THEN | statement | label , label , label) */
  #if(at: Position): Statement {
    const cursor = this.#cursor;
    const condition = parseCondition(cursor);
    if (cursor.acceptKeywordBefore("then", END))
      return { tag: "if", at, branches: this.#branches(at, condition, ifEnds) };
    if (!isDigit(cursor.peek())) return { tag: "if", at, branches: [{ at, condition, body: this.#inline() }] };
    const labels = cursor.list(parseLabel);
    cursor.expectEnd();
    return { tag: "goto", at, labels, value: condition };
  }

  /** block (ELSE IF ( expr ) THEN [name] block | ELSE [name] block | ELSE WHERE [( expr )] [name] block)* END */
  #branches(at: Position, first: Expression, ends: readonly Keyword[]): Branch[] {
    const cursor = this.#cursor;
    const branches: Branch[] = [{ at, condition: first, body: this.#block(at, ends) }];
    while (this.#ended !== undefined && this.#ended !== ends[0]) {
      const branchAt = cursor.statement.at;
      const condition = cursor.peek() === OPEN ? parseCondition(cursor) : undefined;
      cursor.acceptKeyword("then");
      cursor.skipName();
      branches.push({ at: branchAt, condition, body: this.#block(at, ends) });
    }
    return branches;
  }

  /** DO [label] [,] [loop-control | WHILE ( expr ) | CONCURRENT header locality*] */
  #do(at: Position): Statement {
    const cursor = this.#cursor;
    const last = isDigit(cursor.peek()) ? parseLabel(cursor) : undefined;
    cursor.accept(COMMA);
    if (cursor.acceptKeywordBefore("concurrent", OPEN)) {
      const header = parseConcurrentHeader(cursor);
      while (cursor.skipName()) cursor.skipGroup();
      return { tag: "do-concurrent", at, ...header, body: this.#block(at, doEnds, last) };
    }
    const condition = cursor.acceptKeywordBefore("while", OPEN) ? parseCondition(cursor) : undefined;
    const control = cursor.peek() === END ? undefined : parseLoopControl(cursor, COMMA);
    return { tag: "do", at, control, condition, body: this.#block(at, doEnds, last) };
  }

  /** SELECT keyword ( [name =>] expr ) (guard [name] block)* END SELECT */
  #select(at: Position, tag: "select-case" | "select-type" | "select-rank"): Statement {
    const cursor = this.#cursor;
    cursor.expect(OPEN);
    const { name, selector } = parseAssociation(cursor);
    cursor.expect(CLOSE);
    const stray = this.#block(at, caseEnds);
    const cases: Case[] = stray.length > 0 ? [{ at, values: [], type: undefined, body: stray }] : [];
    while (this.#ended !== undefined && this.#ended !== "end select") {
      const caseAt = cursor.statement.at;
      const typed = this.#ended === "type is" || this.#ended === "class is";
      const type = typed && cursor.accept(OPEN) ? parseTypeSpec(cursor, this.#ended === "class is") : undefined;
      if (typed) cursor.expect(CLOSE);
      const values = cursor.peek() === OPEN ? parseArguments(cursor) : [];
      cursor.acceptKeyword("default");
      cursor.skipName();
      cases.push({ at: caseAt, values, type, body: this.#block(at, caseEnds) });
    }
    const ownName = tag !== "select-case" && selector.tag === "name" ? selector.name : undefined;
    return { tag, at, name: name ?? ownName, selector, cases };
  }
}

/** [name =>] selector */
function parseAssociation(cursor: Cursor): Association {
  const first = parseExpression(cursor);
  if (first.tag !== "name" || !cursor.acceptPair(EQUALS, GREATER)) return { name: undefined, selector: first };
  return { name: first.name, selector: parseExpression(cursor) };
}

/** ( [type-spec ::] name = expr : expr [: expr] (, ...)* [, mask] ) */
function parseConcurrentHeader(cursor: Cursor): { controls: LoopControl[]; mask: Expression | undefined } {
  cursor.expect(OPEN);
  parseTypePrefix(cursor);
  const controls: LoopControl[] = [];
  let mask: Expression | undefined;
  do {
    if (startsLoopControl(cursor)) controls.push(parseLoopControl(cursor, COLON));
    else mask = parseExpression(cursor);
  } while (!mask && cursor.accept(COMMA));
  cursor.expect(CLOSE);
  return { controls, mask };
}
