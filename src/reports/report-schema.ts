import * as z from "zod";

export const location = z.object({ file: z.string(), line: z.int(), column: z.int() });

export const diagnostic = z.object({
  severity: z.enum(["error", "warning", "note"]),
  code: z.string(),
  message: z.string(),
  location: location.nullable(),
  excerpt: z.object({ text: z.string(), caret: z.int().describe("The column's offset in `text`.") }).nullable(),
  help: z.string(),
  notes: z.array(z.object({ message: z.string(), location: location.nullable() })).readonly(),
});

/** What every report has. */
export const report = z.object({ schemaVersion: z.literal(1), diagnostics: z.array(diagnostic).readonly() });
