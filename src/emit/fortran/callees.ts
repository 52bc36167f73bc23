/** What a shim declares or defines in order to have something to call. */
import type { Action, Argument, Call, Formula } from "../../policy/plan.js";
import type { Bounds } from "../../semantics/ir.js";
import {
  attributesOf,
  bindClause,
  declaredLength,
  headingLines,
  inDeclarationOrder,
  lengthText,
  looseShape,
  resultName,
  shapeText,
  specOf,
} from "./declarations.js";
import { dummyName } from "./passing.js";
import { lengthIn } from "./places.js";
import { indent, type Lines, type Unit } from "./unit.js";

export type CallAction = Exclude<Action, { tag: "get" | "set" | "lowerBounds" }>;

function isPlainFormula(formula: Formula): boolean {
  return formula.tag === "operation"
    ? formula.operands.every(isPlainFormula)
    : !["measure", "read"].includes(formula.tag);
}

/** No compiler compares this with the definition, so a dummy's extents and length need not be repeated. */
function interfaceOf(unit: Unit, call: Call, action: Extract<Action, { tag: "external" }>): Lines {
  const { args, hasResult } = call;
  const dummies = args.map(({ declared }) => declared);
  const declare = (argument: Argument): string => {
    const { declared } = argument;
    const isResult = hasResult && argument === args[0];
    // flang does describe a polymorphic array by this interface, so an assumed size keeps its other extents.
    const isRepeated = ({ lower, upper }: Bounds, axis: number): boolean => {
      const extent = argument.extents?.[axis];
      return upper ? extent !== undefined && isPlainFormula(extent) : lower.tag === "integer";
    };
    const isLoose = !isResult && declared.shape.tag === "explicit" && !declared.shape.bounds.every(isRepeated);
    const shape = isLoose ? looseShape(argument.rank) : shapeText(unit, dummies, declared);
    const length =
      isResult || declared.storage !== "plain" || declared.value
        ? lengthText(unit, dummies, declared)
        : declaredLength(declared, "*");
    return `${specOf(unit, argument, length)}${attributesOf(declared, isResult)} :: ${isResult ? resultName : declared.name}${shape}`;
  };
  const label = action.bindName === undefined ? "" : ` ${bindClause(action.bindName)}`;
  const [first, last] = headingLines({ name: action.name, args, hasResult, prefix: "", suffix: label });
  return [
    "interface",
    ...indent([first, ...indent(["import", ...inDeclarationOrder(args).map(declare)]), last]),
    "end interface",
  ];
}

/** An external procedure is always declared, or an intrinsic of its name would be called. */
export function calleeDeclarations(unit: Unit, call: Call, action: CallAction): Lines {
  if (action.tag === "binding" && typeof action.object === "string")
    return [`type(${unit.entity(action.object)}), save :: fr_object`];
  if (action.tag !== "external") return [];
  if (action.explicit) return interfaceOf(unit, call, action);
  const result = call.hasResult ? call.args[0] : undefined;
  const type = result
    ? `${specOf(unit, result, declaredLength(result.declared, lengthIn(dummyName(0), result)))}, `
    : "";
  return [`${type}external :: ${action.name}`];
}

export const measureName = "fr_measure";

/** A function that evaluates an extent as the source wrote it. */
export function measureLines(unit: Unit, { args }: Call, { text, uses }: Extract<Action, { tag: "measure" }>): Lines {
  const dummies = args.map(({ declared }) => declared);
  const declare = (argument: Argument): string => {
    const { declared } = argument;
    const name = argument === args[0] ? resultName : declared.name;
    return `${specOf(unit, argument, lengthText(unit, dummies, declared))} :: ${name}${shapeText(unit, dummies, declared)}`;
  };
  const [first, last] = headingLines({ name: measureName, args, hasResult: true, prefix: "", suffix: "" });
  const imports = uses.map(({ name, access }) => `use ${access.module}, only: ${name} => ${access.name}`);
  return [first, ...indent([...imports, ...inDeclarationOrder(args).map(declare), `${resultName} = ${text}`]), last];
}
