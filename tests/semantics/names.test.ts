import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze, clean, exported, showData, signature } from "./support.js";

describe("use", () => {
  const files = {
    "api.f90": "module api\nuse shapes, only: area, length => side\nuse kinds, real_kind => wp\nprivate :: ip\nend",
    "kinds.f90":
      "module kinds\nuse iso_fortran_env, only: wp => real64\nuse iso_c_binding\ninteger, parameter :: ip = c_short\nend",
    "shapes.f90": `module shapes
      use kinds
      private
      public :: area, side
      integer(ip) :: side, hidden
    contains
      real(wp) function area(x)
        real(wp) :: x
      end function
    end`,
  };

  test("renames, only-lists and visibility decide what is re-exported, in any order of files", () => {
    const orders = fc.shuffledSubarray(Object.entries(files), { minLength: 3 });
    const property = fc.property(orders, (order) => {
      const analysis = clean(Object.fromEntries(order));
      expect(exported(analysis, "api")).toEqual(["area=shapes::area", "length=shapes::side", "real_kind=kinds::wp"]);
      expect(exported(analysis, "kinds")).toEqual(["wp=kinds::wp", "ip=kinds::ip"]);
      expect(signature(analysis.entities["shapes::area"])).toEqual(["real8 x", "real8 area"]);
      expect(showData(analysis.entities["shapes::side"].data)).toBe("integer2 side");
    });
    fc.assert(property, { seed: 1, numRuns: 12 });
  });

  test("a name that two modules give different meanings is no error, and is not passed on", () => {
    const analysis = clean("module a\ninteger n, p\nend\nmodule b\ninteger n\nend\nmodule c\nuse a\nuse b\nend");
    expect(exported(analysis, "c")).toEqual(["p=a::p"]);
  });

  test("a module without a source is asked only for what a declaration needs", () => {
    const asked = [];
    const lookupConstant = (module, name) => {
      asked.push(`${module}.${name}`);
      return name === "lock_kind" ? 8 : undefined;
    };
    const source = "subroutine s(a, b, c)\nuse omp\ninteger(lock_kind) a, b\ntype(comm) c\nend";
    expect(signature(clean(source, { lookupConstant }).entities.s)).toEqual([
      "integer8 a",
      "integer8 b",
      "unknown(the type 'comm' may come from module 'omp', which is not among the sources) c",
    ]);
    expect(asked).toEqual(["omp.lock_kind"]);
  });

  test("a long chain of modules does not overflow the stack", () => {
    const chain = Array.from({ length: 4000 }, (_, i) => `module m${i}\nuse m${i + 1}\nend\n`).join("");
    expect(exported(clean(`${chain}module m4000\ninteger n\nend`), "m0")).toEqual(["n=m4000::n"]);
  });
});

test("generics merge across modules and spellings, and may share a name with a type or a specific", () => {
  const analysis = clean(`
    module a
      type t
      end type
      interface t
        module procedure make
      end interface
      interface operator(.eq.)
        module procedure same
      end interface
      interface make
        module procedure make
      end interface
      private same
    contains
      type(t) function make()
      end function
      logical function same(x, y)
        type(t), intent(in) :: x, y
      end function
    end
    module b
      use a, only: operator(==), t
      interface operator(==)
        logical function other(x, y)
          import
          type(t), intent(in) :: x
          integer, intent(in) :: y
        end function
      end interface
    end`);
  expect(exported(analysis, "a")).toEqual([
    "t=a::t",
    "t=a::generic(t)",
    "operator(==)=a::generic(operator(==))",
    "make=a::generic(make)",
  ]);
  expect(exported(analysis, "b")).toContain("t=a::generic(t)");
  expect(analysis.entities["b::generic(operator(==))"].specifics).toEqual(["a::same", "b::other"]);
});

test("an external procedure that a module declares is one entity, with the interface's types", () => {
  const analysis = clean(`
    module face
      interface
        subroutine bump(k)
          integer, intent(in) :: k
        end subroutine
      end interface
    end
    !> Adds one.
    subroutine bump(n)
      n = n + 1
    end`);
  expect(analysis.globals).toEqual([{ name: "bump", entity: "face::bump" }]);
  expect(analysis.entities["face::bump"]).toMatchObject({ origin: "module", defined: true, doc: "Adds one." });
  expect(analysis.effects["face::bump"].writes).toEqual({ k: "written" });
});

test("a module's own `module subroutine` needs no interface", () => {
  const { entities } = clean(`
    module m
      interface g
        module procedure s
      end interface
    contains
      module subroutine s(x)
      end subroutine
    end`);
  expect(signature(entities["m::s"])).toEqual(["real4 x"]);
});

