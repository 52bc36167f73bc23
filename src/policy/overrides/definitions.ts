/** The functions, methods and constructors that a contract defines. */

import { type Definition, memberKey, type Overload } from "../../semantics/contracts/contract.js";
import type { Entity, EntityId, Procedure, RecordType } from "../../semantics/ir.js";
import { groupBy } from "../../source/collections.js";
import { addFunction, type FunctionHeading, type PlannedFunction, specificCall } from "../functions.js";
import type { Listing } from "../listing.js";
import { bindingCall } from "../methods.js";
import { pythonName } from "../names.js";
import { has } from "../parameters.js";
import type { Call, Key } from "../plan.js";
import { attempt, type Planner } from "../planner.js";
import { findBinding, lineage } from "../records.js";
import { refuseOverride } from "./said.js";
import { tuplePlan } from "./terms.js";

/** The object that a constructor fills is made as the class itself, so its dummy need not be polymorphic. */
function constructing(procedure: Procedure, self: string | undefined): Procedure {
  const dummies = procedure.dummies.map((dummy) =>
    dummy.name === self && dummy.type.tag === "record" && procedure.origin === "module"
      ? { ...dummy, type: { ...dummy.type, polymorphic: false } }
      : dummy,
  );
  return { ...procedure, dummies };
}

function overloadCall(planner: Planner, { target, owner, role }: Definition, overload: Overload): Call {
  const { override, self } = overload;
  const constructs = role === "constructor";
  const binding = owner && overload.binding && findBinding(planner, owner, overload.binding);
  if (target.tag === "binding" && binding)
    return bindingCall(planner, planner.entity(owner, "record"), binding, target.name, role === "static", {
      override,
      constructs,
    });
  const procedure = planner.entity(overload.procedure, "procedure");
  const generic = target.tag === "entity" && target.id !== procedure.id ? planner.accesses[target.id] : undefined;
  return constructs
    ? specificCall(planner, constructing(procedure, self), generic, { override })
    : specificCall(planner, procedure, generic, { override, self, subject: self });
}

function checkConstructs(call: Call, { at }: Definition): Call {
  const [object, other] = call.args.filter((argument) => has(argument, "returned"));
  if (object && !other) return call;
  const help = "leave the other outputs out of the results, with work() or @raises";
  return refuseOverride({ source: "contract", at }, "a constructor gives the object and nothing else", help);
}

function definedFunction(
  planner: Planner,
  definition: Definition,
  own: Partial<FunctionHeading> = {},
): PlannedFunction {
  return planner.once(`definition ${definition.at}`, () => {
    const { name, role, target, overloads } = definition;
    const entity = planner.entity(target.tag === "entity" ? target.id : (overloads[0]?.procedure ?? ""));
    const generic = target.tag === "entity" ? entity.tag === "generic" : target.generic;
    const candidates = overloads.map((overload) => ({
      name: planner.entity(overload.procedure).name,
      plan(): Call {
        const call = overloadCall(planner, definition, overload);
        return role === "constructor" ? checkConstructs(call, definition) : call;
      },
    }));
    const doc = definition.doc ?? (generic && target.tag === "binding" ? "" : entity.doc);
    const heading = { name, module: planner.namespaceOf(definition.module), doc, role, generic, ...own };
    return addFunction(planner, heading, candidates);
  });
}

function definitionsBy(
  planner: Planner,
  topic: string,
  keyOf: (one: Definition) => string | undefined,
): ReadonlyMap<string | undefined, readonly Definition[]> {
  return planner.once(`definitions by ${topic}`, () => groupBy(planner.input.contract?.definitions ?? [], keyOf));
}

function listDefinition(planner: Planner, listing: Listing, definition: Definition, name: string): void {
  const isGeneric = definition.target.tag === "entity" && planner.entity(definition.target.id).tag === "generic";
  listing.addFunction(name, isGeneric ? "generic" : "function", definition.at, definition, () =>
    definedFunction(planner, definition),
  );
}

/** What stands for an entity goes wherever the entity is exported. A name that is kept follows `use` renames. */
export function addStandIns(planner: Planner, listing: Listing, entity: Entity, exportedAs: string): void {
  const byEntity = definitionsBy(planner, "entity", ({ owner, target }) =>
    !owner && target.tag === "entity" && target.exportedAs ? target.id : undefined,
  );
  for (const definition of byEntity.get(entity.id) ?? []) {
    const { name, target } = definition;
    const keepsName = target.tag === "entity" && pythonName(target.exportedAs ?? "") === name;
    listDefinition(planner, listing, definition, keepsName ? pythonName(exportedAs) : name);
  }
}

/** Named tuples, and the functions that a contract brings in from other modules. */
export function addContracted(planner: Planner, listing: Listing): void {
  const { definitions = [], tuples = [] } = planner.input.contract ?? {};
  const isHere = ({ module }: { module: string | undefined }): boolean =>
    planner.namespaceOf(module) === listing.path.join(".");
  for (const definition of definitions.filter(isHere)) {
    const { owner, target, name } = definition;
    if (!owner && target.tag === "entity" && !target.exportedAs) listDefinition(planner, listing, definition, name);
  }
  for (const tuple of tuples.filter(isHere).map((one) => tuplePlan(planner, one)))
    listing.entries.push({ tag: "tuple", name: tuple.name, key: tuple.key, tuple });
}

/** Gives the constructor's key, if the contract has one. */
export function addDefinedMethods(
  planner: Planner,
  listing: Listing,
  record: RecordType,
  { key, name, module }: { key: Key; name: string; module: string },
): Key | undefined {
  let initializer: Key | undefined;
  for (const definition of definitionsBy(planner, "owner", ({ owner }) => owner).get(record.id) ?? []) {
    const { at, role } = definition;
    if (role !== "constructor") {
      const plan = (): PlannedFunction => definedFunction(planner, definition, { module, owner: key });
      listing.addFunction(definition.name, "method", at, definition, plan);
      continue;
    }
    const outcome = attempt(() => definedFunction(planner, definition, { name, module }));
    listing.noteOmitted(
      "__init__",
      "method",
      at,
      "value" in outcome ? outcome.value : { omitted: [{ name, ...outcome }] },
    );
    initializer = "value" in outcome ? outcome.value.plan.key : undefined;
  }
  return initializer;
}

/** What a contract says of a member holds for the types that extend its own. Undefined if Python does not get it. */
export function memberName(planner: Planner, record: EntityId, name: string): string | undefined {
  const namings = planner.input.contract?.namings;
  const owner = namings && lineage(planner, record).find(({ id }) => memberKey(id, name) in namings);
  return planner.nameOf(memberKey(owner?.id ?? record, name), name);
}
