import fc from "fast-check";
import { expect, test } from "vitest";
import { model, parse, parseFiles, sampler, show } from "./support.js";

const settings = { seed: 77, numRuns: 200 };
const lines = sampler.trimEnd().split("\n");

function outcome(parsed) {
  const { units, faults } = model(parsed);
  return { units: units.map(show), faults };
}

const clean = outcome(parse(sampler));

test("the two forms give one model", () => {
  expect(clean.faults).toEqual([]);
  expect(clean.units).toHaveLength(5);
  expect(outcome(parse(sampler, "a.f"))).toEqual(clean);
});

test.each(["a.f", "a.f90", "a.F90"])("%s as an editor may save it gives the same model", (name) => {
  const saved = sampler.toUpperCase().replace(/^ {6}/gm, "\t").replaceAll(", ", ",\t").replaceAll("\n", "\r\n");
  const bytes = Buffer.concat([Buffer.from("\uFEFF! caf"), Buffer.from([0xe9, 13, 10]), Buffer.from(`${saved}\x1a`)]);
  expect(outcome(parseFiles({ [name]: bytes }))).toEqual(clean);
});

/** Some line of the sampler, cut in two after its label. */
const cuts = fc.nat(lines.length - 1).chain((index) =>
  fc.integer({ min: 7, max: lines[index].length - 1 }).map((column) => ({
    before: lines[index].slice(0, column),
    after: lines[index].slice(column),
    joined: (text) => lines.with(index, text).join("\n"),
  })),
);

test("a free-form line may be continued anywhere", () => {
  const property = fc.property(cuts, ({ before, after, joined }) => {
    fc.pre(before.trim() !== "");
    expect(outcome(parse(joined(`${before}&\n! comment\n  &${after}`)))).toEqual(clean);
  });
  fc.assert(property, settings);
});

test("a fixed-form line may be continued, or take a blank, anywhere", () => {
  const property = fc.property(cuts, fc.constantFrom(" ", "\nC comment\n     $"), (cut, gap) => {
    fc.pre(cut.before.trim() !== "" && !/'|2h/.test(cut.before));
    const text = cut.joined(cut.before + gap + cut.after);
    expect(outcome(parse(text, "a.f", ["-ffixed-line-length-80"]))).toEqual(clean);
  });
  fc.assert(property, settings);
});

test("damaged input gives faults that have places, and never throws", () => {
  const insertion = fc.oneof(fc.string(), fc.constantFrom("\n", "&\n", "'", "(", "9h", "\0", "\nend\n", "\n#"));
  const edit = fc.tuple(fc.nat(sampler.length), fc.nat(40), insertion);
  const paths = fc.constantFrom("a.f", "a.f90", "a.F90");
  const property = fc.property(fc.array(edit), fc.nat(sampler.length), paths, (edits, length, path) => {
    let text = sampler;
    for (const [start, removed, added] of edits) text = text.slice(0, start) + added + text.slice(start + removed);
    for (const fault of outcome(parse(text.slice(0, length), path)).faults) expect(fault).toMatch(/:\d+:\d+ [a-z-]+: /);
  });
  fc.assert(property, settings);
});
