/** The parts of docs/ that are made from the source. */
import * as z from "zod";
import { fileSchema } from "../src/config/file.js";
import { reportSchemas } from "../src/reports/schemas.js";
import { catalogue } from "../src/source/catalogue/index.js";

/** Markdown would take `<`, `*` and the like for its own, except inside code. */
function plain(text: string): string {
  return text.replace(/`[^`]*`|[<*[\\]/g, (found) => (found.length > 1 ? found : `\\${found}`));
}

function diagnosticsPage(): string {
  const entries = Object.entries(catalogue)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(
      ([code, { severity, explanation, help }]) =>
        `## ${code}\n\n*${severity}.* ${plain(explanation)}\n\nTo mend it: ${plain(help)}\n`,
    );
  return `<!-- Generated from src/source/catalogue by \`npm run docs\`. -->
# Diagnostics

Every diagnostic has a code, shown in square brackets. \`ferrule explain CODE\` prints its entry from this page. An
error ends the command with status 1, or 2 for wrong usage. Warnings and notes do not change the status.

${entries.join("\n")}`;
}

function jsonSchema(schema: z.ZodType, io: "input" | "output"): string {
  return `${JSON.stringify(z.toJSONSchema(schema, { io }), undefined, 2)}\n`;
}

/** Text by path from the project's root. */
export function generatedDocs(): Record<string, string> {
  const reports = Object.entries(reportSchemas).map(([command, schema]) => [
    `docs/schemas/${command}.json`,
    jsonSchema(schema, "output"),
  ]);
  return {
    "docs/diagnostics.md": diagnosticsPage(),
    "docs/schemas/ferrule-yaml.json": jsonSchema(fileSchema, "input"),
    ...Object.fromEntries(reports),
  };
}
