import type { Position } from "../source/source-map.js";
import type { Data, Type } from "./ir.js";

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
