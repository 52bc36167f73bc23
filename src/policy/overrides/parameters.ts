/** The Python signature of a call that an override speaks of. */
import type { Override, Signature, WantedParameter } from "../../semantics/override.js";
import { has } from "../parameters.js";
import type { Argument, Call, Formula, Parameter } from "../plan.js";
import { canBeOmitted } from "./arguments.js";
import { refuseOverride } from "./said.js";

type Shaped = Pick<Call, "args" | "parameters">;

const kindOrder = { required: 0, optional: 1, keyword: 2 } as const;

function inOrder(parameters: readonly Parameter[]): Parameter[] {
  return parameters.toSorted((left, right) => kindOrder[left.kind] - kindOrder[right.kind]);
}

/** The usual parameters, without the hidden ones, and with defaults. */
function usualParameters({ args, parameters }: Shaped, override: Override): Parameter[] {
  return parameters.flatMap((parameter) => {
    const argument = parameter.argument === "out" ? undefined : args[parameter.argument];
    const said = argument && override.arguments[argument.declared.name];
    if (said?.hidden) return [];
    return said?.optional && argument?.source === "passed" ? [{ ...parameter, kind: "optional" }] : [parameter];
  });
}

function wantedParameter(call: Call, wanted: WantedParameter): Parameter {
  const { name, dummy, passing, required, at } = wanted;
  const speaker = { source: "contract", at } as const;
  const index = call.args.findLastIndex(({ declared }) => declared.name === dummy);
  const argument = call.args[index];
  const usual = call.parameters.find((parameter) => parameter.argument === (argument ? index : "out"));
  if (!usual) {
    const help = `leave it out of the def, or make it an input with @native(${dummy}=inout())`;
    refuseOverride(speaker, `'${name}' is an output, so it cannot be passed`, help);
  }
  if (argument && !required && !canBeOmitted(argument))
    refuseOverride(speaker, `nothing fills '${name}' when it is left out`, "give it a value as its default");
  if (passing === "keyword") return { name, argument: usual.argument, kind: "keyword", required };
  return { name, argument: usual.argument, kind: required ? "required" : "optional" };
}

function signatureParameters(call: Call, override: Override, signature: Signature, hasSelf: boolean): Parameter[] {
  const self = call.parameters.slice(0, Number(hasSelf));
  const listed = [...self, ...signature.parameters.map((wanted) => wantedParameter(call, wanted))];
  const others = usualParameters(call, override).filter((usual) =>
    listed.every(({ argument }) => argument !== usual.argument),
  );
  if (signature.open) return inOrder([...listed, ...others]);
  const unfilled = others.flatMap(({ argument }) => {
    const left = argument === "out" ? undefined : call.args[argument];
    return left && !canBeOmitted(left) ? [left.declared.name] : [];
  });
  if (unfilled.length === 0) return listed;
  return refuseOverride(
    { source: "contract", at: override.at },
    `nothing fills ${unfilled.map((name) => `'${name}'`).join(", ")}`,
    `add it to the def, or say in @native how it is filled: ${unfilled[0]}=out(), work() or a value`,
  );
}

function argumentsRead(formula: Formula | undefined): number[] {
  if (formula?.tag === "operation") return formula.operands.flatMap(argumentsRead);
  return formula && "argument" in formula && formula.argument !== undefined ? [formula.argument] : [];
}

/** What the runtime must work out when no parameter brings it. */
function checkComputable({ args, parameters }: Shaped, override: Override): void {
  const isBrought = (index: number): boolean =>
    parameters.some(({ argument, kind, required }) => argument === index && (kind === "required" || required));
  const sound = new Set<number>();
  const visit = (index: number, path: readonly number[]): void => {
    const argument = args[index];
    if (!argument || sound.has(index) || isBrought(index)) return;
    const { name } = argument.declared;
    const first = override.arguments[args[path[0] ?? index]?.declared.name ?? ""];
    if (first && path.includes(index)) refuseOverride(first, `the value or size of '${name}' depends on itself`);
    if (first && path.length > 0 && argument.source !== "passed" && argument.rank === 0 && !argument.length)
      refuseOverride(first, `'${name}' is an output, so it has no value before the call`);
    if (path.includes(index)) return;
    const isMade = argument.source === "made" || argument.value !== undefined;
    for (const read of [argument.value, ...(isMade ? (argument.extents ?? []) : [])].flatMap(argumentsRead))
      visit(read, [...path, index]);
    if (argument.source === "passed") sound.add(index);
  };
  for (const [index, { declared }] of args.entries()) {
    const said = override.arguments[declared.name];
    if (said?.default || said?.extents) visit(index, []);
  }
}

export function overrideParameters(call: Call, override: Override, hasSelf: boolean): Shaped {
  const { signature } = override;
  const parameters = signature
    ? signatureParameters(call, override, signature, hasSelf)
    : inOrder(usualParameters(call, override));
  const args = call.args.map((argument, index): Argument => {
    const parameter = parameters.find((candidate) => candidate.argument === index);
    const wanted = signature?.parameters.find(({ name }) => name === parameter?.name);
    const isUnnamed = parameter ? wanted?.passing === "position" : argument.literal !== undefined;
    const isAlwaysGiven = parameter?.kind === "required" || parameter?.required || argument.literal !== undefined;
    const flags = [...argument.flags];
    if (isUnnamed) flags.push("unnamed");
    if (parameter?.required) flags.push("required");
    // An optional output that no parameter asks for is never among the results.
    const isNeverThere = !parameter && !isAlwaysGiven && has(argument, "optional");
    return { ...argument, flags: isNeverThere ? flags.filter((flag) => flag !== "returned") : flags };
  });
  checkComputable({ args, parameters }, override);
  return { args, parameters };
}
