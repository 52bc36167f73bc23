/** The classes of a stub: derived types, and the stand-ins for COMMON blocks. */
import type { ClassPlan, Entry, FunctionPlan, MemberPlan, Namespace, Plan } from "../../policy/plan.js";
import { builtin, lookUp, named, none, supportModule } from "../../policy/signatures/annotation.js";
import { implementableSignature } from "../../policy/signatures/callbacks.js";
import type { TypedParameter } from "../../policy/signatures/calls.js";
import { assignedType, componentSignatures, isReadOnly, memberType } from "../../policy/signatures/classes.js";
import { classText, memberDoc } from "../docstrings.js";
import { type Definition, definitionsOf, defs, withSelf } from "./functions.js";
import type { Scope } from "./scope.js";
import { block } from "./text.js";

function propertyStub(name: string, member: MemberPlan, scope: Scope): string {
  const getter = { parameters: withSelf([]), result: memberType(member), doc: memberDoc(member, scope.plan) };
  const get = defs(name, [getter], scope, [scope.symbol("builtins", "property")]);
  if (isReadOnly(member)) return get;
  const value: TypedParameter = {
    name: "value",
    passing: "either",
    annotation: assignedType(member),
    default: undefined,
  };
  return `${get}\n${defs(name, [{ parameters: withSelf([value]), result: none, doc: "" }], scope, [`${name}.setter`])}`;
}

function methodStub(name: string, fn: FunctionPlan, isDeferred: boolean, scope: Scope): string {
  const decorators = fn.role === "static" ? [scope.symbol("builtins", "staticmethod")] : [];
  const [call] = fn.overloads;
  if (!isDeferred || !call || fn.role === "static") return defs(name, definitionsOf(fn, scope), scope, decorators);
  const { parameters, result } = implementableSignature(call);
  const definition = { parameters: withSelf(parameters.slice(1)), result, doc: lookUp(scope.texts, fn.key) };
  return defs(name, [definition], scope, [scope.symbol("abc", "abstractmethod")]);
}

function entryStubs(entries: readonly Entry[], deferred: ReadonlySet<string>, scope: Scope): string[] {
  return entries.flatMap(({ tag, name, key }) => {
    if (tag === "member") {
      const member = lookUp(scope.plan.members, key);
      return member.flags.includes("hidden") ? [] : [propertyStub(name, member, scope)];
    }
    const method = methodStub(name, lookUp(scope.plan.functions, key), deferred.has(name), scope);
    return name === "__eq__" ? [method, `__hash__: ${scope.spell(named("typing", "ClassVar", none))}`] : [method];
  });
}

function initializerStub(cls: ClassPlan, scope: Scope): string {
  const generic =
    cls.initializer === undefined ? [] : definitionsOf(lookUp(scope.plan.functions, cls.initializer), scope);
  const definitions = [
    ...generic,
    ...componentSignatures(cls, scope.plan).map((signature) => ({ ...signature, doc: "" })),
  ].map(({ parameters, doc }): Definition => ({ parameters: withSelf(parameters), result: none, doc }));
  return defs("__init__", definitions, scope);
}

function copyStubs(scope: Scope): string[] {
  const self = scope.symbol("typing_extensions", "Self");
  const memo = scope.symbol("builtins", "object");
  return [`def __copy__(self) -> ${self}: ...`, `def __deepcopy__(self, memo: ${memo}, /) -> ${self}: ...`];
}

function deferredNames(cls: ClassPlan | undefined, scope: Scope): ReadonlySet<string> {
  return new Set(cls?.deferred?.map((key) => lookUp(scope.plan.callbacks, key).name));
}

/** A class that inherits a deferred binding's method, which dispatches to its own procedure, is no longer abstract. */
function implementedEntries(cls: ClassPlan, scope: Scope): Entry[] {
  const seen = new Set([...deferredNames(cls, scope), ...cls.entries.map(({ name }) => name)]);
  const parent = cls.parent === undefined ? undefined : lookUp(scope.plan.classes, cls.parent);
  const deferred = deferredNames(parent, scope);
  const found: Entry[] = [];
  for (let ancestor = parent; ancestor; ancestor = scope.plan.classes[ancestor.parent ?? ""]) {
    found.push(...ancestor.entries.filter(({ name }) => deferred.has(name) && !seen.has(name)));
    for (const { name } of ancestor.entries) seen.add(name);
  }
  return found;
}

export function classStub(name: string, cls: ClassPlan, scope: Scope): string {
  const bases = cls.parent === undefined ? [] : [scope.class(cls.parent)];
  if (cls.c) bases.push(scope.symbol(supportModule, "Struct"));
  if (cls.flags.includes("abstract")) bases.push(`metaclass=${scope.symbol("abc", "ABCMeta")}`);
  const entries = entryStubs([...cls.entries, ...implementedEntries(cls, scope)], deferredNames(cls, scope), scope);
  const heading = bases.length > 0 ? `class ${name}(${bases.join(", ")})` : `class ${name}`;
  return block(heading, classText(cls, scope.plan), [
    initializerStub(cls, scope),
    ...entries,
    ...(cls.parent === undefined ? copyStubs(scope) : []),
  ]);
}

export function typeCheckOnly(stub: string, scope: Scope): string {
  return `@${scope.symbol("typing", "type_check_only")}\n${stub}`;
}

export function blockStub(name: string, { doc, entries }: Namespace, scope: Scope): string {
  const type = scope.fresh(`_${name}_block`);
  const stub = typeCheckOnly(block(`class ${type}`, doc, entryStubs(entries, new Set(), scope)), scope);
  return `${stub}\n\n${name}: ${scope.symbol("typing", "Final")}[${type}]`;
}

const errorDocs = {
  FortranError: "Fortran stopped. `code` is the integer stop code, or None.",
  StatusError: "A call gave a status that means failure. `code` is that status.",
} as const;

export function errorsOf(plan: Plan): (keyof typeof errorDocs)[] {
  return plan.raisesStatus ? ["FortranError", "StatusError"] : ["FortranError"];
}

export function errorStub(name: keyof typeof errorDocs, scope: Scope): string {
  const heading = `class ${name}(${scope.spell(builtin("RuntimeError"))})`;
  return block(heading, errorDocs[name], [`code: ${scope.spell(builtin("int"))} | None`]);
}
