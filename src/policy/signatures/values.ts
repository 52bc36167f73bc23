/** The Python types that one argument accepts and gives. */

import type { Argument, Element, NumberName } from "../plan.js";
import {
  type Annotation,
  anything,
  builtin,
  type Named,
  named,
  none,
  supportModule,
  union,
  verbatim,
} from "./annotation.js";
import { acceptedPointer, givenPointer } from "./pointers.js";

export type Family = "bool" | "int" | "float" | "complex";

export function familyOf(name: NumberName): Family {
  if (name.startsWith("bool")) return "bool";
  if (name.includes("int")) return "int";
  return name.startsWith("c") ? "complex" : "float";
}

const aliasStems = { bool: "Bool", int: "Int", float: "Float", complex: "Complex", str: "Str" } as const;

export function alias(name: string, shown: string): Named {
  return { tag: "named", module: supportModule, name, parameters: [], shown };
}

type Plain = Extract<Element, { tag: "number" | "text" }>;

export function isPlain(element: Element): element is Plain {
  return element.tag === "number" || element.tag === "text";
}

function pythonType(element: Plain): Family | "str" {
  return element.tag === "text" ? "str" : familyOf(element.name);
}

export function dtypeOf(element: Plain): Named {
  if (element.tag === "text") return named("numpy", "str_");
  return named("numpy", familyOf(element.name) === "bool" ? "bool_" : element.name);
}

export function ndarrayOf(element: Plain): Annotation {
  return named("numpy.typing", "NDArray", dtypeOf(element));
}

function shapeOf(rank: number): Annotation {
  return builtin("tuple", ...Array.from({ length: rank }, () => builtin("int")));
}

function nested(container: (item: Annotation) => Annotation, item: Annotation, rank: number): Annotation {
  return rank > 0 ? container(nested(container, item, rank - 1)) : item;
}

const sequenceOf = (item: Annotation): Annotation => named("collections.abc", "Sequence", item);
const listOf = (item: Annotation): Annotation => builtin("list", item);
const tupleOf = (item: Annotation): Annotation => builtin("tuple", item, verbatim("..."));
const pointer = named(supportModule, "Pointer");

export function acceptedScalar(element: Element, { exact }: Precision = {}): Annotation {
  if (exact && element.tag === "number") return dtypeOf(element);
  switch (element.tag) {
    case "number":
    case "text":
      return alias(`${aliasStems[pythonType(element)]}Like`, pythonType(element));
    case "object":
      return { tag: "class", key: element.class };
    case "any":
      return builtin("object");
    case "address":
      return union(pointer, named("numpy.typing", "NDArray", anything), none);
    case "callable":
      return { tag: "callback", key: element.callback };
    case "cPointer":
      return acceptedPointer(element, { flags: ["takesNone"], rank: 0 });
  }
}

function givenScalar(element: Element): Annotation {
  if (isPlain(element)) return builtin(pythonType(element));
  if (element.tag === "address") return union(pointer, none);
  return element.tag === "any" ? anything : acceptedScalar(element);
}

/** How much an annotation tells, beyond what a plain function needs, to set overloads apart. */
export interface Precision {
  /** Only NumPy's values of the very dtype. */
  readonly exact?: boolean;
  /** Only arrays of the very rank. */
  readonly ranked?: boolean;
}

function acceptedPlainArray(element: Plain, rank: number | "any", { exact, ranked }: Precision): Annotation {
  const stem = aliasStems[pythonType(element)];
  if (ranked && rank !== "any") {
    if (exact) return named("numpy", "ndarray", shapeOf(rank), named("numpy", "dtype", dtypeOf(element)));
    const row = element.tag === "text" ? named(supportModule, "StrList") : sequenceOf(acceptedScalar(element));
    return union(named(supportModule, `${stem}Array`, shapeOf(rank)), nested(sequenceOf, row, rank - 1));
  }
  if (exact) return ndarrayOf(element);
  const form = rank === 1 ? "Vector" : rank === 2 ? "Matrix" : "Array";
  return alias(`${stem}${form}Like`, element.tag === "text" && rank === 1 ? "Sequence[str]" : "ArrayLike");
}

export function acceptedArray(element: Element, rank: number | "any", precision: Precision = {}): Annotation {
  if (isPlain(element)) return acceptedPlainArray(element, rank, precision);
  if (element.tag === "any") return union(named("numpy.typing", "NDArray", anything), sequenceOf(anything));
  const item = acceptedScalar(element);
  return rank === "any" ? named(supportModule, "Nested", item) : nested(sequenceOf, item, rank);
}

export function isChangedInPlace(argument: Argument): boolean {
  const { flags } = argument;
  return argument.source === "passed" && flags.includes("written") && !flags.includes("returned");
}

/** What may be passed for the argument, or assigned to it, when it is present. */
export function accepted(argument: Argument, precision: Precision = {}): Annotation {
  const { element, rank } = argument;
  if (element.tag === "cPointer" && argument.source !== "given") return acceptedPointer(element, argument);
  const isShared = isChangedInPlace(argument) || argument.flags.includes("reassociated");
  const options =
    rank === 0 ? [] : [acceptedArray(element, rank, isShared ? { ...precision, exact: true } : precision)];
  if (rank === 0 || (rank === "any" && !isShared)) options.unshift(acceptedScalar(element, precision));
  if (argument.flags.includes("nullable")) options.push(none);
  return union(...options);
}

export function givenArray(element: Element, rank: number | "any", isLive: boolean): Annotation {
  if (isPlain(element)) return ndarrayOf(element);
  if (element.tag === "any" || rank === "any") return anything;
  const live = (item: Annotation): Annotation => named(supportModule, "ObjectArray", item);
  return nested(isLive ? live : listOf, givenScalar(element), rank);
}

/** What Python gets for the argument. A function's allocatable result is always allocated. */
export function given(argument: Argument, place: "result" | "argument" | "member"): Annotation {
  const { element, rank, declared } = argument;
  const isCopied =
    argument.declared.shape.tag === "explicit" &&
    argument.declared.shape.rowMajor &&
    element.tag !== "number" &&
    element.tag !== "object";
  const copy =
    element.tag === "cPointer" ? givenPointer(element, argument.flags.includes("constant")) : givenScalar(element);
  if (element.tag === "cPointer" || isCopied) return nested(tupleOf, copy, Number(rank));
  const isLive = place === "member" || argument.flags.includes("borrowed");
  const value = rank === 0 ? givenScalar(element) : givenArray(element, rank, isLive);
  const mayLack = declared.storage === "pointer" || (declared.storage === "allocatable" && place !== "result");
  return mayLack ? union(value, none) : value;
}

/** The types that name an output among a generic's overloads. */
export function selectors({ element, rank }: Argument): Annotation {
  if (element.tag === "any") return builtin("type", anything);
  const types = isPlain(element) ? [givenScalar(element), dtypeOf(element)] : [givenScalar(element)];
  const lists = rank === 0 ? [] : types.map((type) => nested(listOf, type, rank === "any" ? 1 : rank));
  // An element's type stands for an array too, where no overload gives a scalar.
  return union(...[...lists, ...types].map((type) => builtin("type", type)));
}
