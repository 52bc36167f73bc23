/** What only old Fortran needs: alternate returns, and callbacks that have no interface. */
import type { Data, Procedure, Type } from "../semantics/ir.js";
import { fail } from "../source/diagnostic.js";
import { asDummy } from "./arguments.js";
import { needsInterface } from "./calls.js";
import type { Planner } from "./planner.js";

/**
 * A subroutine with alternate returns gives the number of the one that it took, or 0, as a first output.
 * `exits` are the places of the labels in its dummy list.
 */
export function withExitNumber(planner: Planner, procedure: Procedure): { procedure: Procedure; exits?: number[] } {
  const { dummies } = procedure;
  const label = dummies.find(({ type }) => type.tag === "label");
  // The glue's jump would skip what newer kinds of argument need, so there the label stays and is refused.
  if (!label || needsInterface(procedure)) return { procedure };
  const kind = planner.input.target.defaultKinds.integer;
  const type: Type = { tag: "number", family: "integer", kind, bytes: kind, digits: 0 };
  const doc = "Which alternate return was taken, counting from 1; 0 for the ordinary return.";
  const exit = asDummy({ ...label, name: "alternate_return", doc, type }, "out");
  return {
    procedure: { ...procedure, dummies: [exit, ...dummies.filter((dummy) => dummy.type.tag !== "label")] },
    exits: dummies.flatMap((dummy, index) => (dummy.type.tag === "label" ? [index] : [])),
  };
}

export function refuseUnclearCallback(
  { name, at }: Data,
  { unclear }: Extract<Type, { tag: "procedure" }>,
  help?: string,
): never {
  const notes = unclear ? [{ message: "used here", at: unclear.at }] : [];
  const because = unclear ? `: ${unclear.reason}` : "";
  return fail(
    "unknown-callback",
    `'${name}' is a procedure with no interface${because}`,
    at,
    help ? { notes, help } : { notes },
  );
}
