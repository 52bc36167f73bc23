/** What is wrong in a contract is an error at its own line. */
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inspect } from "../../src/commands/inspect.js";
import { folderWith, writeFiles } from "../support/files.js";

const folder = folderWith({
  "m.f90": `module m
  type point
    real :: x
  end type
  abstract interface
    subroutine shown(x)
      real, intent(in) :: x
    end subroutine
  end interface
contains
  subroutine solve(n, x, tol, mode, info, wa, lwa)
    integer, intent(in) :: n, lwa
    real, intent(inout) :: x(n), wa(*)
    real, intent(in) :: tol
    character, intent(in) :: mode
    integer, intent(out) :: info
  end subroutine
  subroutine move(p, dx, moved)
    type(point), intent(inout) :: p
    integer(1), intent(in) :: dx
    logical, intent(out) :: moved
  end subroutine
  subroutine each(f, g, y)
    procedure(shown) :: f
    external g
    real :: y(2)
    call g(y(1))
  end subroutine
end module
`,
  "c.h":
    "static inline int fill(const char *name, double *values, int n) { return n; }\nstatic inline void drop(int *p) {}\nstatic inline void join(char **words) {}\nstatic inline double *make(void) { return 0; }\n",
});

async function inspected(text, file = "m.pyi") {
  writeFiles(folder, { [file]: text });
  const sources = ["m.f90", "c.h"].map((name) => join(folder, name));
  return inspect({ sources, name: "lib", contracts: [join(folder, file)] });
}

async function faults(text, file?) {
  const { diagnostics } = await inspected(text, file);
  return diagnostics.map(({ location, code, message }) => `${location?.line} ${code}: ${message}`);
}

const stale = "stale-contract:";
const invalid = "invalid-contract:";
const mismatch = "contract-mismatch:";
const solve = "\ndef solve(*args): ...";

