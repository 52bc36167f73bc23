import { existsSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { stringify } from "yaml";
import { keyOf } from "../config/file.js";
import { readFpmManifest } from "../config/fpm.js";
import { configName } from "../config/name.js";
import { type Options, optionsSchema } from "../config/schema.js";
import { discover, type InputKind } from "../project/discover.js";
import { importableName, packageName } from "../project/package-name.js";
import type { Reports } from "../reports/schemas.js";
import { fail } from "../source/diagnostic.js";
import type { SourceMap } from "../source/source-map.js";
import { type Fields, reporting } from "./command.js";

/** What the current folder says about itself. */
function survey(sources: SourceMap): Options {
  const existing = (...paths: string[]): string[] => paths.filter(existsSync);
  const folders = existing("src", "source", "lib").filter((folder) => discover([folder], []).inputs.length > 0);
  const holds = (folder: string, wanted: InputKind): boolean =>
    discover([folder], []).inputs.some(({ kind }) => kind === wanted);
  const [main] = folders;
  // A C library's headers say what is public.
  const headers = main && holds(main, "c") && holds("include", "header") ? ["include"] : [];
  return {
    name: basename(resolve(".")),
    sources: main ? [...headers, main] : ["."],
    includeDirs: existing("include"),
    compileCommands: existing("compile_commands.json", "build/compile_commands.json")[0],
    ...(existsSync("fpm.toml") ? readFpmManifest(sources, "fpm.toml") : {}),
  };
}

function isWorthWriting(value: unknown): boolean {
  return value !== undefined && (typeof value !== "object" || Object.keys(value ?? {}).length > 0);
}

/** Writes a ferrule.yaml in the current folder, from `options` and from what it finds there. */
export function init(options: Options = {}): Promise<Reports["init"]> {
  return reporting<Fields<Reports["init"]>>({ written: [] }, (sources, findings) => {
    if (existsSync(configName))
      fail("foreign-output", `${configName} exists`, undefined, { help: "edit it, or remove it first" });
    const found = survey(sources);
    const given = Object.entries(options).filter(([, value]) => isWorthWriting(value));
    const name = options.name === undefined ? importableName(found.name ?? "") : packageName(options.name, []);
    const all: Options = {
      ...found,
      ...(existsSync(name) && { output: "python" }),
      ...Object.fromEntries(given),
      name,
    };
    findings.pass(discover(all.sources ?? [], all.exclude ?? []));
    const keys = (Object.keys(optionsSchema.shape) as (keyof Options)[]).filter((key) => isWorthWriting(all[key]));
    writeFileSync(configName, stringify(Object.fromEntries(keys.map((key) => [keyOf(key), all[key]]))), { flag: "wx" });
    return { written: [configName] };
  });
}
