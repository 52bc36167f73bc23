/** Writes random procedures as Fortran. Each notes what it is given, calls its callbacks, and fills its outputs. */
import { chooser } from "../chooser.js";

const otherNames = {
  integer4: ["integer", "integer(c_int)"],
  integer8: ["integer(long)", "integer(kind=c_int64_t)"],
  real4: ["real", "real(sp)"],
  real8: ["double precision", "real(kind=dp)", "real(kind(1d0))"],
  complex4: ["complex", "complex*8"],
  complex8: ["complex*16", "complex(dp)"],
  logical4: ["logical"],
  logical1: ["logical(c_bool)"],
};

function typeText({ family, kind, length }, pick) {
  if (family === "class") return "class(item)";
  if (!kind) return `type(${family})`;
  if (kind === 10) return `${family}(c_long_double)`;
  if (family === "character") {
    const plain = kind === 1 ? [`character(${length})`, `character*(${length})`] : [];
    return pick(`character(len=${length}, kind=${kind})`, ...plain);
  }
  const starred = family === "complex" ? [] : [`${family}*${kind}`];
  return pick(`${family}(${kind})`, ...starred, ...(otherNames[family + kind] ?? []));
}

function shapeText({ shape, rank, bounds }, pick) {
  if (shape === "assumedRank") return "(..)";
  const open = () => (shape === "assumedShape" ? pick(":", ":", "0:") : ":");
  return rank === 0 ? "" : `(${(bounds.length > 0 ? bounds : Array.from({ length: rank }, open)).join(", ")})`;
}

function declaration(data) {
  const { name, intent, storage, callback } = data;
  const pick = chooser(data.spelling ?? callback.spelling);
  const stated = {
    in: "intent(in)",
    out: "intent(out)",
    inout: pick("intent(inout)", "intent(in out)"),
    value: "value",
  };
  const attributes = [
    name !== "r" && !(callback && storage === "plain") && stated[intent],
    storage !== "plain" && storage,
    ...["optional", "contiguous", "target"].filter((attribute) => data[attribute]),
  ].filter(Boolean);
  if (callback) {
    const body = [...heading(`${name}_form`, callback, ""), "end"];
    return [
      "abstract interface",
      ...body,
      "end interface",
      `${[`procedure(${name}_form)`, ...attributes].join(", ")} :: ${name}`,
    ];
  }
  const [type, shape] = [typeText(data.type, pick), shapeText(data, pick)];
  return pick(
    [`${[type, ...attributes].join(", ")} :: ${name}${shape}`],
    [`${[type, ...attributes, ...(shape ? [`dimension${shape}`] : [])].join(", ")} :: ${name}`],
    // gfortran wants all the attributes of a polymorphic entity at once.
    ...(data.type.family === "class"
      ? []
      : [[`${type} ${name}${shape}`, ...attributes.map((each) => `${each} :: ${name}`)]]),
  );
}

function heading(name, { dummies, result, bind, elemental, pure }, self) {
  const list = [...(self ? ["self"] : []), ...dummies.map((dummy) => dummy.name)].join(", ");
  const ordered = [...dummies.filter(({ isExtent }) => isExtent), ...dummies.filter(({ isExtent }) => !isExtent)];
  const first = result ? `function ${name}(${list}) result(r)` : `subroutine ${name}(${list})`;
  return [
    `${elemental ? "impure elemental " : pure ? "pure " : ""}${first}${bind ? " bind(c)" : ""}`,
    "use iso_c_binding",
    "use witness",
    "implicit none",
    ...(self ? [`class(${self}), intent(in) :: self`] : []),
    ...[...ordered, ...(result ? [result] : [])].flatMap(declaration),
  ];
}

const when = (condition, lines) => [`if (${condition}) then`, ...lines, "end if"];
const noted = (condition, lines) => [`call see(${condition})`, ...when(condition, lines)];
const isSet = ({ storage, name }) => `${storage === "pointer" ? "associated" : "allocated"}(${name})`;

/** Of an assumed size, the body uses 2. */
function eachElement(verb, { name, type, shape, rank }) {
  if (shape === "assumedRank") {
    const cases = [0, 1, 2, 3, 4].flatMap((each) => [`rank (${each})`, `call ${verb}(${name})`]);
    return [`select rank (${name})`, ...cases, "end select"];
  }
  const isOpen = shape === "assumedSize";
  if (type.family !== "class" && type.length !== ":") {
    return [`call ${verb}(${name}${isOpen ? `(${":, ".repeat(rank - 1)}:2)` : ""})`];
  }
  // gfortran loses the type or the length of these in an elemental call.
  const indices = ["i", "j"].slice(0, rank);
  const last = (axis) => (isOpen && axis === rank ? 2 : `ubound(${name}, ${axis})`);
  return [
    ...indices.map((index, at) => `do ${index} = lbound(${name}, ${at + 1}), ${last(at + 1)}`).reverse(),
    `call ${verb}${type.family === "class" ? "_class" : ""}(${name}${rank > 0 ? `(${indices})` : ""})`,
    ...indices.map(() => "end do"),
  ];
}

function seeing(data) {
  const { name, type, shape, rank } = data;
  const lines = [
    ...(["assumedShape", "deferred"].includes(shape) || shape === "assumedRank" ? [`call see(shape(${name}))`] : []),
    ...(rank === 0 && ["*", ":"].includes(type.length) ? [`call see(len(${name}))`] : []),
    ...eachElement("see", data),
  ];
  return data.storage === "plain" ? lines : noted(isSet(data), lines);
}

