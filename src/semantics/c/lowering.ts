/** From the types of one translation unit to the IR's. Records and function types become entities when first met. */

import type { Attribute, CType, FunctionType, Parameter, RecordDefinition } from "../../parsers/c/ast.js";
import { diagnostic } from "../../source/diagnostic.js";
import { limits } from "../../source/limits.js";
import type { Position } from "../../source/source-map.js";
import { digest } from "../../toolchain/cache.js";
import { dataOf } from "../data.js";
import type { Data, Dummy, Entity, EntityId, Expression, PointerType, Procedure, Type } from "../ir.js";
import { readMarkup } from "../markup.js";
import { COMPILED_EXTENT, lowerExtent, shapeOf } from "./extents.js";
import { isInteger } from "./numbers.js";
import { numberOf, type Resolved, recordOf, resolve, type Scope, withAttributes } from "./scope.js";

export interface Unit {
  readonly scope: Scope;
  /** Shared by all units. */
  readonly entities: Map<EntityId, Entity>;
  /** Gives the record's id, and sees to it that it is lowered. */
  useRecord(record: RecordDefinition, site: Site): EntityId;
  readonly interfaces: Map<FunctionType, EntityId>;
}

/** Where a type is used. */
export interface Site {
  readonly at: Position;
  /** A name for a struct that has none of its own. */
  readonly name: string;
  /** A C expression that has the type, where there is one. */
  readonly lvalue: string | undefined;
  /** In a prototype: its integer parameters, and their dummies. */
  readonly integers: ReadonlyMap<string, string>;
  readonly depth: number;
}

export function siteOf(name: string, at: Position, lvalue?: string): Site {
  return { at, name, lvalue, integers: new Map(), depth: 0 };
}

function inner({ at, name, lvalue, integers, depth }: Site): Site {
  return { at, name, lvalue: lvalue && `(*${lvalue})`, integers, depth: depth + 1 };
}

function unsupported(what: string, { at }: Site): Type {
  return { tag: "unknown", reason: diagnostic("c-unsupported-type", `${what} has no counterpart in Python`, at) };
}

/** A type as its element and its extents. */
function withoutArrays(
  { scope }: Unit,
  resolved: Resolved,
  outer: Site,
): { element: Resolved; extents: (Expression | undefined)[]; site: Site } {
  const extents: (Expression | undefined)[] = [];
  let [element, site] = [resolved, outer];
  while (element.type.tag === "array" && site.depth <= limits.typeDepth) {
    extents.push(element.type.extent && lowerExtent(scope, element.type.extent, site.integers));
    const next = withAttributes(resolve(scope, element.type.element), element.attributes);
    element = { ...next, constant: next.constant || element.constant, volatile: next.volatile || element.volatile };
    site = inner(site);
  }
  return { element, extents, site };
}

/** Undefined for `void`. */
function lowerElement(unit: Unit, resolved: Resolved, site: Site): Type | undefined {
  const { type, attributes } = resolved;
  const number = numberOf(unit.scope, resolved);
  const record = recordOf(resolved);
  if (number) return number;
  if (site.depth > limits.typeDepth) return unsupported(`a type nested more than ${limits.typeDepth} deep`, site);
  if (attributes[0]) return unsupported(`a type with the attribute ${attributes[0].name}`, site);
  if (record) return { tag: "record", record: unit.useRecord(record, site), polymorphic: false };
  if (type.tag === "function") return { tag: "procedure", interface: interfaceOf(unit, type, site), result: undefined };
  if (type.tag === "pointer") return lowerPointer(unit, resolve(unit.scope, type.target), inner(site), false);
  if (type.tag !== "basic") return unsupported(type.tag === "enum" ? "an incomplete enum" : "this use of typeof", site);
  if (type.name === "void") return undefined;
  return unsupported(`${type.complex ? "_Complex " : ""}${type.name.replace("__builtin_", "")}`, site);
}

/** `decayed`: the target is the array that a parameter is written as, and not what a pointer leads to. */
function lowerPointer(unit: Unit, resolved: Resolved, outer: Site, decayed: boolean): Type {
  const { element, extents, site } = withoutArrays(unit, resolved, outer);
  const target = lowerElement(unit, element, site);
  if (target && element.type.tag === "function") return target;
  const shape = shapeOf(decayed || extents.length === 0 ? extents : [undefined, ...extents]);
  return { ...pointerTo(target, element.constant), shape };
}

export function pointerTo(target: Type | undefined, constant: boolean): PointerType {
  return { tag: "pointer", target, constant, shape: { tag: "scalar" }, targetName: typeNameOf(target) };
}

/** As `lowerElement`, for what is passed or stored whole. */
function lowerValue(unit: Unit, resolved: Resolved, site: Site): Type | undefined {
  const record = recordOf(resolved);
  return record && !record.members
    ? unsupported(`the incomplete ${record.tag} ${record.name}`, site)
    : lowerElement(unit, resolved, site);
}

const REAL_NAMES = new Map([
  [24, "float"],
  [53, "double"],
]);

