/** Random Fortran interfaces, as data. Each trait is drawn alone, and then those that Fortran forbids are dropped. */
import fc from "fast-check";
import { isBeyond } from "./compiler-faults.js";

const kinds = { integer: [1, 2, 4, 8], real: [4, 8, 10], complex: [4, 8, 10], logical: [1, 2, 4, 8] };
const one = fc.constantFrom;
const chance = (percent) => fc.nat(99).map((roll) => roll < percent);

const number = one(...Object.entries(kinds).flatMap(([family, all]) => all.map((kind) => ({ family, kind }))));
const text = fc.record({ family: one("character"), kind: one(1, 1, 1, 4), length: one(1, 6, "*", "*", ":", ":", "n") });
const object = fc.record({ family: one("item", "item", "class", "class", "pair") });

const traits = fc.record({
  type: fc.oneof({ arbitrary: number, weight: 3 }, text, object),
  storage: one("plain", "plain", "plain", "plain", "allocatable", "pointer"),
  shape: one("explicit", "explicit", "assumedShape", "assumedShape", "assumedSize", "assumedRank"),
  rank: one(0, 0, 0, 1, 1, 1, 2, 2, 3, 4),
  bounds: fc.array(one("n", "n", "m", "2", "-1:1", "n+1", "0:m", "max(2,n)"), { minLength: 4, maxLength: 4 }),
  // `read` and `written` have no declared intent: the body tells.
  intent: one("in", "in", "in", "out", "out", "inout", "inout", "value", "read", "written"),
  optional: chance(25),
  contiguous: chance(25),
  target: chance(15),
  spelling: fc.nat(),
});

const isObject = ({ family }) => ["item", "class", "pair"].includes(family);

/** `role` is `dummy` or `result`, of a procedure or of a callback. */
function legal(drawn, role, inCallback) {
  let { type, storage, shape, rank, bounds, intent, optional, contiguous, target } = drawn;
  const isNumber = type.family in kinds;
  if (!isNumber) rank = Math.min(rank, 2);
  if (role === "result") [intent, optional, target, contiguous] = ["out", false, false, false];
  if (role === "result" || (shape === "assumedRank" && (inCallback || !isNumber))) shape = "explicit";
  if (inCallback && shape === "assumedSize") shape = "explicit";
  if (inCallback && storage === "pointer") storage = "plain";
  if (role === "result" && type.family === "class" && storage === "plain") storage = "allocatable";
  if (type.length === ":" && storage === "plain") type = { ...type, length: "*" };
  if (type.length === "*" && (role === "result" || storage !== "plain"))
    type = { ...type, length: storage === "plain" ? 4 : ":" };
  if (type.length === "n" && inCallback && storage !== "plain") type = { ...type, length: 3 };
  if (storage !== "plain") shape = "deferred";
  if (rank === 0) shape = "scalar";
  const takesValue = rank === 0 && storage === "plain" && (isNumber || type.family === "pair" || type.length > 0);
  if (intent === "value" && !takesValue) intent = "in";
  if (intent === "read" && (inCallback || storage === "pointer")) intent = "in";
  if (intent === "written" && (inCallback || storage === "pointer")) intent = "inout";
  if (intent === "out" && shape === "assumedSize" && isObject(type)) intent = "inout";
  contiguous &&= shape === "assumedShape" || shape === "assumedRank" || (storage === "pointer" && rank > 0);
  target &&= storage !== "pointer";
  bounds =
    shape === "explicit" ? bounds.slice(0, rank) : shape === "assumedSize" ? [...bounds.slice(0, rank - 1), "*"] : [];
  return { ...drawn, type, storage, shape, rank, bounds, intent, optional, contiguous, target };
}

const extent = fc.record({ kind: one(4, 4, 4, 8, 2), intent: one("in", "in", "value", "read"), place: fc.nat() });

function interfaces(dummy, most, inCallback) {
  const dummies = fc.array(dummy, { maxLength: most, size: "max" });
  const drawn = fc.record({
    dummies,
    result: fc.option(traits, { freq: 2 }),
    n: extent,
    m: extent,
    spelling: fc.nat(),
  });
  return drawn.map((whole) => {
    const prefix = inCallback ? "b" : "a";
    const dummies = whole.dummies.map((each, index) => ({
      ...(each.callback ? each : legal(each, "dummy", inCallback)),
      name: prefix + index,
    }));
    const result = whole.result && { ...legal(whole.result, "result", inCallback), name: "r" };
    const used = [...dummies, result].flatMap((each) => [...(each?.bounds ?? []), String(each?.type.length)]);
    for (const name of ["n", "m"].filter((name) => used.some((text) => new RegExp(`\\b${name}\\b`).test(text)))) {
      const { kind, intent, place } = whole[name];
      const integer = { ...scalar, name, type: { family: "integer", kind }, isExtent: true, spelling: place };
      dummies.splice(place % (dummies.length + 1), 0, { ...integer, intent: inCallback ? "in" : intent });
    }
    return { dummies, result, spelling: whole.spelling };
  });
}

const scalar = { storage: "plain", shape: "scalar", rank: 0, bounds: [], intent: "in", optional: false };

/** ferrule leaves out a pure callback that gives an allocatable object. */
function canBePure({ dummies, result }) {
  const outputs = dummies.filter(({ intent }) => intent.endsWith("out"));
  const isPlain = ({ type, storage }) => !isObject(type) || (type.family !== "class" && storage === "plain");
  return result ? outputs.length === 0 && isPlain(result) : outputs.every(isPlain);
}

const forms = fc
  .tuple(interfaces(traits, 4, true), chance(50))
  .map(([form, pure]) => ({ ...form, pure: pure && canBePure(form) }));

const callback = fc
  .record({ callback: forms, optional: chance(25), storage: one("plain", "plain", "pointer") })
  .map((drawn) => ({ ...scalar, ...drawn, type: { family: "procedure" } }));

const isInteroperable = ({ type, storage, intent, optional }) =>
  !["item", "class", "procedure", "character"].includes(type.family) &&
  (type.family !== "logical" || type.kind === 1) &&
  !(optional && intent === "value") &&
  storage !== "pointer";

const isElemental = ({ type, rank, storage, intent }) =>
  rank === 0 &&
  storage === "plain" &&
  type.family !== "procedure" &&
  type.length !== "n" &&
  !/read|written/.test(intent);

export const proceduresFor = (target) => procedures.filter((procedure) => !isBeyond(target, procedure));

const procedures = fc
  .tuple(
    interfaces(fc.oneof({ arbitrary: traits, weight: 12 }, callback), 6, false),
    one("module", "module", "module", "external", "external", "method", "generic"),
    one("", "", "bind", "elemental"),
  )
  .map(([procedure, place, wish]) => {
    const { dummies, result } = procedure;
    const all = result ? [result, ...dummies] : dummies;
    const hasPlainResult = !result || (result.rank === 0 && result.storage === "plain");
    return {
      ...procedure,
      place,
      bind: wish === "bind" && place !== "method" && hasPlainResult && all.every(isInteroperable),
      elemental:
        wish === "elemental" &&
        all.every(isElemental) &&
        dummies.some(({ intent, optional }) => intent === "in" && !optional),
    };
  });
