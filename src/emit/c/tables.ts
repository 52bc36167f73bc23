/** plan -> the C tables that runtime/ferrule.h describes. */

import type { TuplePlan } from "../../policy/overrides/plan.js";
import type {
  CallbackPlan,
  ClassPlan,
  Entry,
  FunctionPlan,
  Key,
  MemberPlan,
  Namespace,
  Plan,
} from "../../policy/plan.js";
import { callSignature } from "../../policy/signatures/index.js";
import type { TextFile } from "../../toolchain/recipe.js";
import { arityOf, callsByShim, destructorsOf } from "../calls.js";
import { classDoc, type FunctionTexts, functionDoc, memberDoc } from "../docstrings.js";
import {
  banner,
  classifySymbol,
  layoutSymbol,
  manageSymbol,
  proxyKey,
  shimSymbol,
  trampolineSymbol,
} from "../symbols.js";
import { pointeeTables } from "./pointees.js";
import { argumentRows, callRow, invoker } from "./rows.js";
import { constantName, cString, type Fields, flagsText, initializer, listText } from "./text.js";

/** Every table is declared first, so that they can point to each other in any order. */
interface Table {
  readonly type: string;
  readonly name: string;
  readonly fields: Fields;
  /** Of the shims that it points to, other than those of calls. */
  readonly prototype?: string | undefined;
}

function entriesText(entries: readonly Entry[]): string | undefined {
  const rows = entries.map(({ tag, name, key }) => `{${cString(name)}, ${constantName(tag)}, &${tag}_${key}}`);
  return listText("const fr_entry", [...rows, "{0}"], "\n      ");
}

function functionTable(plan: Plan, texts: FunctionTexts, fn: FunctionPlan): Table {
  const flags = [
    ...(fn.generic ? ["generic"] : []),
    ...(fn.role === "operator" || fn.role === "static" ? [fn.role] : []),
  ];
  const rows = fn.overloads.map((call) =>
    callRow(call, fn.generic ? callSignature(fn.name, call, plan, fn.overloads) : undefined),
  );
  return {
    type: "fr_function",
    name: `function_${fn.key}`,
    fields: {
      name: cString(fn.name),
      module: cString(fn.module),
      doc: cString(functionDoc(fn, texts)),
      flags: flagsText(flags),
      count: rows.length,
      overloads: listText("fr_procedure", rows, "\n     "),
    },
  };
}

function memberTable(plan: Plan, member: MemberPlan): Table {
  const layout = member.get.action.tag === "cLayout" ? shimSymbol(member.get.shim) : undefined;
  const [get, set, lower_bounds] = [member.get, member.set, member.lowerBounds].map(
    (call) => call && !layout && `&(fr_procedure)${callRow(call)}`,
  );
  const fields = {
    name: cString(member.name),
    doc: cString(memberDoc(member, plan)),
    flags: flagsText(member.flags),
    get,
    set,
    lower_bounds,
    value: layout && argumentRows(member.get.args),
    layout,
  };
  return {
    type: "fr_member",
    name: `member_${member.key}`,
    fields,
    prototype: layout && `extern const long ${layout}[];`,
  };
}

function classTables(plan: Plan, cls: ClassPlan): Table[] {
  const managed = (key: Key): { manage: string; prototype: string } => ({
    manage: manageSymbol(key),
    prototype: `void ${manageSymbol(key)}(const int64_t *, fr_place *);`,
  });
  const layout = cls.c?.spelling ? layoutSymbol(cls.key) : undefined;
  const { manage, prototype } =
    cls.c || cls.flags.includes("abstract")
      ? { manage: undefined, prototype: layout && `extern const long ${layout}[];` }
      : managed(cls.key);
  const fields = {
    name: cString(cls.name),
    module: cString(cls.module),
    doc: cString(classDoc(cls, plan)),
    flags: flagsText(cls.c ? [...cls.flags, "struct"] : cls.flags),
    parent: cls.parent && `&class_${cls.parent}`,
    manage,
    entries: entriesText(cls.entries),
    constructor: cls.initializer && `&function_${cls.initializer}`,
    proxy: cls.deferred && `&class_${proxyKey(cls.key)}`,
    layout,
  };
  const table = { type: "fr_class", name: `class_${cls.key}`, fields, prototype };
  if (!cls.deferred) return [table];
  const proxy = managed(proxyKey(cls.key));
  const proxyFields = {
    name: fields.name,
    flags: flagsText(cls.flags.filter((flag) => flag !== "abstract")),
    manage: proxy.manage,
    deferred: listText("fr_callback *", [...cls.deferred.map((key) => `&callback_${key}`), "NULL"]),
  };
  return [
    table,
    { type: "fr_class", name: `class_${proxyKey(cls.key)}`, fields: proxyFields, prototype: proxy.prototype },
  ];
}

