/** Puts each exported entity into its namespace. */

import type { CommonBlock, Constant, Data, Export, Generic, Variable } from "../semantics/ir.js";
import { fail } from "../source/diagnostic.js";
import { addCExport } from "./c/exports.js";
import { classKey } from "./elements.js";
import { genericFunction, procedureFunction, specificsOf } from "./functions.js";
import { Listing } from "./listing.js";
import { commonMember, fieldMember, variableMember } from "./members.js";
import { operandOf } from "./methods.js";
import { pythonName } from "./names.js";
import { isDefinedInputOutput, operatorOf, operatorWord } from "./operators.js";
import { addStandIns } from "./overrides/definitions.js";
import type { MemberPlan } from "./plan.js";
import type { Planner } from "./planner.js";
import { allComponents } from "./records.js";

/** A namespace of live attributes that is no class. */
function addGroup<Field extends Data>(
  planner: Planner,
  listing: Listing,
  name: string,
  entity: CommonBlock | Variable | Constant,
  fields: readonly Field[],
  plan: (field: Field) => MemberPlan,
): void {
  const kind = entity.tag === "constant" ? "constant" : "variable";
  const members = new Listing([...listing.path, name], listing.accepts);
  const isAdded = listing.add(name, kind, entity.at, entity, () => {
    for (const field of fields) members.addMember(pythonName(field.name), kind, field.at, field, () => plan(field));
    const key = planner.keys.make(...listing.path, name, "group");
    return { tag: "namespace", name, key, namespace: { name, doc: entity.doc, entries: members.entries } };
  });
  if (isAdded) listing.outcomes.push(...members.outcomes);
}

/** One of a private type has no class, but its public components can be reached. Enumerations are often written so. */
function addVariable(planner: Planner, listing: Listing, name: string, entity: Variable | Constant): void {
  const { type, shape, storage } = entity.data;
  const isGroup =
    type.tag === "record" && !planner.accesses[type.record] && shape.tag === "scalar" && storage === "plain";
  const fields = isGroup ? allComponents(planner, type.record).filter((component) => component.public) : [];
  if (fields.length > 0)
    addGroup(planner, listing, name, entity, fields, (field) => fieldMember(planner, entity, field));
  else listing.addMember(name, entity.tag, entity.at, entity, () => variableMember(planner, entity.id));
}

/** Classes take the specifics that they can as methods. The rest are a function, named by a word. */
function addOperator(planner: Planner, listing: Listing, generic: Generic, operator: string): void {
  const specifics = specificsOf(planner, generic).filter((specific) => !operandOf(planner, operator, specific));
  const word = pythonName(operatorWord(operator));
  const name = listing.has(word) ? `${word}_operator` : word;
  const heading = { name, module: listing.path.join("."), role: "function" } as const;
  if (specifics.length > 0)
    listing.addFunction(name, "generic", generic.at, generic, () =>
      genericFunction(planner, generic, heading, specifics),
    );
}

function addExport(
  planner: Planner,
  listing: Listing,
  exported: Export,
  name: string,
  typeNames: ReadonlySet<string>,
): void {
  const entity = planner.entity(exported.entity);
  const { at } = entity;
  // Python knows a function by the name in its own module, unless that one is not selected.
  const access = planner.accesses[entity.id];
  const own = access && {
    name: planner.nameOf(entity.id, access.name) ?? name,
    module: planner.namespaceOf(access.module),
  };
  const isAtHome = own && listing.accepts([own.module, own.name].filter(Boolean));
  const home = isAtHome ? own : { name, module: listing.path.join(".") };
  switch (entity.tag) {
    case "procedure":
      if (entity.origin !== "abstract")
        listing.addFunction(name, "function", at, entity, () =>
          procedureFunction(planner, entity.id, home.name, home.module),
        );
      return;
    case "generic":
      if (typeNames.has(exported.name) || entity.specifics.length === 0) return;
      listing.addFunction(name, "generic", at, entity, () => {
        if (isDefinedInputOutput(name))
          fail("unsupported-form", `${name} works only inside Fortran's own I/O statements`, at);
        return genericFunction(planner, entity, { ...home, role: "function" });
      });
      return;
    case "variable":
    case "constant":
      addVariable(planner, listing, name, entity);
      return;
    case "record":
      listing.add(name, "class", at, entity, () => ({ tag: "class", name, key: classKey(planner, entity.id, entity) }));
      return;
    case "common":
      addGroup(planner, listing, name || "blank_common", entity, entity.members, (member) =>
        commonMember(planner, entity, member),
      );
      return;
    case "enumeration":
      return;
  }
}

export function addExports(planner: Planner, listing: Listing, exports: readonly Export[]): void {
  const namesOf = (tag: string): Set<string> =>
    new Set(exports.filter(({ entity }) => planner.entity(entity).tag === tag).map(({ name }) => name));
  const typeNames = namesOf("record");
  const genericNames = namesOf("generic");
  const operators: [Generic, string][] = [];
  for (const exported of exports) {
    const entity = planner.entity(exported.entity);
    const operator = operatorOf(exported.name);
    const name = planner.nameOf(entity.id, exported.name);
    if (name === undefined) addStandIns(planner, listing, entity, exported.name);
    else if (entity.c) addCExport(planner, listing, name, entity);
    else if (entity.tag === "generic" && operator !== undefined) operators.push([entity, operator]);
    // A specific that shares its generic's name is reached through that.
    else if (entity.tag !== "procedure" || !genericNames.has(exported.name))
      addExport(planner, listing, exported, name, typeNames);
  }
  // Last, so that a word for an operator never takes the name of an entity.
  for (const [generic, operator] of operators) addOperator(planner, listing, generic, operator);
}
