/** The Python side of a C type. */

import { typeNameOf } from "../../semantics/c/lowering.js";
import type { CDeclaration, Data, Entity, EntityId, Type } from "../../semantics/ir.js";
import { DiagnosticError } from "../../source/diagnostic.js";
import { elementOf, refuseForm } from "../elements.js";
import type { Element, Key, PointerElement } from "../plan.js";
import { type Planner, unlessRefused } from "../planner.js";
import { cCallbackKey, letPythonCall } from "./callbacks.js";

/** Refuses an entity that no C code can reach. */
export function reachable({ c, id }: Entity): CDeclaration {
  if (!c) throw new Error(`C does not declare ${id}`);
  if (c.obstacle) throw new DiagnosticError(c.obstacle);
  return c;
}

export function structKey(planner: Planner, id: EntityId): Key {
  const key = planner.structs.get(id) ?? planner.keys.make(planner.entity(id).name);
  planner.structs.set(id, key);
  return key;
}

export function isIncomplete(planner: Planner, type: Type | undefined): boolean {
  return type?.tag === "record" && planner.entity(type.record).c?.spelling === "";
}

/** `outward`: Python may be given one, and so may have to call a function that it points to. */
export function cElementOf(planner: Planner, data: Data, outward: boolean): Element {
  const { type } = data;
  if (type.tag === "pointer" || type.tag === "procedure") return pointerElement(planner, data, outward);
  if (type.tag !== "record") return elementOf(planner, { ...data, shape: { tag: "scalar" } });
  if (isIncomplete(planner, type)) refuseForm(data, "a struct that is incomplete, or that C code cannot name");
  return { tag: "object", class: structKey(planner, type.record) };
}

/** A pointer to what Python has no type for can still be passed on as a handle. */
export function pointerElement(planner: Planner, data: Data, outward: boolean): PointerElement {
  const { type } = data;
  if (type.tag === "procedure" && type.interface) {
    const callback = cCallbackKey(planner, type.interface);
    if (outward) letPythonCall(planner, type.interface);
    const target = { tag: "callable", callback } as const;
    const callable = planner.callbacks[callback]?.c?.obstacle === undefined;
    return { tag: "cPointer", name: typeNameOf(type), target, constant: false, view: callable ? "typed" : "opaque" };
  }
  if (type.tag !== "pointer") return refuseForm(data, "no pointer");
  const { target, constant, targetName: name } = type;
  if (!target) return { tag: "cPointer", name, target, constant, view: "bytes" };
  const element: Element | undefined =
    target.tag === "record"
      ? { tag: "object", class: structKey(planner, target.record) }
      : unlessRefused(() => cElementOf(planner, { ...data, type: target }, true));
  const isByte = target.tag === "number" && target.bytes === 1 && target.family !== "logical";
  const view =
    !element || isIncomplete(planner, target)
      ? "opaque"
      : !isByte
        ? "typed"
        : target.character
          ? "characters"
          : "bytes";
  return { tag: "cPointer", name, target: element, constant, view };
}
