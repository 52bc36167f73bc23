/** Assignment and finalization, which may copy pointers and call procedures that the statement does not name. */
import type * as ast from "../../parsers/fortran/ast.js";
import { has } from "../fortran/scopes/symbols.js";
import { typeOf } from "../fortran/typing/expressions.js";
import { callProcedure } from "./calls.js";
import { callBinding, callGeneric } from "./dispatch.js";
import { asActual, copied, read, scan, variableOperand, write } from "./operands.js";
import { isLocalPointer, isStatic, markOperand, type Operand, type Reader, store, trackedCell } from "./reader.js";
import { addUse, link, written } from "./routine.js";

export function assign(reader: Reader, target: ast.Expression, value: ast.Expression): void {
  const { survey, scope } = reader;
  const left = write(reader, target);
  const declared = left.variable?.type?.tag;
  if (!survey.operators.has("=") && (declared === "intrinsic" || declared === "character" || !left.variable)) {
    scan(reader, value);
    return;
  }
  const right = read(reader, value);
  const actuals = [asActual(left, target), asActual(right, value)];
  const contents = survey.types.contentsOf(typeOf(target, scope).type, scope);
  if (survey.operators.has("=")) {
    callGeneric(reader, "assignment(=)", actuals, "subroutine");
    const fromRight = survey.types.contentsOf(typeOf(value, scope).type, scope).assignments;
    for (const bound of new Set([...contents.assignments, ...fromRight]))
      callBinding(reader, bound, actuals, "subroutine");
  }
  if (contents.pointers) store(reader, left, copied(reader, right, value), left.indirect || contents.allocatables);
  finalize(reader, left, target);
}

export function assignPointer(reader: Reader, target: ast.Expression, value: ast.Expression): void {
  // The parentheses of `p(1:n) => x` give bounds, and select nothing.
  const bounded = target.tag === "apply" && target.arguments.some((argument) => argument.value.tag === "range");
  if (bounded) scan(reader, target);
  const pointer = read(reader, bounded ? target.base : target);
  const pointee = read(reader, value);
  const [from, to] = [trackedCell(reader, pointer), trackedCell(reader, pointee)];
  store(reader, pointer, pointee.sources, false);
  if (to && pointee.whole) addUse(to, { tag: "lost", at: value.at });
  if (pointer.whole && pointer.variable && isLocalPointer(pointer.variable)) {
    if (from && to) link(from, to, false);
    return;
  }
  // Nothing follows any other pointer, so its target counts as written.
  markOperand(reader, pointer, written);
  markOperand(reader, pointee, written);
}

export function finalize(reader: Reader, operand: Operand, node: ast.Expression): void {
  const { survey, scope } = reader;
  for (const finalizer of survey.types.contentsOf(typeOf(node, scope).type, scope).finalizers) {
    callProcedure(reader, finalizer, [asActual(operand, node)], "subroutine");
  }
}

export function finalizeLocals(reader: Reader): void {
  for (const symbol of reader.scope.symbols.values()) {
    if (symbol.tag !== "object" || symbol.type?.tag !== "derived" || has(symbol, "pointer") || isStatic(symbol))
      continue;
    if (has(symbol, "dummy") && symbol.intent !== "out") continue;
    finalize(reader, variableOperand(reader, symbol), { tag: "name", name: symbol.name, at: symbol.at });
  }
}
