/** Reads executable statements for what they write, call and point to. */
import type * as ast from "../../parsers/fortran/ast.js";
import { recover } from "../../source/attempt.js";
import { declareBlock } from "../fortran/scopes/declare.js";
import { resolve } from "../fortran/scopes/resolve.js";
import { addFlag, has, newObject, newScope, type Scope } from "../fortran/scopes/symbols.js";
import { dataOf, typeFromSpec, unknownType } from "../fortran/typing/declared.js";
import { typeOf } from "../fortran/typing/expressions.js";
import type { Shape } from "../ir.js";
import { assign, assignPointer, finalize, finalizeLocals } from "./assignments.js";
import { callStatement } from "./dispatch.js";
import { readInputOutput } from "./input-output.js";
import { copied, read, readActuals, scan, scanControl, variableOperand, write } from "./operands.js";
import { isLocalPointer, lose, markOperand, type Operand, type Reader, store } from "./reader.js";
import { written } from "./routine.js";

type Tagged<Tag> = ast.Statement & { readonly tag: Tag };

export function readStatements(reader: Reader, statements: readonly ast.Statement[]): void {
  for (const statement of statements) readStatement(reader, statement);
}

function readStatement(reader: Reader, statement: ast.Statement): void {
  switch (statement.tag) {
    case "assignment":
      if (!defineStatementFunction(reader, statement)) assign(reader, statement.target, statement.value);
      break;
    case "pointer-assignment":
      assignPointer(reader, statement.target, statement.value);
      break;
    case "call":
      callStatement(reader, statement.procedure, readActuals(reader, statement.arguments));
      break;
    case "if":
    case "where":
      for (const { condition, body } of statement.branches) {
        scan(reader, condition);
        readStatements(reader, body);
      }
      break;
    case "do":
      readLoop(reader, statement);
      break;
    case "forall":
    case "do-concurrent":
      for (const control of statement.controls) scanControl(reader, control);
      scan(reader, statement.mask);
      readStatements(reader, statement.body);
      break;
    case "select-case":
    case "select-type":
    case "select-rank":
      readSelect(reader, statement);
      break;
    case "associate": {
      const inner = nested(reader);
      for (const association of statement.associations)
        associate(inner, association, read(reader, association.selector), reader.scope);
      readStatements(inner, statement.body);
      break;
    }
    case "block": {
      const inner = { ...reader, scope: declareBlock(statement.declarations, reader.scope) };
      reader.routine.blocks.push(inner.scope);
      finalizeLocals(inner);
      readStatements(inner, statement.body);
      break;
    }
    case "critical":
    case "change-team":
    case "image-control":
      for (const actual of readActuals(reader, statement.arguments)) markOperand(reader, actual, written);
      if ("body" in statement) readStatements(reader, statement.body);
      break;
    case "io":
      readInputOutput(reader, statement);
      break;
    case "allocate":
    case "deallocate":
    case "nullify":
      readAllocation(reader, statement);
      break;
    case "stop":
    case "error-stop":
    case "pause":
      scan(reader, statement.code);
      scan(reader, statement.quiet);
      break;
    case "goto":
      for (const label of statement.labels.length > 0 ? statement.labels : [undefined]) reader.jumps.add(label);
      scan(reader, statement.value);
      break;
    case "assign":
      write(reader, statement.variable);
      break;
    case "return":
      scan(reader, statement.alternate);
      break;
    case "unreadable":
      assumeTheWorst(reader);
      break;
    case "continue":
    case "cycle":
    case "exit":
    case "entry":
      break;
  }
}

function nested(reader: Reader): Reader {
  return { ...reader, scope: newScope("block", undefined, reader.scope, reader.scope) };
}

