import { describe, expect, test } from "vitest";
import { model, parse, place, sampler, show } from "./support.js";

describe("program units", () => {
  test.each([
    ["module subroutines; end", ["module{name=subroutines}"]],
    ["block data b; end block data b; blockdata; end", ["block-data{name=b}", "block-data"]],
    [
      "submodule (a:b) c; contains; module procedure p; end procedure; module subroutine q; end; end",
      [
        "submodule{name=c ancestor=a parent=b procedures=[module-procedure{name=p}, subroutine{name=q prefixes=[module]}]}",
      ],
    ],
    [
      "character*(*) recursive function f() bind(c) result(r); entry g(x, *); end",
      [
        "function{name=f result=r bind=bind prefixes=[recursive] type=character{length=*} body=[entry{name=g}] entries=[{name=g dummies=[x, *]}]}",
      ],
    ],
    [
      "call q; contains; subroutine q; end subroutine; end",
      ["program{procedures=[subroutine{name=q}] body=[call{procedure=q}]}"],
    ],
  ])("%s", (text, expected) => {
    const { units, faults } = model(parse(text));
    expect([...units.map(show), ...faults]).toEqual(expected);
  });

  test("what a file provides and requires", () => {
    const { file } = parse(sampler);
    expect(file.provides).toEqual(["shapes", "shapes:outer"]);
    expect(show(file.requires)).toBe("[{name=iso_c_binding intrinsic}, shapes:inner, other]");
  });

  test("where a main program starts and ends", () => {
    const { sources, file } = parse("module m\nend\n  x = 1\nend program  ! done\n");
    const { at, endAt } = file.units[1];
    expect([place(sources, at), place(sources, endAt)]).toEqual(["a.f90:3:3", "a.f90:4:12"]);
  });
});

describe("faults", () => {
  const faults = (...lines) => parse(lines.join("\n")).faults;

  test("all are reported, and the rest is kept", () => {
    const { file, faults } = parse("module m\nreal(3 :: a\nintger b\nx = 1\nreal c, &\n ) d\nreal e\nend module n");
    expect(faults).toEqual([
      "a.f90:2:12 fortran-syntax: expected `)`, found the end of the statement",
      "a.f90:3:1 fortran-syntax: expected a statement, found `intger`",
      "a.f90:4:1 misplaced-statement: an assignment cannot stand here in a module",
      "a.f90:6:2 fortran-syntax: expected a name, found `)`",
      "a.f90:8:12 missing-end: this closes module m, not n",
    ]);
    expect(show(file.units[0].declarations)).toBe("[variables{type=intrinsic{name=real} entities=[e]}]");
  });

  test("a missing end is one fault", () => {
    expect(faults("module m", "type t", "real x", "end module")).toEqual([
      "a.f90:2:1 missing-end: type t has no `end type`",
    ]);
    expect(faults("module m", "contains", "subroutine a", "subroutine b", "end", "end module")).toEqual([
      "a.f90:3:1 missing-end: subroutine a has no `end subroutine`",
    ]);
  });

  test("a faulty heading still opens its scope", () => {
    expect(faults("subroutine s(a,,b)", "x = 1", "end subroutine", "end subroutine")).toEqual([
      "a.f90:1:16 fortran-syntax: expected a name, found `,`",
      "a.f90:4:1 misplaced-statement: `end subroutine` cannot stand outside a program unit",
    ]);
  });

  test.each([
    ["parentheses", `integer :: k = ${"(".repeat(20000)}1\nend`],
    ["implied loops", `data ${"(".repeat(20000)}a\nend`],
    ["operators", `integer :: k = 1${"+1".repeat(20000)}\nend`],
    ["signs", `integer :: k = ${"-".repeat(20000)}1\nend`],
    ["components", `integer :: k = a${"%a".repeat(20000)}\nend`],
    ["interfaces", "subroutine s\ninterface\n".repeat(20000)],
    ["constructs", `${"do\n".repeat(20000)}end`],
    ["one-line ifs", `${"if (a) ".repeat(20000)}stop\nend`],
    ["faults", "?\n".repeat(20000)],
  ])("too many %s are refused", (_, text) => {
    expect(model(parse(text)).faults).toContainEqual(expect.stringContaining("limit-exceeded"));
  });
});

describe("comments", () => {
  const texts = ({ before, trailing, after }) => [before, trailing, after].map((each) => each.map(({ text }) => text));

  test("blocks know whether a blank line parts them from a statement", () => {
    const { comments } = parse("! licence\n\n!> one\n!! two\nmodule m ! three\n  !! four\n\nend").file.units[0];
    expect(texts(comments)).toEqual([["! licence", "!> one\n!! two"], ["! three"], ["!! four"]]);
    const touches = [...comments.before, ...comments.after].map((each) => [each.touchesPrevious, each.touchesNext]);
    expect(touches).toEqual([
      [false, false],
      [false, true],
      [true, false],
    ]);
  });

  test("each entity and dummy has the comments of its own line", () => {
    const text = "subroutine s(a, & !< A\n b) !< B\n!> all\nreal a, b, & !< AB\n !! more\n c, &\n d !< D\nend";
    const [{ dummies, declarations }] = parse(text).file.units;
    expect(dummies.map(({ comments }) => texts(comments)[1])).toEqual([["!< A"], ["!< B"]]);
    expect(declarations[0].entities.map(({ comments }) => texts(comments))).toEqual([
      [["!> all"], ["!< AB", "!! more"], []],
      [["!> all"], ["!< AB", "!! more"], []],
      [["!> all"], [], []],
      [["!> all"], ["!< D"], []],
    ]);
  });

  test("a Doxygen block before a fixed-form routine", () => {
    const [unit] = parse("*> \\param[in] N\n*\n*  ====\n      SUBROUTINE S(N)\n*  after\n      END", "a.f").file.units;
    expect(texts(unit.comments)).toEqual([["*> \\param[in] N\n*\n*  ===="], [], ["*  after"]]);
  });

  test("directives belong to their procedure, and are no comments", () => {
    const text = `Cf2py outside
      subroutine s(a)
Cf2py intent(out) a
      interface
        subroutine t(b)
        real b !F2PY intent(in) b
        end
      end interface
c$omp parallel
      end`;
    const { sources, file } = parse(text, "a.f", ["-fopenmp"]);
    const [outer] = file.units;
    const shown = (directives) => directives.map(({ at, text }) => place(sources, at) + text);
    expect(shown(outer.directives)).toEqual(["a.f:3:6 intent(out) a"]);
    expect(shown(outer.declarations[0].bodies[0].directives)).toEqual(["a.f:6:21 intent(in) b"]);
    expect(texts(outer.comments)).toEqual([[], [], []]);
  });
});
