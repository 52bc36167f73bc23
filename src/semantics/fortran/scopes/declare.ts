/** Fills scopes from declarations. Nothing is resolved or evaluated yet, so files may come in any order. */
import type * as ast from "../../../parsers/fortran/ast.js";
import { diagnostic } from "../../../source/diagnostic.js";
import type { Position } from "../../../source/source-map.js";
import { isSeparate, rootOf } from "../syntax.js";
import { applyAttribute, applyDeclaration, applyEntity } from "./attributes.js";
import {
  type AnySymbol,
  addFlag,
  type GenericSymbol,
  has,
  newObject,
  newScope,
  type ObjectSymbol,
  type ProcedureSymbol,
  type Scope,
} from "./symbols.js";

type Outer = Pick<Scope, "file" | "environment">;

export function declareUnit(unit: Exclude<ast.ProgramUnit, ast.MainProgram>, outer: Outer): Scope {
  if ("dummies" in unit) return declareProcedure(unit, "definition", outer, undefined);
  const scope = newScope(unit.tag, unit, outer, undefined);
  declareAll(scope, unit.declarations);
  declareContained(scope, unit.procedures);
  return scope;
}

export function declareBlock(declarations: readonly ast.Declaration[], host: Scope): Scope {
  const scope = newScope("block", undefined, host, host);
  declareAll(scope, declarations);
  return scope;
}

function declareProcedure(
  node: ast.Procedure,
  role: ProcedureSymbol["role"],
  outer: Outer,
  host: Scope | undefined,
): Scope {
  const inner = newScope(role === "definition" ? "procedure" : "interface", node, outer, host);
  if (role === "interface" || role === "abstract") inner.imports = new Set();
  for (const heading of [node, ...node.entries]) {
    const dummies = heading.dummies.map((dummy, index) => declareDummy(inner, dummy, heading.dummies, index));
    const { name, at } = heading;
    const result = node.tag === "function" ? objectIn(inner, heading.result ?? heading) : undefined;
    if (result) addFlag(result, "result");
    if (result && heading === node) result.type = node.type;
    inner.headings.push({
      tag: "procedure",
      name,
      at,
      role,
      heading,
      node,
      inner,
      dummies,
      result,
      implementation: undefined,
    });
  }
  declareAll(inner, node.declarations);
  declareContained(inner, node.procedures);
  if (!host) for (const own of inner.headings) if (!inner.symbols.has(own.name)) inner.symbols.set(own.name, own);
  return inner;
}

function declareDummy(scope: Scope, dummy: ast.Dummy, all: readonly ast.Dummy[], index: number): ObjectSymbol {
  if (dummy.name === "*") return newObject("*", dummy.at, scope);
  const first = scope.symbols.has(dummy.name) ? all.find(({ name }) => name === dummy.name) : undefined;
  if (first && first !== all[index]) reportDuplicate(scope, dummy, first.at);
  const symbol = objectIn(scope, dummy);
  addFlag(symbol, "dummy");
  return symbol;
}

function declareContained(scope: Scope, procedures: readonly ast.Procedure[]): void {
  for (const node of procedures) {
    const inner = declareProcedure(node, "definition", scope, scope);
    scope.contained.push(inner);
    // The name of a separate module procedure belongs to its interface. In a module, gfortran lets that be left out.
    const lacksInterface = scope.kind === "module" && node.tag !== "module-procedure" && !scope.symbols.has(node.name);
    if (!isSeparate(node) || lacksInterface) for (const heading of inner.headings) define(scope, heading);
  }
}

function declareAll(scope: Scope, declarations: readonly ast.Declaration[]): void {
  for (const declaration of declarations) declare(scope, declaration);
  // These may name what is declared further down, in the host or in another module.
  for (const declaration of declarations) {
    if (declaration.tag === "data") markInitialized(scope, declaration.objects);
    if (declaration.tag !== "attribute" || !mayBeAssociated(declaration.attribute)) continue;
    for (const { name } of declaration.entities) {
      const symbol = scope.symbols.get(name);
      if (symbol?.tag === "object") applyAttribute(symbol, declaration.attribute);
    }
  }
}

function mayBeAssociated({ tag }: ast.Attribute): boolean {
  return tag === "volatile" || tag === "asynchronous";
}

