/** Decides which C files are wrapped and which only compiled, and what counts as the library's own. */
import { dirname, join, sep } from "node:path";
import type { CFile } from "../parsers/c/ast.js";
import { type ParsedC, parseC } from "../parsers/c/index.js";
import type { FortranFile } from "../parsers/fortran/ast.js";
import { duplicateSymbols } from "../semantics/c/symbols.js";
import { type Diagnostic, diagnostic, hasErrors } from "../source/diagnostic.js";
import { limits } from "../source/limits.js";
import { usualFlags } from "../toolchain/flags.js";
import { type Input, identityOf } from "./discover.js";
import type { Project } from "./project.js";
import { includedBy } from "./select.js";

export interface CSelection {
  /** The headers that no other includes; with no header, the `.c` files. */
  readonly wrapped: readonly CFile[];
  /** The `.c` files that are compiled on their own. Of one that is not valid C here, only the compiler may judge. */
  readonly compiled: readonly { readonly file: CFile; readonly understood: boolean }[];
  isOwn(path: string): boolean;
  readonly diagnostics: readonly Diagnostic[];
}

interface Read extends ParsedC {
  readonly input: Input;
  readonly identity: string;
  readonly included: ReadonlySet<string>;
}

/** Fortran's include files often end in `.h` too. */
export function cInputs(inputs: readonly Input[], fortran: readonly FortranFile[]): Input[] {
  const included = includedBy(fortran);
  return inputs.filter(({ kind, path }) => (kind === "c" || kind === "header") && !included.has(identityOf(path)));
}

export function readC(project: Project, inputs: readonly Input[], fortran: readonly FortranFile[]): CSelection {
  const all = cInputs(inputs, fortran);
  const headers = all.filter(({ kind }) => kind === "header");
  const sources = all.filter(({ kind }) => kind === "c" && project.settings.compile);
  const diagnostics: Diagnostic[] = [];
  const mixed = inputs.some(({ kind }) => kind === "fortran" || kind === "c++");
  const own = { header: ownership(project, headers), c: ownership(project, sources) };
  const units = readRoots(project, sources, own.c);
  const includedIn = (reads: readonly Read[]): Set<string> => new Set(reads.flatMap(({ included }) => [...included]));
  const fragments = includedIn(units.filter((unit) => !hasErrors(unit.diagnostics)));
  const roots = readRoots(project, headers, own.header).filter((read) => {
    const fault = read.diagnostics.find(({ severity }) => severity === "error");
    if (!fault || read.input.named || !(mixed || fragments.has(read.identity))) return true;
    diagnostics.push(diagnostic("c-header-skipped", `${read.input.path} is skipped: ${fault.message}`, fault.at));
    return false;
  });
  const wrapsSources = roots.length === 0;
  const inHeaders = includedIn(roots);
  const libraries = units
    .filter(({ identity }) => !inHeaders.has(identity))
    .filter(({ input, file }) => {
      const main = file.declarations.find(({ name, defined }) => name === "main" && defined);
      if (!main || input.named) return true;
      diagnostics.push(diagnostic("main-program-skipped", `${input.path} has a main program, and is skipped`, main.at));
      return false;
    });
  const wrapped = wrapsSources ? libraries : roots;
  const understood = libraries.flatMap((read) => (hasErrors(read.diagnostics) ? [] : read.file));
  const compiled = wrapsSources ? [] : libraries;
  // The compiler would look in the same folders. Without one, a source that is only compiled does not matter.
  const unfound = compiled.flatMap((read) => read.diagnostics.filter(({ code }) => code === "missing-include"));
  if (unfound.length > 0 && project.compilerIfAny("c")) diagnostics.push(...unfound.slice(0, limits.faultsPerFile));
  return {
    wrapped: wrapped.map(({ file }) => file),
    compiled: compiled.map((read) => ({ file: read.file, understood: !hasErrors(read.diagnostics) })),
    isOwn: wrapsSources ? own.c : own.header,
    diagnostics: [...diagnostics, ...wrapped.flatMap((read) => read.diagnostics), ...duplicateSymbols(understood)],
  };
}

/** Parses the files, but for those that another of them includes. What only a program includes is kept. */
function readRoots(project: Project, inputs: readonly Input[], isOwn: (path: string) => boolean): Read[] {
  const reads: Read[] = [];
  const hidden = new Set<string>();
  for (const input of inputs) {
    const identity = identityOf(input.path);
    if (hidden.has(identity)) continue;
    const parsed = parseC(project.sources, input.path, project.cOptions(input.path, usualFlags), isOwn);
    const included = includedBy([{ includes: parsed.file.includes.map(({ path }) => path) }]);
    reads.push({ ...parsed, input, identity, included });
    if (parsed.file.declarations.some(({ name }) => name === "main")) continue;
    // Headers that include one another must not hide the first of them.
    for (const other of included) if (other !== identity) hidden.add(other);
  }
  return reads.filter(({ identity }) => !hidden.has(identity));
}

/** A library's own files are the given ones, and all below their folders, unless such a folder is the system's. */
function ownership(project: Project, inputs: readonly Input[]): (path: string) => boolean {
  if (inputs.length === 0) return () => false;
  const given = new Set(inputs.map(({ path }) => identityOf(path)));
  const system = project.cProbe().searchPaths.system.map(identityOf);
  const folders = [...new Set([...given].map((path) => dirname(path)))];
  const within = (path: string, folder: string): boolean => `${path}${sep}`.startsWith(join(folder, sep));
  const known = new Map<string, boolean>();
  const decide = (path: string): boolean =>
    given.has(path) ||
    folders.some(
      (folder) => within(path, folder) && !system.some((other) => within(path, other) && within(other, folder)),
    );
  return (path) => {
    const own = known.get(path) ?? decide(identityOf(path));
    known.set(path, own);
    return own;
  };
}
