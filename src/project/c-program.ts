/** The C part of a package as IR, with each symbol checked against what will be linked. */

import { missingSymbols } from "../build/missing-symbols.js";
import type { Bind, FortranFile, ProgramUnit } from "../parsers/fortran/ast.js";
import { analyzeC } from "../semantics/c/index.js";
import type { Program } from "../semantics/ir.js";
import type { Input } from "./discover.js";
import type { Project } from "./project.js";
import type { CSelection } from "./read-c.js";
import { cxxFiles } from "./units.js";

/** The symbols by which C can reach a unit's procedures and variables. */
function fortranSymbols(unit: ProgramUnit, external: boolean): string[] {
  const label = (name: string, { name: given }: Bind): string => (given?.tag === "string" ? given.value.trim() : name);
  const headings = "entries" in unit ? [unit, ...unit.entries] : [];
  const declared = unit.declarations.flatMap((found) => {
    if (found.tag === "common") return `${found.name}_`;
    const attributes =
      found.tag === "attribute" ? [found.attribute] : found.tag === "variables" ? found.attributes : [];
    const bind = attributes.find((attribute) => attribute.tag === "bind");
    return bind && "entities" in found ? found.entities.map(({ name }) => label(name.replaceAll("/", ""), bind)) : [];
  });
  return [
    ...headings.flatMap(({ name, bind }) => (bind ? label(name, bind) : external ? `${name}_` : [])),
    ...declared,
    ...unit.procedures.flatMap((inner) => fortranSymbols(inner, false)),
  ];
}

function cProgram(
  project: Project,
  selection: CSelection,
  inputs: readonly Input[],
  fortran: readonly FortranFile[],
): Program {
  const { settings, toolchain } = project;
  const hasSources = inputs.some(({ kind }) => kind !== "header");
  const missing = (symbols: readonly string[]): string[] => {
    const compiler = project.compilerIfAny("c");
    const unread = selection.compiled.flatMap(({ file, understood }) => (understood ? [] : file.path));
    const sources = [...unread, ...(settings.compile ? cxxFiles(project, inputs, fortran, selection) : [])];
    const ldflags = [...inputs.flatMap(({ kind, path }) => (kind === "library" ? path : [])), ...settings.ldflags];
    // With no compiler to ask, sources that link nothing are taken to be the whole library.
    if (!compiler) return sources.length + ldflags.length === 0 && hasSources ? [...symbols] : [];
    return missingSymbols(toolchain.cache, { compiler, sources, cflags: settings.cflags, ldflags }, symbols);
  };
  const units = settings.compile ? fortran.flatMap((file) => file.units) : [];
  const defined = units.flatMap((unit) => fortranSymbols(unit, true));
  const { wrapped, isOwn } = selection;
  const compiled = selection.compiled.map(({ file }) => file);
  return analyzeC(project.sources, { wrapped, compiled, defined, isOwn, missing }, project.cProbe().target);
}

/** Fortran's names come first, and so win a clash. */
export function withC(
  fortranProgram: Program,
  project: Project,
  selection: CSelection,
  inputs: readonly Input[],
  fortran: readonly FortranFile[],
): Program {
  if (selection.wrapped.length === 0) return fortranProgram;
  const { globals, entities, headers } = cProgram(project, selection, inputs, fortran);
  return {
    ...fortranProgram,
    globals: [...fortranProgram.globals, ...globals],
    entities: { ...fortranProgram.entities, ...entities },
    headers,
  };
}
