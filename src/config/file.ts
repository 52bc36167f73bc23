/** Reads ferrule.yaml. */
import { existsSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import didYouMean from "didyoumean2";
import { escapePath, isDynamicPattern } from "tinyglobby";
import { type Document, isMap, isNode, isScalar, parseDocument, visit } from "yaml";
import * as z from "zod";
import { type Diagnostic, diagnostic } from "../source/diagnostic.js";
import { checkSettingsLength, readSource } from "../source/read.js";
import type { SourceMap } from "../source/source-map.js";
import { mapFlagPaths } from "../toolchain/flags.js";
import { commandLine, type Options, optionsSchema } from "./schema.js";

export function keyOf(option: string): string {
  return option.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** What may stand for an option's own type: one item for a list, a line for flags, a number for a macro's text. */
function relaxed(option: string, { def: { innerType }, description }: z.ZodOptional): z.ZodType {
  const strict = innerType as z.ZodType;
  const described = (type: z.ZodType): z.ZodType => type.optional().describe(description ?? strict.description ?? "");
  if (option === "defines") {
    const body = z.union([z.string(), z.number(), z.boolean(), z.null()], "expected text, a number or true");
    return described(z.record(z.string().regex(/^[A-Za-z_]\w*(\(.*\))?$/, "expected a macro's name"), body));
  }
  if (option === "name") return described(z.string().regex(/^[A-Za-z_]\w*$/, "expected a name that Python can import"));
  if (strict instanceof z.ZodBoolean) return described(z.union([strict, z.stringbool()], "expected true or false"));
  if (!(strict instanceof z.ZodArray)) return described(strict);
  const single = option.endsWith("flags") ? commandLine : z.string().transform((item) => [item]);
  return described(z.union([strict, single], "expected text or a list of text"));
}

const { contracts, compile } = optionsSchema.shape;

export const fileSchema = z.strictObject({
  ...Object.fromEntries(
    Object.entries(optionsSchema.shape).map(([option, type]) => [keyOf(option), relaxed(option, type)]),
  ),
  // As the command line spells them.
  contract: relaxed("contracts", contracts),
  no_compile: relaxed("compile", compile.describe("True if the sources only describe a prebuilt library.")),
});

export function readConfig(sources: SourceMap, path: string): { options: Options; diagnostics: Diagnostic[] } {
  const file = readSource(sources, path);
  checkSettingsLength(file);
  const { text, base } = file;
  // YAML forbids tabs as indentation, but editors put them in.
  const document = parseDocument(
    text.replace(/^[\t ]+/gm, (indent) => " ".repeat(indent.length)),
    { prettyErrors: false },
  );
  const fault = (message: string, offset: number, help?: string): Diagnostic =>
    diagnostic("invalid-config", message, base + Math.min(offset, text.length), { help });
  if (document.errors.length > 0) {
    return { options: {}, diagnostics: document.errors.map(({ message, pos }) => fault(message, pos[0])) };
  }
  keepNumbersAsWritten(document);
  dropEmptyKeys(document);
  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch (error) {
    return { options: {}, diagnostics: [fault((error as Error).message, 0)] };
  }
  const parsed = fileSchema.safeParse(value);
  if (parsed.success) return { options: rebase(toOptions(parsed.data), dirname(path)), diagnostics: [] };
  const diagnostics = parsed.error.issues.flatMap((issue) => {
    if (issue.code !== "unrecognized_keys") {
      const node = document.getIn(issue.path, true);
      const message = `${issue.path.join(".") || "the file"}: ${issue.message.replace("Invalid input: ", "")}`;
      return [fault(message, isNode(node) ? (node.range?.[0] ?? 0) : 0)];
    }
    return issue.keys.map((key) => {
      const nearest = didYouMean(key, Object.keys(fileSchema.shape));
      return fault(`unknown key ${key}`, keyOffset(document, key), nearest ? `did you mean ${nearest}?` : undefined);
    });
  });
  return { options: {}, diagnostics };
}

/** `1.0` as a macro's body and `1.10` as a version are text, which a number would not keep. */
function keepNumbersAsWritten(document: Document): void {
  const jobs = isMap(document.contents) ? document.contents.get("jobs", true) : undefined;
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === "number" && node !== jobs) node.value = node.source;
    },
  });
}

/** A key whose items are all commented out says nothing. A misspelt one is still reported. */
function dropEmptyKeys({ contents }: Document): void {
  if (!isMap(contents)) return;
  contents.items = contents.items.filter(
    ({ key, value }) => !(isScalar(value) && value.value === null && Object.hasOwn(fileSchema.shape, String(key))),
  );
}

function keyOffset({ contents }: Document, name: string): number {
  const keys = isMap(contents) ? contents.items.map(({ key }) => key).filter(isScalar) : [];
  return keys.find(({ value }) => value === name)?.range?.[0] ?? 0;
}

/** A macro that is `true` or has no value is 1, as with a bare `-D`; one that is `false` is not defined. */
function toOptions(file: Record<string, unknown>): Options {
  const given = Object.keys(optionsSchema.shape).filter((option) => file[keyOf(option)] !== undefined);
  const options: Options = Object.fromEntries(given.map((option) => [option, file[keyOf(option)]]));
  const defines = Object.entries(file.defines ?? {}).filter(([, body]) => body !== false);
  const contracts = [...(options.contracts ?? []), ...((file.contract as string[] | undefined) ?? [])];
  return {
    ...options,
    ...(contracts.length > 0 && { contracts }),
    ...(file.no_compile === true && { compile: false }),
    defines: Object.fromEntries(defines.map(([name, body]) => [name, typeof body === "string" ? body : "1"])),
  };
}

/** Paths in the file start from its folder. */
function rebase(options: Options, folder: string): Options {
  const path = (given: string): string => (isAbsolute(given) ? given : join(folder, given));
  const pattern = (given: string): string =>
    isAbsolute(given) || !isDynamicPattern(given) || existsSync(path(given))
      ? path(given)
      : join(escapePath(folder), given);
  const program = (given: string): string => (given.includes("/") && !isAbsolute(given) ? `${folder}/${given}` : given);
  const flagPaths = (given: string[] | undefined): string[] | undefined => given && mapFlagPaths(given, path);
  return {
    ...options,
    sources: options.sources?.map(pattern) ?? (options.compileCommands ? undefined : [folder]),
    exclude: options.exclude?.map(pattern),
    output: path(options.output ?? "."),
    includeDirs: options.includeDirs?.map(path),
    libraryDirs: options.libraryDirs?.map(path),
    contracts: options.contracts?.map(path),
    compileCommands: options.compileCommands && path(options.compileCommands),
    target: options.target && path(options.target),
    fc: options.fc && program(options.fc),
    cc: options.cc && program(options.cc),
    python: options.python && program(options.python),
    fflags: flagPaths(options.fflags),
    cflags: flagPaths(options.cflags),
    ldflags: flagPaths(options.ldflags),
  };
}
