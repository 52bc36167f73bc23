/** The types of attributes, and the ways to construct a class. */
import type { Call, ClassPlan, MemberPlan } from "../plan.js";
import { type Annotation, anything, lookUp, none, type Tables, union } from "./annotation.js";
import type { Signature, TypedParameter } from "./calls.js";
import { accepted, given } from "./values.js";

export function memberType(member: MemberPlan): Annotation {
  const [value] = member.get.args;
  return value ? given(value, member.kind === "constant" ? "argument" : "member") : anything;
}

/** What may be assigned to it. */
export function assignedType(member: MemberPlan): Annotation {
  const [value] = member.get.args;
  if (!value) return anything;
  const type = accepted({ ...value, flags: [] });
  return value.declared.storage === "plain" ? type : union(type, none);
}

export function isReadOnly(member: MemberPlan): boolean {
  return member.kind === "constant" || member.flags.includes("readOnly");
}

/** The public components under their Python names, the parent's first. */
export function componentsOf(cls: ClassPlan, tables: Tables): readonly MemberPlan[] {
  const lineage = [cls];
  for (const { parent } of lineage) if (parent !== undefined) lineage.push(lookUp(tables.classes, parent));
  const entries = lineage.reverse().flatMap((owner) => owner.entries.filter(({ tag }) => tag === "member"));
  return entries.map(({ key }) => lookUp(tables.members, key)).filter(({ flags }) => !flags.includes("hidden"));
}

export function constructorsOf(cls: ClassPlan, tables: Tables): readonly Call[] {
  return cls.initializer === undefined ? [] : lookUp(tables.functions, cls.initializer).overloads;
}

/** The construction that sets components, over their default initialisation. A contract's constructor replaces it. */
export function componentSignatures(cls: ClassPlan, tables: Tables): Signature[] {
  if (cls.initializer !== undefined && !lookUp(tables.functions, cls.initializer).generic) return [];
  const parameters = componentsOf(cls, tables).map(
    (member): TypedParameter => ({
      name: member.name,
      passing: "either",
      annotation: assignedType(member),
      default: "...",
    }),
  );
  return [{ parameters, result: { tag: "class", key: cls.key } }];
}
