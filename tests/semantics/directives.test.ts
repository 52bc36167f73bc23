import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze, showExpression } from "./support.js";

function read(...directives) {
  const lines = directives.map((directive) => `!f2py ${directive}\n`).join("");
  const { overrides, messages } = analyze(
    `subroutine s(n, m, x, a, t, c)\nreal x(*), a(m, *)\ncharacter c\nparameter (k = 4)\n${lines}end`,
  );
  const said = Object.entries(overrides.s?.arguments ?? {}).map(
    ([name, { source, at, default: value, extents, intent, ...flags }]) =>
      [
        name,
        intent,
        ...Object.keys(flags).filter((flag) => flags[flag]),
        value && `= ${value.python ?? showExpression(value)}`,
        extents && `[${extents.map(showExpression).join(", ")}]`,
      ]
        .filter(Boolean)
        .join(" "),
  );
  const checks = overrides.s?.checks.map(({ condition }) => showExpression(condition)) ?? [];
  return [
    ...said,
    ...checks,
    ...(overrides.s?.nogil ? ["nogil"] : []),
    ...messages.map((message) => message.replace(/^\S+ /, "")),
  ];
}

test.each([
  ["INTENT(OUT) n, X", ["n out", "x out"]],
  ["intent(in,out,copy) :: a", ["a inout returned copied"]],
  ["intent(inplace) x ! changed", ["x inout"]],
  ["integer intent(hide), depend(x) :: n = len(x)", ["n hidden optional = size(x, 0)"]],
  [
    "integer optional, check(shape(a,0)==m), depend(a) :: m=shape(a,0)",
    ["m optional = size(a, 0)", "(== size(a, 0) m)"],
  ],
  ["real*8 dimension(n > 0 ? 2*n : k, *), intent(out) :: a", ["a out [(choose (> n 0) (* 2 n) 4), *]"]],
  ["real x(MAX(n, 1))", ["x [(max n 1)]"]],
  ["double precision :: t = -1d-3", ["t optional = -0.001"]],
  ["character*1 optional :: c = 'N'", ['c optional = "N"']],
  ["check(t .gt. 0.5 && !(n % 2), n>=1) t", ["(and (> t 0.5) (not (mod n 2)))", "(>= n 1)"]],
  ["dimension(0:n, -1:*), intent(in out) :: a", ["a inout [(+ n 1), *]"]],
  ["integer :: n = f2py_len(x) + 1_4", ["n optional = (+ size(x, 0) 1)"]],
  ["real(8) :: t = 1.5e-3_dp", ["t optional = 0.0015"]],
  ["threadsafe", ["nogil"]],
  ["intent(c, in) n", ["n in", "unsupported-directive: the f2py directive 'intent(c)' is ignored"]],
  ["callstatement (*f)(&n);", ["unsupported-directive: the f2py directive 'callstatement' is ignored"]],
  ["intent(in) z", ["unreadable-directive: this f2py directive names 'z', which is no argument of 's'"]],
  ["intent(in n", ["unreadable-directive: expected ')' in this f2py directive"]],
  [
    "check(system(n)) n",
    [
      "unreadable-directive: cannot use 'system(n)' from this f2py directive: 'system' is not a function that ferrule knows",
    ],
  ],
])("%s", (directive, expected) => {
  expect(read(directive)).toEqual(expected);
});

test("intents add up over several lines", () => {
  expect(read("intent(in) x", "intent(out) x")).toEqual(["x inout returned"]);
});

test("a directive may be continued", () => {
  expect(read("intent(out) n, &", "& m")).toEqual(["n out", "m out"]);
});

test("any run of tokens gives overrides or warnings, never an error", () => {
  const token = fc.constantFrom(
    ..."intent check dimension real optional ( ) , :: = * n x 1 ? : [ ] len ! 'a' -".split(" "),
  );
  const property = fc.property(fc.array(token, { maxLength: 12 }), (tokens) => {
    for (const line of read(tokens.join(" ")))
      expect(line).toMatch(/^([nx]\b|[(\d-]|size|un(supported|readable)-directive)/);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});
