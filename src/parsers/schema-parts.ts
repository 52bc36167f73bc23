/** What the schemas of the models share. The type checker refuses any difference between a schema and its type. */
import { z } from "zod";
import type { Described } from "./describe.js";

/** The function that it gives takes a schema only if that describes no more and no less than `T`. */
export function exactSchemas(language: string) {
  return <T>(id: string) =>
    <Schema extends z.ZodType<Described<T>>>(
      schema: () => Schema &
        ([Described<T>] extends [z.output<Schema>] ? unknown : "it lacks a case or has a field too many"),
    ): Of<T> =>
      z.lazy<Of<T>>(schema).meta({ id: language + id });
}

export type Of<T> = z.ZodType<Described<T>>;

export const object = z.strictObject;
export const list = <Item extends z.ZodType>(item: Item) => z.array(item).readonly();
export const text = z.string();
export const flag = z.boolean();
export const location = object({ file: text, line: z.int(), column: z.int() }).meta({ id: "Location" });