/** The feed says whether there is a value, then its extents, and its length or whether its type is `tagged`. */
function filling(data) {
  const { name, type, rank, storage } = data;
  if (storage === "plain") return eachElement("fill", data);
  const sized = name + (rank > 0 ? `(${Array.from({ length: rank }, (_, axis) => `e(${axis + 2})`)})` : "");
  const allocating =
    type.family === "class"
      ? [`if (e(1) == 0) allocate (item :: ${sized})`, `if (e(1) /= 0) allocate (tagged :: ${sized})`]
      : [`allocate (${type.length === ":" ? `character(len=e(1), kind=${type.kind}) :: ` : ""}${sized})`];
  return [
    ...(storage === "pointer"
      ? [`nullify (${name})`]
      : name === "r"
        ? []
        : [`if (allocated(${name})) deallocate (${name})`]),
    ...when("next() /= 0", [`call fill(e(:${rank + 1}))`, ...allocating, ...eachElement("fill", data)]),
  ];
}

const isRead = ({ intent, callback }) => intent !== "out" && !callback;
const isWritten = ({ intent }) => ["out", "inout", "written"].includes(intent);

/** A callback's `n` is 3 and its `m` is 2. An assumed shape is 2 along each axis, and an assumed length is 5. */
function localFor(data, owner) {
  const fixed = (text) => text.replace(/\bn\b/, "3").replace(/\bm\b/, "2");
  const { family, length } = data.type;
  const type =
    family === "class" && data.storage === "plain"
      ? { family: "item" }
      : { ...data.type, length: { n: 3, "*": 5 }[length] ?? length };
  const bounds = data.shape === "assumedShape" ? Array(data.rank).fill("2") : data.bounds.map(fixed);
  const shape = bounds.length > 0 ? "explicit" : data.shape;
  const local = { ...data, name: `${owner}_${data.name}`, type, bounds, shape, dummy: data };
  return { ...local, intent: "none", optional: false, contiguous: false };
}

/** Half of the optional arguments are left out. */
function callingBack({ name, callback: { dummies, result } }) {
  const given = dummies
    .filter(({ optional, spelling }) => !optional || spelling % 2)
    .map((dummy) => localFor(dummy, name));
  const kept = result && localFor(result, name);
  const call = `${name}(${given.map((local) => `${local.dummy.name}=${local.name}`).join(", ")})`;
  const setting = (local) =>
    local.isExtent ? [`${local.name} = ${{ n: 3, m: 2 }[local.dummy.name]}`] : filling(local);
  const assigning = () =>
    kept.storage === "plain" ? `${kept.name} = ${call}` : `allocate (${kept.name}, source=${call})`;
  return {
    declarations: [...given, ...(kept ? [kept] : [])].flatMap(declaration),
    statements: [
      ...given.filter(({ dummy }) => isRead(dummy)).flatMap(setting),
      kept ? assigning() : `call ${call}`,
      ...[...(kept ? [kept] : []), ...given.filter(({ dummy }) => isWritten(dummy))].flatMap(seeing),
    ],
  };
}

function definition(name, procedure, self) {
  const { dummies, result } = procedure;
  const ifPresent = (dummy, lines) => (dummy.optional ? when(`present(${dummy.name})`, lines) : lines);
  const calls = dummies.filter(({ callback }) => callback).map((dummy) => ({ dummy, ...callingBack(dummy) }));
  return [
    ...heading(name, procedure, self),
    "integer :: e(5), i, j",
    ...calls.flatMap(({ declarations }) => declarations),
    ...dummies.filter(({ optional }) => optional).map((dummy) => `call see(present(${dummy.name}))`),
    ...dummies.filter(isRead).flatMap((dummy) => ifPresent(dummy, seeing(dummy))),
    ...calls.flatMap(({ dummy, statements }) => ifPresent(dummy, statements)),
    ...dummies.filter(isWritten).flatMap((dummy) => ifPresent(dummy, filling(dummy))),
    ...(result ? filling(result) : []),
    `end ${result ? "function" : "subroutine"}`,
  ];
}

function publishing({ name, place }) {
  if (place === "method")
    return [`type, public :: ${name}_owner`, "contains", `procedure :: ${name} => ${name}_body`, "end type"];
  const generic = [`interface ${name}`, `module procedure ${name}_body`, "end interface"];
  return [`public :: ${name}`, ...(place === "generic" ? generic : [])];
}

export function linesOf(procedure) {
  const { name, place } = procedure;
  const isHidden = place === "method" || place === "generic";
  return definition(isHidden ? `${name}_body` : name, procedure, place === "method" ? `${name}_owner` : "");
}

/** Lines are broken anywhere, also inside a name. */
function inForm(lines, isFixed, pick) {
  return lines.flatMap((line) => {
    const pieces = pick(line, line, line.toUpperCase()).match(new RegExp(`.{1,${pick(66, 66, 30)}}(?<! )`, "g"));
    const comment = pick([], [], [], [], [], [], [isFixed ? "C it's a remark &" : "! it's a remark &"]);
    if (isFixed)
      return [...comment, ...pieces.map((piece, index) => `     ${index > 0 ? pick("&", "1") : " "}${piece}`)];
    return [...comment, pieces.join("&\n  &")];
  });
}

/** One module, and the external procedures after it. */
export function fileOf(module, procedures) {
  const pick = chooser(procedures[0].spelling);
  const inside = procedures.filter(({ place }) => place !== "external");
  const lines = [
    ...[
      `module ${module}`,
      "private",
      ...inside.flatMap(publishing),
      "contains",
      ...inside.flatMap(linesOf),
      "end module",
    ],
    ...procedures.filter(({ place }) => place === "external").flatMap(linesOf),
  ];
  const suffix = pick("f90", "f90", "F90", "f", "F");
  const text = `${inForm(lines, suffix.length === 1, pick).join("\n")}\n`;
  return [`${module}.${suffix}`, text.replaceAll("\n", pick("\n", "\n", "\r\n"))];
}
