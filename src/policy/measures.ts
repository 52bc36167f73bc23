/** Extents that only Fortran can evaluate, such as `product(dims)`: a shim of their own works them out before the call. */
import { dataOf } from "../semantics/data.js";
import type { Dummy, PortableExpression } from "../semantics/ir.js";
import { planArgument, planResult } from "./arguments.js";
import { isDeclarable, type Known, namesIn } from "./formulas.js";
import { checkCompiled } from "./linking.js";
import { accessor, int64 } from "./members.js";
import type { Formula } from "./plan.js";
import { type Planner, unlessRefused } from "./planner.js";
import { isPublicMember } from "./records.js";

/** The dummies that it names, and those that their declarations name. */
function dummiesOf(known: Known, names: readonly string[]): (Dummy | undefined)[] {
  const needed = new Set(names);
  for (const name of needed) {
    const dummy = known.get(name)?.dummy;
    for (const more of dummy ? namesIn(dummy) : []) needed.add(more);
  }
  return [...needed].map((name) => known.get(name)?.dummy);
}

function isMeasurable(dummy: Dummy | undefined): dummy is Dummy {
  const isValue = dummy !== undefined && ["number", "character", "record"].includes(dummy.type.tag);
  return isValue && !dummy.optional && dummy.storage === "plain" && dummy.shape.tag !== "assumedRank";
}

export function measureOf(planner: Planner, known: Known, portable: PortableExpression): Formula | undefined {
  const declared = dummiesOf(known, portable.dummies);
  const [anyDummy] = known.values();
  const uses = Object.entries(portable.entities).map(([name, id]) => ({ name, access: planner.accesses[id] }));
  if (!anyDummy || !declared.every(isMeasurable) || !declared.every((dummy) => isDeclarable(planner, declared, dummy)))
    return undefined;
  if (!uses.every((use): use is Required<typeof use> & { access: object } => use.access !== undefined))
    return undefined;
  if (!portable.members.every(({ record, name }) => isPublicMember(planner, record, name))) return undefined;
  // One procedure may be a method of several classes.
  const types = JSON.stringify(declared.map(({ type }) => type));
  const member = unlessRefused(() =>
    planner.once(`measure ${anyDummy.dummy.at} ${portable.text} ${types}`, () => {
      const key = planner.keys.make("extent", portable.text);
      checkCompiled(planner, `${key}_get`, anyDummy.dummy);
      const inputs = declared.map(
        (dummy): Dummy => ({ ...dummy, intent: "in", value: false, target: false, volatile: false }),
      );
      const own: Known = new Map(inputs.map((dummy, index) => [dummy.name, { index: index + 1, dummy }]));
      const args = [
        planResult(planner, own, dataOf("extent", anyDummy.dummy.at, "", int64)),
        ...inputs.map((dummy) => planArgument(planner, own, dummy, { name: dummy.name, intent: "in" })),
      ];
      const get = { ...accessor(`${key}_get`, { tag: "measure", text: portable.text, uses }, args), hasResult: true };
      planner.members[key] = {
        key,
        name: portable.text,
        doc: "",
        kind: "constant",
        flags: [],
        get,
        set: undefined,
        lowerBounds: undefined,
      };
      return key;
    }),
  );
  const operands = declared.flatMap(({ name }) => known.get(name)?.index ?? []);
  return member === undefined ? undefined : { tag: "measure", member, text: portable.text, operands };
}
