/** Reads expressions: follows the calls in them, and finds the variables that they refer to. */
import type * as ast from "../../parsers/fortran/ast.js";
import { componentOf } from "../fortran/scopes/derived-types.js";
import { bindName, definitionOf } from "../fortran/scopes/link.js";
import { resolve } from "../fortran/scopes/resolve.js";
import { has, type ObjectSymbol, type ProcedureSymbol } from "../fortran/scopes/symbols.js";
import { chainOf, expressionOf } from "../fortran/syntax.js";
import { dataOf } from "../fortran/typing/declared.js";
import { recordOf, typeOf } from "../fortran/typing/expressions.js";
import { callBound, callNamed, callOperator } from "./dispatch.js";
import { type Actual, holderOf, markOperand, type Operand, plainValue, type Reader } from "./reader.js";
import { type Holder, routineOf, written } from "./routine.js";

type Apply = Extract<ast.Expression, { tag: "apply" }>;
type Selection = Extract<ast.Expression, { tag: "component" }>;

/** For an expression of which only the value is used. Most are of this sort, so it does as little as it can. */
export function scan(reader: Reader, node: ast.Expression | undefined): void {
  if (node === undefined || node.tag === "name" || node.tag === "integer") return;
  if (node.tag === "apply" && isArray(reader, node.base)) scanArguments(reader, node.arguments);
  else read(reader, node);
}

function scanArguments(reader: Reader, given: readonly ast.Argument[]): void {
  for (const argument of given) {
    const { value } = argument;
    if (value.tag !== "range") scan(reader, expressionOf(argument));
    else for (const part of [value.lower, value.upper, value.stride]) scan(reader, part);
  }
}

export function scanControl(reader: Reader, { start, end, step }: ast.LoopControl): void {
  scan(reader, start);
  scan(reader, end);
  scan(reader, step);
}

export function write(reader: Reader, node: ast.Expression): Operand {
  const operand = read(reader, node);
  markOperand(reader, operand, written);
  return operand;
}

export function readActuals(reader: Reader, given: readonly ast.Argument[]): Actual[] {
  return given.map((argument) => {
    const { keyword, value } = argument;
    if (value.tag === "alternate-return") reader.jumps.add(value.label);
    if (value.tag === "range") scanArguments(reader, [argument]);
    const expression = expressionOf(argument);
    return asActual(expression ? read(reader, expression) : plainValue, value, keyword);
  });
}

export function asActual(
  { variable, whole, indirect, place, sources }: Operand,
  value: Actual["value"],
  keyword?: string,
): Actual {
  return { variable, whole, indirect, place, sources, keyword, value };
}

/** A value made of others, which holds whatever pointers they do. */
export function holding(sources: readonly Holder[]): Operand {
  return sources.length === 0 ? plainValue : { ...plainValue, sources };
}

/** What a copy of the operand's value leads to: nothing, unless its type has pointers in it. */
export function copied(reader: Reader, { sources }: Operand, node: Actual["value"]): readonly Holder[] {
  const expression = sources.length > 0 ? expressionOf({ keyword: undefined, value: node }) : undefined;
  const { survey, scope } = reader;
  return expression && survey.types.contentsOf(typeOf(expression, scope).type, scope).pointers ? sources : [];
}

export function read(reader: Reader, node: ast.Expression): Operand {
  switch (node.tag) {
    case "name":
      return readName(reader, node.name);
    case "apply":
      return readApply(reader, node);
    case "component":
      return select(reader, node, read(reader, node.base));
    case "coindexed":
      scanArguments(reader, node.arguments);
      return read(reader, node.base);
    case "parentheses":
      return holding(read(reader, node.inner).sources);
    case "array":
      return holding(readItems(reader, node.items));
    case "unary":
      return callOperator(reader, node.operator, [asActual(read(reader, node.operand), node.operand)]);
    case "binary":
      return readChain(reader, node);
    default:
      return plainValue;
  }
}

function readItems(reader: Reader, items: readonly ast.ListItem[]): Holder[] {
  return items.flatMap((item) => {
    if (item.tag !== "implied-do") return copied(reader, read(reader, item), item);
    scanControl(reader, item.control);
    return readItems(reader, item.items);
  });
}

