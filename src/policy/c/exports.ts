/** Puts what C declares on the package. */
import { basename } from "node:path";
import type { Entity, Enumeration, RecordType } from "../../semantics/ir.js";
import { fail } from "../../source/diagnostic.js";
import { digest } from "../../toolchain/cache.js";
import type { PlannedClass } from "../classes.js";
import { procedureFunction } from "../functions.js";
import { Listing, type Selection } from "../listing.js";
import { pythonName } from "../names.js";
import { addDefinedMethods, memberName } from "../overrides/definitions.js";
import type { Entry, HeaderPlan, Key } from "../plan.js";
import { flagsOf, type Planner } from "../planner.js";
import { deepComponents, holdsPointers } from "../records.js";
import { reachable, structKey } from "./elements.js";
import { cComponent, cVariable, wholeStruct } from "./members.js";

/** Such a name would change how the module or class that holds it behaves. */
const isSpecial = (name: string): boolean => /^__.*__$/.test(name);

function enumerationEntry(planner: Planner, entity: Enumeration): Entry {
  return planner.once(`enumeration ${entity.id}`, () => {
    const entries = entity.enumerators.flatMap((id): Entry[] => {
      const name = pythonName(planner.entity(id).name);
      // Python's enums keep these for themselves.
      return /^(?:__|_.*_$|mro$)/.test(name) ? [] : [{ tag: "member", name, key: cVariable(planner, id, name).key }];
    });
    const name = pythonName(entity.name);
    return {
      tag: "enumeration",
      name,
      key: planner.keys.make(name, "enum"),
      namespace: { name, doc: entity.doc, entries },
    };
  });
}

export function addCExport(planner: Planner, listing: Listing, name: string, entity: Entity): void {
  const { at, id } = entity;
  if (isSpecial(name) || name === "NULL") return;
  switch (entity.tag) {
    case "procedure":
      listing.addFunction(name, "function", at, entity, () => procedureFunction(planner, id, name, ""));
      return;
    case "variable":
    case "constant":
      listing.addMember(name, entity.tag, at, entity, () => cVariable(planner, id, name));
      return;
    case "record":
      listing.add(name, "class", at, entity, () => ({ tag: "class", name, key: structKey(planner, id) }));
      return;
    case "enumeration":
      listing.add(name, "class", at, entity, () => ({ ...enumerationEntry(planner, entity), name }));
  }
}

function layoutDigest(planner: Planner, record: RecordType): string {
  const parts = deepComponents(planner, record.id).map(({ name, type, shape, bits }) => [name, type, shape, bits]);
  return digest(JSON.stringify(parts)).slice(0, 8);
}

function planStruct(planner: Planner, record: RecordType, key: Key, selection: Selection): PlannedClass {
  const name = planner.nameOf(record.id, record.name) ?? pythonName(record.name);
  const listing = new Listing([name], (member) => !selection.isSkipped(member));
  const { header, spelling } = reachable(record);
  for (const component of record.components.filter((item) => !isSpecial(item.name))) {
    const own = memberName(planner, record.id, component.name);
    if (own)
      listing.addMember(own, "component", component.at, component, () => cComponent(planner, record, component, own));
  }
  const initializer = addDefinedMethods(planner, listing, record, { key, name, module: "" });
  const refers = holdsPointers(planner, record.id);
  const isWhole = spelling !== "" && !refers;
  const whole = isWhole ? wholeStruct(planner, record, `bytes ${layoutDigest(planner, record)}`) : undefined;
  return {
    plan: {
      key,
      name,
      module: "",
      doc: planner.docOf(record),
      record: record.id,
      extensible: false,
      parent: undefined,
      flags: flagsOf({ copyable: isWhole, assignable: true, refers }),
      entries: [...listing.entries, ...(whole ? [{ tag: "member" as const, name: whole.name, key: whole.key }] : [])],
      initializer,
      deferred: undefined,
      c: { header, spelling },
    },
    outcomes: listing.outcomes,
    isStateWhole: isWhole,
  };
}

/** The structs that the plan has named so far, and those that their members lead to. */
export function planStructs(planner: Planner, selection: Selection): PlannedClass[] {
  const planned: PlannedClass[] = [];
  for (const [id, key] of planner.structs)
    planned.push(planStruct(planner, planner.entity(id, "record"), key, selection));
  return planned;
}

export function planHeaders(planner: Planner): HeaderPlan[] {
  return (planner.input.program.headers ?? []).map((header) => {
    const name = basename(header.path);
    if (/["\n]/.test(name)) fail("unreadable-file", `C cannot include a file whose name is ${JSON.stringify(name)}`);
    return { ...header, glue: `_glue/${planner.keys.make("shims", name)}.c` };
  });
}
