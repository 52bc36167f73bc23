import { expect, test } from "vitest";
import { clean, showData, signature } from "./support.js";
import { target } from "./target.js";

test("implicit rules and attribute statements make up old declarations", () => {
  const { entities, globals } = clean({
    "a.f": `
      CHARACTER*(*) FUNCTION F(N, A, Z, S, Q)
      IMPLICIT DOUBLE PRECISION (A-H), COMPLEX*16 (Z)
      PARAMETER (M = 2, MM = M*M)
      DIMENSION A(0:N, MM, *)
      CHARACTER S(M)*8
      COMMON /B/ X(M), K // W
      CHARACTER*3 G
      ENTRY G(Q)
      END
      SUBROUTINE ALT(*)
      COMMON /B/ OTHER(3)
      END`,
  });
  expect(signature(entities.f)).toEqual([
    "integer4 n",
    "real8 a[0:n, 4, *]",
    "complex8 z",
    "character(8) s[2]",
    "real4 q",
    "character(assumed) f",
  ]);
  expect(signature(entities.g)).toEqual(["real4 q", "character(3) g"]);
  expect(signature(entities.alt)).toEqual(["label *"]);
  expect(globals.map(({ name }) => name)).toEqual(["f", "g", "b", "", "alt"]);
  expect(entities["/b/"].members.map(showData)).toEqual(["real4 x[2]", "integer4 k"]);
});

test("default kinds are the target's", () => {
  const promoted = { ...target, defaultKinds: { ...target.defaultKinds, integer: 8, real: 8, doublePrecision: 16 } };
  const source = "subroutine s(n, x, y, z, w)\ndouble precision y\nreal*4 z\nreal(kind(1.0)) w\nend";
  expect(signature(clean(source, { target: promoted }).entities.s)).toEqual([
    "integer8 n",
    "real8 x",
    "real16 y",
    "real4 z",
    "real8 w",
  ]);
});

test("a prefix type may use what the function imports; an interface body has its own implicit rules", () => {
  const { entities } = clean(`
    module m
      implicit logical (x)
    contains
      real(k) function f(x, g) result(y)
        use iso_c_binding, only: k => c_double
        interface
          subroutine g(x)
          end subroutine
        end interface
      end function
    end`);
  expect(signature(entities["m::f"])).toEqual(["logical4 x", "procedure(m::f::g) g", "real8 y"]);
  expect(signature(entities["m::f::g"])).toEqual(["real4 x"]);
});

test.each([
  ["2*n + m", "(+ (* 2 n) 3)"],
  ["max(1, n, -m)", "(max (max 1 n) -3)"],
  ["size(a, dim=2) + size(a)", "(+ size(a, 1) size(a, all))"],
  ["ubound(a, 1)", "size(a, 0)"],
  ["size(e)", "(max 0 n)"],
  ["len(s) + len_trim(s) + len(trim(s))", "(+ (+ len(s) len_trim(s)) len_trim(s))"],
  ["g%n * size(g%cells)", "(* g.n size(g.cells, all))"],
  ["dims(2)", "dims.2"],
  ["merge(n, 0, on .and. n > 1)", "(choose (and on (> n 1)) n 0)"],
  ["count", "mm::count"],
  ["int(n, 8) / ceiling(2.5)", "(/ n 3)"],
  ["size(g)", "?size(g)"],
  ["twice(n) + 1", "?twice(n) + 1"],
  ["int(sqrt(real(n)))", "?int(sqrt(real(n)))"],
])("the extent %s", (extent, expected) => {
  const { entities } = clean(`
    module mm
      integer, parameter :: m = 3
      integer :: count
      type grid
        integer :: n
        real, allocatable :: cells(:)
      end type
      interface size
        module procedure cells
      end interface
    contains
      pure integer function cells(g)
        type(grid), intent(in) :: g
      end function
      pure integer function twice(n)
        intent(in) n
      end function
      subroutine p(x, n, a, e, s, g, dims, on)
        real :: a(:, :), e(n)
        character(*) :: s
        type(grid) :: g
        integer :: dims(0:2)
        logical :: on
        real :: x(${extent})
      end subroutine
    end`);
  expect(showData(entities["mm::p"].dummies[0])).toBe(`real4 x[${expected}]`);
});

test("a kind that cannot be worked out affects only what needs it", () => {
  const { entities } = clean(`
    module m
      integer, parameter :: odd = int(erf(1.0) * 10), fine = 8
      real(odd) :: x
      real(fine) :: y
      real, parameter :: table(*) = [erf(1.0), 2.0]
      character(*), parameter :: word = 'ab' // 'cd'
    end`);
  expect(["x", "y", "table", "word"].map((name) => showData(entities[`m::${name}`].data))).toEqual([
    "unknown(cannot evaluate a call of 'erf') x",
    "real8 y",
    "real4 table[2]",
    "character(4) word",
  ]);
});

test("a binding label is evaluated", () => {
  const { entities } = clean(
    "module m\ncharacter(*), parameter :: p = 'lib_'\ncontains\nsubroutine s() bind(c, name=p//'S ')\nend subroutine\nend",
  );
  expect(entities["m::s"].bindName).toBe("lib_S");
});

test("PARAMETER without parentheses is no assignment in fixed form", () => {
  const { entities } = clean({
    "a.f": `
      SUBROUTINE S(A)
      PARAMETER N = 3
      PARAMETER M = 2, K = 2*M
      DIMENSION A(N, M, K)
      END`,
  });
  expect(signature(entities.s)).toEqual(["real4 a[3, 2, 4]"]);
});
