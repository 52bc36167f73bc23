/** Lowers what the modules and files make public, and all that it leads to, into the IR. */
import { attempt, recover } from "../../../source/attempt.js";
import { type Diagnostic, diagnostic } from "../../../source/diagnostic.js";
import type { CommonLayout, Data, Entity, EntityId, Export, Module, Program } from "../../ir.js";
import { foreignConstant } from "../constants/evaluate.js";
import { is } from "../constants/value.js";
import { blockDoc, moduleDoc, objectDoc } from "../docs/document.js";
import { definitionOf, labelOf, withContained } from "../scopes/link.js";
import { interfaceOf, resolveProcedure } from "../scopes/resolve.js";
import {
  type AnySymbol,
  type Environment,
  type ForeignSymbol,
  type GenericSymbol,
  has,
  type Identified,
  identify,
  newObject,
  type ObjectSymbol,
  type ProcedureSymbol,
  type Scope,
} from "../scopes/symbols.js";
import { isPublic } from "../scopes/uses.js";
import { dataOf } from "../typing/declared.js";
import { integer, numberType } from "../typing/kinds.js";
import { type Lowering, moduleOf } from "./context.js";
import { lowerData } from "./data.js";
import { lowerDeclaredLike, lowerProcedure } from "./procedures.js";
import { lowerRecord } from "./records.js";

export interface Lowered {
  readonly program: Program;
  /** The symbol behind each entity that has one. */
  readonly symbols: ReadonlyMap<EntityId, Identified>;
}

interface ProgramLowering extends Lowering {
  readonly entities: Map<EntityId, Entity>;
}

export function lowerProgram(
  units: readonly Scope[],
  environment: Environment,
  callbackOf: Lowering["callbackOf"],
): Lowered {
  const modules = units.filter(({ kind }) => kind === "module");
  const fronts = publicInterfaces(modules);
  const symbols = new Map<EntityId, Identified>();
  const noted = new Set<string>();
  const lowering: ProgramLowering = {
    entities: new Map(),
    callbackOf,
    add: (entity) => void lowering.entities.set(entity.id, entity),
    refer: (symbol) => {
      const definition = declaresExternal(symbol) ? externalDefinition(symbol) : undefined;
      const chosen = (symbol.tag !== "type" && fronts.get(definition ?? symbol)) || definition || symbol;
      const id = identify(chosen);
      symbols.set(id, chosen);
      return id;
    },
    note: (reason: Diagnostic) => {
      const key = `${reason.at} ${reason.code}`;
      if (reason.severity === "error" && !noted.has(key)) environment.diagnostics.push(reason);
      noted.add(key);
    },
  };
  const lowered = modules.map((module) => lowerModule(module, lowering));
  const globals = units.flatMap((unit) => globalsOf(unit, lowering));
  // A polymorphic object may be of a type that nothing public leads to.
  for (const unit of units.filter((scope) => moduleOf(scope) !== undefined)) {
    for (const symbol of unit.symbols.values()) if (symbol.tag === "type") lowering.refer(symbol);
  }
  // Lowering an entity may add others to the map, and the loop reaches those too.
  for (const [id, symbol] of symbols) lowering.entities.set(id, lowerSymbol(id, symbol, lowering));
  // Without a prototype, so that a procedure may be called `constructor`.
  const entities = Object.assign(Object.create(null), Object.fromEntries(lowering.entities));
  return { program: { modules: lowered, globals, entities }, symbols };
}

/** Whether a module declares it as an external procedure. */
function declaresExternal(symbol: AnySymbol): symbol is ProcedureSymbol | ObjectSymbol {
  if (symbol.tag === "procedure")
    return (
      symbol.role === "interface" &&
      symbol.inner.host?.symbols.get(symbol.name) === symbol &&
      symbol.inner.host.kind === "module"
    );
  return (
    symbol.tag === "object" && symbol.scope.kind === "module" && has(symbol, "external") && !has(symbol, "pointer")
  );
}

function externalDefinition(symbol: ProcedureSymbol | ObjectSymbol): ProcedureSymbol | undefined {
  const definition = definitionOf(symbol);
  return definition?.inner.host ? undefined : definition;
}

/** For each external procedure, the first public interface that a module gives it: the one entity that it is. */
function publicInterfaces(modules: readonly Scope[]): Map<Identified, Identified> {
  const fronts = new Map<Identified, Identified>();
  for (const module of modules) {
    for (const [name, symbol] of module.symbols) {
      if (!declaresExternal(symbol) || !isPublic(module, name) || (symbol.tag === "object" && !symbol.interface))
        continue;
      const definition = externalDefinition(symbol);
      if (definition && !fronts.has(definition)) fronts.set(definition, symbol);
    }
  }
  return fronts;
}

function lowerModule(module: Scope, lowering: ProgramLowering): Module {
  const exports: Export[] = [];
  for (const [name, { symbol, generics }] of module.exports?.names ?? []) {
    // A specific with the name of its generic is reached through the generic.
    const own =
      symbol && (generics.length === 0 || symbol.tag === "type") ? exportedEntity(symbol, lowering) : undefined;
    if (own !== undefined) exports.push({ name, entity: own });
    const generic = lowerGeneric(generics, module, name, lowering);
    if (generic !== undefined) exports.push({ name, entity: generic });
  }
  const { name, node } = module;
  return { name, at: node?.at ?? 0, doc: node ? moduleDoc(node) : "", exports };
}

