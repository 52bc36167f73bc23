/** Components, module variables, COMMON members and constants. */
import { dataOf } from "../semantics/data.js";
import type { CommonLayout, Component, Constant, Data, EntityId, RecordType, Variable } from "../semantics/ir.js";
import { asDummy, planArgument, planGiven } from "./arguments.js";
import { isObject, rankOf, refuseForm } from "./elements.js";
import { isDeclarable } from "./formulas.js";
import { keepingFlags } from "./lifetimes.js";
import { checkCompiled } from "./linking.js";
import { pythonName } from "./names.js";
import { memberName } from "./overrides/definitions.js";
import type { Access, Action, Argument, Call, CallFlag, MemberPlan, Subject } from "./plan.js";
import { flagsOf, type Planner, unlessRefused } from "./planner.js";
import { family, isAssignable, lineage } from "./records.js";
import { addTwin, copyingOf } from "./twins.js";

interface Request {
  readonly data: Data;
  readonly name: string;
  readonly keyParts: readonly (string | undefined)[];
  readonly kind: MemberPlan["kind"];
  readonly subject: Subject;
  readonly readOnly: boolean;
  /** For a component. */
  readonly owner?: RecordType;
}

const nothingKnown = new Map();

export const int64 = { tag: "number", family: "integer", kind: 8, bytes: 8, digits: 0 } as const;

function selfArguments(planner: Planner, { data, owner }: Request, intent: "in" | "inout"): Argument[] {
  if (!owner) return [];
  const self = dataOf("self", data.at, "", { tag: "record", record: owner.id, polymorphic: owner.abstract });
  return [planArgument(planner, nothingKnown, asDummy(self, intent), { name: "self", intent })];
}

export function accessor(
  shim: string,
  action: Action,
  args: readonly Argument[],
  flags: readonly CallFlag[] = [],
): Call {
  const parameters = args.flatMap(({ name, source }, argument) =>
    source === "passed" ? [{ name, argument, kind: "required" as const }] : [],
  );
  return { shim, action, doc: "", args, hasResult: args[0]?.source === "given", parameters, flags, remarks: [] };
}

function boundsData(data: Data): Data {
  const bounds = [
    { lower: { tag: "integer", value: 1 }, upper: { tag: "integer", value: Number(rankOf(data)) } },
  ] as const;
  return { ...dataOf("lower", data.at, "", int64), shape: { tag: "explicit", bounds } };
}

function hasBounds(data: Data): boolean {
  return data.storage === "allocatable" && data.shape.tag !== "scalar";
}

/** For an allocatable or a pointer. The value comes as an optional input would, and None is absent. */
function planSetter(planner: Planner, request: Request, key: string): Call {
  const { data, name, subject } = request;
  checkCompiled(planner, `${key}_set`, data);
  const { type } = data;
  const isPointer = data.storage === "pointer";
  const isArray = data.shape.tag !== "scalar";
  if (!isPointer && type.tag === "record") {
    const records = type.polymorphic ? family(planner, type.record) : [planner.entity(type.record, "record")];
    const isSafe = planner.once(`copied safely ${type.record} ${type.polymorphic}`, () =>
      records.every(({ id }) => isAssignable(planner, id) && copyingOf(planner, id) !== "impossible"),
    );
    if (!isSafe) refuseForm(data, "an object that cannot be copied safely");
  }
  const length =
    type.tag === "character" && type.length === "deferred" ? { type: { ...type, length: "assumed" as const } } : {};
  const value = { ...asDummy(data, "in"), ...length, storage: "plain" as const, target: isPointer, optional: true };
  const args = [
    ...selfArguments(planner, request, "inout"),
    planArgument(planner, nothingKnown, value, {
      name,
      intent: isPointer && isArray ? "inout" : "in",
      kept: isPointer,
    }),
  ];
  if (hasBounds(data)) {
    const lower = planArgument(
      planner,
      nothingKnown,
      { ...asDummy(boundsData(data), "in"), optional: true },
      { name: "lower", intent: "in" },
    );
    args.push(lower);
  }
  const holdsReferences = isPointer || args.some(({ element }) => isObject(element));
  const stores = request.owner || !holdsReferences ? "nowhere" : isPointer ? "static" : "heap";
  const flags = flagsOf({ ...keepingFlags(planner, args, stores), onlyPoints: isPointer });
  return accessor(`${key}_set`, { tag: "set", subject, data }, args, flags);
}

