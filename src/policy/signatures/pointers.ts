/** The Python types that a C pointer accepts and gives. */
import type { Argument, PointerElement } from "../plan.js";
import { type Annotation, anything, builtin, named, none, supportModule, union, verbatim } from "./annotation.js";
import { acceptedArray, acceptedScalar, alias } from "./values.js";

const handle = named(supportModule, "Handle");
export const nullType = alias("Null", "NULL");

function acceptedValues({ target, constant, view }: PointerElement): Annotation[] {
  if (target?.tag === "object") {
    const object = acceptedScalar(target);
    return view === "typed" ? [object, { ...named("collections.abc", "Sequence", object), shown: "" }] : [object];
  }
  if (view === "opaque") return [];
  if (target?.tag === "callable") return [acceptedScalar(target)];
  if (view === "characters" && constant) return [builtin("str"), alias("BytesLike", "bytes")];
  const array = target?.tag === "number" ? [acceptedArray(target, "any", { exact: !constant })] : [];
  if (view === "typed")
    return constant && target?.tag === "number"
      ? [...array, { ...acceptedScalar(target), shown: "" } as Annotation]
      : array;
  const buffer = constant ? alias("BytesLike", "bytes") : alias("WriteableBuffer", "bytearray");
  return [buffer, ...(target ? array : [{ ...named(supportModule, "Struct"), shown: "" }])];
}

/** Plain text leaves out what is seldom passed: a handle in place of an array, and NULL beside None. */
export function acceptedPointer(
  element: PointerElement,
  { flags, rank, extents }: Pick<Argument, "flags" | "rank" | "extents">,
): Annotation {
  const { target } = element;
  const isTable = target?.tag === "cPointer" && rank !== 0;
  const values = isTable ? [named("collections.abc", "Sequence", acceptedScalar(target))] : acceptedValues(element);
  const isRows = extents?.every((extent, axis) =>
    axis === extents.length - 1 ? axis > 0 && !extent : extent?.tag === "integer",
  );
  const takesNone = flags.includes("takesNone");
  const isStruct = target?.tag === "object";
  return union(
    ...values,
    ...((rank === 0 || isRows) && !isStruct ? [values.length > 0 ? { ...handle, shown: "" } : handle] : []),
    ...(flags.includes("nonnull") ? [] : [takesNone ? { ...nullType, shown: "" } : nullType]),
    ...(takesNone ? [none] : []),
  );
}

export function givenPointer({ target, constant, view }: PointerElement, isConstant: boolean): Annotation {
  if (isConstant) return anything;
  if (target?.tag === "object") return union(acceptedScalar(target), none);
  if (view === "characters" && constant) return union(builtin("str"), none);
  const isFunction = target?.tag === "callable" && view === "typed";
  return union(
    isFunction ? { ...named("collections.abc", "Callable", verbatim("..."), anything), shown: "Callable" } : handle,
    none,
  );
}
