/** How a Python callable stands in for a C function, and how Python calls one through a pointer. */
import { dataOf } from "../../semantics/data.js";
import type { Dummy, EntityId, Procedure } from "../../semantics/ir.js";
import { asDummy } from "../arguments.js";
import { planCall } from "../calls.js";
import { formulaOf, type Known } from "../formulas.js";
import { addFunction } from "../functions.js";
import { pythonName } from "../names.js";
import type { Argument, Call, CallbackPlan, Key } from "../plan.js";
import { attempt, flagsOf, type Planner, unlessRefused } from "../planner.js";
import { extentsOf } from "./arguments.js";
import { cElementOf, reachable } from "./elements.js";

/** A pointer to numbers whose extents are all known arrives as an array. */
function planReceived(planner: Planner, known: Known, declared: Dummy): Argument {
  const element = cElementOf(planner, declared, true);
  const common = { name: pythonName(declared.name), declared, source: "passed" } as const;
  const extents = extentsOf(declared.type).map((extent) => extent && formulaOf(planner, known, extent));
  if (
    element.tag !== "cPointer" ||
    element.target?.tag !== "number" ||
    extents.length === 0 ||
    !extents.every(Boolean)
  ) {
    return { ...common, element, rank: 0, flags: flagsOf({ received: true, byValue: element.tag === "object" }) };
  }
  const flags = flagsOf({ received: true, written: !element.constant });
  return { ...common, element: element.target, rank: extents.length, extents, flags };
}

function callbackArguments(planner: Planner, procedure: Procedure): Argument[] {
  reachable(procedure);
  const { result, dummies } = procedure;
  const known: Known = new Map(
    dummies.map((dummy, at) => [dummy.name, { dummy, index: at + Number(result !== undefined) }]),
  );
  const args = dummies.map((dummy) => planReceived(planner, known, dummy));
  if (result) {
    const element = cElementOf(planner, result, false);
    const flags = flagsOf({ returned: true, takesNone: element.tag === "cPointer" });
    args.unshift({ name: "result", declared: asDummy(result, "out"), element, rank: 0, source: "made", flags });
  }
  const extents = args.flatMap((argument) => argument.extents ?? []);
  const isExtent = (index: number): boolean =>
    extents.some((extent) => extent?.tag === "value" && extent.argument === index);
  return args.map((argument, index) => (isExtent(index) ? { ...argument, flags: [] } : argument));
}

/** There is a plan even where no callable can stand in: the pointer is still passed on. */
export function cCallbackKey(planner: Planner, id: EntityId): Key {
  return planner.once(`callback ${id}`, () => {
    const procedure = planner.entity(id, "procedure");
    const outcome = attempt(() => callbackArguments(planner, procedure));
    const key = planner.keys.make(procedure.name, "callback");
    const args = "value" in outcome ? outcome.value : [];
    const hasResult = args[0]?.source === "made";
    const obstacle = "refusal" in outcome ? outcome.refusal.message : undefined;
    planner.callbacks[key] = {
      key,
      name: pythonName(procedure.name),
      doc: procedure.doc,
      args,
      hasResult,
      returns: hasResult ? [0] : [],
      requiredReturns: Number(hasResult),
      pure: false,
      elemental: false,
      bindC: true,
      binding: undefined,
      native: undefined,
      c: { header: procedure.c?.header ?? "", obstacle },
    };
    return key;
  });
}

export function letPythonCall(planner: Planner, id: EntityId): void {
  planner.once(`native ${id}`, () => {
    const key = cCallbackKey(planner, id);
    const procedure = planner.entity(id, "procedure");
    const name = pythonName(procedure.name);
    const plan = (): Call => {
      const { header } = reachable(procedure);
      const bound = asDummy(dataOf("fr_callee", procedure.at, "", { tag: "address", of: "procedure" }), "in");
      return planCall(
        planner,
        { ...procedure, dummies: [...procedure.dummies, bound] },
        {
          shim: planner.keys.make(key, "shim"),
          action: () => ({ tag: "cCall", header, callee: undefined }),
          bound: bound.name,
        },
      );
    };
    const heading = { name, owner: key, module: "", doc: procedure.doc, role: "function", generic: false } as const;
    const native = unlessRefused(() => addFunction(planner, heading, [{ name, plan }]).plan.key);
    planner.callbacks[key] = { ...(planner.callbacks[key] as CallbackPlan), native };
  });
}
