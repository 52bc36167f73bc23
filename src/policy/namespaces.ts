/** Puts each exported entity into its namespace. */

import type { CommonBlock, Export, Generic } from "../semantics/ir.js";
import { fail } from "../source/diagnostic.js";
import { addCExport } from "./c/exports.js";
import { classKey } from "./elements.js";
import { genericFunction, procedureFunction, specificsOf } from "./functions.js";
import { Listing } from "./listing.js";
import { commonMember, variableMember } from "./members.js";
import { operandOf } from "./methods.js";
import { pythonName } from "./names.js";
import { isDefinedInputOutput, operatorOf, operatorWord } from "./operators.js";
import type { Planner } from "./planner.js";

function addCommonBlock(planner: Planner, listing: Listing, block: CommonBlock): void {
  const name = pythonName(block.name || "blank_common");
  const members = new Listing([...listing.path, name], listing.accepts);
  const isAdded = listing.add(name, "variable", block.at, block, () => {
    for (const member of block.members) {
      members.addMember(pythonName(member.name), "variable", member.at, member, () =>
        commonMember(planner, block, member),
      );
    }
    return {
      tag: "namespace",
      name,
      key: planner.keys.make("common", name),
      namespace: { name, doc: block.doc, entries: members.entries },
    };
  });
  if (isAdded) listing.outcomes.push(...members.outcomes);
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

function addExport(planner: Planner, listing: Listing, exported: Export, typeNames: ReadonlySet<string>): void {
  const entity = planner.entity(exported.entity);
  const name = pythonName(exported.name);
  const { at } = entity;
  // Python knows a function by the name in its own module, unless that one is not selected.
  const access = planner.accesses[entity.id];
  const own = access && { name: pythonName(access.name), module: planner.namespaceOf(access.module) };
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
      listing.addMember(name, entity.tag, at, entity, () => variableMember(planner, entity.id));
      return;
    case "record":
      listing.add(name, "class", at, entity, () => ({ tag: "class", name, key: classKey(planner, entity.id, entity) }));
      return;
    case "common":
      addCommonBlock(planner, listing, entity);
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
    if (entity.c) addCExport(planner, listing, pythonName(exported.name), entity);
    else if (entity.tag === "generic" && operator !== undefined) operators.push([entity, operator]);
    // A specific that shares its generic's name is reached through that.
    else if (entity.tag !== "procedure" || !genericNames.has(exported.name))
      addExport(planner, listing, exported, typeNames);
  }
  // Last, so that a word for an operator never takes the name of an entity.
  for (const [generic, operator] of operators) addOperator(planner, listing, generic, operator);
}
