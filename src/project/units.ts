/** The users' files as a compiler must take them. */

import { readFileSync } from "node:fs";
import { extname } from "node:path";
import type { CFile } from "../parsers/c/ast.js";
import type { FortranFile, MainProgram } from "../parsers/fortran/ast.js";
import { fail } from "../source/diagnostic.js";
import { readSource } from "../source/read.js";
import type { SourceMap } from "../source/source-map.js";
import type { Unit } from "../toolchain/recipe.js";
import { type Input, identityOf } from "./discover.js";
import { unmetWants } from "./needs.js";
import type { Project } from "./project.js";
import type { CSelection } from "./read-c.js";
import { includedBy, mainProgram } from "./select.js";

/** Modules before their users, and otherwise in path order. */
export function dependencyOrder(files: readonly FortranFile[]): FortranFile[] {
  const providers = new Map(files.flatMap((file) => file.provides.map((name) => [name, file])));
  const ordered = new Set<FortranFile>();
  const open: FortranFile[] = [];
  const visit = (file: FortranFile): void => {
    if (ordered.has(file)) return;
    open.push(file);
    for (const { name, at, intrinsic } of file.requires) {
      const provider = intrinsic ? undefined : providers.get(name);
      if (provider && !ordered.has(provider) && open.includes(provider)) {
        const circle = [...open.slice(open.indexOf(provider)), provider].map(({ path }) => path);
        fail("module-cycle", `module ${name} is used in a circle of files: ${circle.join(" -> ")}`, at);
      }
      if (provider) visit(provider);
    }
    ordered.add(open.pop() as FortranFile);
  };
  files.forEach(visit);
  return [...ordered];
}

/** Lines stay where they are, and so do directives, which may pair with others outside the program. */
function withoutProgram(sources: SourceMap, path: string, program: MainProgram): string {
  const lineOf = (at: number): number => {
    const { includedFrom } = sources.fileOf(at);
    return includedFrom === undefined ? sources.expansion(at).line : lineOf(includedFrom);
  };
  const [first, last] = [lineOf(program.at), lineOf(program.endAt - 1)];
  const isKept = (line: string, index: number, lines: string[]): boolean =>
    index + 1 < first ||
    index + 1 > last ||
    /^#(?! *include)/.test(line) ||
    (!!lines[index - 1]?.endsWith("\\") && isKept(lines[index - 1] ?? "", index - 1, lines));
  return readFileSync(path, "latin1")
    .replace(/^\xEF\xBB\xBF/, "")
    .split(/\r?\n/)
    .map((line, index, lines) => (isKept(line, index, lines) ? line : ""))
    .join("\n");
}

/** The suffixes that both compilers know. */
const knownSuffix = /^\.(f|for|f90|f95|f03|f08|F|FOR|F90|F95|F03|F08)$/;

function fortranUnit(project: Project, file: FortranFile): Unit {
  const program = mainProgram(file);
  const language = ["-x", file.preprocessed ? "f95-cpp-input" : "f95", `-f${file.form}-form`];
  return {
    path: file.path,
    language: "fortran",
    flags: [...project.ownFlags(file.path), ...(knownSuffix.test(extname(file.path)) ? [] : language)],
    text: program && withoutProgram(project.sources, file.path, program),
    preprocessed: file.preprocessed,
    includes: file.includes,
    provides: file.provides,
    requires: file.requires.filter(({ intrinsic }) => !intrinsic).map(({ name }) => name),
  };
}

function foreignUnit(project: Project, path: string, language: "c" | "c++"): Unit {
  return {
    path,
    language,
    flags: project.ownFlags(path),
    preprocessed: true,
    includes: [],
    provides: [],
    requires: [],
  };
}

/** The compiler's own list of headers would not show a new one that hides another. */
export function cUnit(project: Project, { path, includes }: CFile): Unit {
  return { ...foreignUnit(project, path, "c"), includes: [...new Set(includes.map((included) => included.path))] };
}

/** C++ is never wrapped, so it is compiled only if it is named, a C header may declare it, or Fortran calls into it. */
export function cxxFiles(
  project: Project,
  inputs: readonly Input[],
  fortran: readonly FortranFile[],
  c: CSelection,
): string[] {
  const included = includedBy(fortran);
  const candidates = inputs
    .filter(({ kind, path }) => kind === "c++" && !included.has(identityOf(path)))
    .map((input) => ({ ...input, text: readSource(project.sources, input.path).text }))
    .filter(({ named, text }) => named || !/^(int\s+)?main\s*\(/m.test(text));
  const wants = candidates.length > 0 ? unmetWants(fortran) : new Set();
  const isCalled = candidates.some(({ text }) =>
    [...text.matchAll(/\b(\w+?)_?\s*\([^;{}()]*\)\s*(?:noexcept\s*)?\{/g)].some(
      ([, name = ""]) => !/^(if|while|for)$/.test(name) && wants.has(`procedure ${name.toLowerCase()}`),
    ),
  );
  const hasHeader = c.wrapped.some(({ path }) => path.endsWith(".h"));
  return candidates.filter(({ named }) => named || hasHeader || isCalled).map(({ path }) => path);
}

export function compilationUnits(
  project: Project,
  inputs: readonly Input[],
  files: readonly FortranFile[],
  c: CSelection,
): Unit[] {
  const fortran = dependencyOrder(files).map((file) => fortranUnit(project, file));
  if (!project.settings.compile) return fortran.filter(({ provides }) => provides.length > 0);
  return [
    ...fortran,
    ...c.compiled.map(({ file }) => cUnit(project, file)),
    ...cxxFiles(project, inputs, files, c).map((path) => foreignUnit(project, path, "c++")),
  ];
}
