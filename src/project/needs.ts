/** What Fortran files offer to one another and ask of one another, as far as their syntax tells. */
import type { Declaration, FortranFile, Procedure, ProgramUnit } from "../parsers/fortran/ast.js";

/** A name with what it is for: `module points`, `procedure dgemm` or `common state` (its initial values). */
type Want = string;

function libraryUnits(file: FortranFile): ProgramUnit[] {
  return file.units.filter(({ tag }) => tag !== "program");
}

function commonBlocks(declarations: readonly Declaration[]): Want[] {
  return declarations.flatMap((found) => (found.tag === "common" ? [`common ${found.name}`] : []));
}

function headings(procedure: Procedure): Want[] {
  return [procedure, ...procedure.entries].map(({ name }) => `procedure ${name}`);
}

function offers(file: FortranFile): Want[] {
  const global = (unit: ProgramUnit): Want[] => {
    if (unit.tag === "block-data") return commonBlocks(unit.declarations);
    return "entries" in unit ? headings(unit) : [];
  };
  return [...file.provides.map((name) => `module ${name}`), ...file.units.flatMap(global)];
}

function declaredProcedures(found: Declaration): string[] {
  if (found.tag === "interface" && !found.abstract) {
    const label = ({ bind }: Procedure): string[] =>
      bind?.name?.tag === "string" ? [bind.name.value.toLowerCase()] : [];
    return found.bodies.flatMap((body) => [body.name, ...label(body)]);
  }
  const isExternal =
    found.tag === "attribute"
      ? found.attribute.tag === "external"
      : found.tag === "variables" && found.attributes.some(({ tag }) => tag === "external");
  return (isExternal || found.tag === "procedures") && "entities" in found
    ? found.entities.map(({ name }) => name)
    : [];
}

/** The names that a scope gives a meaning of its own, so that `name(...)` is no call of an external procedure. */
function localNames(unit: ProgramUnit): string[] {
  const declared = unit.declarations.flatMap((found) => {
    if (found.tag === "type" || (found.tag === "interface" && found.name)) return [found.name ?? ""];
    return "entities" in found ? found.entities.filter(({ shape }) => shape).map(({ name }) => name) : [];
  });
  return [
    ...declared,
    ...unit.procedures.map(({ name }) => name),
    ...("dummies" in unit ? unit.dummies.map(({ name }) => name) : []),
  ];
}

function calledNames(unit: ProgramUnit): string[] {
  const statements = "body" in unit ? unit.body.flatMap((item) => (item.tag === "text" ? [item.text] : [])) : [];
  const code = statements
    .join("\n")
    .replace(/'[^'\n]*'|"[^"\n]*"|% *\w+/g, "")
    .toLowerCase();
  return [...code.matchAll(/\bcall *([a-z]\w*)|\b([a-z]\w*) *\(/g)].map(
    ([, called, applied]) => called ?? applied ?? "",
  );
}

function unitWants(unit: ProgramUnit, isOuter: (name: string) => boolean): Want[] {
  const locals = new Set(localNames(unit));
  const isKnown = (name: string): boolean => locals.has(name) || isOuter(name);
  const used = [...unit.declarations.flatMap(declaredProcedures), ...calledNames(unit)];
  return [
    ...commonBlocks(unit.declarations),
    ...used.filter((name) => !isKnown(name)).map((name) => `procedure ${name}`),
    ...unit.procedures.flatMap((inner) => unitWants(inner, isKnown)),
  ];
}

/** What the files ask for and none of them offers. It errs towards too much: intrinsic functions are among it. */
export function unmetWants(files: readonly FortranFile[]): Set<Want> {
  const units = files.flatMap(libraryUnits);
  const moduleProcedures = units.flatMap((unit) => (unit.tag === "module" ? unit.procedures : []));
  const fromModules = new Set(moduleProcedures.map(({ name }) => name));
  const used = files.flatMap(({ requires }) => requires.map(({ name }) => `module ${name}`));
  const wants = new Set([...used, ...units.flatMap((unit) => unitWants(unit, (name) => fromModules.has(name)))]);
  for (const offer of files.flatMap(offers)) wants.delete(offer);
  return wants;
}

/** Those of `spare` that `wrapped` cannot do without, directly or through one another. */
export function neededFiles(wrapped: readonly FortranFile[], spare: readonly FortranFile[]): FortranFile[] {
  const candidates = spare.filter((file) => offers(file).length > 0);
  const needed: FortranFile[] = [];
  while (needed.length < candidates.length) {
    const wants = unmetWants([...wrapped, ...needed]);
    const modules = new Set([...wrapped, ...needed].flatMap(({ provides }) => provides));
    // A submodule is never asked for by name, yet its ancestor is not whole without it.
    const completes = (name: string): boolean => !modules.has(name) && modules.has(name.replace(/:.*/, ""));
    const next = candidates.find(
      (file) => offers(file).some((offer) => wants.has(offer)) || file.provides.some(completes),
    );
    if (!next) break;
    needed.push(next);
  }
  return needed;
}
