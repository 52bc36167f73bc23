import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePyiSource, parseQuoted } from "../../src/parsers/pyi/index.js";
import { literalOf, spellLiteral } from "../../src/semantics/contracts/words.js";
import { SourceMap } from "../../src/source/source-map.js";

function parse(text) {
  const sources = new SourceMap();
  const { file, diagnostics } = parsePyiSource(sources.addFile("a.pyi", text));
  return { ...file, faults: diagnostics.map(({ code, at }) => `${sources.presumed(at).line} ${code}`) };
}

test("a def has its decorators, its kinds of parameter and its docstring", () => {
  const { doc, body } = parse(`"""All."""
@contract.native("a" 'b', n=-1)  # why
@nogil
def f(a, /, b: int = 1e-3, *, c, **rest) -> T:
    """First.

    Second,
      indented.
    """
    ...`);
  expect(doc).toBe("All.");
  expect(body).toMatchObject([
    {
      name: "f",
      decorators: [
        {
          callee: { tag: "attribute", name: "native" },
          arguments: [{ value: { value: "ab" } }, { keyword: "n", value: { operator: "-" } }],
        },
        { name: "nogil" },
      ],
      parameters: [
        { name: "a", passing: "position" },
        { name: "b", passing: "either", annotation: { name: "int" }, default: { text: "1e-3" } },
        { name: "c", passing: "keyword" },
        { name: "rest", passing: "rest" },
      ],
      returns: { name: "T" },
      doc: "First.\n\nSecond,\n  indented.",
      body: [],
    },
  ]);
});

test("a trailing comma is no slash", () => {
  const passing = (list) => parse(`def f(${list}): ...`).body[0].parameters.map((one) => one.passing);
  expect(["a, b,", "a, # /\n", "a, b, /", "a, # note\n /, b,"].map(passing)).toEqual([
    ["either", "either"],
    ["either"],
    ["position", "position"],
    ["position", "either"],
  ]);
});

test("comparisons chain, unless parentheses part them", () => {
  expect(parseQuoted("0 < n <= m", 0).operators).toEqual(["<", "<="]);
  expect(parseQuoted("(0 < n) == m", 0).operators).toEqual(["=="]);
});

test.for(["", "a +", "a) + (b", "a)\n(b", "import os"])("%j is no expression", (text) => {
  expect(() => parseQuoted(text, 0)).toThrow("is not a Python expression");
});

test("each faulty statement is reported once", () => {
  expect(parse("def f(a,: ...\n\ndef g(): ...\n\nx = = 1\n").faults).toEqual([
    "1 contract-syntax",
    "5 contract-syntax",
  ]);
});

test("deep nesting is refused", () => {
  expect(parse(`x = ${"-".repeat(300)}1`).faults).toEqual(["1 limit-exceeded"]);
});

test("a literal is spelled in ASCII, and reads back as itself", () => {
  const literals = fc.oneof(
    fc.string({ unit: "binary" }).map((value) => ({ type: "str", value })),
    fc.bigInt().map((value) => ({ type: "int", value })),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => ({ type: "float", value })),
  );
  const roundTrip = (literal) => {
    expect(spellLiteral(literal)).toMatch(/^[ -~]+$/);
    expect(literalOf(parseQuoted(spellLiteral(literal), 0))).toEqual(literal);
  };
  fc.assert(fc.property(literals, roundTrip), { seed: 6, numRuns: 300 });
});
