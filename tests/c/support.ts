import { execFileSync, spawnSync } from "node:child_process";
import { parseTokens } from "../../src/parsers/c/index.js";
import { cSourceOptions } from "../../src/preprocessing/c/options.js";
import { preprocessC } from "../../src/preprocessing/c/preprocess.js";
import { SourceMap } from "../../src/source/source-map.js";
import { probeC } from "../../src/toolchain/c-probe.js";
import { Cache } from "../../src/toolchain/cache.js";
import { findCompiler } from "../../src/toolchain/compiler.js";
import { folderWith } from "../support/files.js";

const cache = new Cache(folderWith());

export const installed = (program) => spawnSync(program, ["--version"]).status === 0;

export const probe = (flags = [], compiler = "gcc") => probeC(cache, findCompiler(cache, "c", compiler), flags);

export function preprocess(text, { flags = [], path = "main.c", compiler = "gcc" } = {}) {
  const sources = new SourceMap();
  const file = sources.addFile(path, text);
  const unit = preprocessC(sources, file, cSourceOptions(flags, probe(flags, compiler)), (other) => other === path);
  return { sources, unit, faults: describeFaults(sources, unit.diagnostics) };
}

export function parse(text, options = {}) {
  const { sources, unit } = preprocess(text, options);
  const { file, diagnostics } = parseTokens(sources, unit);
  return { sources, file, faults: describeFaults(sources, diagnostics) };
}

export function describeFaults(sources, diagnostics) {
  return diagnostics.map(({ code, message, at }) => {
    const { line, column } = sources.presumed(at);
    return `${line}:${column} ${code}: ${message}`;
  });
}

export function compilerOutput(compiler, text, flags = []) {
  return execFileSync(compiler, [...flags, "-w", "-E", "-P", "-xc", "-"], { input: text, encoding: "utf8" });
}

const TOKEN =
  /(?:u8|[uUL])?(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\.?\d(?:[eEpP][+-]|[\w.])*|[\w$]+|\.\.\.|<<=|>>=|->|\+\+|--|<<|>>|&&|\|\||##|[-+*/%&|^<>=!]=|\S/g;

/** Splits text without the lexer under test. */
export const words = (text) => text.match(TOKEN) ?? [];