function addMember(planner: Planner, request: Request): MemberPlan {
  const { data, name, kind, subject, readOnly } = request;
  const isConstant = kind === "constant";
  const isPointer = data.storage === "pointer";
  const fixed = !isConstant && data.storage === "plain";
  const value = planGiven(planner, data, name, {
    borrowed: !isConstant,
    target: isPointer,
    constant: readOnly && !isPointer,
  });
  const self = selfArguments(planner, request, "in");
  const key = planner.keys.make(...request.keyParts);
  checkCompiled(planner, `${key}_get`, data);
  const set = fixed || readOnly ? undefined : unlessRefused(() => planSetter(planner, request, key));
  const bounds =
    request.owner && set && hasBounds(data) ? planGiven(planner, boundsData(data), "lower", {}) : undefined;
  planner.members[key] = {
    key,
    name,
    doc: data.doc,
    kind,
    flags: flagsOf({
      fixed,
      readOnly: !fixed && !set ? true : readOnly,
      hidden: subject.tag === "hidden",
      pointer: isPointer,
    }),
    get: accessor(`${key}_get`, { tag: "get", subject, data }, [value, ...self]),
    set,
    lowerBounds: bounds && accessor(`${key}_low`, { tag: "lowerBounds", subject, data }, [bounds, ...self]),
  };
  return planner.members[key];
}

/** For a module variable or a constant that has a public name. */
export function variableMember(planner: Planner, id: EntityId): MemberPlan {
  return planner.once(`member ${id}`, () => {
    const entity = planner.entity<"variable" | "constant">(id);
    const access = planner.accesses[id];
    if (!access) throw new Error(`nothing leads to ${id}`);
    return addMember(planner, {
      data: { ...entity.data, doc: entity.doc },
      name: planner.nameOf(id, access.name) ?? pythonName(access.name),
      keyParts: [access.module, access.name],
      kind: entity.tag,
      subject: { tag: "variable", access },
      readOnly: entity.tag === "constant" || entity.protected,
    });
  });
}

/** A component of a variable or constant whose type is private. Fortran can select it without naming the type. */
export function fieldMember(planner: Planner, entity: Variable | Constant, data: Component): MemberPlan {
  return planner.once(`member ${entity.id} ${data.name}`, () => {
    const access = planner.accesses[entity.id] as Access;
    return addMember(planner, {
      data,
      name: pythonName(data.name),
      keyParts: [access.module, access.name, data.name],
      kind: entity.tag,
      subject: { tag: "variable", access, component: data.name },
      readOnly: entity.tag === "constant" || entity.protected,
    });
  });
}

export function componentMember(planner: Planner, ownerId: EntityId, data: Component): MemberPlan {
  return planner.once(`member ${ownerId} ${data.name}`, () => {
    const owner = planner.entity(ownerId, "record");
    const keyParts = [owner.module, owner.name, data.name];
    return addMember(planner, {
      data,
      name: memberName(planner, ownerId, data.name) ?? pythonName(data.name),
      keyParts,
      kind: "component",
      subject: { tag: "component" },
      readOnly: false,
      owner,
    });
  });
}

export function commonMember(planner: Planner, block: CommonLayout, data: Data): MemberPlan {
  for (const member of block.members) {
    const isPlain = member.storage === "plain" && (member.type.tag === "number" || member.type.tag === "character");
    if (!isPlain || !isDeclarable(planner, [], member))
      refuseForm(member, "a COMMON member that the glue cannot declare");
  }
  return addMember(planner, {
    data,
    name: pythonName(data.name),
    keyParts: ["common", block.name, data.name],
    kind: "variable",
    subject: { tag: "common", block },
    readOnly: false,
  });
}

/** Part of the name, so that a pickle is refused if the component's type has changed. */
function typeLabel(planner: Planner, { type }: Data): string {
  if (type.tag === "number") return `${type.family}(${type.kind})`;
  if (type.tag !== "record") return type.tag;
  const components = lineage(planner, type.record).flatMap((record) => record.components);
  return `(${components.map((component) => `${component.name} ${typeLabel(planner, component)}`).join(", ")})`;
}

/** A component without allocatable parts that Python cannot see. */
export function hiddenMember(planner: Planner, owner: RecordType, component: Component): MemberPlan {
  addTwin(planner, owner.id);
  const data = dataOf(component.name, component.at, "", { ...int64, kind: 1, bytes: 1 });
  return addMember(planner, {
    data,
    name: `${component.name} ${typeLabel(planner, component)}`,
    keyParts: [owner.module, owner.name, component.name, "bytes"],
    kind: "component",
    subject: { tag: "hidden", record: owner.id, through: [] },
    readOnly: false,
    owner,
  });
}

/** Numbers that an extent depends on, and that Python cannot see. `path` leads to them from the owner. */
export function privateMember(planner: Planner, ownerId: EntityId, path: readonly Component[]): MemberPlan {
  const names = path.map(({ name }) => name);
  return planner.once(`private ${ownerId} ${names}`, () => {
    const owner = planner.entity(ownerId, "record");
    const data = path.at(-1) as Component;
    if (data.type.tag !== "number" || path.slice(0, -1).some(({ storage }) => storage !== "plain"))
      refuseForm(data, "a private component that the glue cannot reach");
    addTwin(planner, ownerId);
    return addMember(planner, {
      data,
      name: names.join("."),
      keyParts: [owner.module, owner.name, ...names],
      kind: "component",
      subject: { tag: "hidden", record: ownerId, through: names.slice(0, -1) },
      readOnly: true,
      owner,
    });
  });
}