function callbackTable({ key, name, args, returns, requiredReturns, binding, native, c }: CallbackPlan): Table {
  const hasTrampoline = !binding && !c?.obstacle;
  const fields = {
    name: cString(name),
    count: args.length,
    return_count: returns.length,
    required_returns: requiredReturns,
    args: argumentRows(args),
    returns: listText("const int16_t", returns),
    trampoline: hasTrampoline && trampolineSymbol(key),
    native: native && `&function_${native}`,
    arrays: `(void *[${args.length + 1}]){0}`,
  };
  return {
    type: "fr_callback",
    name: `callback_${key}`,
    fields,
    prototype: hasTrampoline ? `fr_code ${trampolineSymbol(key)}(void);` : undefined,
  };
}

function tupleTable({ key, name, module, doc, fields }: TuplePlan): Table {
  const texts = { name: cString(name), module: cString(module), doc: cString(doc), fields: cString(fields.join(" ")) };
  return { type: "fr_tuple", name: `tuple_${key}`, fields: texts };
}

function namespaceTables(name: string, namespace: Namespace): Table[] {
  // An enum may have several names.
  const entries = new Map(namespace.entries.map((entry) => [entry.key, entry]));
  const inner = [...entries.values()].flatMap((entry) => {
    if (entry.tag === "tuple") return [tupleTable(entry.tuple)];
    return "namespace" in entry ? namespaceTables(`${entry.tag}_${entry.key}`, entry.namespace) : [];
  });
  const fields = {
    name: cString(namespace.name),
    doc: cString(namespace.doc),
    entries: entriesText(namespace.entries),
  };
  return [...inner, { type: "fr_namespace", name, fields }];
}

export function emitTables(plan: Plan, texts: FunctionTexts): TextFile {
  const calls = [...callsByShim(plan).values()];
  const classes = Object.values(plan.classes);
  const classifies = classes.some(({ c }) => !c);
  const tables: Table[] = [
    ...pointeeTables(plan),
    ...Object.values(plan.callbacks).map(callbackTable),
    ...Object.values(plan.functions).map((fn) => functionTable(plan, texts, fn)),
    ...Object.values(plan.members).map((member) => memberTable(plan, member)),
    ...classes.flatMap((cls) => classTables(plan, cls)),
    ...plan.modules.flatMap((module) => namespaceTables(`module_${module.name}`, module)),
    ...namespaceTables("root", plan.root),
  ];
  const packageFields = {
    flags: flagsText([
      ...(["openmp", "prebuilt", "raisesStatus"] as const).filter((flag) => plan[flag]),
      ...(plan.headers.length > 0 ? ["hasC"] : []),
      ...(plan.headers.some(({ threaded }) => threaded) ? ["threaded"] : []),
      ...(plan.headers.some(({ prebuilt }) => prebuilt) ? ["prebuiltC"] : []),
    ]),
    default_integer: constantName(plan.defaultInteger),
    default_logical: constantName(plan.defaultLogical),
    root: "&root",
    modules: listText(
      "const fr_namespace *const",
      [...plan.modules.map(({ name }) => `&module_${name}`), "NULL"],
      "\n      ",
    ),
    classes: listText("fr_class *const", [...classes.map(({ key }) => `&class_${key}`), "NULL"], "\n      "),
    classify: classifies && classifySymbol,
  };
  const lines = [
    `/* ${banner} */`,
    '#include "ferrule.h"',
    "",
    ...[...new Set(calls.map(arityOf))].sort((left, right) => left - right).map(invoker),
    "",
    ...calls.map(({ shim }) => `void ${shimSymbol(shim)}(void);`),
    ...destructorsOf(plan).map(({ key }) => `void ${shimSymbol(key)}(void *);`),
    ...tables.flatMap(({ prototype }) => prototype ?? []),
    ...(classifies ? [`void ${classifySymbol}(fr_place *);`] : []),
    "",
    ...tables.map(({ type, name }) => `static ${type} ${name};`),
    ...tables.map(({ type, name, fields }) => `\nstatic ${type} ${name} =\n   ${initializer(fields, "\n    ")};`),
    `\nconst fr_package ferrule_package =\n   ${initializer(packageFields, "\n    ")};\n`,
  ];
  return { path: "_glue/tables.c", text: lines.join("\n") };
}
