/** The table rows of arguments and calls. */

import type { Argument, Call, Formula, Key } from "../../policy/plan.js";
import { arityOf } from "../calls.js";
import { shimSymbol } from "../symbols.js";
import { type Choosing, choiceText, type Eager, isEager, wordsIn } from "./choices.js";
import { pointeeSymbol } from "./pointees.js";
import { termsRow } from "./terms.js";
import { constantName, cString, flagsText, initializer, listText } from "./text.js";

const operations: Readonly<Record<Eager, string>> = {
  "+": "add",
  "-": "subtract",
  "*": "multiply",
  "/": "divide",
  "//": "floorDivide",
  "**": "power",
  mod: "mod",
  modulo: "modulo",
  "|": "bitOr",
  "&": "bitAnd",
  min: "min",
  max: "max",
  negate: "negate",
  abs: "abs",
  "==": "eq",
  "!=": "ne",
  "<": "lt",
  "<=": "le",
  ">": "gt",
  ">=": "ge",
  not: "not",
};

const skipping: Choosing = {
  truth: (code) => `${code}, FR_NOT, FR_NOT`,
  constant: (value) => `FR_INTEGER, ${value}`,
  choice: (condition, then, otherwise) =>
    `${condition}, FR_SKIP_UNLESS, ${wordsIn(then) + 2}, ${then}, FR_SKIP, ${wordsIn(otherwise)}, ${otherwise}`,
};

/** The chains of members that a call's formulas read. */
type Paths = (readonly Key[])[];

function postfix(formula: Formula | undefined, paths: Paths): string {
  switch (formula?.tag) {
    case undefined:
      return "FR_UNKNOWN";
    case "integer":
      return `FR_INTEGER, ${formula.value}`;
    case "value":
      return `FR_VALUE, ${formula.argument}`;
    case "element":
      return `FR_ELEMENT, ${formula.argument}, ${formula.offset}`;
    case "size":
      return `FR_SIZE, ${formula.argument}, ${formula.dimension ?? -1}`;
    case "length":
      return `FR_LENGTH, ${formula.argument}, ${Number(formula.trimmed)}`;
    case "measure":
      return ["FR_MEASURE", paths.push([formula.member]) - 1, formula.operands.length, ...formula.operands].join(", ");
    case "read": {
      const { what } = formula;
      const code = what === "value" ? -2 : what === "size" ? -1 : "offset" in what ? -3 - what.offset : what.dimension;
      return `FR_READ, ${formula.argument ?? -1}, ${paths.push(formula.members) - 1}, ${code}`;
    }
    case "operation": {
      const { operator } = formula;
      const operands = formula.operands.map((operand) => postfix(operand, paths));
      if (!isEager(operator)) return choiceText(operator, operands, skipping);
      return [...operands, constantName(operations[operator])].join(", ");
    }
  }
}

function codeText(formulas: readonly (Formula | undefined)[], paths: Paths): string {
  return `FR_CODE(${formulas.map((formula) => `${postfix(formula, paths)}, FR_END`).join(", ")})`;
}

function typeName({ element }: Argument): string {
  if (element.tag === "number") return constantName(element.name);
  return element.tag === "text" && element.wide ? "FR_WIDE_TEXT" : constantName(element.tag);
}

function argumentRow(argument: Argument, paths: Paths): string {
  const { name, element, rank, source, flags, extents, length, value, literal } = argument;
  return initializer({
    name: cString(name),
    type: typeName(argument),
    rank: rank === "any" ? "FR_ANY_RANK" : rank,
    source: source !== "passed" && constantName(source),
    flags: flagsText(flags),
    extents: extents?.some(Boolean) && codeText(extents, paths),
    length: length && codeText([length], paths),
    value: value && codeText([value], paths),
    literal: literal !== undefined && cString(literal),
    class: element.tag === "object" && `&class_${element.class}`,
    callback: element.tag === "callable" && `&callback_${element.callback}`,
    pointee: element.tag === "cPointer" && `&${pointeeSymbol(element)}`,
    destroy: argument.destructor && shimSymbol(argument.destructor.key),
    kept_by: argument.keptBy !== undefined && (argument.keptBy < 0 ? "FR_NOBODY" : argument.keptBy + 1),
  });
}

export function argumentRows(args: readonly Argument[], paths: Paths = []): string | undefined {
  return listText(
    "const fr_arg",
    args.map((argument) => argumentRow(argument, paths)),
    "\n        ",
  );
}

/** `signature` is only for an overload. */
export function callRow(call: Call, signature?: string): string {
  const paths: Paths = [];
  const args = argumentRows(call.args, paths);
  const { parameters } = call;
  const terms =
    call.terms &&
    termsRow(call.terms, {
      postfix: (formula) => postfix(formula, paths),
      operator: (operator) => constantName(operations[operator]),
    });
  // A literal that is no parameter in Python is one in the table, which no name and no position reaches.
  const fixed = call.args.flatMap(({ literal }, index) =>
    literal === undefined || parameters.some(({ argument }) => argument === index) ? [] : [index],
  );
  return initializer(
    {
      invoke: `invoke${arityOf(call)}`,
      code: shimSymbol(call.shim),
      flags: flagsText(call.flags),
      count: call.args.length,
      parameter_count: parameters.length + fixed.length,
      positional: parameters.filter(({ kind }) => kind !== "keyword").length,
      required: parameters.filter(({ kind }) => kind === "required").length,
      args,
      parameters: listText("const int16_t", [
        ...parameters.map(({ argument }) => (argument === "out" ? "FR_OUT_PARAMETER" : argument)),
        ...fixed,
      ]),
      paths: listText(
        "fr_member **const",
        paths.map((members) => `FR_LIST(fr_member *, ${members.map((key) => `&member_${key}, `).join("")}NULL)`),
      ),
      terms,
      signature: signature !== undefined && cString(signature),
    },
    "\n      ",
  );
}

/** Calls a shim of that many pointers. */
export function invoker(arity: number): string {
  const indices = Array.from({ length: arity }, (_, index) => index);
  const parameters = indices.map(() => "void *").join(", ") || "void";
  const call = `((void (*)(${parameters}))code)(${indices.map((index) => `natives[${index}]`).join(", ")});`;
  return `static void invoke${arity}(fr_code code, void **natives) { ${arity === 0 ? "(void)natives; " : ""}${call} }`;
}
