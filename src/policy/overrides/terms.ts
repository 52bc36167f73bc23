/** What an override puts around a call: checks before it, and a status and a named tuple after it. */
import type { EntityId, Expression, Procedure } from "../../semantics/ir.js";
import type { Condition, Override, ResultTuple, Status } from "../../semantics/override.js";
import { resultName } from "../../semantics/override.js";
import type { Known } from "../formulas.js";
import { addFunction, specificCall } from "../functions.js";
import { has } from "../parameters.js";
import type { Argument, Call, Key } from "../plan.js";
import type { Planner } from "../planner.js";
import { formulaFor } from "./arguments.js";
import type { StatusPlan, Terms, Test, TuplePlan } from "./plan.js";
import { refuseOverride, type Speaker } from "./said.js";

function isWhole(condition: Condition, known: Known): condition is Expression {
  if (condition.tag === "operation") return condition.operands.every((operand) => isWhole(operand, known));
  const type = condition.tag === "dummy" ? known.get(condition.name)?.dummy.type : undefined;
  return condition.tag !== "real" && !(type?.tag === "number" && type.family === "real");
}

function testOf(planner: Planner, known: Known, condition: Condition, speaker: Speaker): Test {
  if (condition.tag === "real") return condition;
  const whole: Condition = condition;
  if (isWhole(whole, known)) return { tag: "whole", formula: formulaFor(planner, known, whole, speaker) };
  if (condition.tag === "operation")
    return { ...condition, operands: condition.operands.map((operand) => testOf(planner, known, operand, speaker)) };
  const { name, path } = condition as Extract<Condition, { tag: "dummy" }>;
  const offset = typeof path[0] === "number" ? path[0] : undefined;
  return { tag: "realValue", argument: known.get(name)?.index ?? 0, offset };
}

function describerKey(planner: Planner, id: EntityId): Key {
  return planner.once(`describer ${id}`, () => {
    const procedure = planner.entity(id, "procedure");
    const { name } = procedure;
    const heading = { name, owner: "describer", module: "", doc: "", role: "function", generic: false } as const;
    return addFunction(planner, heading, [{ name, plan: () => specificCall(planner, procedure) }]).plan.key;
  });
}

function planStatus(planner: Planner, known: Known, procedure: Procedure, status: Status): StatusPlan {
  const { dummy, succeeds, messages, describer, at } = status;
  const indexOf = (name: string): number => known.get(name)?.index ?? 0;
  return {
    label: dummy === resultName ? `${procedure.name} returned` : `${procedure.name} gave ${dummy} =`,
    argument: indexOf(dummy),
    succeeds: succeeds && formulaFor(planner, known, succeeds, { source: "contract", at }),
    messages,
    describer: describer && {
      argument: indexOf(describer.dummy),
      through: describer.through.map((id) => describerKey(planner, id)),
    },
  };
}

export function tuplePlan(planner: Planner, { name, module, doc, fields }: ResultTuple): TuplePlan {
  return planner.once(`tuple ${module} ${name}`, () => ({
    key: planner.keys.make(module, name),
    name,
    module: planner.namespaceOf(module),
    doc,
    fields: fields.map((field) => field.name),
  }));
}

/** A function's result is the field that names no other output. */
function fieldsOf({ args, hasResult }: Call, { name, fields }: ResultTuple, speaker: Speaker): number[] {
  const outputs = new Set(args.filter((argument) => has(argument, "returned")));
  const list = [...outputs].map((output) => output.name).join(", ") || "none";
  const take = (argument: Argument | undefined): Argument | undefined =>
    argument && outputs.delete(argument) ? argument : undefined;
  const named = fields.map((field) =>
    take(
      [...outputs].find((output) => output.name === field.name) ??
        [...outputs].find(({ declared }) => declared.name === field.name),
    ),
  );
  const indices = fields.map(({ name: field, at }, position) => {
    const argument = named[position] ?? (hasResult ? take(args[0]) : undefined);
    const help = "an array that is changed in place is a result only with copy()";
    return argument
      ? args.indexOf(argument)
      : refuseOverride({ ...speaker, at }, `'${field}' is not among the results (${list})`, help);
  });
  for (const { name: left, declared } of outputs)
    refuseOverride(speaker, `${name} has no field '${left}'`, `add the field, or drop it with ${declared.name}=work()`);
  return indices;
}

/** A pointer that C gives, and whose length is said, becomes an array. */
function copiedArrays(planner: Planner, known: Known, { args, hasResult }: Call, override: Override): Terms["copied"] {
  return args.flatMap(({ element, source, declared }, argument) => {
    const said = hasResult && argument === 0 ? override.result : override.arguments[declared.name];
    if (element.tag !== "cPointer" || source !== "made" || !said?.extents) return [];
    const [extent, second] = said.extents;
    if (!extent || second || said.text || (element.target && element.target.tag !== "number"))
      refuseOverride(said, "only a pointer to numbers or bytes can be copied out, with one extent");
    return [{ argument, count: formulaFor(planner, known, extent, said) }];
  });
}

function withoutStatus(call: Call, status: Status, known: Known): Call {
  const index = known.get(status.dummy)?.index;
  const args = call.args.map((argument, at) =>
    at === index && !status.returned
      ? { ...argument, flags: argument.flags.filter((flag) => flag !== "returned") }
      : argument,
  );
  return { ...call, args };
}

export function withTerms(
  planner: Planner,
  dummies: Known,
  procedure: Procedure,
  planned: Call,
  override: Override,
): Call {
  const { checks, status, tuple, at } = override;
  const copied = copiedArrays(planner, dummies, planned, override);
  if (checks.length === 0 && !status && !tuple && copied.length === 0) return planned;
  const result = planned.hasResult ? planned.args[0]?.declared : undefined;
  const known: Known = result ? new Map([...dummies, [resultName, { index: 0, dummy: result }]]) : dummies;
  const call = status ? withoutStatus(planned, status, known) : planned;
  const source = override.signature ? "contract" : "directive";
  const terms: Terms = {
    checks: checks.map(({ text, condition, at }) => ({
      text,
      test: testOf(planner, known, condition, { source, at }),
    })),
    copied,
    status: status && planStatus(planner, known, procedure, status),
    results: tuple && { tuple: tuplePlan(planner, tuple), fields: fieldsOf(call, tuple, { source, at }) },
  };
  const remarks = [
    ...checks.map(({ text }) => `Raises ValueError unless \`${text}\`.`),
    ...(status
      ? [`Raises StatusError if ${status.dummy === resultName ? "its result" : `\`${status.dummy}\``} means failure.`]
      : []),
  ];
  return { ...call, terms, remarks: [...remarks, ...call.remarks] };
}
