import type { CSourceOptions } from "../../preprocessing/c/options.js";
import { type PreprocessedC, preprocessC } from "../../preprocessing/c/preprocess.js";
import type { Token } from "../../preprocessing/tokens.js";
import { type Diagnostic, DiagnosticError } from "../../source/diagnostic.js";
import { limits } from "../../source/limits.js";
import { readSource } from "../../source/read.js";
import type { SourceMap } from "../../source/source-map.js";
import type { CFile, Declaration, Expression } from "./ast.js";
import { readExternalDeclaration } from "./declarations.js";
import { Docs } from "./docs.js";
import { readConditional } from "./expressions.js";
import { Reader } from "./reader.js";
import type { State } from "./state.js";

export interface ParsedC {
  readonly file: CFile;
  readonly diagnostics: readonly Diagnostic[];
}

const DIGRAPHS: ReadonlyMap<string, string> = new Map([
  ["<:", "["],
  [":>", "]"],
  ["<%", "{"],
  ["%>", "}"],
]);

/** `wantsConstants` picks the files whose macros get a `value`. */
export function parseC(
  sources: SourceMap,
  path: string,
  options: CSourceOptions,
  wantsConstants: (path: string) => boolean = (other) => other === path,
): ParsedC {
  return parseTokens(sources, preprocessC(sources, readSource(sources, path), options, wantsConstants));
}

export function parseTokens(sources: SourceMap, unit: PreprocessedC): ParsedC {
  const state: State = {
    reader: readerOf(unit.tokens),
    docs: new Docs(sources, unit.comments),
    c23: unit.syntax.c23,
    types: [],
    typedefs: new Map(),
    tags: new Map(),
    objects: new Set(),
    assertions: [],
    diagnostics: [],
    readOnly: false,
  };
  const { reader, docs, types, assertions, diagnostics } = state;
  const declarations: Declaration[] = [];
  // Without a header that it needs, a file has no end of faults, and none of them is the cause.
  const hopeless = unit.diagnostics.some(({ code }) => code === "missing-include" || code === "limit-exceeded");
  while (!reader.done && !hopeless && diagnostics.length < limits.faultsPerFile) {
    reader.recovering(diagnostics, () => readExternalDeclaration(state, declarations));
  }
  const macros = unit.definitions.map(({ name, at, end, parameters, variadic, body, expansion }) => {
    const value = expansion && readValue(state, expansion);
    return { name, at, doc: docs.ofMacro(at, end), parameters, variadic, body, value };
  });
  const pragmas = unit.tokens.filter(({ kind }) => kind === "pragma").map(({ text, at }) => ({ text, at }));
  return {
    file: {
      language: "c",
      path: unit.file.path,
      types,
      declarations,
      assertions,
      macros,
      includes: unit.inclusions,
      pragmas,
    },
    diagnostics: [...unit.diagnostics, ...diagnostics],
  };
}

function readerOf(tokens: readonly Token[]): Reader {
  const plain: Token[] = [];
  for (const next of tokens) {
    const text = next.kind === "punctuator" ? DIGRAPHS.get(next.text) : undefined;
    if (next.kind !== "pragma") plain.push(text ? { ...next, text } : next);
  }
  return new Reader(plain);
}

/** Most macros that are no expression are noise such as `extern`, so that is no fault. */
function readValue(state: State, expansion: readonly Token[]): Expression | undefined {
  const reader = readerOf(expansion);
  if (reader.done) return undefined;
  try {
    const value = readConditional({ ...state, reader, readOnly: true });
    return reader.done ? value : undefined;
  } catch (error) {
    if (error instanceof DiagnosticError) return undefined;
    throw error;
  }
}
