import type { Location, Position, SourceMap } from "../source/source-map.js";

interface Renamed {
  readonly at: "location";
  readonly endAt: "endLocation";
  readonly breaks: never;
}

/** A node as JSON: with places for its positions, and null for what it does not have. */
export type Described<T> = T extends undefined
  ? null
  : T extends readonly (infer Item)[]
    ? readonly Described<Item>[]
    : T extends object
      ? { readonly [K in keyof T as K extends keyof Renamed ? Renamed[K] : K]: Field<K, T[K]> }
      : T;

type Field<Key, Value> = Key extends keyof Renamed ? Location : Described<Value>;

export function describeModel<File>(sources: SourceMap, file: File): Described<File> {
  return describe(sources, file) as Described<File>;
}

function describe(sources: SourceMap, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => describe(sources, item));
  if (typeof value !== "object" || value === null) return value ?? null;
  const described: Record<string, unknown> = {};
  for (const key in value) {
    const field: unknown = value[key as keyof typeof value];
    if (key === "at") described.location = sources.presumed(field as Position);
    else if (key === "endAt") described.endLocation = sources.presumed(field as Position);
    else if (key !== "breaks") described[key] = describe(sources, field);
  }
  return described;
}
