/** IR -> plan: decides what is wrapped, and how. */

import type { Module } from "../semantics/ir.js";
import type { Diagnostic } from "../source/diagnostic.js";
import { planHeaders, planStructs } from "./c/exports.js";
import { planClass, withPickling } from "./classes.js";
import { Listing, type Outcome, selectionOf } from "./listing.js";
import { addExports } from "./namespaces.js";
import { addContracted } from "./overrides/definitions.js";
import type { NumberName, Plan, ReportEntry } from "./plan.js";
import { Planner, type PolicyInput, type PolicyOptions } from "./planner.js";
import { isPublicType, lineage } from "./records.js";
import { classSignature, functionSignature, memberSignature } from "./signatures/index.js";

export type { Plan } from "./plan.js";
export type { PolicyInput, PolicyOptions, Setbacks } from "./planner.js";

type Tables = Pick<Plan, "functions" | "members" | "classes" | "callbacks">;

function reportOn(outcome: Outcome, tables: Tables): ReportEntry {
  const { name, kind, at } = outcome;
  if ("refusal" in outcome) return { name, kind, at, status: "skipped", diagnostic: outcome.refusal };
  const { tag, key } = outcome.entry;
  if (outcome.entry.tag === "enumeration")
    return { name, kind, at, status: "wrapped", signature: `${name}(IntEnum)`, remarks: [] };
  const planned = { function: tables.functions[key], member: tables.members[key], class: tables.classes[key] };
  const signature =
    (tag === "function" &&
      planned.function &&
      functionSignature({ ...planned.function, name: outcome.entry.name }, tables)) ||
    (tag === "member" && planned.member && memberSignature({ ...planned.member, name: outcome.entry.name }, tables)) ||
    (planned.class ? classSignature(planned.class, tables) : "");
  const remarks = (tag === "class" && planned.class?.remarks) || [
    ...new Set(planned.function?.overloads.flatMap((call) => call.remarks)),
  ];
  return { name, kind, at, status: "wrapped", signature, remarks };
}

/** What a contract asks for in vain is an error, where any other refusal only leaves an entity out. */
export function contractFaults({ report }: Plan): Diagnostic[] {
  const faults = report.flatMap((entry) =>
    entry.status === "skipped" && entry.diagnostic.code === "contract-mismatch" ? [entry.diagnostic] : [],
  );
  return [...new Map(faults.map((fault) => [`${fault.at} ${fault.message}`, fault])).values()];
}

export function planPackage(input: PolicyInput, options: PolicyOptions): Plan {
  const planner = new Planner(input, options);
  const { program, target } = input;
  const selection = selectionOf(options, input.program);
  const root = new Listing([], selection.isSelected);
  root.reserve("FortranError");
  if (input.contract) root.reserve("StatusError");
  if (program.headers) root.reserve("NULL");
  const submodules = new Map<Module, Listing>();
  for (const module of program.modules) {
    const name = planner.namespaceOf(module.name);
    if (!name) continue;
    root.reserve(name, module.at);
    submodules.set(module, new Listing([name], selection.isSelected));
  }
  for (const module of program.modules) addExports(planner, submodules.get(module) ?? root, module.exports);
  addExports(planner, root, program.globals);
  for (const listing of [...submodules.values(), root]) addContracted(planner, listing);

  const records = planner.records.filter((record) => isPublicType(planner, record));
  const depthOf = (id: string): number => lineage(planner, id).length;
  const classes = records
    .toSorted((left, right) => depthOf(left.id) - depthOf(right.id))
    .map((record) => planClass(planner, record, selection))
    .concat(planStructs(planner, selection));
  const { functions, members, callbacks, twins, accesses } = planner;
  const tables = {
    functions,
    members,
    callbacks,
    classes: Object.fromEntries(withPickling(planner, classes).map((plan) => [plan.key, plan])),
  };
  const outcomes = [
    ...[...submodules.values(), root].flatMap((listing) => listing.outcomes),
    ...classes.flatMap((planned) => planned.outcomes).filter(({ name }) => selection.isSelected(name.split("."))),
  ];
  const bitsOf = (kinds: readonly { kind: number; bytes: number }[], kind: number): number =>
    8 * (kinds.find((entry) => entry.kind === kind)?.bytes ?? kind);
  const calls = Object.values(functions).flatMap(({ overloads }) => overloads);
  const onPackage = program.modules.filter((module) => !submodules.has(module));
  return {
    name: options.name,
    reentrant: Object.keys(callbacks).length > 0 || calls.some(({ flags }) => flags.includes("nogil")),
    hasFortran: input.target.compiler !== "none",
    openmp: options.openmp,
    prebuilt: options.prebuilt,
    raisesStatus: calls.some(({ terms }) => terms?.status),
    defaultInteger: `int${bitsOf(target.integers, target.defaultKinds.integer)}` as NumberName,
    defaultLogical: `bool${bitsOf(target.logicals, target.defaultKinds.logical)}` as NumberName,
    root: {
      name: "",
      doc:
        input.contract?.docs[""] ??
        onPackage
          .map(({ doc }) => doc)
          .filter(Boolean)
          .join("\n\n"),
      entries: root.entries,
    },
    modules: [...submodules].map(([{ name, doc }, { path, entries }]) => ({
      name: path.join("."),
      doc: input.contract?.docs[name] ?? doc,
      entries,
    })),
    ...tables,
    twins,
    accesses,
    headers: planHeaders(planner),
    report: outcomes.map((outcome) => reportOn(outcome, tables)),
  };
}
