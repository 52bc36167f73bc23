import { expect, test } from "vitest";
import { z } from "zod";
import { describeModel } from "../../../src/parsers/describe.js";
import { parseExpression, parseFortran } from "../../../src/parsers/fortran/index.js";
import { scanFortran } from "../../../src/parsers/fortran/scan.js";
import { fortranFileSchema } from "../../../src/parsers/fortran/schema.js";
import { fortranSourceOptions } from "../../../src/preprocessing/fortran/options.js";
import { preprocessFortran } from "../../../src/preprocessing/fortran/print.js";
import { SourceMap } from "../../../src/source/source-map.js";
import { parse, sampler, show, write } from "./support.js";

const options = fortranSourceOptions();

test("the JSON form follows the schema, which can be published", () => {
  const { sources, file } = parse(`!> doc\n${sampler}`);
  const described = JSON.parse(JSON.stringify(describeModel(sources, file)));
  expect(fortranFileSchema.parse(described)).toEqual(described);
  expect(described.units[0]).toMatchObject({ location: { line: 2, column: 7 }, endLocation: { line: 32, column: 24 } });
  expect(z.toJSONSchema(fortranFileSchema).$defs).toHaveProperty("FortranExpression");
});

test.each([
  [
    "a.f90",
    "10 n: if (a(1) >= 2.e0_wp .and. .true.) p => z'f' // 'x'",
    "label 10|name n|punctuation :|keyword if|punctuation (|name a|punctuation (|literal 1|punctuation )|operator >=|literal 2.e0_wp|operator .and.|literal .true.|punctuation )|name p|punctuation =>|literal z'f'|operator //|literal 'x'|end-of-statement ",
  ],
  ["a.f", "      REAL*8D 1", "keyword REAL|operator *|literal 8|name D 1|end-of-statement "],
])("the tokens of %s", (name, text, expected) => {
  const { tokens, diagnostics } = scanFortran(new SourceMap(), write({ [name]: text }), options);
  expect(diagnostics).toEqual([]);
  expect(tokens.map(({ kind, text }) => `${kind} ${text}`).join("|")).toBe(expected);
});

test("a macro's token knows where it was spelled, expanded and presumed", () => {
  const sources = new SourceMap();
  const { tokens } = scanFortran(sources, write({ "a.F90": "#define N 42\n#line 70\nx = N\n" }), options);
  const { at, text } = tokens[2];
  expect([text, sources.spelling(at), sources.expansion(at), sources.presumed(at)]).toMatchObject([
    "42",
    { line: 1, column: 11 },
    { line: 3, column: 5 },
    { line: 70, column: 5 },
  ]);
});

test("the preprocessed text", () => {
  const path = write({ "a.F90": "#define N 42\nx = N\n" });
  expect(preprocessFortran(new SourceMap(), path, options, { lineMarkers: false })).toEqual({
    text: "x = 42\n",
    includes: [],
    diagnostics: [],
  });
});

test("a file that cannot be read is a diagnostic", () => {
  const { file, diagnostics } = parseFortran(new SourceMap(), "no/such/file.f", options);
  expect([file.units, diagnostics.map(({ code }) => code)]).toEqual([[], ["unreadable-file"]]);
});

test("an expression from a comment", () => {
  expect(show(parseExpression("MAX(1, 2*N)", 0))).toBe("max(1, (2 * n))");
  expect(parseExpression("N if JOB = 'V'", 0)).toBeUndefined();
});
