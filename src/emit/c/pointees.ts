/** The tables that tell the runtime what each C pointer leads to. */
import type { Argument, Element, Plan, PointerElement } from "../../policy/plan.js";
import { digest } from "../../toolchain/cache.js";
import { constantName, cString, type Fields, flagsText } from "./text.js";

/** `const char **` and `char **` have one name, and two tables. */
function fullName({ name, constant, target }: PointerElement): string {
  const inner = target?.tag === "cPointer" ? `${fullName(target)} *` : name;
  return constant ? `${inner} const` : inner;
}

export function pointeeSymbol(element: PointerElement): string {
  const name = fullName(element);
  return `pointee_${/^\w+$/.test(name) ? name : `${name.replace(/\W+/g, "_").slice(0, 40)}_${digest(name).slice(0, 8)}`}`;
}

function withTargets(element: Element | undefined): PointerElement[] {
  return element?.tag === "cPointer" ? [element, ...withTargets(element.target)] : [];
}

export function pointeeTables({
  functions,
  members,
  callbacks,
}: Plan): { type: string; name: string; fields: Fields }[] {
  const lists: readonly { readonly args: readonly Argument[] }[] = [
    ...Object.values(functions).flatMap(({ overloads }) => overloads),
    ...Object.values(members).map(({ get }) => get),
    ...Object.values(callbacks),
  ];
  const all = lists.flatMap(({ args }) => args.flatMap(({ element }) => withTargets(element)));
  const ids = new Map([...new Set(all.map(({ name }) => name))].map((name, index) => [name, index + 1]));
  return [...new Map(all.map((element) => [pointeeSymbol(element), element]))].map(
    ([symbol, { name, target, constant, view }]) => ({
      type: "fr_pointee",
      name: symbol,
      fields: {
        name: cString(name),
        id: ids.get(name),
        type: constantName(
          target?.tag === "number" ? target.name : (target?.tag ?? (view === "opaque" ? "opaque" : "void")),
        ),
        flags: flagsText([
          ...(constant ? ["unwritten"] : []),
          ...(view === "characters" ? [view, "bytes"] : view === "bytes" ? [view] : []),
        ]),
        class: target?.tag === "object" && `&class_${target.class}`,
        callback: target?.tag === "callable" && `&callback_${target.callback}`,
        next: target?.tag === "cPointer" && `&${pointeeSymbol(target)}`,
      },
    }),
  );
}
