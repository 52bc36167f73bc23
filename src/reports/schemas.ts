/** The JSON documents that commands print and the library returns. Commands import only their types. */
import * as z from "zod";
import { cFileSchema } from "../parsers/c/schema.js";
import { fortranFileSchema } from "../parsers/fortran/schema.js";
import { pyiFileSchema } from "../parsers/pyi/schema.js";
import { probeSchema } from "./probe-schema.js";
import { diagnostic, location, report } from "./report-schema.js";

const paths = z.array(z.string()).readonly();
const summary = z.object({ wrapped: z.int(), skipped: z.int() });
const entity = z.object({
  name: z.string().describe("The Python path below the package."),
  kind: z.string(),
  location,
});

const generated = report.extend({
  folder: z.string().nullable().describe("The package's folder; null if the run failed before it was known."),
  summary,
  written: paths.describe("Below the folder. Under --check: those that would be."),
  removed: paths,
  apiChanges: z
    .array(z.object({ name: z.string(), before: z.string().nullable(), after: z.string().nullable() }))
    .readonly()
    .describe("Signatures that differ from those last generated; null where a name was added or removed."),
});
const built = generated.extend({ compiled: paths.describe("What the cache lacked: source files, and `link`.") });

export const reportSchemas = {
  build: built,
  generate: generated,
  wheel: report.extend({ summary, wheel: z.string().nullable() }),
  inspect: report.extend({
    summary,
    entities: z
      .array(
        z.discriminatedUnion("status", [
          entity.extend({
            status: z.literal("wrapped"),
            signature: z.string(),
            remarks: z.array(z.string()).readonly().describe("What decided its intents, and what cannot be checked."),
          }),
          entity.extend({ status: z.literal("skipped"), diagnostic }),
        ]),
      )
      .readonly(),
  }),
  parse: report.extend({ files: z.array(z.union([fortranFileSchema, cFileSchema, pyiFileSchema])).readonly() }),
  scan: report.extend({
    tokens: z
      .array(
        z.object({
          kind: z.string(),
          text: z.string(),
          location: location.describe("As #line renumbers `expansion`."),
          expansion: location.describe("Where the token, or the outermost macro that made it, stands."),
          spelling: location.nullable().describe("Where its characters were typed; null for a pasted token."),
        }),
      )
      .readonly(),
  }),
  preprocess: report.extend({
    text: z.string(),
    includes: paths.describe("Each included file once."),
    macroUses: z
      .array(z.object({ name: z.string(), location, definition: location.nullable() }))
      .readonly()
      .describe("For C: each expansion, in order."),
    comments: z
      .array(z.object({ text: z.string(), location }))
      .readonly()
      .describe("For C."),
  }),
  probe: probeSchema,
  explain: report.extend({
    entry: diagnostic.pick({ severity: true, code: true, help: true }).extend({ explanation: z.string() }).nullable(),
  }),
  init: report.extend({ written: paths }),
  contract: report.extend({ written: paths, kept: paths.describe("Files that were there already.") }),
};

export type Reports = { readonly [Command in keyof typeof reportSchemas]: z.output<(typeof reportSchemas)[Command]> };

export type Report = z.output<typeof report>;
