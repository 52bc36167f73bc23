/** Functions and generics outside classes. */

import type { EntityId, Generic, Procedure } from "../semantics/ir.js";
import { type Diagnostic, DiagnosticError } from "../source/diagnostic.js";
import { cCall } from "./c/calls.js";
import { type CallSite, directAction, planCall } from "./calls.js";
import { withExitNumber } from "./legacy.js";
import { checkLinkable } from "./linking.js";
import { has } from "./parameters.js";
import type { Access, Argument, Call, FunctionPlan, Parameter } from "./plan.js";
import { attempt, type Planner } from "./planner.js";

/** A function, and why each overload that it lacks is left out. */
export interface PlannedFunction {
  readonly plan: FunctionPlan;
  readonly omitted: readonly { readonly name: string; readonly refusal: Diagnostic }[];
}

export type FunctionHeading = Pick<FunctionPlan, "name" | "module" | "doc" | "role" | "generic"> & {
  readonly owner?: string;
};

export interface Candidate {
  readonly name: string;
  readonly plan: () => Call;
}

function formOf({ element, rank }: Argument): string {
  return JSON.stringify([element.tag === "number" ? element.name : element, rank]);
}

/** Adds a keyword for each selector that has none, in the order of the arguments. */
function withKeywords(parameters: readonly Parameter[], args: readonly Argument[]): Parameter[] {
  const added = args.flatMap((argument, index): Parameter[] =>
    has(argument, "selector") && parameters.every((parameter) => parameter.argument !== index)
      ? [{ name: argument.name, argument: index, kind: "keyword" }]
      : [],
  );
  const place = ({ kind, argument }: Parameter): number =>
    kind !== "keyword" ? -1 : argument === "out" ? args.length : argument;
  return [...parameters, ...added].sort((left, right) => place(left) - place(right));
}

/** An output whose type differs between overloads gets a keyword that names the type. */
function withSelectors(overloads: readonly Call[]): readonly Call[] {
  const isOutput = (call: Call, argument: Argument, index: number): boolean =>
    argument.source !== "passed" && has(argument, "returned") && !(call.hasResult && index === 0);
  const types = new Map<string, Set<string>>();
  for (const call of overloads) {
    for (const argument of call.args.filter((candidate, index) => isOutput(call, candidate, index))) {
      types.set(argument.name, (types.get(argument.name) ?? new Set()).add(formOf(argument)));
    }
  }
  const inputsOf = ({ args }: Call): string =>
    args
      .filter((argument) => argument.source === "passed" && !has(argument, "optional") && !has(argument, "inferred"))
      .map(formOf)
      .join();
  const inputs = overloads.map(inputsOf);
  return overloads.map((call, position) => {
    const hasTwin = inputs.some((other, at) => at !== position && other === inputs[position]);
    const args = call.args.map((argument, index) => {
      const selects = isOutput(call, argument, index) && (hasTwin || (types.get(argument.name)?.size ?? 0) > 1);
      return selects ? { ...argument, flags: [...argument.flags, "selector" as const] } : argument;
    });
    if (args.every((argument, index) => argument === call.args[index])) return call;
    return { ...call, args, parameters: withKeywords(call.parameters, args) };
  });
}

/** `1 < a` is `a > 1` to Python, so where the source defines both, the one with the object on the left stands for both. */
function withoutMirrors(overloads: readonly Call[]): Call[] {
  const isMirror = ({ parameters, hasResult }: Call): boolean => parameters[0]?.argument !== Number(hasResult);
  const operandsOf = ({ parameters, args }: Call): string =>
    parameters
      .flatMap(({ argument, kind }) => (kind === "required" && argument !== "out" && args[argument]) || [])
      .map(formOf)
      .join();
  const direct = new Set(overloads.filter((call) => !isMirror(call)).map(operandsOf));
  return overloads.filter((call) => !isMirror(call) || !direct.has(operandsOf(call)));
}

/** Refuses only if no overload can be wrapped. */
export function addFunction(
  planner: Planner,
  { owner, ...heading }: FunctionHeading,
  candidates: readonly Candidate[],
): PlannedFunction {
  const outcomes = candidates.map(({ name, plan }) => ({ name, ...attempt(plan) }));
  const overloads = outcomes.flatMap((outcome) => ("value" in outcome ? [outcome.value] : []));
  const omitted = outcomes.flatMap((outcome) => ("refusal" in outcome ? [outcome] : []));
  if (omitted[0] && overloads.length === 0) throw new DiagnosticError(omitted[0].refusal);
  const key = planner.keys.make(
    owner ?? heading.module,
    heading.name,
    heading.role === "constructor" ? "new" : undefined,
  );
  const distinct = heading.role === "operator" ? withoutMirrors(overloads) : overloads;
  const plan = { key, ...heading, overloads: heading.generic ? withSelectors(distinct) : distinct };
  planner.functions[key] = plan;
  return { plan, omitted };
}

/** `generic` is the way to a specific that has no public name. */
export function specificCall(
  planner: Planner,
  procedure: Procedure,
  generic?: Access,
  site: Partial<CallSite> = {},
): Call {
  if (procedure.c) return cCall(planner, procedure, site);
  const action = directAction(planner, procedure) ?? (generic && { tag: "procedure" as const, access: generic });
  if (!action) throw new Error(`nothing leads to ${procedure.id}`);
  const topic = `shim ${procedure.id} ${site.subject ?? ""} ${site.override?.at}`;
  const shim = planner.once(topic, () => planner.keys.make(procedure.module, procedure.name, "shim"));
  checkLinkable(planner, procedure);
  const { procedure: called, exits } = withExitNumber(planner, procedure);
  return {
    ...planCall(planner, called, {
      shim,
      action: () => action,
      throughGeneric: action.tag === "procedure" && action.access === generic,
      ...site,
    }),
    exits,
  };
}

export function specificsOf(planner: Planner, generic: Generic): Procedure[] {
  return generic.specifics.map((id) => planner.entity(id, "procedure"));
}

export function procedureFunction(planner: Planner, id: EntityId, name: string, module: string): PlannedFunction {
  return planner.once(`function ${id}`, () => {
    const procedure = planner.entity(id, "procedure");
    const heading = { name, module, doc: procedure.doc, role: "function", generic: false } as const;
    return addFunction(planner, heading, [{ name, plan: () => specificCall(planner, procedure) }]);
  });
}

export function genericFunction(
  planner: Planner,
  generic: Generic,
  heading: Pick<FunctionPlan, "name" | "module" | "role">,
  specifics = specificsOf(planner, generic),
): PlannedFunction {
  return planner.once(`${heading.role} ${generic.id}`, () => {
    const candidates = specifics.map((procedure) => ({
      name: procedure.name,
      plan: () => specificCall(planner, procedure, planner.accesses[generic.id]),
    }));
    return addFunction(planner, { ...heading, doc: generic.doc, generic: true }, candidates);
  });
}