test.for([
  ["def solver(): ...", `1 ${stale} the module m has no procedure 'solver'`],
  ["def move(p,\n dy): ...", `2 ${stale} move has no argument 'dy'`],
  [`@native(lwa="3 * k")${solve}`, `1 ${stale} 'k' is no argument, constant or variable`],
  ["class line: ...", `1 ${stale} the module m has no type 'line'`],
  ['class point:\n  hide("y")', `2 ${stale} point declares no member 'y'`],
  [`@raises("ierr", unless=0)${solve}`, `1 ${stale} solve has no argument 'ierr'`],
  [`@native(lwa="3 *")${solve}`, '1 contract-syntax: "3 *" is not a Python expression'],
  [`@native(lwa="open('x').fileno()")${solve}`, `1 ${invalid} a contract cannot work this out`],
  [`@cache${solve}`, `1 ${invalid} this decorator has no meaning here`],
  [`@native(wa=scratch())${solve}`, `1 ${invalid} this says nothing about an argument`],
  [`@native(wa=work(size=3))${solve}`, `1 ${invalid} work() has no option 'size'`],
  [`@native(wa=work(out(3)))${solve}`, `1 ${invalid} out() contradicts the word around it`],
  [`@raises("info")${solve}`, `1 ${invalid} raises() needs either unless= or when=`],
  ["def move(p, dx):\n  return 1", `2 ${invalid} a contract is never run, so a def holds only a docstring or '...'`],
  ["def move(dx=1, p): ...", `1 ${invalid} 'p' has no default, but follows a parameter that has one`],
  ["if True: ...", `1 ${invalid} a contract cannot hold this statement`],
  ['hide("move")\ndef move(p, dx): ...', `2 ${invalid} an earlier entry has dealt with this name`],
  ["def move(p): ...", `1 ${mismatch} nothing fills 'dx'`],
  ["def move(p, dx=None): ...", `1 ${mismatch} nothing fills 'dx' when it is left out`],
  ["def move(p, dx=128): ...", `1 ${mismatch} 'dx' cannot be 128`],
  ["def move(p, dx=0.5): ...", `1 ${mismatch} 'dx' cannot be 0.5`],
  ["def move(p, dx, moved): ...", `1 ${mismatch} 'moved' is an output, so it cannot be passed`],
  ["@native(dx=1)\ndef move(p, dx): ...", `2 ${mismatch} 'dx' cannot be a parameter, because @native fills it`],
  [`@native(mode="'LU'")${solve}`, `1 ${mismatch} 'mode' cannot be "LU"`],
  [`@native(mode="L U")${solve}`, `1 ${mismatch} 'L U' is no parameter of solve`],
  [`@native(tol=out())${solve}`, `1 ${mismatch} 'tol' is intent(in), so nothing comes back in it`],
  [`@native(lwa="2 ** -1")${solve}`, `1 ${mismatch} 'lwa' cannot be 0.5`],
  [`@native(tol="1 / 0")${solve}`, `1 ${mismatch} 'tol' cannot be Infinity`],
  [`@check("tol | 1")${solve}`, `1 ${mismatch} this is not an integer`],
  ["class point:\n  x: float\n  y: float", `3 ${stale} point declares no member 'y'`],
  ["class point(object): ...", `1 ${invalid} a class takes its bases from the source`],
  [`@native(tol=1e300)${solve}`, `1 ${mismatch} 'tol' cannot be 1e+300`],
  [`@native(wa=work())${solve}`, `1 ${mismatch} 'wa' cannot be made, because its size is not known`],
  [`@native(lwa="n / 2")${solve}`, `1 ${mismatch} this is not an integer`],
  [`@native(lwa="info")${solve}`, `1 ${mismatch} 'info' is an output, so it has no value before the call`],
  [`@native(lwa="len(wa)", wa=work("lwa"))${solve}`, `1 ${mismatch} the value or size of 'wa' depends on itself`],
  [`@native(tol=array("n"))${solve}`, `1 ${mismatch} 'tol' is not an array whose extents a contract can give`],
  [`@native(x=nullable())${solve}`, `1 ${mismatch} nullable() is for C pointers, and 'x' is none`],
  [`@raises("n", unless=0)${solve}`, `1 ${mismatch} 'n' is an input, so it tells nothing`],
  [`@raises("return", unless=0)${solve}`, `1 ${mismatch} solve returns nothing`],
  ['@native("move")\ndef solve(p, dx): ...', `2 ${mismatch} the name 'solve' is taken`],
  ["class point:\n  def solve(self): ...", `2 ${mismatch} no argument of solve is a point, so it cannot be 'self'`],
  [
    'class point:\n  @native("move")\n  def __init__(self, dx): ...',
    `3 ${mismatch} a constructor gives the object and nothing else`,
  ],
  ["class R(NamedTuple):\n  y: ...\ndef move(p, dx) -> R: ...", `2 ${mismatch} 'y' is not among the results (moved)`],
  ["@callback\ndef c(x): ...\n@native(f=c)\ndef each(*args): ...", `3 ${mismatch} 'f' has an interface already`],
  ["@callback\ndef c(): ...\n@native(g=c)\ndef each(*args): ...", `2 ${mismatch} 'g' is called with 1 argument, not 0`],
  [
    "@callback\ndef c(x: int): ...\n@native(g=c)\ndef each(*args): ...",
    `2 ${mismatch} the sources give 'x' another type`,
  ],
])("%j", async ([text, fault]) => {
  expect(await faults(text)).toEqual([fault]);
});

