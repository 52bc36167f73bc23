import type { Position } from "../source/source-map.js";
import type { Data, PointerType, Type } from "./ir.js";

/** One value of a type, with no attributes. */
export function dataOf(name: string, at: Position, doc: string, type: Type): Data {
  return {
    name,
    at,
    doc,
    type,
    shape: { tag: "scalar" },
    storage: "plain",
    target: false,
    contiguous: false,
    volatile: false,
    asynchronous: false,
    coarray: false,
  };
}

/** For `S **` and `void **`, through which C reaches a variable that holds a handle: that handle's type. */
export function handleBehind(type: Type | undefined): PointerType | undefined {
  const handle = type?.tag === "pointer" && !type.constant && type.shape.tag === "scalar" ? type.target : undefined;
  return handle?.tag === "pointer" && (!handle.target || handle.target.tag === "record") ? handle : undefined;
}
