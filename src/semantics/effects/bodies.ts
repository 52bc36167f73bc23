/** Reads the body of one procedure or entry. */
import type * as ast from "../../parsers/fortran/ast.js";
import { parseBody } from "../../parsers/fortran/index.js";
import { finalizeLocals } from "./assignments.js";
import type { Reader } from "./reader.js";
import { type Routine, routineOf, type Survey } from "./routine.js";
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
  // A statement that cannot be parsed is the compiler's to report; here it is one that may do anything.
  const { statements } = parseBody(node.body, inner.file.form);
  finalizeLocals(reader);
  if (node.entries.length === 0) readStatements(reader, statements);
  else readFromEntry(reader, statements, node, name);
  for (const internal of inner.contained.flatMap(({ headings }) => headings)) {
    const callee = routineOf(survey, internal);
    routine.callees.add(callee);
    routine.calls.push({ callee, actuals: [], result: undefined });
  }
}

/** The `entry` statements cut a body into stretches. Only those that control can reach from this entry count. */
function readFromEntry(reader: Reader, statements: readonly ast.Statement[], node: ast.Procedure, name: string): void {
  const stretches: ast.Statement[][] = [[]];
  for (const statement of statements) {
    if (statement.tag === "entry") stretches.push([]);
    else stretches.at(-1)?.push(statement);
  }
  const stretchOfLabel = new Map<number | undefined, number>();
  let count = 0;
  for (const item of node.body) {
    if (item.tag === "entry") count++;
    else if (item.tag === "text" && item.label !== undefined) stretchOfLabel.set(item.label, count);
  }
  // An entry inside a construct is an extension, and leaves no simple cut.
  if (count !== stretches.length - 1) {
    readStatements(reader, statements);
    return;
  }
  for (const statement of statements) if (statement.tag === "assignment") defineStatementFunction(reader, statement);
  const reached = new Set([node.entries.findIndex((entry) => entry.name === name) + 1]);
  for (const index of reached) {
    const stretch = stretches[index] ?? [];
    readStatements(reader, stretch);
    if (index < count && !leaves(stretch.at(-1))) reached.add(index + 1);
    for (const label of reader.jumps) {
      for (const target of label === undefined ? stretches.keys() : [stretchOfLabel.get(label) ?? index])
        reached.add(target);
    }
    reader.jumps.clear();
  }
}

function leaves(last: ast.Statement | undefined): boolean {
  if (last?.tag === "goto") return last.value === undefined;
  return last?.tag === "return" || last?.tag === "stop" || last?.tag === "error-stop";
}
