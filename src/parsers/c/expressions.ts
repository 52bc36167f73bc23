import { PRECEDENCE } from "../../preprocessing/arithmetic.js";
import { spell } from "../../preprocessing/tokens.js";
import type { CType, Expression } from "./ast.js";
import { readTypeName } from "./declarators.js";
import { acceptName, atSpecifier } from "./specifiers.js";
import { operatorAt, type State } from "./state.js";

const PREFIXES = new Set(["+", "-", "~", "!", "&", "*", "++", "--", "__real__", "__imag__"]);
const ASSIGNMENT = /^(?:[-+*/%&|^]|<<|>>)?=$/;

/** expression: assignment (`,` assignment)* */
export function readExpression(state: State): Expression {
  return chain(state, readAssignment, (text) => text === ",");
}

/** assignment: conditional (assignment-operator conditional)*. It is never a constant, so its grouping is not kept. */
function readAssignment(state: State): Expression {
  return chain(state, readConditional, (text) => ASSIGNMENT.test(text));
}

export function readTypeOrExpression(state: State): Expression {
  return atSpecifier(state) ? { tag: "type", type: readTypeName(state) } : readAssignment(state);
}

/** conditional: binary [ `?` [ expression ] `:` conditional ] */
export function readConditional(state: State): Expression {
  const { reader } = state;
  const condition = readBinary(state, 1);
  if (!reader.accept("?")) return condition;
  return reader.nested(() => {
    const whenTrue = reader.at(":") ? condition : readExpression(state);
    reader.expect(":");
    return { tag: "conditional", condition, whenTrue, whenFalse: readConditional(state) };
  });
}

/** binary: cast (operator cast)*, by precedence */
function readBinary(state: State, loosest: number): Expression {
  const first = readUnary(state);
  const rest: { operator: string; operand: Expression }[] = [];
  for (;;) {
    const precedence = PRECEDENCE.get(state.reader.peek().text) ?? 0;
    if (precedence < loosest) return rest.length === 0 ? first : { tag: "binary", first, rest };
    rest.push({ operator: state.reader.take().text, operand: readBinary(state, precedence + 1) });
  }
}

function chain(state: State, read: (state: State) => Expression, joins: (text: string) => boolean): Expression {
  const first = read(state);
  const rest: { operator: string; operand: Expression }[] = [];
  while (joins(state.reader.peek().text)) rest.push({ operator: state.reader.take().text, operand: read(state) });
  return rest.length === 0 ? first : { tag: "binary", first, rest };
}

/** unary: prefix unary | `(` type-name `)` unary | (`sizeof` | `alignof`) (`(` type-name `)` | unary) | postfix */
function readUnary(state: State): Expression {
  const { reader } = state;
  while (reader.accept("__extension__"));
  const start = reader.index;
  const word = operatorAt(state);
  const measures = word === "sizeof" || word === "alignof";
  const operator = measures ? word : PREFIXES.has(reader.peek().text) ? reader.peek().text : undefined;
  if (operator) reader.take();
  const type = measures || !operator ? acceptEnclosedType(state) : undefined;
  if (type && reader.at("{")) {
    reader.skipGroup();
    return readPostfix(state, { tag: "unparsed", text: spell(reader.since(start)) });
  }
  if (operator) {
    return { tag: "unary", operator, operand: type ? { tag: "type", type } : reader.nested(() => readUnary(state)) };
  }
  if (type) return { tag: "cast", type, operand: reader.nested(() => readUnary(state)) };
  return readPostfix(state, readPrimary(state));
}

function acceptEnclosedType(state: State): CType | undefined {
  const { reader } = state;
  if (!reader.at("(") || !atSpecifier(state, 1)) return undefined;
  reader.take();
  const type = reader.nested(() => readTypeName(state));
  reader.expect(")");
  return type;
}

/** postfix: primary (`[` expression `]` | `(` arguments `)` | `.` name | `->` name | `++` | `--`)* */
function readPostfix(state: State, primary: Expression): Expression {
  const { reader } = state;
  let result = primary;
  for (let depth = 1; ; depth++) {
    reader.checkDepth(depth);
    const { text } = reader.peek();
    if (reader.accept("[")) {
      result = { tag: "index", array: result, index: reader.nested(() => readExpression(state)) };
      reader.expect("]");
    } else if (reader.accept("(")) {
      result = { tag: "call", callee: result, arguments: reader.nested(() => readArguments(state)) };
    } else if (reader.accept(".") || reader.accept("->")) {
      const name = (acceptName(state) ?? reader.expected("a member's name")).text;
      result = { tag: "member", record: result, name, arrow: text === "->" };
    } else if (reader.accept("++") || reader.accept("--")) {
      result = { tag: "unary", operator: `post${text}`, operand: result };
    } else return result;
  }
}

/** arguments: [ argument (`,` argument)* ] `)`. Built-ins take types among them. */
function readArguments(state: State): Expression[] {
  const list: Expression[] = [];
  if (state.reader.accept(")")) return list;
  do list.push(readTypeOrExpression(state));
  while (state.reader.accept(","));
  state.reader.expect(")");
  return list;
}

/** primary: number | character | string+ | name | `(` expression `)` | `({` ... `})` | `_Generic` `(` ... `)` */
function readPrimary(state: State): Expression {
  const { reader } = state;
  const start = reader.index;
  const { kind } = reader.peek();
  if (kind === "number" || kind === "character") return { tag: kind, text: reader.take().text };
  if (kind === "string") {
    while (reader.peek().kind === "string") reader.take();
    return { tag: "string", parts: reader.since(start).map(({ text }) => text) };
  }
  if ((reader.at("(", 1) && reader.accept("_Generic")) || (reader.at("(") && reader.at("{", 1))) {
    reader.skipGroup();
    return { tag: "unparsed", text: spell(reader.since(start)) };
  }
  if (reader.accept("(")) {
    const inner = reader.nested(() => readExpression(state));
    reader.expect(")");
    return inner;
  }
  return { tag: "name", text: (acceptName(state) ?? reader.expected("an expression")).text };
}
