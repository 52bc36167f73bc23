import { describe, expect, test } from "vitest";
import { clean, showData } from "./support.js";

describe("what a procedure keeps", () => {
  const source = (body) => `
    module m
      use iso_c_binding
      type solver
        procedure(rule), pointer, nopass :: f
        real, pointer :: data(:)
        type(solver), pointer :: next
      contains
        procedure :: set
        procedure :: run
      end type
      abstract interface
        real function rule(x)
          real, intent(in) :: x
        end function
      end interface
      procedure(rule), pointer :: current
      type(solver) :: fixed
      type(solver), pointer :: head
      type(solver), allocatable :: many(:)
      type(c_ptr) :: address
    contains
      subroutine set(self, f)
        class(solver) :: self
        procedure(rule) :: f
        self%f => f
      end subroutine
      subroutine run(self)
        class(solver) :: self
        print *, self%f(1.0)
      end subroutine
      function made(f)
        type(solver) :: made
        procedure(rule) :: f
        made%f => f
      end function
      subroutine tested(self, f, x)
        type(solver), target :: self
        procedure(rule) :: f
        real, target :: x(3)
        type(solver) :: local
        type(solver), pointer :: p
        ${body.replaceAll("; ", "\n")}
      end subroutine
    end`;

  test.each([
    ["x = f(x(1))", "nowhere, calls back"],
    ["local%f => f; local%data => x", "nowhere"],
    ["call local%set(f); call local%run()", "nowhere, calls back"],
    ["local = made(f); local%next => self", "nowhere"],
    ["self%f => f", "f nowhere"],
    ["call self%set(f); self%data => x", "f x nowhere"],
    ["self = made(f)", "f nowhere"],
    ["self = solver(f, x, null())", "f x nowhere"],
    ["p => self%next; p%f => f", "f nowhere"],
    ["p => self; call p%set(f)", "f nowhere"],
    ["associate (s => self); s%f => f; end associate", "f nowhere"],
    ["current => f", "f static"],
    ["call fixed%set(f)", "f static"],
    ["local%f => f; fixed = local", "f static"],
    ["address = c_loc(x)", "x static"],
    ["save local; local%f => f", "f static"],
    ["head%f => f", "f heap"],
    ["call many(1)%set(f)", "f heap"],
    ["allocate (p); p%f => f; head => p", "f heap"],
    ["call elsewhere(f)", "f heap, calls back"],
    ["call inner(); contains; subroutine inner(); current => f; end subroutine", "f static"],
    ["allocate (head); fixed%data(1) = x(1)", "nowhere"],
  ])("%s", (body, expected) => {
    const { keeps, stores, callsBack } = clean(source(body)).effects["m::tested"];
    expect([...keeps, stores].join(" ") + (callsBack ? ", calls back" : "")).toBe(expected);
  });
});

test("a finalizer, a defined operator and a deferred binding may call back", () => {
  const { effects } = clean(`
    module m
      type hooked
        procedure(), pointer, nopass :: hook
      contains
        final :: drop
      end type
      type, abstract :: shape
      contains
        procedure(negated), deferred :: minus
        generic :: operator(-) => minus
      end type
    contains
      subroutine drop(self)
        type(hooked) :: self
        call self%hook()
      end subroutine
      real function negated(self)
        class(shape), intent(in) :: self
      end function
      subroutine scoped()
        type(hooked) :: local
      end subroutine
      subroutine operates(s)
        class(shape) :: s
        print *, -s
      end subroutine
    end`);
  expect(["scoped", "operates", "negated"].map((name) => effects[`m::${name}`].callsBack)).toEqual([true, true, false]);
});

test("the largest local array counts callees that call back, and nothing saved", () => {
  const { effects } = clean(`
    subroutine outer(f)
      external f
      real a(10), b(9999)
      save b
      call inner(f)
      call leaf
    end
    subroutine inner(f)
      double precision w(10, 10)
      call f
    end
    subroutine leaf
      real w(5000)
    end`);
  expect(effects.outer.largestLocalBytes).toBe(800);
});

test.each([
  ["y = f(x, 2*n)", "real4 x inout, integer4 arg2 in -> real4"],
  ["call f(n, a); call f(n, w)", "integer4 n in, real4 a[n] inout"],
  ["call f(x); call f(1.0)", "real4 x in"],
  ["do i = 1, 2; call f(i, three); end do", "integer4 i in, real4 three[3] inout"],
  ["call relay(f)", "real8 t inout"],
  ["call typed(f)", "integer4 k in"],
  ["continue", ""],
  ["call f(a(1))", "'a(1)' is an array element, which may stand for one value or for the rest of the array"],
  ["call f(a)", "real4 a[?*] inout"],
  ["call f(n, rest)", "the call does not show the size of 'rest'"],
  ["n = n + 1; call f(n, a)", "the extent 'n' may have changed since the array was declared"],
  ["call f(x); call f(n)", "its calls do not agree on its arguments"],
  ["call elsewhere(f)", "it is only handed on, and no call of it is among the sources"],
])("the signature of an external dummy after %s", (body, expected) => {
  const { entities } = clean(`
    subroutine tested(f, n, x, a, rest)
      external f
      real a(n), w(n), rest(*), three(3)
      ${body.replaceAll("; ", "\n")}
    end
    subroutine relay(g)
      double precision t
      call g(t)
    end
    subroutine typed(g)
      interface
        subroutine g(k)
          intent(in) k
        end subroutine
      end interface
    end`);
  const { type } = entities.tested.dummies[0];
  const found = entities[type.interface];
  const result = found?.result ? ` -> ${found.result.type.family}${found.result.type.kind}` : "";
  expect(
    type.unclear?.reason ?? found.dummies.map((dummy) => `${showData(dummy)} ${dummy.intent}`).join(", ") + result,
  ).toBe(expected);
  expect(entities.relay.dummies[0].type.tag).toBe("procedure");
});
