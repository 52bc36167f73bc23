/** Random C interfaces, as data. Each function has a struct of its own. */
import fc from "fast-check";

const one = fc.constantFrom;

const spellings = {
  "integer 1": ["signed char", "int8_t"],
  "integer 2": ["short", "int short signed", "int16_t"],
  "integer 4": ["int", "signed", "int32_t", "__typeof__(int)"],
  "integer 8": ["long long", "long int long", "int64_t"],
  "unsigned 1": ["unsigned char", "uint8_t"],
  "unsigned 2": ["unsigned short", "uint16_t"],
  "unsigned 4": ["unsigned", "uint32_t"],
  "unsigned 8": ["long long unsigned", "uint64_t"],
  "logical 1": ["bool", "_Bool"],
  "real 4": ["float"],
  "real 8": ["double", "real"],
  "real 10": ["long double"],
  "complex 4": ["float _Complex"],
  "complex 8": ["double complex", "_Complex double"],
  "complex 10": ["long double complex"],
};

const number = one(...Object.entries(spellings)).chain(([key, texts]) => {
  const [family, kind] = key.split(" ");
  return one(...texts).map((text) => ({ family, kind: Number(kind), text }));
});
const isWhole = ({ family }) => family === "integer" || family === "unsigned";

const scalar = fc.record({ form: one("number"), type: number });
const text = fc.constant({ form: "text" });
const struct = fc.record({ form: one("struct"), way: one("value", "value", "const", "written") });

/** No bounds is a plain pointer, of which the body uses 3 elements. Those to bytes take buffers, not arrays. */
const array = fc
  .record({
    form: one("array"),
    type: number,
    bounds: one([], [], ["3"], ["n"], ["n", "m"], ["2", "m"], ["n", "2", "m"], ["n + 1"]),
    written: fc.boolean(),
  })
  .filter(({ type }) => !(isWhole(type) && type.kind === 1));

const member = fc.oneof(
  { arbitrary: scalar, weight: 3 },
  fc.record({ form: one("array"), type: number, bounds: one(["2"], ["3", "2"]) }).filter(({ type }) => type.kind > 1),
  fc.tuple(number.filter(isWhole), fc.nat()).map(([type, roll]) => ({
    form: "number",
    type: { ...type, bits: 1 + (roll % (8 * type.kind)) },
  })),
  text,
);

const named = (prefix) => (all) => all.map((each, index) => ({ ...each, name: prefix + index }));
const list = (arbitrary, prefix, minLength, maxLength) =>
  fc.array(arbitrary, { minLength, maxLength, size: "max" }).map(named(prefix));
const byValue = fc.constant({ form: "struct", way: "value" });

const callback = fc.record({
  form: one("callback"),
  parameters: list(fc.oneof({ arbitrary: scalar, weight: 5 }, text, byValue), "b", 0, 10),
  result: fc.option(fc.oneof({ arbitrary: scalar, weight: 3 }, byValue)),
});

export const functions = fc
  .record({
    parameters: list(fc.oneof(scalar, scalar, scalar, array, array, array, text, struct, struct, callback), "a", 0, 9),
    result: fc.option(fc.oneof(scalar, scalar, byValue, text)),
    members: list(member, "m", 1, 5),
    packed: fc.boolean(),
    inline: fc.boolean(),
    extentType: one("int", "size_t", "unsigned char", "long"),
    spelling: fc.nat(),
  })
  .map((drawn) => {
    const bounds = drawn.parameters.flatMap(({ bounds = [] }) => bounds).join();
    return { ...drawn, extents: ["n", "m"].filter((name) => bounds.includes(name)) };
  });