function declare(scope: Scope, declaration: ast.Declaration): void {
  switch (declaration.tag) {
    case "use":
      scope.uses.push(declaration);
      break;
    case "import":
      declareImport(scope, declaration.mode, declaration.names);
      break;
    case "implicit":
      scope.implicit.push(...declaration.rules);
      break;
    case "implicit-none":
      scope.implicitNone ||= declaration.type;
      break;
    case "variables":
    case "procedures":
      for (const entity of declaration.entities) {
        const symbol = objectIn(scope, entity);
        if (symbol.type && declaration.tag === "variables") reportDuplicate(scope, entity, symbol.at);
        applyDeclaration(symbol, declaration, entity);
        declareAccess(scope, entity, declaration.attributes);
      }
      break;
    case "attribute":
      declareAttribute(scope, declaration.attribute, declaration.entities);
      break;
    case "type":
      declareType(scope, declaration);
      break;
    case "interface":
      declareInterface(scope, declaration);
      break;
    case "generic":
      extendGeneric(scope, declaration, declaration.specifics);
      declareAccess(scope, declaration, declaration.attributes);
      break;
    case "enum":
      declareEnumerators(scope, declaration.enumerators);
      break;
    case "common":
      declareCommon(scope, declaration, declaration.entities);
      break;
    case "namelist": {
      const { name, at, entities } = declaration;
      if (!scope.symbols.has(name)) scope.symbols.set(name, { tag: "namelist", name, at, scope, members: [] });
      const group = scope.symbols.get(name);
      if (group?.tag === "namelist") for (const entity of entities) group.members.push(entity.name);
      break;
    }
    case "equivalence":
      for (const root of declaration.objects.map(rootOf)) if (root) objectIn(scope, root);
      break;
    case "cray-pointer": {
      addFlag(objectIn(scope, declaration.pointer), "cray-pointer");
      const pointee = objectIn(scope, declaration.pointee);
      addFlag(pointee, "cray-pointee");
      applyEntity(pointee, declaration.pointee);
      break;
    }
    case "structure":
      if (!scope.symbols.has(declaration.name)) {
        scope.symbols.set(declaration.name, { tag: "unusable", because: "is a DEC structure" });
      }
      break;
    case "data":
      break;
  }
}

function declareImport(scope: Scope, mode: "only" | "none" | "all" | undefined, names: readonly ast.Name[]): void {
  if (mode === "all" || (mode === undefined && names.length === 0)) scope.imports = "all";
  else if (mode !== undefined && scope.imports === "all") scope.imports = new Set();
  if (scope.imports !== "all") for (const { name } of names) scope.imports.add(name);
}

function declareAttribute(scope: Scope, attribute: ast.Attribute, entities: readonly ast.Entity[]): void {
  if (attribute.tag === "public" || attribute.tag === "private") {
    if (entities.length === 0) scope.defaultPublic = attribute.tag === "public";
    for (const entity of entities) declareAccess(scope, entity, [attribute]);
  } else if (!mayBeAssociated(attribute)) {
    if (attribute.tag === "save" && entities.length === 0) scope.savesAll = true;
    for (const entity of entities) {
      if (entity.name.startsWith("/")) {
        if (attribute.tag === "bind") scope.commonBinds.set(entity.name.slice(1, -1), attribute);
        continue;
      }
      const symbol = objectIn(scope, entity);
      applyAttribute(symbol, attribute);
      applyEntity(symbol, entity);
    }
  }
}

function declareAccess(scope: Scope, { name, at }: Named, attributes: readonly ast.Attribute[]): void {
  for (const { tag } of attributes) {
    if (tag === "public" || tag === "private") scope.access.set(name, { public: tag === "public", at });
  }
}

function declareType(scope: Scope, node: ast.DerivedType): void {
  const components = new Map<string, ObjectSymbol>();
  for (const declaration of node.components) {
    for (const entity of declaration.entities) {
      const earlier = components.get(entity.name);
      if (earlier) reportDuplicate(scope, entity, earlier.at);
      const component = newObject(entity.name, entity.at, scope);
      applyDeclaration(component, declaration, entity);
      components.set(entity.name, component);
    }
  }
  define(scope, { tag: "type", name: node.name, at: node.at, scope, node, components });
  declareAccess(scope, node, node.attributes);
}