/** False if it is an ordinary assignment. */
export function defineStatementFunction(
  reader: Reader,
  { target, value, statementFunction }: Tagged<"assignment">,
): boolean {
  if (!statementFunction || target.tag !== "apply" || target.base.tag !== "name") return false;
  const symbol = resolve(reader.scope, target.base.name);
  if (symbol && (symbol.tag !== "object" || symbol.shape || has(symbol, "external"))) return false;
  const inner = nested(reader);
  const dummies = target.arguments.flatMap(({ value: name }) => {
    if (name.tag !== "name") return [];
    const dummy = newObject(name.name, name.at, inner.scope);
    addFlag(dummy, "dummy");
    dummy.data = { ...dataOf(dummy), type: typeOf(name, reader.scope).type };
    inner.scope.symbols.set(name.name, dummy);
    return [dummy];
  });
  scan(inner, value);
  reader.statementFunctions.set(target.base.name, dummies);
  return true;
}

function readLoop(reader: Reader, { control, condition, body }: Tagged<"do">): void {
  scan(reader, condition);
  if (control) {
    write(reader, control.variable);
    scanControl(reader, control);
    reader.counters.push(control.variable.name);
  }
  readStatements(reader, body);
  if (control) reader.counters.pop();
}

function readSelect(reader: Reader, statement: Tagged<"select-case" | "select-type" | "select-rank">): void {
  const operand = read(reader, statement.selector);
  for (const { type, body } of statement.cases) {
    const inner = statement.tag === "select-case" ? reader : nested(reader);
    if (inner !== reader) associate(inner, statement, operand, reader.scope, type);
    readStatements(inner, body);
  }
}

function associate(
  inner: Reader,
  { name, selector }: ast.Association,
  operand: Operand,
  outer: Scope,
  guard?: ast.TypeSpec,
): void {
  if (name === undefined) return;
  const symbol = newObject(name, selector.at, inner.scope);
  const { type, rank } = typeOf(selector, outer);
  const shape: Shape =
    rank === undefined ? { tag: "assumedRank" } : rank === 0 ? { tag: "scalar" } : { tag: "assumed", rank };
  // A `class is` guard reads as `type(...)`, so extensions are allowed for.
  const guarded =
    guard &&
    recover(() => typeFromSpec(guard.tag === "derived" ? { ...guard, polymorphic: true } : guard, outer), unknownType);
  symbol.data = { ...dataOf(symbol), type: guarded ?? type, shape };
  inner.scope.symbols.set(name, symbol);
  const place = operand.place && { holder: operand.place.holder, deep: operand.place.deep || operand.indirect };
  inner.associations.set(symbol, { ...operand, whole: false, indirect: false, place });
}

function readAllocation(
  reader: Reader,
  { tag, type, objects, options }: Tagged<"allocate" | "deallocate" | "nullify">,
): void {
  if (type?.tag === "character" && type.length?.tag !== "star" && type.length?.tag !== "deferred")
    scan(reader, type.length);
  const allocated = objects.map((object) => {
    const operand = read(reader, object);
    // Pointing a local pointer elsewhere does nothing to what it stands for at other times.
    const repoints = tag !== "deallocate" && operand.variable !== undefined && isLocalPointer(operand.variable);
    if (!repoints || !isBare(object)) markOperand(reader, operand, written);
    if (tag === "deallocate") finalize(reader, operand, object);
    return operand;
  });
  for (const option of readActuals(reader, options)) {
    if (option.keyword === "stat" || option.keyword === "errmsg") markOperand(reader, option, written);
    if (option.keyword === "source")
      for (const object of allocated) store(reader, object, copied(reader, option, option.value), true);
  }
}

/** Whether it is `p` or `p(bounds)`, with no component. */
function isBare(object: ast.Expression): boolean {
  return (object.tag === "apply" ? object.base : object).tag === "name";
}

function assumeTheWorst(reader: Reader): void {
  reader.routine.callsBack = true;
  reader.jumps.add(undefined);
  for (
    let scope: Scope | undefined = reader.scope;
    scope?.kind === "block" || scope?.kind === "procedure";
    scope = scope.host
  ) {
    for (const symbol of scope.symbols.values()) {
      if (symbol.tag !== "object") continue;
      const operand = variableOperand(reader, symbol);
      markOperand(reader, operand, written);
      lose(reader, operand.sources);
    }
  }
}
