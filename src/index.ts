/**
 * ferrule as a library. Each function is the command of the same name: it takes that command's options, and gives
 * the report that `--json` prints. A fault is a diagnostic in the report, never an exception.
 */
export type { BuildHooks } from "./build/workshop.js";
export { build } from "./commands/build.js";
export { contract } from "./commands/contract.js";
export { explain } from "./commands/explain.js";
export { generate } from "./commands/generate.js";
export { init } from "./commands/init.js";
export { inspect } from "./commands/inspect.js";
export { probe } from "./commands/probe.js";
export { parse, preprocess, scan } from "./commands/read.js";
export { wheel } from "./commands/wheel.js";
export { type Options, optionsSchema } from "./config/schema.js";
export type { Request } from "./config/settings.js";
export { type Report, type Reports, reportSchemas } from "./reports/schemas.js";
export { renderAnnotation, renderDiagnostic } from "./source/render.js";
export type { ReportedDiagnostic } from "./source/report.js";
export type { Location } from "./source/source-map.js";
