/** The methods of a class: its bindings, and the operators that have it as an operand. */
import { dataOf } from "../semantics/data.js";
import type { Binding, EntityId, Generic, Procedure, RecordType } from "../semantics/ir.js";
import type { Override } from "../semantics/override.js";
import { fail } from "../source/diagnostic.js";
import type { Position } from "../source/source-map.js";
import { asDummy } from "./arguments.js";
import { planCall } from "./calls.js";
import { typesToDispatchOn } from "./compiler-faults.js";
import { type Candidate, specificCall, specificsOf } from "./functions.js";
import { isDefinedInputOutput, operatorMethod, operatorOf, operatorWord } from "./operators.js";
import type { Call, FunctionPlan } from "./plan.js";
import type { Planner } from "./planner.js";
import { family, findBinding, isPublicType, lineage } from "./records.js";

export interface Method extends Pick<FunctionPlan, "doc" | "role" | "generic"> {
  readonly name: string;
  readonly at: Position;
  readonly candidates: readonly Candidate[];
}

/** `through` is the public name that the shim uses: the binding's own, or a generic's. */
export function bindingCall(
  planner: Planner,
  record: RecordType,
  binding: Binding,
  through: string,
  isStatic: boolean,
  { override, constructs = false }: { override?: Override; constructs?: boolean } = {},
): Call {
  const declared = planner.entity(binding.procedure, "procedure");
  const overrides = family(planner, record.id).flatMap(({ id }) => findBinding(planner, id, binding.name) ?? []);
  const ids = new Set(overrides.filter(({ deferred }) => !deferred).map(({ procedure }) => procedure));
  const self = { tag: "record", record: record.id, polymorphic: !constructs } as const;
  const object = binding.passed ?? (isStatic || constructs ? undefined : "fr_self");
  const dummies = declared.dummies.map((dummy) => (dummy.name === binding.passed ? { ...dummy, type: self } : dummy));
  if (object && !binding.passed) dummies.push(asDummy(dataOf(object, binding.at, "", self), "in"));
  const isAssignment = through === "assignment(=)";
  return planCall(
    planner,
    { ...declared, dummies, doc: declared.doc || binding.doc },
    {
      shim: planner.once(`shim ${record.id} ${binding.name} ${isStatic} ${isAssignment} ${override?.at}`, () =>
        planner.keys.make(record.module, record.name, binding.name, "shim"),
      ),
      action: (indexOf) => ({
        tag: "binding",
        name: binding.public ? binding.name : through,
        object: object ? indexOf(object) : record.id,
        exactTypes: object && !constructs ? typesToDispatchOn(planner, record, declared) : undefined,
      }),
      throughGeneric: !binding.public,
      ...(constructs ? {} : { self: object, subject: object }),
      override,
      bodies: ids.size > 0 ? [...ids].map((id) => planner.entity(id, "procedure")) : [declared],
    },
  );
}

function bindingCandidates(
  planner: Planner,
  record: RecordType,
  bindings: readonly Binding[],
  through: string,
): Pick<Method, "role" | "candidates"> {
  const isStatic = !record.abstract && bindings.every(({ passed }) => passed === undefined);
  const candidates = bindings.map((binding) => ({
    name: binding.name,
    plan: () => bindingCall(planner, record, binding, through, isStatic),
  }));
  return { role: isStatic ? "static" : "method", candidates };
}

function genericSpecifics(planner: Planner, record: RecordType, name: string): Binding[] {
  const names = lineage(planner, record.id)
    .toReversed()
    .flatMap(({ generics }) =>
      generics.filter((generic) => generic.name === name).flatMap(({ specifics }) => specifics),
    );
  return [...new Set(names)].flatMap((specific) => findBinding(planner, record.id, specific) ?? []);
}

interface Operand {
  readonly record: EntityId;
  readonly dummy: string;
  readonly method: string;
}

/** The operand of a module's operator whose class gets it as a method, if there is one. */
export function operandOf(planner: Planner, operator: string, specific: Procedure): Operand | undefined {
  for (const [position, { type, shape, name }] of specific.dummies.entries()) {
    const method = operatorMethod(operator, specific, position);
    const isClass =
      type.tag === "record" && shape.tag === "scalar" && isPublicType(planner, planner.entity(type.record, "record"));
    if (isClass && method) return { record: type.record, dummy: name, method };
  }
  return undefined;
}

