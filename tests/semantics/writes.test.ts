import fc from "fast-check";
import { expect, test } from "vitest";
import { clean } from "./support.js";

const library = `
  module library
    type box
      integer :: items(3)
    contains
      procedure :: look
      generic :: see => look
    end type
    type, extends(box) :: greedy
    contains
      procedure :: look => grab
    end type
    interface either
      module procedure reads_integer, writes_real
    end interface
    interface pick
      module procedure second_if_real, by_value_if_integer
    end interface
    interface random_number
      module procedure reads_integer
    end interface
  contains
    subroutine second_if_real(x, n)
      n = 0
    end subroutine
    subroutine by_value_if_integer(i, n)
      value n
    end subroutine
    subroutine aim(p, at)
      integer, pointer, intent(out) :: p
      integer, target, intent(in) :: at
      p => at
    end subroutine
    subroutine look(self, n)
      class(box) :: self
    end subroutine
    subroutine grab(self, n)
      class(greedy) :: self
      n = 0
    end subroutine
    subroutine reads_integer(n)
    end subroutine
    subroutine writes_real(x)
      x = 0
    end subroutine
    subroutine second(i, j)
      optional i
      j = 1
    end subroutine
    subroutine by_value(n)
      value n
      n = 0
    end subroutine
  end module
  subroutine split(i, j, x)
    i = j + x
  end subroutine
  function bumps(n)
    n = n + 1
  end function
`;

test.each([
  ["k = n + m + a(n); print *, n, x, s, a", ""],
  ["a(n) = m; s(1:n) = 'x'", "a s"],
  ["do n = 1, m; end do", "n"],
  ["forall (n = 1:3) a(n) = m", "a"],
  ["where (a > n) a = 0", "a"],
  ["read (n, *, iostat=m) x", "m x"],
  ["read (s, *) (a(n), n = 1, m)", "n a"],
  ["write (n, s) (a(m), m = 1, 3)", "m"],
  ["write (s, *) n", "s"],
  ["open (newunit=n, file=s, recl=m)", "n"],
  ["inquire (n, name=s, size=m)", "m s"],
  ["namelist /group/ n, x; read (m, group)", "n x"],
  ["namelist /group/ n, x; write (m, nml=group)", ""],
  ["real, allocatable :: w(:); allocate (w(n), stat=m, errmsg=s)", "m s"],
  ["call random_number(x); call mvbits(n, 1, 1, m, 1); call random_seed(put=a)", "m x"],
  ["call get_command_argument(n, length=m)", "m"],
  ["call flush(unit=n); call system(command=s, status=m)", "m"],
  ["target a; integer, pointer :: p(:); nullify (p); allocate (p(2)); p => a(:2); m = p(1)", "m"],
  ["target n; integer, pointer :: p; call aim(p, n); p = 1", "n"],
  ["call random_number(n)", ""],
  ["real w(2); associate (count => w); call pick(count(1), n); end associate", "n"],
  ["call split(n, m, x)", "n"],
  ["write (*, *) (n) == m; write (*, *) .not. n == m", ""],
  ["f(k) = bumps(k) + m; y = f(n)", "n"],
  ["f(n) = n + 1; y = f(m)", ""],
  ["if (bumps(a(n)) > 0) y = bumps((m))", "a"],
  ["call second(j=n); call by_value(m)", "n"],
  ["call either(n); call either(x)", "x"],
  ["type(box) :: b; call b%see(n)", ""],
  ["class(box), allocatable :: b; call b%see(n)", "n"],
  ["type(box) :: b; k = b%items(n)", ""],
  ["associate (p => a(n:), q => m + 1); p(q) = 0; end associate", "a"],
  ["target n, m; integer, pointer :: p, q; p => n; q => m; p = q", "n"],
  ["target n; integer, pointer, save :: p; p => n", "n"],
  ["block; integer :: n; n = 1; m = n; end block", "m"],
  ["call inner(m); contains; subroutine inner(x); integer x; n = x; end subroutine", "n"],
  ["call missing(n, m + 1, a(1))", "n? a?"],
  ["call missing(n); n = 1", "n"],
  ["interface; subroutine far(i, j); intent(in) i; intent(out) j; end subroutine; end interface; call far(n, m)", "m"],
  ["assign 10 to n; 10 continue", "n"],
  ["call tested(m, n, x, a, s); n = 0", "n m"],
  ["k = 1; k = (1 +* 2)", "n m x a s"],
])("%s", (body, expected) => {
  const source = `${library}recursive subroutine tested(n, m, x, a, s)\nuse library\ninteger a(*)\ncharacter(*) s\n${body.replaceAll("; ", "\n")}\nend`;
  const writes = Object.entries(clean(source).effects.tested.writes).filter(([, how]) => how !== "never");
  expect(writes.map(([name, how]) => name + (how === "unseen" ? "?" : "")).join(" ")).toBe(expected);
});

test("an entry answers only for what it can reach", () => {
  const { effects } = clean(`
    subroutine put(x)
      save kept
      kept = x
      return
    entry jump(x)
      if (x > 0) goto 10
      return
    entry fall(x)
      kept = 0
    entry get(x)
10    x = kept
    end`);
  expect(["put", "jump", "fall", "get"].map((name) => effects[name].writes.x)).toEqual([
    "never",
    "written",
    "written",
    "written",
  ]);
});

test("in any call graph, an argument is written exactly if it can be passed on to a write", () => {
  const index = fc.nat(7);
  const routine = fc.record({ writes: fc.nat(5), calls: fc.array(fc.tuple(index, fc.boolean()), { maxLength: 2 }) });
  const property = fc.property(fc.array(routine, { minLength: 8, maxLength: 8 }), (routines) => {
    const source = routines.map(({ writes, calls }, own) => {
      const statements = calls.map(([callee, swapped]) => `call s${callee}(${swapped ? "b, a" : "a, b"})`);
      return [`recursive subroutine s${own}(a, b)`, ...statements, ["a = b", "b = a"][writes] ?? "", "end\n"].join(
        "\n",
      );
    });
    const written = (own, dummy, seen = new Set()) => {
      if (seen.has(2 * own + dummy)) return false;
      seen.add(2 * own + dummy);
      const { writes, calls } = routines[own];
      return writes === dummy || calls.some(([callee, swapped]) => written(callee, swapped ? 1 - dummy : dummy, seen));
    };
    const { effects } = clean(source.join(""));
    routines.forEach((_, own) => {
      expect(Object.values(effects[`s${own}`].writes)).toEqual(
        [0, 1].map((dummy) => (written(own, dummy) ? "written" : "never")),
      );
    });
  });
  fc.assert(property, { seed: 3, numRuns: 60 });
});

test("a long chain of calls does not overflow the stack", () => {
  const chain = Array.from({ length: 10000 }, (_, i) => `subroutine s${i}(x)\ncall s${i + 1}(x)\nend\n`).join("");
  const { effects } = clean(`${chain}subroutine s10000(x)\nx = elsewhere()\nend`, {
    missingSymbols: ["other", "elsewhere"],
  });
  expect([effects.s0.writes.x, effects.s0.lacks]).toEqual(["written", "elsewhere"]);
});
