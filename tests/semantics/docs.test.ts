import { expect, test } from "vitest";
import { clean, showExpression } from "./support.js";

function docs({ doc, dummies, result }) {
  return [doc, ...dummies.map((dummy) => dummy.doc), ...(result ? [result.doc] : [])];
}

test("FORD comments reach what they point at", () => {
  const { entities, modules } = clean(`
    !> author: Someone
    !  Paint for walls.
    module m
      integer :: first !! The first.
                       !! It goes on.
      !> The second.
      integer :: second
    contains
      !*********************
      !>
      !  Litres for a [[wall]].
      !
      !@note Roughly.

      function litres(area, coats) result(amount)
        real :: area !< square metres
        integer :: coats
          !! layers
        real :: amount !! litres
      end function
      subroutine below(x)
        !! Said below.
        real :: x
      end subroutine
    end`);
  expect(modules[0].doc).toBe("Paint for walls.");
  expect([entities["m::first"].doc, entities["m::second"].doc]).toEqual(["The first.\nIt goes on.", "The second."]);
  expect(docs(entities["m::litres"])).toEqual([
    "Litres for a wall.\n\nNote: Roughly.",
    "square metres",
    "layers",
    "litres",
  ]);
  expect(docs(entities["m::below"])).toEqual(["Said below.", ""]);
});

test("Doxygen's commands and HTML are taken out", () => {
  const { entities } = clean({
    "a.f": String.raw`
*> \brief <b> \b TOTAL adds</b>
*
*  Not for readers.
*
*> Download it
*> <a href="http://example.org/a.f">
*> [TXT]</a>
*
*> \param[in] N
*> \verbatim
*>          How many.
*>
*>            0 < N
*> \endverbatim
*> @param[in,out] X the values
*> \return their sum
*> \author Someone
      FUNCTION TOTAL(N, X)
*     .. Scalar Arguments ..
      INTEGER N
      END`,
  });
  expect(docs(entities.total)).toEqual(["TOTAL adds", "How many.\n\n  0 < N", "the values", "their sum"]);
  expect(entities.total.dummies.map((dummy) => dummy.documentedIntent)).toEqual(["in", "inout"]);
});

test("a plain block above or below counts, and its text stays as it is", () => {
  const text = `${String.raw`Reads C:\users\new """and""" \b a<b, ends on a slash`}\\`;
  const { entities } = clean({
    "a.f90": `! Far above.\n\n! ${text}\nsubroutine above(n)\ninteger n ! a count\nend`,
    "b.f": "C--------\n      SUBROUTINE BELOW(N)\nC     Said below.\n      INTEGER N\n      END",
  });
  expect(docs(entities.above)).toEqual([text, "a count"]);
  expect(docs(entities.below)).toEqual(["Said below.", ""]);
});

test.each([
  ["array, dimension (LDA,N)", "lda, n"],
  ["array, dimension at least\n!>  (LDA, max(1, abs(N) - 1)).", "lda, (max 1 (- (abs n) 1))"],
  ["dimension (LDA,N)\n!> On exit, if INFO = 0, the answer.", "lda, n"],
  ["dimension (LDA,N)\n!> On entry, the matrix. If N = 1, a column.", "lda, n"],
  ["dimension (LDA,N) if N > 2", undefined],
  ["dimension (LDA,N)\n!> If N = 1, it gets the vectors.", undefined],
  ["dimension (LDA,N)\n!> On entry, the matrix. Not referenced by some.", undefined],
  ["dimension (LDA,KA)", undefined],
  ["dimension (LDA,N lg N)", undefined],
  ["dimension (N)", undefined],
])("the documented extents in %j", (paragraph, expected) => {
  const source = `!> \\param[in] A is an ${paragraph}\n!> \\param[out] INFO\nsubroutine s(a, lda, n, info)\nreal a(lda, *)\nend`;
  expect(clean(source).entities.s.dummies[0].documentedExtents?.map(showExpression).join(", ")).toBe(expected);
});

test("a plain comment goes to the entity that it is about", () => {
  const { entities, modules } = clean(`
    module m
      !! The module.
      type bare
        integer :: i
      end type

      ! A point.
      type point
        ! Its distance from the left edge, in millimetres.
        real :: x
        real :: y ! Its height,
                  ! from the floor.
        real :: z
      end type
      !>@{
      integer :: grouped
      !>@}
      integer :: ungrouped
      !>>>>>>>>
      !!! Boxed.
      !<<<<<<<<
      integer :: boxed
    end`);
  expect([modules[0].doc, entities["m::bare"].doc, entities["m::point"].doc]).toEqual(["The module.", "", "A point."]);
  expect(entities["m::point"].components.map(({ doc }) => doc)).toEqual([
    "Its distance from the left edge, in millimetres.",
    "Its height,\nfrom the floor.",
    "",
  ]);
  expect(["grouped", "ungrouped", "boxed"].map((name) => entities[`m::${name}`].doc)).toEqual(["", "", "Boxed."]);
});

test("a procedure's description may lie on both sides of its heading, or among its declarations", () => {
  const prologue = "! One.\n! Two.\n! Three.\n! Four.";
  const { entities } = clean(
    [
      "! Adds.\nsubroutine both(n)\n! It takes a while to do so.\ninteger n\nend",
      `subroutine early(n)\nimplicit none\n${prologue}\ninteger n\nend`,
      `subroutine late(n)\n! Arguments:\ninteger n\n${prologue}\nreal x\nend`,
    ].join("\n"),
  );
  expect(docs(entities.both)).toEqual(["Adds.\n\nIt takes a while to do so.", ""]);
  expect(docs(entities.early)).toEqual(["One.\nTwo.\nThree.\nFour.", ""]);
  expect(docs(entities.late)).toEqual(docs(entities.early));
});

test("titles, rulers and the marks around a formula are no text", () => {
  const { entities } = clean(
    "!-------!\n!()()()()\n! At \\f$ x^2 \\f$.\nsubroutine s(a, b)\n! -- dummy\nreal a\n! ...\n! .. Array arguments\nreal b(2)\nend",
  );
  expect(docs(entities.s)).toEqual(["At x^2.", "", ""]);
});
