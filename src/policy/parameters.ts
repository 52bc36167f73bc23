/** The Python signature of a call: which arguments are parameters, of what kind, in what order. */
import type { Argument, Parameter } from "./plan.js";

export function has(argument: Argument, flag: Argument["flags"][number]): boolean {
  return argument.flags.includes(flag);
}

/** C also passes a buffer's size through a pointer, in which it then gives back how much it has used. */
function isInferable({ value, literal, flags, source, declared }: Argument): boolean {
  return (
    !value &&
    !literal &&
    (flags.length === 0 || (declared.type.tag === "pointer" && source === "passed" && flags.includes("returned")))
  );
}

/** An integer that is by itself an extent of an array that the caller must pass is taken from that array. */
export function inferExtents(args: readonly Argument[], isInput: (index: number) => boolean): Argument[] {
  const inferred = [...args];
  args.forEach((array, arrayIndex) => {
    if (array.rank === 0 || array.source !== "passed" || has(array, "optional") || !isInput(arrayIndex)) return;
    array.extents?.forEach((extent, dimension) => {
      const integer = extent?.tag === "value" ? inferred[extent.argument] : undefined;
      if (extent?.tag !== "value" || !integer || !isInferable(integer)) return;
      inferred[extent.argument] = {
        ...integer,
        flags: [...integer.flags, "inferred"],
        value: { tag: "size", argument: arrayIndex, dimension },
      };
    });
  });
  return inferred;
}

function kindOf(argument: Argument, isResult: boolean): Parameter["kind"] | undefined {
  if (argument.source === "passed") {
    if (has(argument, "inferred")) return "keyword";
    return has(argument, "optional") ? "optional" : "required";
  }
  const { type } = argument.declared;
  const takesLength = type.tag === "character" && type.length === "assumed";
  const takesBuffer = argument.source === "made" && argument.rank !== 0 && !isResult;
  return takesLength || takesBuffer || has(argument, "optional") || has(argument, "selector") ? "keyword" : undefined;
}

const kindOrder = { required: 0, optional: 1, keyword: 2 } as const;

/** `self` indexes the argument that comes first under that name. */
export function planParameters(
  args: readonly Argument[],
  hasResult: boolean,
  elemental: boolean,
  self?: number,
): Parameter[] {
  const parameters: Parameter[] = [];
  args.forEach((argument, index) => {
    const kind = index === self ? undefined : kindOf(argument, hasResult && index === 0);
    if (kind) parameters.push({ name: argument.name, argument: index, kind });
  });
  parameters.sort((left, right) => kindOrder[left.kind] - kindOrder[right.kind]);
  if (self !== undefined) parameters.unshift({ name: "self", argument: self, kind: "required" });
  const takesOut = elemental && args.some((argument) => has(argument, "returned"));
  if (takesOut && !parameters.some(({ name }) => name === "out"))
    parameters.push({ name: "out", argument: "out", kind: "keyword" });
  return parameters;
}
