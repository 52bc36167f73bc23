import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readLogicalLines } from "../../../src/preprocessing/fortran/lines.js";
import { fortranSourceOptions, isPreprocessed, sourceFormOf } from "../../../src/preprocessing/fortran/options.js";
import { SourceMap } from "../../../src/source/source-map.js";
import { faultsOf, parse, parseFiles, place } from "./support.js";

function statements(lines, path, flags = []) {
  const sources = new SourceMap();
  const read = readLogicalLines(sources, sources.addFile(path, lines.join("\n")), fortranSourceOptions(flags));
  const texts = read.statements.map(({ label, text }) => (label === undefined ? text : `${label}: ${text}`));
  return [...texts, ...faultsOf(sources, read.diagnostics)];
}

test.each([
  ["a.f", [], "fixed", false],
  ["a.FOR", [], "fixed", true],
  ["a.fpp", [], "fixed", true],
  ["a.f08", [], "free", false],
  ["a.F90", ["-nocpp"], "free", false],
  ["a.f", ["-ffixed-form", "-ffree-form", "-cpp"], "free", true],
])("%s with %j is %s form", (path, flags, form, cpp) => {
  const options = fortranSourceOptions(flags);
  expect([sourceFormOf(path, options), isPreprocessed(path, options)]).toEqual([form, cpp]);
});

describe("free form", () => {
  test.each([
    [["a = 1; 20 b = 2;; ! c; d"], [], ["a = 1", "20: b = 2"]],
    [["call f(a, & ! one", "", "! two", "b)"], [], ["call f(a,  b)"]],
    [["inte&", "  &ger i"], [], ["integer i"]],
    [["s = 'a ! &", "  & b; &'"], [], ["s = 'a !  b; &'"]],
    [["!$ a = 1 + &", "!$& 2", "!$omp barrier"], ["-fopenmp"], ["a = 1 +  2"]],
    [["!$ a = 1"], [], []],
    [["s = 'a\\n\\'!'"], ["-fbackslash"], ["s = 'a\n''!'"]],
    [["s = 'a\\' ! b"], [], ["s = 'a\\' "]],
    [["a = 1 + &", "#ifdef X", "X", "#else", "3", "#endif"], ["-cpp", "-DX=2"], ["a = 1 +  2"]],
    [
      ["#ifdef X", "a = 1", "#endif"],
      [],
      ["a = 1", "a.f90:1:1 ignored-directive: this file is not preprocessed, so lines that start with # are skipped"],
    ],
  ])("%j %j", (lines, flags, expected) => expect(statements(lines, "a.f90", flags)).toEqual(expected));
});

describe("fixed form", () => {
  const numbered = `      A = 1${" ".repeat(61)}00000010`;
  test.each([
    [["C one", "* two", "  ! three", " 1 0  A = 1 +", "c", "     ! 2", "     0B = 3"], [], ["10: A = 1 + 2", "B = 3"]],
    [["10\tA = 1 +", "\t1 2", "\tB = 3"], [], ["10: A = 1 + 2", "B = 3"]],
    [[numbered, `${" ".repeat(72)}00000020`], [], [`A = 1${" ".repeat(61)}`]],
    [[numbered], ["-ffixed-line-length-none"], [numbered.trim()]],
    [["      S = 'é", "     &B'"], ["-ffixed-line-length-16"], ["S = 'é   B'"]],
    [["      S = 'é€😀'00000010"], ["-ffixed-line-length-21"], ["S = 'é€😀'"]],
    [["      S = '\ufffd'00000010"], ["-ffixed-line-length-13"], ["S = '\ufffd'"]],
    [["      CALL F(6H'", "     &!;) ! C"], ["-ffixed-line-length-19"], ["CALL F(6H'   !;) "]],
    [["      REAL*8H ! C", "      DATA A/2*1H!/"], [], ["REAL*8H ", "DATA A/2*1H!/"]],
    [["D     A = 1"], [], []],
    [["D  10 A = 1"], ["-fd-lines-as-code"], ["10: A = 1"]],
    [["c$ 10 A = 1 +", "*$   & 2", "C$OMP BARRIER"], ["-fopenmp"], ["10: A = 1 + 2"]],
    [["module m"], [], ["a.f:1:1 bad-source-form: in fixed form, columns 1 to 5 hold only a label"]],
  ])("%j %j", (lines, flags, expected) => expect(statements(lines, "a.f", flags)).toEqual(expected));
});

describe("places", () => {
  test("a name on a continuation line, and one after a line marker", () => {
    const { sources, file } = parse('module m\nreal a, &\n  & b\n# 12 "m.fypp" 1\n real c\nend');
    const entities = file.units[0].declarations.flatMap((declaration) => declaration.entities);
    expect(entities.map(({ at }) => place(sources, at))).toEqual(["a.f90:2:6", "a.f90:3:5", "m.fypp:12:7"]);
  });

  test("included files are listed once, and may stand within a statement", () => {
    const { sources, file, faults } = parseFiles(
      {
        "a.F90": "module m\nreal a, &\n#include \"b.h\"\nINCLUDE 'c.inc' ! c\ninclude 'c.inc'\nend",
        "b.h": "b\n",
        "far/c.inc": 'include "d.inc"',
        "far/d.inc": "\nreal d",
      },
      (folder) => ["-I", join(folder, "far")],
    );
    expect(faults).toEqual([]);
    expect(file.includes.map((path) => path.split("/").at(-1))).toEqual(["b.h", "c.inc", "d.inc"]);
    const entities = file.units[0].declarations.flatMap((declaration) => declaration.entities);
    expect(entities.map(({ at }) => place(sources, at))).toEqual(["a.F90:2:6", "b.h:1:1", "d.inc:2:6", "d.inc:2:6"]);
  });

  test("missing and circular includes", () => {
    const { faults } = parseFiles({ "a.f90": "include 'none'\ninclude 'b'\nend", b: "\n include 'b'" });
    expect(faults).toEqual([
      "a.f90:1:1 missing-include: cannot find the included file none",
      "b:2:2 circular-include: b includes itself",
    ]);
  });

  test("includes that double at each level are refused", () => {
    const levels = Array.from({ length: 40 }, (_, level) => [`i${level}`, `include 'i${level + 1}'\n`.repeat(2)]);
    const { faults } = parseFiles({ "a.f90": "include 'i0'", ...Object.fromEntries(levels), i40: "" });
    expect(faults).toEqual([expect.stringContaining("limit-exceeded: too much is included")]);
  });
});

test("a free-form file under a fixed-form name gives a few faults, and none from the parser", () => {
  const { faults } = parse(`module m\n${"  integer :: i\n      real, &\n".repeat(50)}end`, "a.f");
  const stray = "bad-source-form: in fixed form, columns 1 to 5 hold only a label";
  expect(faults).toEqual([
    `a.f:1:1 ${stray}`,
    `a.f:2:3 ${stray}`,
    `a.f:4:3 ${stray}`,
    `a.f:6:3 ${stray}; this file seems to be in free form, and is not read`,
  ]);
});