function declareInterface(scope: Scope, { name, at, abstract, bodies, specifics, comments }: ast.Interface): void {
  const declared = bodies.flatMap((body) => {
    const role = abstract ? "abstract" : isSeparate(body) ? "separate" : "interface";
    return declareProcedure(body, role, scope, scope).headings;
  });
  for (const body of declared) {
    const earlier = scope.symbols.get(body.name);
    if (earlier?.tag === "object" && !earlier.type) attachInterface(earlier, body);
    else define(scope, body);
  }
  if (name !== undefined) extendGeneric(scope, { name, at, comments }, [...declared, ...specifics]);
}

/** A dummy procedure or procedure pointer whose interface is written out. */
function attachInterface(symbol: ObjectSymbol, body: ProcedureSymbol): ObjectSymbol {
  symbol.interface = body;
  addFlag(symbol, "external");
  return symbol;
}

function extendGeneric(
  scope: Scope,
  { name, at, comments }: Named & { readonly comments: ast.Comments },
  specifics: readonly GenericSymbol["specifics"][number][],
): void {
  const generic = scope.generics.get(name) ?? { name, at, scope, specifics: [], comments: [] };
  for (const specific of specifics) generic.specifics.push(specific);
  generic.comments.push(comments);
  scope.generics.set(name, generic);
}

/** An enumerator is a constant of C's `int`; without a value it is one more than the one before. */
function declareEnumerators(scope: Scope, enumerators: readonly ast.Entity[]): void {
  const kindNumber = scope.environment.target.intrinsicConstants.iso_c_binding?.c_int;
  let previous: ast.Name | undefined;
  for (const entity of enumerators) {
    const { name, at } = entity;
    const literal = (value: unknown): ast.Expression => ({ tag: "integer", at, digits: `${value}`, kind: undefined });
    const symbol = objectIn(scope, entity);
    addFlag(symbol, "parameter");
    symbol.type = { tag: "intrinsic", at, name: "integer", kind: literal(kindNumber), bytes: undefined };
    symbol.initializer = previous
      ? { tag: "binary", at, operator: "+", left: previous, right: literal(1) }
      : literal(0);
    symbol.alone = true;
    applyEntity(symbol, entity);
    previous = { tag: "name", at, name };
  }
}

function declareCommon(scope: Scope, { name, at }: Named, entities: readonly ast.Entity[]): void {
  const block = scope.commons.get(name) ?? { at, members: [] };
  scope.commons.set(name, block);
  for (const entity of entities) {
    const member = objectIn(scope, entity);
    addFlag(member, "common");
    applyEntity(member, entity);
    block.members.push(member);
  }
}

function markInitialized(scope: Scope, objects: readonly ast.ListItem[]): void {
  for (const object of objects) {
    if (object.tag === "implied-do") {
      markInitialized(scope, object.items);
      continue;
    }
    const root = rootOf(object);
    if (root) addFlag(objectIn(scope, root), "save");
  }
}

interface Named {
  readonly name: string;
  readonly at: Position;
}

/** The object of that name in this very scope, made if this is its first mention. */
function objectIn(scope: Scope, { name, at }: Named): ObjectSymbol {
  const earlier = scope.symbols.get(name);
  if (earlier?.tag === "object") return earlier;
  const symbol = newObject(name, at, scope);
  if (earlier?.tag === "procedure" && earlier.role === "interface") attachInterface(symbol, earlier);
  else if (earlier && "at" in earlier) reportDuplicate(scope, symbol, earlier.at);
  scope.symbols.set(name, symbol);
  return symbol;
}

function define(scope: Scope, symbol: AnySymbol & Named): void {
  const earlier = scope.symbols.get(symbol.name);
  // Compilers let `external` name a procedure that is defined in the same scope.
  const harmless = earlier?.tag === "object" && has(earlier, "external") && !has(earlier, "dummy");
  if (earlier && "at" in earlier && !harmless) reportDuplicate(scope, symbol, earlier.at);
  else scope.symbols.set(symbol.name, symbol);
}

function reportDuplicate(scope: Scope, { name, at }: Named, earlier: Position): void {
  const notes = [{ message: "first declared here", at: earlier }];
  scope.environment.diagnostics.push(diagnostic("duplicate-declaration", `'${name}' is declared twice`, at, { notes }));
}
