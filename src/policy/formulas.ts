/** Turns the IR's extents and lengths into what the runtime can work out before a call. */
import type { Bounds, Data, Dummy, Expression } from "../semantics/ir.js";
import { cVariable } from "./c/members.js";
import { measureOf } from "./measures.js";
import { componentMember, variableMember } from "./members.js";
import type { Formula, Key } from "./plan.js";
import { type Planner, unlessRefused } from "./planner.js";
import { findComponent } from "./records.js";

/** The runtime's stack holds this many operands. */
const deepestFormula = 60;

/** The dummies whose value is known on entry, with their index among the arguments. */
export type Known = ReadonlyMap<string, { readonly index: number; readonly dummy: Dummy }>;

export function extentOf({ lower, upper }: Bounds): Expression | undefined {
  if (!upper || lower.tag !== "integer") {
    return upper && operation("+", operation("-", upper, lower), { tag: "integer", value: 1 });
  }
  if (upper.tag === "integer") return { tag: "integer", value: upper.value - lower.value + 1 };
  return lower.value === 1 ? upper : operation("+", upper, { tag: "integer", value: 1 - lower.value });
}

function operation(operator: "+" | "-", left: Expression, right: Expression): Expression {
  return { tag: "operation", operator, operands: [left, right] };
}

/** Undefined if it depends on something that the runtime cannot see. */
export function formulaOf(planner: Planner, known: Known, expression: Expression, depth = 0): Formula | undefined {
  if (expression.tag === "integer") return expression;
  if (depth > deepestFormula) return undefined;
  if (expression.tag === "opaque") return expression.portable && measureOf(planner, known, expression.portable);
  if (expression.tag === "operation") {
    const operands = expression.operands.map((operand, at) => formulaOf(planner, known, operand, depth + at));
    return operands.every((operand) => operand !== undefined) ? { ...expression, operands } : undefined;
  }
  if (expression.tag === "variable") {
    const { id, c, name } = planner.entity(expression.entity);
    const member = c
      ? unlessRefused(() => cVariable(planner, id, planner.nameOf(id, name) ?? name))
      : planner.accesses[id] && unlessRefused(() => variableMember(planner, id));
    return member ? { tag: "read", argument: undefined, members: [member.key], what: "value" } : undefined;
  }
  const named = known.get(expression.name);
  if (!named) return undefined;
  const argument = named.index;
  if (expression.tag === "length") return { tag: "length", argument, trimmed: expression.trimmed };
  const [first, ...rest] = expression.path;
  if (first === undefined) {
    return expression.tag === "size"
      ? { tag: "size", argument, dimension: expression.dimension }
      : { tag: "value", argument };
  }
  if (typeof first === "number") return rest.length === 0 ? { tag: "element", argument, offset: first } : undefined;
  const members = membersAlong(planner, named.dummy, expression.path);
  const what = expression.tag === "dummy" ? "value" : (expression.dimension ?? "size");
  return members && { tag: "read", argument, members, what };
}

function membersAlong(planner: Planner, start: Data, path: readonly (string | number)[]): Key[] | undefined {
  const members: Key[] = [];
  let { type } = start;
  for (const name of path) {
    if (type.tag !== "record" || typeof name === "number") return undefined;
    const found = findComponent(planner, type.record, name);
    const member =
      found?.component.public && unlessRefused(() => componentMember(planner, found.owner, found.component));
    if (!member) return undefined;
    members.push(member.key);
    type = found.component.type;
  }
  return members;
}

/** The dummies that the extents and the length of `data` mention. */
export function namesIn({ shape, type }: Data): string[] {
  const names = (expression: Expression | undefined): string[] => {
    if (expression?.tag === "operation") return expression.operands.flatMap(names);
    return expression && "name" in expression ? [expression.name] : [];
  };
  const bounds = shape.tag === "explicit" ? shape.bounds.flatMap(({ lower, upper }) => [lower, upper]) : [];
  return [...bounds, type.tag === "character" && typeof type.length !== "string" ? type.length : undefined].flatMap(
    names,
  );
}

/** Whether the glue can write the expression as Fortran, in a declaration of its own. */
export function isPrintable(planner: Planner, dummies: readonly Dummy[], expression: Expression | undefined): boolean {
  if (expression?.tag === "operation")
    return expression.operands.every((operand) => isPrintable(planner, dummies, operand));
  if (expression?.tag === "variable") return expression.entity in planner.accesses;
  if (expression?.tag !== "dummy" && expression?.tag !== "size")
    return expression !== undefined && expression.tag !== "opaque";
  const dummy = dummies.find(({ name }) => name === expression.name);
  const selectsElement = expression.path.length === 1 && typeof expression.path[0] === "number";
  if (selectsElement)
    return dummy?.shape.tag === "explicit"
      ? dummy.shape.bounds.length === 1
      : dummy?.shape.tag === "assumed" && dummy.shape.rank === 1;
  return dummy !== undefined && membersAlong(planner, dummy, expression.path) !== undefined;
}

/** Whether the glue can repeat the extents and the length of `data`. */
export function isDeclarable(planner: Planner, dummies: readonly Dummy[], { shape, type }: Data): boolean {
  const expressions = shape.tag === "explicit" ? shape.bounds.flatMap(({ lower, upper }) => [lower, upper]) : [];
  if (type.tag === "character" && typeof type.length !== "string") expressions.push(type.length);
  return expressions.every((expression) => isPrintable(planner, dummies, expression));
}
