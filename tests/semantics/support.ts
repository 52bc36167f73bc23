import { expect } from "vitest";
import { parseFortranSource } from "../../src/parsers/fortran/index.js";
import { fortranSourceOptions } from "../../src/preprocessing/fortran/options.js";
import { analyzeFortran } from "../../src/semantics/fortran/index.js";
import { SourceMap } from "../../src/source/source-map.js";
import { target as usualTarget } from "./target.js";

/** Analyses one free-form source, or several files by name. `messages` has each diagnostic on one line. */
export function analyze(input, { target = usualTarget, ...options } = {}) {
  const sources = new SourceMap();
  const files = Object.entries(typeof input === "string" ? { "a.f90": input } : input).map(([path, text]) => {
    const { file, diagnostics } = parseFortranSource(sources, sources.addFile(path, text), fortranSourceOptions());
    expect(diagnostics).toEqual([]);
    return file;
  });
  const analysis = analyzeFortran(files, target, options);
  const place = (at) => `${sources.presumed(at).file}:${sources.presumed(at).line}`;
  const messages = analysis.diagnostics.map(({ at, code, message, notes }) =>
    [`${place(at)} ${code}: ${message}`, ...notes.map((note) => place(note.at))].join(" / "),
  );
  return { ...analysis, ...analysis.program, messages };
}

/** As `analyze`, for sources that must give no diagnostic. */
export function clean(input, options) {
  const analysis = analyze(input, options);
  expect(analysis.messages).toEqual([]);
  return analysis;
}

export function showExpression(expression) {
  switch (expression?.tag) {
    case undefined:
      return "*";
    case "integer":
    case "real":
      return `${expression.value}`;
    case "dummy":
      return [expression.name, ...expression.path].join(".");
    case "variable":
      return expression.entity;
    case "size":
      return `size(${[expression.name, ...expression.path].join(".")}, ${expression.dimension ?? "all"})`;
    case "length":
      return `${expression.trimmed ? "len_trim" : "len"}(${expression.name})`;
    case "operation":
      return `(${[expression.operator, ...expression.operands.map(showExpression)].join(" ")})`;
    default:
      return `?${expression.text}`;
  }
}

function showType(type) {
  switch (type.tag) {
    case "number":
      return `${type.family}${type.kind}`;
    case "character":
      return `character(${typeof type.length === "string" ? type.length : showExpression(type.length)})`;
    case "record":
      return `${type.polymorphic ? "class" : "type"}(${type.record})`;
    case "procedure":
      return `procedure(${type.interface ?? type.unclear?.reason ?? ""})`;
    case "unknown":
      return `unknown(${type.reason.message})`;
    default:
      return type.tag;
  }
}

export function showData({ name, type, shape }) {
  const bounds = shape.bounds?.map(
    ({ lower, upper }) => (lower.value === 1 ? "" : `${showExpression(lower)}:`) + showExpression(upper),
  );
  const extents = shape.tag === "assumed" ? Array(shape.rank).fill(":") : shape.tag === "assumedRank" ? [".."] : bounds;
  return `${showType(type)} ${name}${extents ? `[${extents.join(", ")}]` : ""}`;
}

/** The dummies, then the result. */
export function signature({ dummies, result }) {
  return [...dummies, ...(result ? [result] : [])].map(showData);
}

export function exported({ modules }, name) {
  return modules.find((module) => module.name === name).exports.map(({ name, entity }) => `${name}=${entity}`);
}
