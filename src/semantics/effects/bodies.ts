/** Reads the body of one procedure or entry. */
import type * as ast from "../../parsers/fortran/ast.js";
import { parseBody } from "../../parsers/fortran/index.js";
import type { Scope } from "../fortran/scopes/symbols.js";
import { finalizeLocals } from "./assignments.js";
import type { Reader } from "./reader.js";
import { type CutBody, type Routine, routineOf, type Survey } from "./routine.js";
import { defineStatementFunction, readStatements } from "./statements.js";

export function readBody(survey: Survey, routine: Routine): void {
  const { node, inner, name } = routine.procedure;
  const reader: Reader = {
    survey,
    routine,
    scope: inner,
    associations: new Map(),
    statementFunctions: new Map(),
    counters: [],
    jumps: new Set(),
  };
  finalizeLocals(reader);
  if (node.entries.length === 0) readStatements(reader, statementsOf(node, inner));
  else {
    const cut = survey.cutBodies.get(node) ?? cutAtEntries(node, statementsOf(node, inner));
    survey.cutBodies.set(node, cut);
    readFromEntry(reader, cut, name);
  }
  for (const internal of inner.contained.flatMap(({ headings }) => headings)) {
    const callee = routineOf(survey, internal);
    routine.callees.add(callee);
    routine.calls.push({ callee, actuals: [], result: undefined });
  }
}

/** A statement that cannot be parsed is the compiler's to report; here it is one that may do anything. */
function statementsOf({ body }: ast.Procedure, { file }: Scope): readonly ast.Statement[] {
  return parseBody(body, file.form).statements;
}

function cutAtEntries(node: ast.Procedure, statements: readonly ast.Statement[]): CutBody {
  const stretches: ast.Statement[][] = [[]];
  for (const statement of statements) {
    if (statement.tag === "entry") stretches.push([]);
    else stretches.at(-1)?.push(statement);
  }
  // An entry inside a construct is an extension, and leaves no simple cut.
  if (node.entries.length !== stretches.length - 1)
    return { stretches: [statements], statementFunctions: [], stretchOf: new Map() };
  const stretchOf = new Map<string | number, number>();
  let count = 0;
  for (const item of node.body) {
    if (item.tag === "entry") stretchOf.set(item.name, ++count);
    else if (item.tag === "text" && item.label !== undefined) stretchOf.set(item.label, count);
  }
  const statementFunctions = statements
    .filter((one) => one.tag === "assignment")
    .filter((one) => one.statementFunction);
  return { stretches, statementFunctions, stretchOf };
}

/** Only the stretches that control can reach from this entry count. */
function readFromEntry(reader: Reader, { stretches, statementFunctions, stretchOf }: CutBody, name: string): void {
  for (const statement of statementFunctions) defineStatementFunction(reader, statement);
  const reached = new Set([stretchOf.get(name) ?? 0]);
  for (const index of reached) {
    const stretch = stretches[index] ?? [];
    readStatements(reader, stretch);
    if (index + 1 < stretches.length && !leaves(stretch.at(-1))) reached.add(index + 1);
    for (const label of reader.jumps) {
      for (const target of label === undefined ? stretches.keys() : [stretchOf.get(label) ?? index])
        reached.add(target);
    }
    reader.jumps.clear();
  }
}

function leaves(last: ast.Statement | undefined): boolean {
  if (last?.tag === "goto") return last.value === undefined;
  return last?.tag === "return" || last?.tag === "stop" || last?.tag === "error-stop";
}
