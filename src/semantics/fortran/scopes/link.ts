/** Ties the units of all files into one program. */
import type * as ast from "../../../parsers/fortran/ast.js";
import { attempt } from "../../../source/attempt.js";
import { type Diagnostic, diagnostic } from "../../../source/diagnostic.js";
import type { Position } from "../../../source/source-map.js";
import { evaluateText } from "../constants/evaluate.js";
import { isSeparate } from "../syntax.js";
import { declareUnit } from "./declare.js";
import { resolve } from "./resolve.js";
import type { Environment, ObjectSymbol, ProcedureSymbol, Scope } from "./symbols.js";
import { exportsOf, sourceOf, usedBy } from "./uses.js";

/** The scopes of the program units in path order. Main programs are no part of a library. */
export function linkProgram(files: readonly ast.FortranFile[], environment: Environment): Scope[] {
  const units: Scope[] = [];
  for (const file of files) {
    for (const unit of file.units) {
      if (unit.tag === "program") continue;
      const scope = declareUnit(unit, { file, environment });
      if (unit.tag === "module" || unit.tag === "submodule" ? addModule(unit, scope) : true) units.push(scope);
    }
  }
  for (const module of inUseOrder(environment)) {
    const parent = module.node?.tag === "submodule" ? environment.modules.get(parentKey(module.node)) : undefined;
    if (parent?.exports) module.host = parent;
    module.exports = exportsOf(module);
  }
  for (const scope of units.flatMap(withContained)) {
    usedBy(scope);
    for (const procedure of scope.headings) addDefinition(procedure);
  }
  return units;
}

export function withContained(scope: Scope): Scope[] {
  return [scope, ...scope.contained.flatMap(withContained)];
}

function twice(code: "duplicate-module" | "duplicate-symbol", what: string, at: Position, first: Position): Diagnostic {
  return diagnostic(code, `${what} is defined twice`, at, { notes: [{ message: "first defined here", at: first }] });
}

function addModule(unit: ast.Module | ast.Submodule, scope: Scope): boolean {
  const { modules, diagnostics } = scope.environment;
  const key = unit.tag === "module" ? unit.name : `${unit.ancestor}:${unit.name}`;
  const first = modules.get(key)?.node;
  if (first) diagnostics.push(twice("duplicate-module", `${unit.tag} '${unit.name}'`, unit.at, first.at));
  else modules.set(key, scope);
  return !first;
}

function parentKey({ ancestor, parent }: ast.Submodule): string {
  return parent === undefined ? ancestor : `${ancestor}:${parent}`;
}

function needsOf(module: Scope): { readonly needed: Scope | undefined; readonly at: Position }[] {
  const { node, environment } = module;
  const uses = withContained(module).flatMap((scope) => scope.uses);
  const needs = uses.map((use) => ({ needed: sourceOf(module, use), at: use.at }));
  if (node?.tag === "submodule") needs.push({ needed: environment.modules.get(parentKey(node)), at: node.at });
  return needs.reverse();
}

/** Each module after those that it needs. The search keeps its own stack, as a chain of modules may be long. */
function inUseOrder({ modules, diagnostics }: Environment): Set<Scope> {
  const order = new Set<Scope>();
  const entered = new Set<Scope>();
  for (const start of modules.values()) {
    const path = entered.has(start) ? [] : [{ module: start, needs: needsOf(start) }];
    for (let top = path.at(-1); top; top = path.at(-1)) {
      entered.add(top.module);
      const need = top.needs.pop();
      if (!need) {
        order.add(top.module);
        path.pop();
      } else if (need.needed && !entered.has(need.needed)) {
        path.push({ module: need.needed, needs: needsOf(need.needed) });
      } else if (need.needed && !order.has(need.needed)) {
        const circle = path.slice(path.findIndex(({ module }) => module === need.needed));
        const names = [...circle.map(({ module }) => module.name), need.needed.name].join(" -> ");
        diagnostics.push(diagnostic("circular-use", `modules use one another in a circle: ${names}`, need.at));
      }
    }
  }
  return order;
}

function addDefinition(procedure: ProcedureSymbol): void {
  const { host, environment } = procedure.inner;
  if (host && isSeparate(procedure.node)) implement(procedure, host);
  if (host && !procedure.heading.bind) return;
  if (host?.kind === "procedure" || bindName(procedure) === "") return;
  const name = linkName(procedure);
  const first = environment.definitions.get(name);
  const what = `'${bindName(procedure) ?? procedure.name}'`;
  if (first) environment.diagnostics.push(twice("duplicate-symbol", what, procedure.at, first.at));
  else environment.definitions.set(name, procedure);
}

function implement(body: ProcedureSymbol, host: Scope): void {
  const declared = resolve(host, body.name);
  if (declared?.tag !== "procedure" || declared.role !== "separate") return;
  const first = declared.implementation;
  if (first) host.environment.diagnostics.push(twice("duplicate-symbol", `'${body.name}'`, body.at, first.at));
  declared.implementation ??= body;
  if (body.node.tag !== "module-procedure") return;
  body.dummies = declared.dummies;
  body.result = declared.result;
  for (const symbol of [...body.dummies, ...(body.result ? [body.result] : [])]) {
    body.inner.symbols.set(symbol.name, symbol);
  }
}

/** The binding label of a `bind(C)` procedure. It is empty where it has none or it cannot be worked out. */
export function bindName(symbol: ProcedureSymbol | ObjectSymbol): string | undefined {
  return symbol.tag === "procedure"
    ? labelOf(symbol.heading.bind, symbol.name, symbol.inner)
    : labelOf(symbol.bind, symbol.name, symbol.scope);
}

export function labelOf(bind: ast.Bind | undefined, name: string, scope: Scope): string | undefined {
  const label = bind?.name;
  if (!label) return bind && name;
  return attempt(() => evaluateText(label, scope).trim()) ?? "";
}

/** What an external procedure is linked by. A binding label is quoted, to keep it apart from a Fortran name. */
function linkName(symbol: ProcedureSymbol | ObjectSymbol): string {
  const label = bindName(symbol);
  return label === undefined ? symbol.name : `"${label}"`;
}

/** The body that runs when the procedure is called, if it is among the sources. */
export function definitionOf(symbol: ProcedureSymbol | ObjectSymbol): ProcedureSymbol | undefined {
  if (symbol.tag === "object") return symbol.scope.environment.definitions.get(linkName(symbol));
  if (symbol.role === "interface") return symbol.inner.environment.definitions.get(linkName(symbol));
  return symbol.role === "definition" ? symbol : symbol.implementation;
}
