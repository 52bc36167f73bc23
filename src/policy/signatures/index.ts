/** Signatures as plain text, for `inspect`, docstrings and error messages. */
import type { Call, ClassPlan, FunctionPlan, MemberPlan } from "../plan.js";
import { type Annotation, lookUp, type Spelling, spell, type Tables } from "./annotation.js";
import { callbackSignature } from "./callbacks.js";
import { type Signature, signatureOf, spellParameters } from "./calls.js";
import { componentSignatures, constructorsOf, memberType } from "./classes.js";
import { requiredSelector } from "./overloads.js";

export type { Tables } from "./annotation.js";

/** A callback is spelled out, but not one that it takes in turn, which may be itself. */
function plainSpelling(tables: Tables, isNested = false): Spelling {
  return {
    plain: true,
    symbol: (_module, name) => name,
    class: (key) => lookUp(tables.classes, key).name,
    callback(key): string {
      if (isNested) return "Callable";
      const { parameters, result } = callbackSignature(lookUp(tables.callbacks, key));
      const inner = plainSpelling(tables, true);
      const types = parameters.flatMap(({ annotation }) => (annotation ? [spell(annotation, inner)] : []));
      return `Callable[[${types.join(", ")}], ${spell(result, inner)}]`;
    },
  };
}

export function typeText(annotation: Annotation, tables: Tables): string {
  return spell(annotation, plainSpelling(tables));
}

function signatureText(name: string, { parameters, result }: Signature, tables: Tables): string {
  const spelling = plainSpelling(tables);
  return `${name}(${spellParameters(parameters, spelling).join(", ")}) -> ${spell(result, spelling)}`;
}

/** `overloads` are those of its generic. */
export function callSignature(name: string, call: Call, tables: Tables, overloads: readonly Call[] = []): string {
  return signatureText(name, signatureOf(call, { selector: requiredSelector(call, overloads) }), tables);
}

/** A line for each overload. */
export function functionSignature(fn: FunctionPlan, tables: Tables): string {
  return fn.overloads.map((call) => callSignature(fn.name, call, tables, fn.overloads)).join("\n");
}

export function memberSignature(member: MemberPlan, tables: Tables): string {
  const type = typeText(memberType(member), tables);
  return `${member.name}: ${member.kind === "constant" ? `Final[${type}]` : type}`;
}

/** A line for each way to construct it. */
export function classSignature(cls: ClassPlan, tables: Tables): string {
  if (cls.c?.spelling === "" && cls.initializer === undefined) return `class ${cls.name}  # only the library makes one`;
  const constructors = constructorsOf(cls, tables).map((call) => callSignature(cls.name, call, tables));
  const byComponents = componentSignatures(cls, tables).map((signature) => signatureText(cls.name, signature, tables));
  return [...constructors, ...byComponents].join("\n");
}
