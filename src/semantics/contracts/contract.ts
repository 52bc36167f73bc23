/** What the contracts of a run say, checked against its program. */
import type { Position } from "../../source/source-map.js";
import type { EntityId } from "../ir.js";
import type { Override, ResultTuple } from "../override.js";

export interface Contract {
  readonly definitions: readonly Definition[];
  /** By entity id, or by `memberKey`. What a definition stands for is hidden. */
  readonly namings: Readonly<Record<string, Naming>>;
  readonly tuples: readonly ResultTuple[];
  /** The C functions that `free=` names. */
  readonly freeing: readonly EntityId[];
  /** By module name. The package's is empty. */
  readonly docs: Readonly<Record<string, string>>;
}

export interface Naming {
  /** Python does not get it. */
  readonly hidden?: boolean;
  readonly name?: string | undefined;
  readonly doc?: string | undefined;
}

export function memberKey(record: EntityId, name: string): string {
  return `${record}%${name}`;
}

/** One `def`. */
export interface Definition {
  readonly at: Position;
  readonly name: string;
  readonly doc: string | undefined;
  /** Whose contract it stands in. Undefined for the package's. */
  readonly module: string | undefined;
  /** The type whose class it stands in. */
  readonly owner: EntityId | undefined;
  readonly role: "function" | "method" | "static" | "constructor";
  readonly target: Target;
  /** One for each specific of a generic. */
  readonly overloads: readonly Overload[];
}

export type Target =
  /** A procedure or generic. `exportedAs` is its name in the contract's own namespace, if it has one there. */
  | { readonly tag: "entity"; readonly id: EntityId; readonly exportedAs: string | undefined }
  | { readonly tag: "binding"; readonly name: string; readonly generic: boolean };

export interface Overload {
  readonly procedure: EntityId;
  /** The specific binding that leads to it. */
  readonly binding: string | undefined;
  /** The dummy that is a method's or a constructor's `self`. */
  readonly self: string | undefined;
  readonly override: Override;
}
