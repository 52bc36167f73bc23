/** The package's type stubs: one for the package, and one for each module. */

import type { Entry, MemberPlan, Plan } from "../../policy/plan.js";
import { lookUp, named, supportModule } from "../../policy/signatures/annotation.js";
import { isReadOnly, memberType } from "../../policy/signatures/classes.js";
import type { TextFile } from "../../toolchain/recipe.js";
import { type FunctionTexts, memberDoc } from "../docstrings.js";
import { banner } from "../symbols.js";
import { enumerationStub, nullStub } from "./c.js";
import { blockStub, classStub, errorStub, errorsOf, typeCheckOnly } from "./classes.js";
import { definitionsOf, defs, protocolStub } from "./functions.js";
import { findHomes } from "./homes.js";
import { Scope } from "./scope.js";
import { supportStub } from "./support.js";
import { docstring, listed } from "./text.js";
import { tupleStub } from "./tuples.js";

/** Fortran's overloads may overlap as Python types, and its overrides and operators need not follow Python's rules. */
const settings = '# mypy: disable-error-code="assignment, misc, overload-cannot-match, overload-overlap, override"';

function variableStub(name: string, member: MemberPlan, scope: Scope): string {
  const type = memberType(member);
  const line = `${name}: ${scope.spell(isReadOnly(member) ? named("typing", "Final", type) : type)}`;
  const doc = memberDoc(member, scope.plan);
  return doc ? `${line}\n${docstring(doc)}` : line;
}

function entryStubs(entry: Entry, scope: Scope): string[] {
  const { name, key } = entry;
  if ("namespace" in entry)
    return [entry.tag === "namespace" ? blockStub(name, entry.namespace, scope) : enumerationStub(entry, scope)];
  if (entry.tag === "tuple") return [tupleStub(entry.tuple, scope)];
  if (entry.tag === "member") return [variableStub(name, lookUp(scope.plan.members, key), scope)];
  const home = scope.homes[entry.tag].get(key);
  if (home && (home.module !== scope.namespace.name || home.name !== name)) {
    scope.bring(`.${home.module}`, home.name, name);
    return [];
  }
  if (entry.tag === "class") return [classStub(name, lookUp(scope.plan.classes, key), scope)];
  return [defs(name, definitionsOf(lookUp(scope.plan.functions, key), scope), scope)];
}

/** What only the package has: its error, its modules, and the classes that no namespace names. */
function packageStubs(scope: Scope): string[] {
  const { plan, homes } = scope;
  for (const { name } of plan.modules) scope.bring(".", name, name);
  const listedKeys = new Set(plan.root.entries.flatMap(({ tag, key }) => (tag === "class" ? [key] : [])));
  const unnamed = [...homes.class].filter(([key, { module }]) => module === "" && !listedKeys.has(key));
  const classes = unnamed.map(([key, { name }]) => classStub(name, lookUp(plan.classes, key), scope));
  return [
    ...classes.map((stub) => typeCheckOnly(stub, scope)),
    ...errorsOf(plan).map((name) => errorStub(name, scope)),
  ];
}

function namespaceStub(scope: Scope): string {
  const { namespace, plan } = scope;
  const names = namespace.entries.map(({ name }) => name);
  const stubs = namespace.entries.flatMap((entry) => entryStubs(entry, scope));
  if (namespace === plan.root) {
    stubs.push(...packageStubs(scope));
    names.push(...errorsOf(plan), ...plan.modules.map(({ name }) => name));
  }
  if (namespace === plan.root && plan.headers.length > 0) {
    stubs.push(nullStub(scope));
    names.push("NULL");
  }
  const protocols: string[] = [];
  // One protocol may name another, which this loop then reaches too.
  for (const [key, name] of scope.protocols) protocols.push(typeCheckOnly(protocolStub(name, key, scope), scope));
  const quoted = names.map((name) => `"${name}"`);
  const all = listed("__all__ = [", quoted, "]");
  const parts = [
    `# ${banner}\n${settings}`,
    namespace.doc && docstring(namespace.doc),
    scope.importLines().join("\n"),
    all,
  ];
  return [...parts, ...protocols, ...stubs]
    .filter(Boolean)
    .map((part) => `${part}\n`)
    .join("\n");
}

export function emitStubs(plan: Plan, texts: FunctionTexts): TextFile[] {
  const homes = findHomes(plan);
  return [
    { path: "py.typed", text: "" },
    { path: `${supportModule.slice(1)}.pyi`, text: `# ${banner}\n\n${supportStub}` },
    ...[plan.root, ...plan.modules].map((namespace) => ({
      path: `${namespace.name || "__init__"}.pyi`,
      text: namespaceStub(new Scope(plan, texts, homes, namespace)),
    })),
  ];
}
