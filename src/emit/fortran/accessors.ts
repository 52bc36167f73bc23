/** The shims that get and set a component, variable or constant. */
import { has } from "../../policy/parameters.js";
import type { Action, Argument, Call, Subject } from "../../policy/plan.js";
import type { Data } from "../../semantics/ir.js";
import { bindClause, lengthText, shapeText, typeSpec } from "./declarations.js";
import { dummyName, holderDeclaration, type Passing, receive } from "./passing.js";
import { addressOf, type Code, giving, isSet, moving } from "./places.js";
import type { Body } from "./shims.js";
import { copyStatement, twinName } from "./twins.js";
import { type Lines, type Unit, when } from "./unit.js";

type AccessorAction = Extract<Action, { subject: Subject }>;

/** How Fortran names the member. `selfIndex` is the argument that is its object, if it has one. */
function designate(
  unit: Unit,
  call: Call,
  { subject, data }: AccessorAction,
  selfIndex: number,
): Code & { readonly text: string } {
  switch (subject.tag) {
    case "variable":
      return {
        declarations: [],
        statements: [],
        text: [unit.nameOf(subject.access), subject.component ?? []].flat().join("%"),
      };
    case "component": {
      const { declarations, before, actual } = receive(unit, call.args[selfIndex] as Argument, selfIndex);
      return { declarations, statements: before, text: `${actual}%${data.name}` };
    }
    case "hidden":
      return {
        declarations: [
          `type(fr_place) :: ${dummyName(selfIndex)}`,
          `type(${twinName(unit, subject.record)}), pointer :: fr_twin`,
        ],
        statements: [`call c_f_pointer(${addressOf(dummyName(selfIndex))}, fr_twin)`],
        text: ["fr_twin", ...subject.through, data.name].join("%"),
      };
    case "common": {
      const { name: block, members, bindName } = subject.block;
      const nameOf = (member: Data): string => `fr_c_${member.name}`;
      const declare = (member: Data): string =>
        `${typeSpec(unit, member.type, lengthText(unit, [], member))} :: ${nameOf(member)}${shapeText(unit, [], member)}`;
      const common = `common /${block}/ ${members.map(nameOf).join(", ")}`;
      const bind = bindName === undefined ? [] : [`${bindClause(bindName)} :: /${block}/`];
      return { declarations: [...members.map(declare), common, ...bind], statements: [], text: nameOf(data) };
    }
  }
}

function getterBody(unit: Unit, call: Call, action: AccessorAction): Body {
  const value = call.args[0] as Argument;
  const member = designate(unit, call, action, 1);
  const { statement, internal } = giving(unit, value, 0);
  const given = action.tag === "get" ? member.text : `lbound(${member.text}, kind=8)`;
  return {
    declarations: [`type(fr_place) :: ${dummyName(0)}`, ...member.declarations],
    statements: [...member.statements, ...when(isSet(value, member.text), [statement(given)])],
    internal,
  };
}

/** The new value is made before the old one goes, since it may be a part of that. An array keeps its lower bounds. */
function reallocation(unit: Unit, value: Argument, input: Passing, member: string, lower: string): Lines {
  const axes = Array.from({ length: Number(value.rank) }, (_, axis) => axis + 1);
  const bounds = axes
    .map((axis) => `fr_lower(${axis}):fr_lower(${axis}) + size(${input.actual}, ${axis}, 8) - 1`)
    .join(", ");
  const fresh = axes.length > 0 ? `fr_new(${bounds})` : "fr_new";
  // Assignment, unlike `source=`, calls what the type defines for it.
  const usesAssignment = value.element.tag === "object" && !has(value, "polymorphic");
  const plan = value.element.tag === "object" ? unit.plan.classes[value.element.class] : undefined;
  const assignment = plan?.copiedByGlue
    ? copyStatement(unit, plan.record, "fr_new", input.actual, axes.length)
    : `fr_new = ${input.actual}`;
  return [
    ...(axes.length > 0
      ? [
          "fr_lower = 1",
          `if (allocated(${member})) fr_lower = lbound(${member}, kind=8)`,
          `if (present(${lower})) fr_lower = ${lower}(1:${axes.length})`,
        ]
      : []),
    ...(usesAssignment ? [`allocate (${fresh})`, assignment] : [`allocate (${fresh}, source=${input.actual})`]),
    ...moving(value, "fr_new", member),
  ];
}

function setterBody(unit: Unit, call: Call, action: AccessorAction): Body {
  const index = action.subject.tag === "variable" ? 0 : 1;
  const [value, lower] = call.args.slice(index) as [Argument, Argument | undefined];
  const member = designate(unit, call, action, 0);
  const input = receive(unit, value, index);
  const declarations = [...member.declarations, ...input.declarations];
  const statements = [...member.statements, ...input.before];
  if (action.data.storage === "pointer") {
    const pointing = [`${member.text} => ${input.actual}`];
    // A number has no identity in Python, so assigning one changes the target.
    const isNumber = value.rank === 0 && value.element.tag === "number";
    const setting = isNumber
      ? when(`associated(${member.text})`, [`${member.text} = ${input.actual}`], pointing)
      : pointing;
    return {
      declarations,
      statements: [...statements, ...when(input.presence, setting, [`nullify (${member.text})`])],
      internal: [],
    };
  }
  declarations.push(
    holderDeclaration(unit, { ...value, declared: { ...value.declared, ...action.data } }, "fr_new", dummyName(index)),
  );
  if (lower)
    declarations.push(...receive(unit, lower, index + 1).declarations, `integer(8) :: fr_lower(${value.rank})`);
  const setting = reallocation(unit, value, input, member.text, dummyName(index + 1));
  statements.push(...when(input.presence, setting, [`if (allocated(${member.text})) deallocate (${member.text})`]));
  return { declarations, statements, internal: [] };
}

export function accessorBody(unit: Unit, call: Call, action: AccessorAction): Body {
  return action.tag === "set" ? setterBody(unit, call, action) : getterBody(unit, call, action);
}
