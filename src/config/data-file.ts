import type * as z from "zod";
import { fail } from "../source/diagnostic.js";
import { readSource } from "../source/read.js";
import type { SourceMap } from "../source/source-map.js";

/** Reads a file of settings that another program wrote. `help` says how to make it anew. */
export function readDataFile<T>(
  sources: SourceMap,
  path: string,
  format: { readonly parse: (text: string) => unknown; readonly schema: z.ZodType<T>; readonly help: string },
): T {
  const { text, base } = readSource(sources, path);
  const refuse = (reason: string): never => fail("invalid-config", reason, base, { help: format.help });
  let value: unknown;
  try {
    value = format.parse(text);
  } catch (error) {
    refuse((error as Error).message.replace(/\n.*/s, ""));
  }
  const { data, error } = format.schema.safeParse(value);
  const issue = error?.issues[0];
  return issue ? refuse(`${issue.path.join(".") || "the file"}: ${issue.message}`) : (data as T);
}