test("a separate module procedure belongs to its module, and has its submodule's body", () => {
  const { entities, effects, modules } = clean(`
    submodule (top:middle) leaf
    contains
      module procedure fill
        x = n
      end procedure
    end submodule
    submodule (top) middle
    end submodule
    module top
      integer, parameter :: wp = 8
      interface
        module subroutine fill(n, x)
          real(wp) :: x(n)
        end subroutine
      end interface
    end`);
  expect(modules.map(({ name }) => name)).toEqual(["top"]);
  expect(signature(entities["top::fill"])).toEqual(["integer4 n", "real8 x[n]"]);
  expect(effects["top::fill"].writes).toEqual({ n: "never", x: "written" });
});

test("types list their own components and bindings", () => {
  const { entities } = clean(`
    module m
      type, abstract :: base
        private
        integer, public :: n = 0
        procedure(step), pointer, pass(b) :: hook
      contains
        private
        procedure(step), deferred, public, pass(b) :: step
        generic, public :: go => step
      end type
      type, extends(base), private :: leaf
      end type
      abstract interface
        subroutine step(a, b)
          import base
          class(base) :: b
        end subroutine
      end interface
    end`);
  expect(entities["m::base"]).toMatchObject({
    abstract: true,
    components: [
      { name: "n", public: true, initialized: true },
      { name: "hook", public: false, passed: "b", type: { interface: "m::step" } },
    ],
    bindings: [{ name: "step", public: true, deferred: true, procedure: "m::step", passed: "b" }],
    generics: [{ name: "go", public: true, specifics: ["step"] }],
  });
  expect(entities["m::leaf"].parent).toBe("m::base");
});

test.each([
  [
    "module a\nuse b\nend\nmodule b\nuse a\nend",
    "a.f90:5 circular-use: modules use one another in a circle: a -> b -> a",
  ],
  ["module a\nend\nmodule a\nend", "a.f90:3 duplicate-module: module 'a' is defined twice / a.f90:1"],
  ["subroutine s\nend\nsubroutine t\nentry s\nend", "a.f90:4 duplicate-symbol: 's' is defined twice / a.f90:1"],
  ["subroutine s(x)\nreal x\ninteger x\nend", "a.f90:3 duplicate-declaration: 'x' is declared twice / a.f90:2"],
  ["subroutine s(x)\nimplicit none\nend", "a.f90:1 missing-type: 'x' has no type"],
  ["subroutine s(x)\nreal(wp) x\nend", "a.f90:2 undefined-name: the constant 'wp' is not declared"],
  ["subroutine s(x)\ntype(t) x\nend", "a.f90:2 undefined-name: the type 't' is not declared"],
  ["subroutine s(x)\nimplicit none\nreal x(n)\nend", "a.f90:3 undefined-name: 'n' is not declared"],
  ["subroutine s(x)\nreal(7) x\nend", "a.f90:2 invalid-kind: there is no real of kind 7"],
  [
    "module a\ninteger, private :: n\nend\nmodule b\nuse a, only: n\nend",
    "a.f90:5 undefined-name: 'n' is private in module 'a'",
  ],
  [
    "module a\nimplicit none\npublic f\nend",
    "a.f90:3 undefined-name: 'f' is made public, but module 'a' does not declare it",
  ],
  [
    "module a\ninteger, parameter :: k = k\nreal(k) x\nend",
    "a.f90:2 circular-definition: 'k' is defined in terms of itself",
  ],
  ["module a\ntype, extends(t) :: t\nend type\nend", "a.f90:2 circular-definition: the type 't' extends itself"],
])("a mistake is an error at its place: %j", (source, message) => {
  expect(analyze(source).messages).toEqual([message]);
});

test("a use list may name a type's operator, and a variable that is only mentioned", () => {
  const analysis = clean(`
    module m
      type t
      contains
        procedure :: add
        generic :: operator(+) => add
      end type
      volatile v
      namelist /group/ k
    contains
      integer function add(a, b)
        class(t), intent(in) :: a, b
      end function
    end
    module n
      use m, only: operator(+), v, k
    end`);
  expect(exported(analysis, "n")).toEqual(["v=m::v", "k=m::k"]);
  expect(showData(analysis.entities["m::k"].data)).toBe("integer4 k");
});

test("an interface body finds its host's interfaces without an import, and an intrinsic one is no error", () => {
  const { entities } = clean(`
    module m
      abstract interface
        subroutine model()
        end
      end interface
      interface
        subroutine s(f, g)
          procedure(model) :: f
          procedure(dcos) :: g
        end
      end interface
    end`);
  expect(signature(entities["m::s"])).toEqual(["procedure(m::model) f", "unknown('dcos' is an intrinsic procedure) g"]);
});