test.for([
  ["@native(name=out())\ndef fill(values, n): ...", `1 ${mismatch} 'name' is const, so nothing comes back in it`],
  ["@native(values=string())\ndef fill(*args): ...", `1 ${mismatch} 'values' does not point to characters`],
  ['@native(values=out(free="fill"))\ndef fill(*args): ...', `1 ${mismatch} fill does not take exactly one argument`],
  ['@native(values=out(free="drop"))\ndef fill(*args): ...', `1 ${mismatch} 'values' gives no pointer to free`],
  ["@native(words=string())\ndef join(words): ...", `1 ${mismatch} 'words' points to a pointer`],
  ["@native(words=inout())\ndef join(words): ...", `1 ${mismatch} 'words' points to a pointer`],
  ['@returns(free="drop")\ndef make(): ...', `1 ${mismatch} drop does not take a pointer to double`],
  [
    '@raises("return", when=0, message="make(code)")\ndef fill(*args): ...',
    `1 ${mismatch} make does not take exactly one argument`,
  ],
  ["def move(p, dx): ...", `1 ${stale} the package has no procedure 'move'`],
])("__init__.pyi: %j", async ([text, fault]) => {
  expect(await faults(text, "__init__.pyi")).toEqual([fault]);
});

test("a file must be named for a module", async () => {
  expect(await faults("", "n.pyi")).toEqual([
    `1 ${stale} n.pyi is named neither for a module of the sources nor __init__.pyi`,
  ]);
});

test("all faulty entries are reported in one run, with the nearest name", async () => {
  const { diagnostics } = await inspected("def mouve(p): ...\ndef move(p): ...\ndef solve(toll): ...");
  expect(diagnostics.map(({ location, help }) => `${location.line} ${help}`)).toEqual([
    "1 did you mean 'move'?",
    "3 did you mean 'tol'?",
    "2 add it to the def, or say in @native how it is filled: dx=out(), work() or a value",
  ]);
});

test("a BOM, CRLF, tabs and upper case give the clean file's result", async () => {
  const clean = await inspected('class point:\n    @native("move", p="self")\n    def shift(self, dx=1): ...\n');
  const saved = await inspected('\uFEFFclass POINT:\r\n\t@native("MOVE", P="self")\r\n\tdef shift(self, dx=1): ...');
  const signatures = ({ entities }) => entities.map(({ name, signature }) => `${name} ${signature}`);
  expect(signatures(clean)).toContain("m.point.shift shift(self: point, dx: int = 1) -> bool");
  expect(signatures(saved)).toEqual(signatures(clean));
});

test("inspect says that the contract decided", async () => {
  const { entities } = await inspected(`@native(x=in_(), wa=work("lwa"))${solve}`);
  expect(entities.find(({ name }) => name === "m.solve").remarks).toEqual(["`x` is intent(in): the contract says so."]);
});

test("the help for an unknown callback is a contract that declares it", async () => {
  const each = ({ entities }) => entities.find(({ name }) => name === "m.each");
  const [, ...lines] = each(await inspected("")).diagnostic.help.split("\n    ");
  expect(lines).toEqual([
    "@callback()",
    "def g_callback(arg1: float): ...",
    "@native(g=g_callback)",
    "def each(*args): ...",
  ]);
  expect(each(await inspected(lines.join("\n"))).status).toBe("wrapped");
});

test("whatever fills whatever argument, the outcome is a plan or an error in the contract", async () => {
  const keyword = fc.constantFrom("n", "x", "tol", "mode", "info", "wa", "lwa");
  const value = fc.constantFrom(
    ...["array", "in_", "out", "inout", "copy", "work"].flatMap((word) => [
      `${word}()`,
      `${word}("n", 2)`,
      `${word}(None)`,
    ]),
    ...['"len(x)"', '"n"', '"x[0]"', '"lwa or info"', "None", "1", "\"'a'\""],
  );
  const holds = async (fillings) => {
    const text = `@native(${Object.entries(fillings).map((pair) => pair.join("="))})${solve}`;
    expect((await faults(text)).filter((fault) => !/^[12] (contract-mismatch|invalid-contract):/.test(fault))).toEqual(
      [],
    );
  };
  await fc.assert(fc.asyncProperty(fc.dictionary(keyword, value, { maxKeys: 3 }), holds), { seed: 6, numRuns: 150 });
});