export function typeNameOf(type: Type | undefined): string {
  switch (type?.tag) {
    case undefined:
      return "void";
    case "number": {
      const { family, bytes, digits, character } = type;
      if (character || family === "logical") return character ? "char" : "bool";
      if (isInteger(type)) return `${family === "unsigned" ? "u" : ""}int${8 * bytes}_t`;
      return `${REAL_NAMES.get(digits) ?? "long double"}${family === "complex" ? " complex" : ""}`;
    }
    case "pointer":
      return `${type.targetName} *`;
    case "record":
      return type.record.slice("c::".length);
    case "procedure":
      return type.interface?.slice("c::".length) ?? "function";
    default:
      return "unknown";
  }
}

/** A variable, member or result. With `initialized`, an extent that is left open is known to the compiler. */
export function lowerData(
  unit: Unit,
  { name, doc, type, attributes }: { name: string; doc: string; type: CType; attributes: readonly Attribute[] },
  outer: Site,
  initialized = false,
): Data {
  const resolved = withAttributes(resolve(unit.scope, type), attributes);
  const { element, extents, site } = withoutArrays(unit, resolved, outer);
  const lowered = lowerValue(unit, element, site) ?? unsupported("void", site);
  const shape = shapeOf(extents.map((extent) => extent ?? (initialized ? COMPILED_EXTENT : undefined)));
  const { constant, volatile } = element;
  return { ...dataOf(name, site.at, readMarkup(doc).text, lowered), shape, constant, volatile };
}

/** Leading double underscores only keep a system header clear of its users' macros. */
function dummyNames(parameters: readonly Parameter[]): string[] {
  const taken = new Set<string>();
  return parameters.map(({ name }, index) => {
    let unique = name?.replace(/^__+(?=[a-z])/i, "") ?? `arg${index + 1}`;
    while (taken.has(unique)) unique += "_";
    taken.add(unique);
    return unique;
  });
}

export function lowerSignature(unit: Unit, type: FunctionType, outer: Site): Pick<Procedure, "dummies" | "result"> {
  const { scope } = unit;
  const names = dummyNames(type.parameters);
  const integers = new Map<string, string>();
  const dummies = type.parameters.map((parameter, index): Dummy => {
    const name = names[index] as string;
    const site: Site = { at: parameter.at, name, lvalue: undefined, integers, depth: outer.depth + 1 };
    const resolved = withAttributes(resolve(scope, parameter.type), parameter.attributes);
    const isArray = resolved.type.tag === "array";
    const lowered = isArray ? lowerPointer(unit, resolved, site, true) : lowerValue(unit, resolved, site);
    if (parameter.name && lowered?.tag === "number" && isInteger(lowered)) integers.set(parameter.name, name);
    const nonnull =
      resolved.nonnull ||
      (resolved.type.tag === "array" && resolved.type.static) ||
      parameter.attributes.some((attribute) => attribute.name === "nonnull");
    const data = dataOf(name, parameter.at, readMarkup(parameter.doc).text, lowered ?? unsupported("void", site));
    return Object.assign(data, { intent: "in" as const, optional: false, value: true, nonnull });
  });
  const result = lowerValue(unit, resolve(scope, type.result), {
    ...outer,
    lvalue: undefined,
    depth: outer.depth + 1,
  });
  return { dummies, result: result && dataOf("result", outer.at, "", result) };
}

/** A name longer than this is cut and ends in a hash, or nested function types would double it at each level. */
const LONGEST_NAME = 200;

function describe({ type }: Data, dummies: readonly Dummy[]): string {
  if (type.tag !== "pointer") return typeNameOf(type);
  return `${type.constant ? "const " : ""}${type.targetName} ${describeExtents(type, dummies) || "*"}`;
}

function describeExtents({ shape }: PointerType, dummies: readonly Dummy[]): string {
  const text = (extent: Expression | undefined): string => {
    if (extent?.tag === "integer") return String(extent.value);
    if (extent?.tag === "dummy") return `arg${dummies.findIndex(({ name }) => name === extent.name) + 1}`;
    return extent?.tag === "operation" ? `${extent.operator}(${extent.operands.map(text).join(", ")})` : "";
  };
  return shape.tag === "explicit" ? shape.bounds.map(({ upper }) => `[${text(upper)}]`).join("") : "";
}

/** Function types that differ only in their names are one interface. */
function interfaceOf(unit: Unit, type: FunctionType, site: Site): EntityId {
  const known = unit.interfaces.get(type);
  if (known) return known;
  const { dummies, result } = lowerSignature(unit, type, site);
  const list = [...dummies.map((dummy) => describe(dummy, dummies)), ...(type.variadic ? ["..."] : [])];
  const name = `${result ? describe(result, dummies) : "void"} (*)(${list.join(", ")})`;
  const id = `c::${name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}... ${digest(name)}` : name}`;
  unit.interfaces.set(type, id);
  if (unit.entities.has(id)) return id;
  const obstacle = type.variadic ? diagnostic("c-variadic", "this function type is variadic", site.at) : undefined;
  unit.entities.set(id, {
    ...PLAIN_PROCEDURE,
    id,
    name: site.name,
    at: site.at,
    doc: "",
    origin: "abstract",
    dummies,
    result,
    c: { header: unit.scope.file.path, spelling: "", obstacle },
  });
  return id;
}

export const PLAIN_PROCEDURE = {
  tag: "procedure",
  module: undefined,
  elemental: false,
  pure: false,
  bindName: undefined,
  defined: false,
} as const;