interface OperatorUse extends Operand, Candidate {
  readonly generic: Generic;
}

function moduleOperators(planner: Planner): readonly OperatorUse[] {
  return planner.once("operators", () => {
    const uses = new Map<string, OperatorUse>();
    for (const { name: module, exports } of planner.input.program.modules) {
      for (const { name, entity } of exports) {
        const operator = operatorOf(name);
        if (operator === undefined) continue;
        const generic = planner.entity(entity, "generic");
        for (const specific of specificsOf(planner, generic)) {
          const operand = operandOf(planner, operator, specific);
          const site = { self: operand?.dummy, subject: operator === "=" ? operand?.dummy : undefined };
          const plan = (): Call => specificCall(planner, specific, { module, name }, site);
          if (operand && !uses.has(`${name} ${specific.id}`))
            uses.set(`${name} ${specific.id}`, { ...operand, generic, name: specific.name, plan });
        }
      }
    }
    return [...uses.values()];
  });
}

/** One entry for each overload. Those of one name are merged later. */
function genericMethods(
  planner: Planner,
  record: RecordType,
  { name, at, doc }: RecordType["generics"][number],
): Method[] {
  const operator = operatorOf(name);
  const bindings = genericSpecifics(planner, record, name);
  if (isDefinedInputOutput(name)) {
    const plan = (): never => fail("unsupported-form", `${name} works only inside Fortran's own I/O statements`, at);
    return [{ name, at, doc, role: "method", generic: true, candidates: [{ name, plan }] }];
  }
  if (operator === undefined)
    return [{ name, at, doc, generic: true, ...bindingCandidates(planner, record, bindings, name) }];
  return bindings.map((binding) => {
    const specific = planner.entity(binding.procedure, "procedure");
    const position = specific.dummies.findIndex((dummy) => dummy.name === binding.passed);
    const method = operatorMethod(operator, specific, position) ?? (position === 0 ? "" : "r") + operatorWord(operator);
    return { ...bindingCandidates(planner, record, [binding], name), name: method, at, doc, generic: true };
  });
}

/** What `own`, the type and its private ancestors, add or change. An overloaded method has its inherited overloads too. */
export function methodsOf(planner: Planner, own: readonly RecordType[]): Method[] {
  const [record] = own as [RecordType];
  const all = lineage(planner, record.id);
  const declares = (name: string): boolean =>
    own.some(({ bindings, generics }) => [...bindings, ...generics].some((item) => item.name === name));
  const specific = [...new Set(own.toReversed().flatMap(({ bindings }) => bindings.map(({ name }) => name)))]
    .flatMap((name) => findBinding(planner, record.id, name) ?? [])
    .filter((binding) => binding.public)
    .map((binding) => {
      const doc = planner.entity(binding.procedure, "procedure").doc || binding.doc;
      return {
        name: binding.name,
        at: binding.at,
        doc,
        generic: false,
        ...bindingCandidates(planner, record, [binding], binding.name),
      };
    });
  const generics = [
    ...new Map(
      all.toReversed().flatMap(({ generics }) => generics.map((generic) => [generic.name, generic] as const)),
    ).values(),
  ];
  const overloads = [
    ...generics
      .filter((generic) => generic.public)
      .flatMap((generic) =>
        genericMethods(planner, record, generic).map((method) => ({ method, isOwn: declares(generic.name) })),
      ),
    ...moduleOperators(planner)
      .filter((use) => all.some(({ id }) => id === use.record))
      .map((use) => {
        const method: Method = {
          name: use.method,
          at: use.generic.at,
          doc: use.generic.doc,
          role: "method",
          generic: true,
          candidates: [use],
        };
        return { method, isOwn: use.record === record.id };
      }),
  ];
  const merged = [...new Set(overloads.filter(({ isOwn }) => isOwn).map(({ method }) => method.name))].map(
    (name): Method => {
      const parts = overloads.map(({ method }) => method).filter((method) => method.name === name);
      const first = parts[0] as Method;
      return {
        ...first,
        role: name.startsWith("__") ? "operator" : first.role,
        candidates: parts.flatMap(({ candidates }) => candidates),
      };
    },
  );
  // A binding that is an operator's or a generic's only specific may have the same Python name.
  return [
    ...specific.filter(
      (method) =>
        !merged.some(
          ({ name, candidates }) => name === method.name && candidates.some((candidate) => candidate.name === name),
        ),
    ),
    ...merged,
  ];
}
