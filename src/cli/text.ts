/** Reports as a person reads them. */
import type { Reports } from "../reports/schemas.js";
import { renderLocation } from "../source/render.js";
import type { Location } from "../source/source-map.js";

function coverage({ wrapped, skipped }: Reports["inspect"]["summary"]): string {
  return `${wrapped} wrapped, ${skipped} left out`;
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function buildText({ folder, summary, written }: Reports["build"]): string[] {
  return [`${written.length > 0 ? `Built ${folder}` : `${folder} is up to date`}: ${coverage(summary)}`];
}

export function generateText({ folder, summary, written, removed }: Reports["generate"]): string[] {
  if (written.length + removed.length === 0) return [`${folder} is up to date: ${coverage(summary)}`];
  return [
    `Generated ${folder} (${counted(written.length, "file")} written, ${removed.length} removed): ${coverage(summary)}`,
  ];
}

export function wheelText({ wheel, summary }: Reports["wheel"]): string[] {
  return [`Built ${wheel}: ${coverage(summary)}`];
}

export function inspectText({ entities, summary }: Reports["inspect"]): string[] {
  const lines = entities.flatMap((entity) => {
    const heading = `${entity.name}  (${entity.kind}, ${renderLocation(entity.location)})`;
    if (entity.status === "wrapped")
      return [heading, ...[entity.signature, ...entity.remarks].map((text) => text.replace(/^/gm, "    "))];
    const { code, message, help } = entity.diagnostic;
    return [heading, `    left out [${code}]: ${message}`, `    help: ${help}`];
  });
  return entities.length > 0 ? [...lines, coverage(summary)] : [];
}

export function scanText({ tokens }: Reports["scan"]): string[] {
  return tokens.map(({ kind, text, location, expansion, spelling }) => {
    const elsewhere = spelling && renderLocation(spelling) !== renderLocation(expansion);
    return `${renderLocation(location)}\t${kind}\t${JSON.stringify(text)}${elsewhere ? `\tspelled at ${renderLocation(spelling)}` : ""}`;
  });
}

function isLocation(value: object): value is Location {
  return "line" in value && "column" in value;
}

/** Any JSON value as an outline. A node's plain fields share its line; empty ones are left out. */
export function outline(value: unknown, label = "", indent = ""): string[] {
  if (typeof value !== "object" || value === null) return [`${indent}${label} ${JSON.stringify(value)}`];
  if (Array.isArray(value)) return value.flatMap((item) => outline(item, label, indent));
  const words = label ? [label] : [];
  const children: string[][] = [];
  for (const [key, field] of Object.entries(value)) {
    if (field === null || field === undefined || field === false) continue;
    if (key === "tag") words.push(field);
    else if (typeof field !== "object") words.push(field === true ? key : `${key}=${JSON.stringify(field)}`);
    else if (isLocation(field)) words.push(`${key}=${field.line}:${field.column}`);
    else children.push(outline(field, `${key}:`, `${indent}  `));
  }
  const below = children.flat();
  return words.length > (label ? 1 : 0) || below.length > 0 ? [indent + words.join(" "), ...below] : [];
}

export function probeText({ schemaVersion, diagnostics, flags, ...targets }: Reports["probe"]): string[] {
  const table = (value: unknown, indent: string): string[] =>
    Object.entries(value as object).flatMap(([key, field]) => {
      const isRows = Array.isArray(field) && typeof field[0] === "object";
      if (isRows) return [`${indent}${key}:`, ...outline(field, "", `${indent}  `)];
      if (typeof field !== "object" || Array.isArray(field)) return [`${indent}${key}: ${field}`];
      return field ? [`${indent}${key}:`, ...table(field, `${indent}  `)] : [];
    });
  return table(targets, "");
}

export function explainText({ severity, code, explanation, help }: NonNullable<Reports["explain"]["entry"]>): string[] {
  return [`${severity}[${code}]`, "", explanation, "", `help: ${help}`];
}