function exportedEntity(symbol: AnySymbol, lowering: ProgramLowering): EntityId | undefined {
  if (symbol.tag === "foreign") return lowerForeignConstant(symbol, lowering);
  if (symbol.tag === "namelist" || symbol.tag === "unusable") return undefined;
  return symbol.tag === "object" && has(symbol, "intrinsic") ? undefined : lowering.refer(symbol);
}

/** An integer constant that a module takes by name from one without a source, and passes on. */
function lowerForeignConstant(symbol: ForeignSymbol, { entities }: ProgramLowering): EntityId | undefined {
  if (!symbol.exporter) return undefined;
  const { name, at, scope } = symbol.exporter;
  const constant = foreignConstant(symbol, scope.environment);
  if (!constant || typeof constant.value === "string") return undefined;
  const { value, kind } = constant;
  const id = `${scope.name}::${name}`;
  const bounds = is(value, "array") ? [{ lower: integer(1), upper: integer(value.elements.length) }] : undefined;
  const data: Data = {
    ...dataOf(newObject(name, at, scope)),
    type: numberType("integer", kind, scope.environment.target, at),
    shape: bounds ? { tag: "explicit", bounds } : { tag: "scalar" },
  };
  entities.set(id, { tag: "constant", id, name, module: scope.name, at, doc: "", data });
  return id;
}

/** A module that adds nothing to a generic shares the entity of the module that declares it. */
function lowerGeneric(
  parts: readonly GenericSymbol[],
  module: Scope,
  local: string,
  lowering: ProgramLowering,
): EntityId | undefined {
  const last = parts.at(-1);
  if (!last) return undefined;
  const there = last.scope.exports?.names.get(last.name)?.generics ?? [];
  const unchanged = there.length === parts.length && there.every((part) => parts.includes(part));
  const [owner, name] = unchanged ? [last.scope.name, last.name] : [module.name, local];
  const id = `${owner}::generic(${name})`;
  if (lowering.entities.has(id)) return id;
  const specifics = new Set<EntityId>();
  for (const { scope, specifics: listed } of parts) {
    for (const specific of listed) {
      recover(
        () =>
          void specifics.add(lowering.refer(specific.tag === "name" ? resolveProcedure(scope, specific) : specific)),
        lowering.note,
      );
    }
  }
  const docs = parts.flatMap(({ comments }) => comments.map(blockDoc)).filter((doc) => doc !== "");
  const doc = [...new Set(docs)].join("\n\n");
  lowering.entities.set(id, { tag: "generic", id, name, module: owner, at: last.at, doc, specifics: [...specifics] });
  return id;
}

function globalsOf(unit: Scope, lowering: ProgramLowering): Export[] {
  const globals = unit.headings.map((heading) => ({ name: heading.name, entity: lowering.refer(heading) }));
  for (const scope of withContained(unit)) {
    for (const [name, { at }] of scope.commons) {
      const id = `/${name}/`;
      if (lowering.entities.has(id)) continue;
      lowering.add({ tag: "common", id, module: undefined, at, doc: "", ...lowerCommon(name, scope, lowering) });
      globals.push({ name, entity: id });
    }
  }
  return globals;
}

function lowerCommon(name: string, scope: Scope, lowering: Lowering): CommonLayout {
  const members = scope.commons.get(name)?.members.map((member) => lowerData(member, objectDoc(member), lowering));
  return { name, members: members ?? [], bindName: labelOf(scope.commonBinds.get(name), name, scope) };
}

function commonAround(symbol: ObjectSymbol, lowering: Lowering): CommonLayout | undefined {
  if (!has(symbol, "common")) return undefined;
  const [name] = [...symbol.scope.commons].find(([, { members }]) => members.includes(symbol)) ?? [];
  return name === undefined ? undefined : lowerCommon(name, symbol.scope, lowering);
}

function lowerSymbol(id: EntityId, symbol: Identified, lowering: Lowering): Entity {
  if (symbol.tag === "procedure") return lowerProcedure(id, symbol, lowering);
  if (symbol.tag === "type") return lowerRecord(id, symbol, lowering);
  const { name, at } = symbol;
  const external = has(symbol, "external") && !has(symbol, "pointer");
  const like = external ? attempt(() => interfaceOf(symbol)) : undefined;
  if (like) return lowerDeclaredLike(id, symbol, like, lowering);
  const data = lowerData(symbol, objectDoc(symbol), lowering);
  const declared = { id, name, module: moduleOf(symbol.scope), at, doc: data.doc };
  if (has(symbol, "parameter")) return { tag: "constant", ...declared, data };
  const common = commonAround(symbol, lowering);
  if (!external || data.type.tag === "unknown")
    return { tag: "variable", ...declared, data, protected: has(symbol, "protected"), common };
  const help = "Give it an interface block, or add the source that defines it.";
  const reason = diagnostic("unknown-type", `the external procedure '${name}' has no interface`, at, { help });
  return { tag: "variable", ...declared, data: { ...data, type: { tag: "unknown", reason } }, protected: true };
}
