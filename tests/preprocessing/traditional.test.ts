import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { macroOptions } from "../../src/preprocessing/flags.js";
import { positionAt } from "../../src/preprocessing/mapped-text.js";
import { printMapped } from "../../src/preprocessing/print.js";
import { preprocessTraditional } from "../../src/preprocessing/traditional.js";
import { SourceMap } from "../../src/source/source-map.js";
import { describeFaults } from "../c/support.js";
import { folderWith } from "../support/files.js";

function run(text, { flags = [], predefined = {}, path = "main.F90" } = {}) {
  const sources = new SourceMap();
  const file = sources.addFile(path, text);
  const { mapped, includes, diagnostics } = preprocessTraditional(sources, file, macroOptions(flags, predefined));
  return { sources, file, mapped, includes, faults: describeFaults(sources, diagnostics) };
}

const lines = (text) => text.split("\n").filter((line) => line.trim() !== "");

function expectSameAsGfortran(text) {
  const cwd = folderWith({ "main.F90": `${text}\n` });
  execFileSync("gfortran", ["-cpp", "-w", "-E", "-P", "main.F90", "-o", "out.f90"], { cwd });
  const { mapped, faults } = run(text);
  expect(faults).toEqual([]);
  expect(lines(mapped.text)).toEqual(lines(readFileSync(join(cwd, "out.f90"), "utf8")));
}

describe("gives the text that gfortran gives", () => {
  test.each([
    ["quotes and //", "#define A 1\n#define C a // b\nx = A // 'A' // \"A\" // C ! A don't A\ny = A 'a\\'A' A"],
    ["parameters within strings", '#define F(x, y) call x ( y , \'x is\', "y" )\nF( foo , (1,2) ) F("q", "r")'],
    ["pasting with a comment", "#define P(a,b) a/**/b /* end */\n#define A 1\nP(x,A) P(A,x) P( u , v ) A/**/A|"],
    ["# and ## as plain text", "#define S(a) #a a##a\nS(q)"],
    ["calls over several lines", "#define F(a,b) [a|b]\n#define G F\nF(1,\n  2) G (3,4) F\n(5,6) F x\n__LINE__"],
    ["nested calls", "#define H(x) x x\nH(H(1)) H('a,b') H() H((a,b))"],
    ["names within numbers", "#define A 7\n#define wp 8\n1A 1.A 1_A 1.0_wp A_1 .A."],
    ["columns", "#define LONG_NAME n\n      x = LONG_NAME   + 1\n     #  + 2\n #define Z\n\tLONG_NAME"],
    ["splices and C comments", "#define A 1 \\\n + 2\nc \\\nd A\na /* two\nlines */ b ! it's /* no comment\nA"],
    [
      "conditions",
      "#define V 3\n#define M(x) x*2\n#if defined V && !defined(W) && M(V) == 6\nyes\n#elif 1\nno\n#endif ! V",
    ],
    ["#line", '#line 33 "foo.f"\n__LINE__ __FILE__\n# 7\n__LINE__'],
  ])("%s", (_, text) => expectSameAsGfortran(text));

  test("for any line", () => {
    const piece = fc.constantFrom(
      "A",
      "F(A, 'x')",
      "F(F(1,2),B)",
      "B",
      " ",
      "'",
      '"',
      "\\\\",
      "/**/",
      "//",
      "!",
      "1",
      "_",
      "&",
    );
    const sample = fc
      .sample(fc.array(piece, { maxLength: 8 }), { seed: 3, numRuns: 400 })
      .map((parts) => `x ${parts.join("")};`);
    expectSameAsGfortran(`#define A a B\n#define B 'b'\n#define F(p, q) <q p>\n${sample.join("\n")}`);
  });
});

test("with flang, macros work as in C", () => {
  const text = `#define S(x) #x
#define T(x) S(x)
#define P(a, b) a ## b 'a'
#define V(...) f(__VA_ARGS__)
#define N N + 1
  #if .not. defined(U) .and. 1 /= 2
T(N) P( N, 2 ) V(1, N) ! N /* N
  #endif
`;
  const { mapped, faults } = run(text, { predefined: { __flang__: "1" } });
  expect(faults).toEqual([]);
  expect(mapped.text).toBe("\"N + 1\" N2 'a' f(1, N + 1) ! N /* N\n");
});

test("each character knows where it came from", () => {
  const folder = folderWith({ "inc/args.h": "  b, &" });
  const path = join(folder, "main.F90");
  const { sources, file, mapped, includes } = run('#define K(x) kind(x)\ncall f(K(a), &\n#include "args.h"\nz)\n', {
    flags: [`-I${folder}/inc`],
    path,
  });
  expect(mapped.text).toBe("call f(kind(a), &\n  b, &\nz)\n");
  expect(includes).toEqual([join(folder, "inc/args.h")]);
  const at = (text) => positionAt(mapped, mapped.text.indexOf(text));
  expect(sources.spelling(at("kind"))).toEqual({ file: path, line: 1, column: 14 });
  expect(sources.presumed(at("kind"))).toEqual({ file: path, line: 2, column: 8 });
  expect(sources.presumed(at("b,"))).toEqual({ file: includes[0], line: 1, column: 3 });
  expect(printMapped(sources, file, mapped, { lineMarkers: true }).replaceAll(`${folder}/`, "")).toBe(
    '# 1 "main.F90"\n\ncall f(kind(a), &\n# 1 "inc/args.h" 1\n  b, &\n# 4 "main.F90" 2\nz)\n',
  );
});

test("every fault is reported, with its place", () => {
  expect(run("#define R R+1\n#define F(x) x\n R\nF(1,2)\n#error no\n#embed\nF(1\n").faults).toEqual([
    "3:2 recursive-macro: the macro 'R' expands to itself",
    "4:1 bad-macro-call: the macro 'F' takes 1 argument(s), but is given 2",
    "5:1 error-directive: #error no",
    "6:1 bad-directive: unknown directive #embed",
    "7:1 bad-macro-call: the call of the macro 'F' has no ')'",
  ]);
  expect(run("x ! files/*\ny\n").faults).toEqual(["1:10 unclosed-comment: this comment is never closed"]);
});

test.each([
  ["doubling macros", `${Array.from({ length: 40 }, (_, i) => `#define m${i + 1} m${i} m${i}\n`).join("")}m40`],
  ["a macro that calls itself", "#define F(x) F(x x)\nF(1)"],
])("refuses %s", (_, text) => {
  expect(run(text).faults.at(-1)).toContain("limit-exceeded");
});
