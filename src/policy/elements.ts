/** The Python side of one element of a type. */
import type { Data, EntityId, NumberType, Type } from "../semantics/ir.js";
import { DiagnosticError, fail } from "../source/diagnostic.js";
import type { FortranTarget } from "../toolchain/target.js";
import { callbackKey } from "./callbacks.js";
import { refuseUnclearCallback } from "./legacy.js";
import type { Argument, Element, Key, NumberName } from "./plan.js";
import type { Planner } from "./planner.js";

/** The runtime describes arrays of objects up to this rank. */
const highestObjectRank = 3;

const wholePrefixes = { integer: "int", unsigned: "uint", logical: "bool" } as const;

function numberName(type: NumberType, target: FortranTarget): NumberName | undefined {
  if (type.family !== "real" && type.family !== "complex") {
    return type.bytes <= 8 ? (`${wholePrefixes[type.family]}${8 * type.bytes}` as NumberName) : undefined;
  }
  const isReal = type.family === "real";
  if (type.digits === 24) return isReal ? "float32" : "complex64";
  if (type.digits === 53) return isReal ? "float64" : "complex128";
  if (type.digits === target.longDoubleDigits) return isReal ? "longdouble" : "clongdouble";
  return undefined;
}

export function rankOf({ shape }: Data): Argument["rank"] {
  if (shape.tag === "explicit") return shape.bounds.length;
  if (shape.tag === "assumed") return shape.rank;
  return shape.tag === "scalar" ? 0 : "any";
}

export function isPolymorphic(type: Type): boolean {
  return type.tag === "any" || (type.tag === "record" && type.polymorphic);
}

export function isObject({ tag }: Element): boolean {
  return tag === "object" || tag === "any";
}

export function refuseForm(data: Pick<Data, "name" | "at">, form: string): never {
  return fail("unsupported-form", `'${data.name}' is ${form}`, data.at);
}

/** `user` is where a refusal points. */
export function classKey(planner: Planner, id: EntityId, user: Pick<Data, "name" | "at">): Key {
  const record = planner.entity(id, "record");
  if (record.parameterized) refuseForm(user, `of type ${record.name}, which has type parameters`);
  const access = planner.accesses[id];
  if (!access) {
    const notes = [{ message: "declared here", at: record.at }];
    fail("private-type", `'${user.name}' is of the private type ${record.name}`, user.at, { notes });
  }
  return planner.once(`class ${id}`, () => planner.keys.make(access.module, access.name));
}

export function elementOf(planner: Planner, data: Data): Element {
  const element = elementOfType(planner, data);
  const rank = rankOf(data);
  if (data.coarray) refuseForm(data, "a coarray");
  if (rank === 0 || element.tag === "number") {
    if (rank === "any" && data.storage !== "plain") refuseForm(data, `an assumed-rank ${data.storage}`);
    return element;
  }
  if (rank === "any") refuseForm(data, "of assumed rank, and not made of numbers");
  if (element.tag === "address") refuseForm(data, "an array of C pointers");
  if (isObject(element) && rank > highestObjectRank) refuseForm(data, `an array of objects of rank ${rank}`);
  return element;
}

function elementOfType(planner: Planner, data: Data): Element {
  const { type } = data;
  switch (type.tag) {
    case "number": {
      const name = numberName(type, planner.input.target);
      if (name) return { tag: "number", name, type };
      return fail(
        "no-numpy-type",
        `'${data.name}' is ${type.family}(${type.kind}), which NumPy has no type for`,
        data.at,
      );
    }
    case "character":
      if (type.kind !== 1 && type.kind !== 4) refuseForm(data, `a string of kind ${type.kind}`);
      return { tag: "text", wide: type.kind === 4 };
    case "record":
      return { tag: "object", class: classKey(planner, type.record, data) };
    case "any":
    case "address":
      return { tag: type.tag };
    case "procedure":
      if (type.interface) return { tag: "callable", callback: callbackKey(planner, type.interface) };
      return refuseUnclearCallback(data, type);
    case "unknown":
      throw new DiagnosticError(type.reason);
    case "assumed":
      return refuseForm(data, "of assumed type");
    case "label":
      return refuseForm(data, "an alternate return");
    case "pointer":
      return refuseForm(data, "a C pointer");
  }
}
