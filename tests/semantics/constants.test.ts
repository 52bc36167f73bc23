import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { clean, showExpression } from "./support.js";

const declarations = `
  use iso_fortran_env
  use iso_c_binding
  use ieee_arithmetic
  type pair
    integer :: first, second = 7
    integer :: list(2) = [5, 6]
  end type
  type(pair), parameter :: p = pair(3), q = pair(second=1, first=2)
  integer :: i
  integer, parameter :: squares(*) = [(i*i, i = 1, 5)], zero_based(0:2) = [4, 8, 16], filled(3) = 2
  integer, parameter :: grid(2, 3) = reshape([1, 2, 3, 4, 5, 6], [2, 3]), truncated = 2.9
  character(6), parameter :: padded = 'abc'
  character(*), parameter :: words(*) = [character(4) :: 'a', 'bc']
  real(8) :: variable(2:4, 5)
  enum, bind(c)
    enumerator :: red = 4, green, blue
  end enum`;

/** Each expression is the extent of a variable, which is where the IR shows a value. */
function evaluate(expressions, extra = "") {
  const variables = expressions.map((expression, index) => `real :: v${index}(${expression})`);
  const { entities } = clean(`module m\n${declarations}\n${extra}\n${variables.join("\n")}\nend`);
  return expressions.map((_, index) => showExpression(entities[`m::v${index}`].data.shape.bounds[0].upper));
}

function askCompiler(expressions) {
  const folder = mkdtempSync(join(tmpdir(), "ferrule-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const prints = expressions.map((expression) => `print '(i0)', ${expression}`);
  writeFileSync(join(folder, "a.f90"), `${declarations}\n${prints.join("\n")}\nend`);
  execFileSync("gfortran", ["-w", "-ffree-line-length-none", "a.f90", "-o", "a"], { cwd: folder });
  return execFileSync(join(folder, "a"), { encoding: "utf8" }).trim().split("\n");
}

test("constants have the values that the compiler gives them", () => {
  const expressions = `
    -7/2; 2**3**2; -2**2; 2**(-1); mod(-7, 3); modulo(-7, 3); sign(3, -1); dim(5, 7); nint(-2.5); truncated
    int(0.1*10); int(16777217.0) - 16777216; int(16777217d0) - 16777216; ceiling(log10(real(huge(1)))); floor(-0.5)
    kind(1d0); kind(1.0_8*2); kind((1, 2d0)); kind(1_2 + 1_8); kind(variable); kind('a'); kind(real(1, 8)); kind(abs((1d0, 0)))
    selected_real_kind(6); selected_real_kind(15, 307); selected_real_kind(r=38); selected_real_kind(99); selected_real_kind(99, 99999)
    selected_int_kind(9); selected_int_kind(10); selected_int_kind(99); selected_char_kind('ISO_10646'); ieee_selected_real_kind(10)
    precision(1d0); range(1_2); digits(1.0); maxexponent(1d0); bit_size(1_8); storage_size((1d0, 1d0)); c_sizeof(1_c_int)
    nint(-log10(epsilon(1d0))); huge(1_2); merge(real64, real32, precision(1.0) < 10); real_kinds(2); logical_kinds(min(3, size(logical_kinds)))
    squares(4); size(squares); sum(squares(2:4)); product(filled); zero_based(0); lbound(zero_based, 1); ubound(variable, 1); size(variable)
    grid(2, 2); sum(grid(1, :)); maxval(squares, squares < 10); maxloc(zero_based, 1); findloc(squares, 9, 1); count(squares > 3); sum(shape(grid))
    size(pack(squares, mod(squares, 2) == 0)); sum(squares([1, 3])); p%first; p%second; q%second; p%list(2); blue
    len(padded); len_trim(padded); len(words); len(padded(2:3) // 'x'); index(padded, 'c'); scan('a.b.c', '.', back=.true.); verify('aab', 'a')
    len(repeat('ab', 3)); iachar('A'); len(trim(adjustl('  a '))); len('a' // c_null_char); merge(1, 0, 'a' == 'a  ')
    ishft(1, 31); ishft(-1, -28); iand(12, 10); not(5); ibset(0, 4); int(z'ff'); shifta(-8, 1)
    ibits(-2, 0, 3); maskr(5); maskl(2); popcnt(-1_2); leadz(1); leadz(0_8); trailz(8); trailz(0); dot_product([1, 2], [3, 4])
    variable%kind; padded%len; kind(transfer(1, 1d0)); kind(sizeof(i))`
    .trim()
    .split(/\s*[;\n]\s*/);
  const label = (values) => values.map((value, index) => `${expressions[index]} = ${value}`);
  expect(label(evaluate(expressions))).toEqual(label(askCompiler(expressions)));
});

test("so does random integer arithmetic", () => {
  const leaf = fc.integer({ min: -9, max: 9 }).map((value) => `(${value})`);
  const forms = [
    "(a + b)",
    "(a - b)",
    "(a * b)",
    "(a / (abs(b) + 1))",
    "mod(a, abs(b) + 1)",
    "modulo(a, -abs(b) - 1)",
    "max(a, b)",
  ];
  const level = (inner) =>
    fc
      .tuple(fc.constantFrom(...forms), inner, inner)
      .map(([form, a, b]) => form.replace(/\b[ab]\b/g, (name) => (name === "a" ? a : b)));
  const expressions = fc.sample(level(level(level(leaf))), { seed: 2, numRuns: 150 });
  expect(evaluate(expressions)).toEqual(askCompiler(expressions));
});

test("what has no value, or one too large to hold, is not folded", () => {
  const expressions = ["1 / 0", "squares(6)", "10 ** 1000", "len('µ')", "size([(i, i = 1, 2000000000)])"];
  expect(evaluate(expressions).map((shown) => shown[0])).toEqual(["(", "?", "(", "?", "?"]);
});

test("a chain of constants may be long", () => {
  const chain = Array.from({ length: 5000 }, (_, i) => `integer, parameter, private :: c${i + 1} = c${i} + 1`);
  expect(evaluate(["c5000"], `integer, parameter :: c0 = 0\n${chain.join("\n")}`)).toEqual(["5000"]);
});

test("deep nests of calls cost no more than their size", () => {
  const nest = `${"max(1, abs(".repeat(100)}-7${"))".repeat(100)}`;
  const pairs = Array.from(
    { length: 20 },
    (_, i) => `type(pair), parameter :: d${i + 1} = pair(d${i}%first + d${i}%first)`,
  );
  const extra = `type(pair), parameter :: d0 = pair(1)\n${pairs.join("\n")}`;
  expect(evaluate([nest, `kind(${nest})`, "d20%first"], extra)).toEqual(["7", "4", `${2 ** 20}`]);
});
