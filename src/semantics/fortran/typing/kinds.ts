/** The intrinsic types of a target. */
import { diagnostic } from "../../../source/diagnostic.js";
import type { Position } from "../../../source/source-map.js";
import type { FortranTarget } from "../../../toolchain/target.js";
import type { CharacterType, Expression, NumberType, Type } from "../../ir.js";

export type Family = Exclude<NumberType["family"], "unsigned">;

export function integer(value: number): Expression {
  return { tag: "integer", value };
}

export function defaultKind(family: Family, { defaultKinds }: FortranTarget): number {
  return defaultKinds[family === "complex" ? "real" : family];
}

export function numberType(family: Family, kind: number, target: FortranTarget, at: Position): Type {
  const kinds: readonly { kind: number; bytes: number; digits?: number }[] =
    family === "integer" ? target.integers : family === "logical" ? target.logicals : target.reals;
  const found = kinds.find((other) => other.kind === kind);
  if (!found)
    return invalidKind(
      family,
      kind,
      kinds.map((other) => other.kind),
      at,
    );
  return {
    tag: "number",
    family,
    kind,
    bytes: found.bytes * (family === "complex" ? 2 : 1),
    digits: found.digits ?? 0,
  };
}

export function defaultType(family: Family, target: FortranTarget, at: Position): Type {
  return numberType(family, defaultKind(family, target), target, at);
}

export function characterType(kind: number, length: CharacterType["length"], at: Position): Type {
  return kind > 0 ? { tag: "character", kind, length } : invalidKind("character", kind, [], at);
}

function invalidKind(family: string, kind: number, valid: readonly number[], at: Position): Type {
  const extra = valid.length > 0 ? { help: `The compiler's ${family} kinds are ${valid.join(", ")}.` } : {};
  return { tag: "unknown", reason: diagnostic("invalid-kind", `there is no ${family} of kind ${kind}`, at, extra) };
}

/** The storage size of one value, where that is known. */
export function bytesOf(type: Type): number | undefined {
  if (type.tag === "number") return type.bytes;
  if (type.tag !== "character" || typeof type.length === "string" || type.length.tag !== "integer") return undefined;
  return type.kind * type.length.value;
}
