/** Turns the IR's extents and lengths into what the runtime can work out before a call. */
import type { Bounds, Constant, Data, Dummy, Expression, Variable } from "../semantics/ir.js";
import { cVariable } from "./c/members.js";
import { measureOf } from "./measures.js";
import { commonMember, componentMember, privateMember, variableMember } from "./members.js";
import type { Formula, Key, MemberPlan } from "./plan.js";
import { type Planner, unlessRefused } from "./planner.js";
import { type FoundComponent, findComponent } from "./records.js";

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
    const member = unlessRefused(() => memberFor(planner, planner.entity<"variable" | "constant">(expression.entity)));
    return member ? { tag: "read", argument: undefined, members: [member.key], what: "value" } : undefined;
  }
  const named = known.get(expression.name);
  if (!named) return undefined;
  const argument = named.index;
  if (expression.tag === "length") return { tag: "length", argument, trimmed: expression.trimmed };
  const [first] = expression.path;
  if (first === undefined) {
    return expression.tag === "size"
      ? { tag: "size", argument, dimension: expression.dimension }
      : { tag: "value", argument };
  }
  if (typeof first === "number") return { tag: "element", argument, offset: first };
  const last = expression.path.at(-1);
  const members = membersAlong(planner, named.dummy, namesOf(expression.path));
  if (!members) return undefined;
  if (expression.tag === "dummy")
    return { tag: "read", argument, members, what: typeof last === "number" ? { offset: last } : "value" };
  const { dimension } = expression;
  return { tag: "read", argument, members, what: dimension === undefined ? "size" : { dimension } };
}

function namesOf(path: readonly (string | number)[]): string[] {
  return path.filter((step) => typeof step === "string");
}

function memberFor(planner: Planner, entity: Variable | Constant): MemberPlan | undefined {
  const { id, c, name } = entity;
  if (c) return cVariable(planner, id, planner.nameOf(id, name) ?? name);
  if (planner.accesses[id]) return variableMember(planner, id);
  const block = entity.tag === "variable" ? entity.common : undefined;
  return block && planner.once(`member ${id}`, () => commonMember(planner, block, entity.data));
}

/** The components that the names lead through, each with the public type whose class has it. */
function componentsAlong(planner: Planner, start: Data, names: readonly string[]): FoundComponent[] | undefined {
  const steps: FoundComponent[] = [];
  for (const name of names) {
    const { type } = steps.at(-1)?.component ?? start;
    const found = type.tag === "record" ? findComponent(planner, type.record, name) : undefined;
    if (!found) return undefined;
    steps.push(found);
  }
  return steps;
}

/** One member stands for the rest of the way from the first component that Python cannot see. */
function membersAlong(planner: Planner, start: Data, names: readonly string[]): Key[] | undefined {
  const steps = componentsAlong(planner, start, names);
  const members: Key[] = [];
  for (const [index, { owner, component }] of steps?.entries() ?? []) {
    const shown = component.public ? unlessRefused(() => componentMember(planner, owner, component)) : undefined;
    if (shown) {
      members.push(shown.key);
      continue;
    }
    const rest = steps?.slice(index).map((step) => step.component) ?? [];
    const hidden = unlessRefused(() => privateMember(planner, owner, rest));
    return hidden && [...members, hidden.key];
  }
  return steps && members;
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
function isPrintable(planner: Planner, dummies: readonly Dummy[], expression: Expression | undefined): boolean {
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
  const names = namesOf(expression.path);
  const steps = dummy && names.length === expression.path.length ? componentsAlong(planner, dummy, names) : undefined;
  return steps?.every(({ component }) => component.public) === true;
}

/** Whether the glue can repeat the extents and the length of `data`. */
export function isDeclarable(planner: Planner, dummies: readonly Dummy[], { shape, type }: Data): boolean {
  const expressions = shape.tag === "explicit" ? shape.bounds.flatMap(({ lower, upper }) => [lower, upper]) : [];
  if (type.tag === "character" && typeof type.length !== "string") expressions.push(type.length);
  return expressions.every((expression) => isPrintable(planner, dummies, expression));
}