function readChain(reader: Reader, node: ast.Expression): Operand {
  const { operators } = reader.survey;
  let rest = node;
  for (; rest.tag === "binary" && !operators.has(rest.operator); rest = rest.left) scan(reader, rest.right);
  if (rest !== node) {
    scan(reader, rest);
    return plainValue;
  }
  const [first, operations] = chainOf(node);
  return operations.reduce(
    (result, { operator, left, right }) =>
      callOperator(reader, operator, [asActual(result, left), asActual(read(reader, right), right)]),
    read(reader, first),
  );
}

function isArray({ scope }: Reader, node: ast.Expression): boolean {
  const symbol = node.tag === "name" ? resolve(scope, node.name) : undefined;
  return symbol?.tag === "object" && symbol.shape !== undefined;
}

function readName(reader: Reader, name: string): Operand {
  const symbol = resolve(reader.scope, name);
  if (symbol?.tag === "procedure") return address(reader, symbol);
  if (symbol?.tag !== "object" || has(symbol, "parameter")) return plainValue;
  if (has(symbol, "external") && !has(symbol, "dummy") && !has(symbol, "pointer")) return address(reader, symbol);
  return reader.associations.get(symbol) ?? variableOperand(reader, symbol);
}

export function variableOperand({ survey }: Reader, variable: ObjectSymbol): Operand {
  const indirect = has(variable, "pointer") || has(variable, "allocatable");
  const numeric = variable.type?.tag === "intrinsic" || variable.type?.tag === "character";
  const holds = (indirect || !numeric) && survey.types.canHold(variable);
  const holder = holderOf(variable);
  const pointedAt = holds || has(variable, "target") || has(variable, "external");
  return {
    variable,
    whole: true,
    indirect,
    place: holds ? { holder, deep: false } : undefined,
    sources: pointedAt ? [holder] : plainValue.sources,
  };
}

/** A procedure that is named but not called may be called by whatever gets it. */
function address({ survey, routine }: Reader, symbol: ProcedureSymbol | ObjectSymbol): Operand {
  const definition = definitionOf(symbol);
  if (definition) {
    survey.addressed.add(definition);
    routine.callees.add(routineOf(survey, definition));
  } else {
    routine.needs.add(bindName(symbol) ?? symbol.name);
  }
  return plainValue;
}

function part(base: Operand, indirect: boolean): Operand {
  const { variable, place, sources } = base;
  return {
    variable,
    whole: false,
    indirect,
    place: place && base.indirect ? { ...place, deep: true } : place,
    sources,
  };
}

function select({ scope }: Reader, node: Selection, base: Operand): Operand {
  if (!base.place) return part(base, false);
  const record = recordOf(typeOf(node.base, scope).type, scope);
  const component = record && componentOf(record, node.name);
  return part(base, component?.tag !== "type" && (!component || dataOf(component).storage !== "plain"));
}

function readApply(reader: Reader, node: Apply): Operand {
  const { base, arguments: given } = node;
  if (base.tag === "name" && !isIndexed(reader, base.name, given)) {
    return callNamed(reader, base, readActuals(reader, given), "function");
  }
  let whole: Operand;
  if (base.tag === "component") {
    const object = read(reader, base.base);
    const record = recordOf(typeOf(base.base, reader.scope).type, reader.scope);
    const component = record && componentOf(record, base.name);
    if (component?.tag !== "object" || has(component, "external")) {
      const result = callBound(reader, base, object, readActuals(reader, given), "function");
      // Where the type is not known this may as well be an array, and so a part of the object.
      return record ? result : { ...part(object, true), sources: [...object.sources, ...result.sources] };
    }
    whole = select(reader, base, object);
  } else {
    whole = read(reader, base);
  }
  scanArguments(reader, given);
  return whole === plainValue ? whole : part(whole, false);
}

/** Whether `name(...)` is an element, section or substring, and no call. */
function isIndexed({ scope, associations }: Reader, name: string, given: readonly ast.Argument[]): boolean {
  const symbol = resolve(scope, name);
  if (symbol?.tag === "object" && (symbol.shape || associations.has(symbol))) return true;
  return given.some(({ value }) => value.tag === "range");
}
