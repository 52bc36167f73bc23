import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { docstring } from "../../src/emit/stubs/text.js";
import { ferrule, folderWith, printed, report, root } from "../support/command.js";

const library = `${root}tests/stubs/library`;

test("any text survives as a docstring", async () => {
  const pieces = fc.constantFrom(
    '"',
    '"""',
    "\\",
    "\\N{",
    "\0",
    "\r",
    "\f",
    "\u2028",
    "😀",
    "é",
    "# mypy: x",
    "a",
    "\n",
  );
  const texts = fc.sample(fc.string({ unit: pieces }), { seed: 1, numRuns: 500 });
  const folder = folderWith({ "literals.py": `texts = [${texts.map(docstring).join(",\n")}]` });
  const read = JSON.parse(await printed(folder, "import json, literals; print(json.dumps(literals.texts))"));
  expect(read).toEqual(texts.map((text) => (text.includes("\n") ? `${text}\n` : text)));
});

test("protocols for callbacks of one name are numbered", async () => {
  const subroutine = (name) => `subroutine ${name}(f)\nexternal f\ncall f(1)\nend\n`;
  const folder = folderWith({ "a.f90": ["a", "b", "c"].map(subroutine).join("") });
  await report(folder, ["generate", "a.f90", "-m", "lib"]);
  const stub = readFileSync(`${folder}/lib/__init__.pyi`, "utf8");
  expect(stub.match(/\w+(?=\(Protocol\))/g)).toEqual(["_f", "_f_2", "_f_3"]);
});

test("inspect gives signatures in familiar types", async () => {
  const { entities } = await report(library, ["inspect", "."]);
  const signatures = Object.fromEntries(entities.map(({ name, signature }) => [name, signature]));
  expect(signatures).toMatchObject({
    "numbers.golden": "golden: Final[float]",
    "numbers.history": "history: NDArray[float64] | None",
    "numbers.blend":
      "blend(x: ArrayLike, y: ArrayLike, weight: float | None = None, *, n: int | None = None, z: NDArray[float64] | None = None) -> NDArray[float64]",
    "numbers.step": "step(size: float | None = None, total: float | None = None) -> float | None",
    "numbers.at_one": "at_one(f: Callable[[float], float]) -> float",
    "numbers.square":
      "square(x: float | ArrayLike, *, out: NDArray[float64] | None = None) -> float | NDArray[float64]",
    "shapes.vector": "vector(name: str) -> vector\nvector(x: float = ..., y: float = ...) -> vector",
  });
});

test("functions and classes show their signatures and docstrings", async () => {
  const output = folderWith();
  const built = await ferrule(library, ["build", ".", "-m", "lib", "-o", output]);
  expect(built.status, built.stderr).toBe(0);
  const program = `
import inspect
from lib.numbers import *
from lib.shapes import *
for one in blend, solve, divide, disc:
    print(one.__name__ + str(inspect.signature(one)), one.__doc__, sep="\\n", end="\\n\\n")
print(*map(inspect.signature, [twice, fetch, lookup, vector, disc.area]))`;
  expect(await printed(output, program)).toMatchInlineSnapshot(`
    "blend(x, y, weight=None, *, n=None, z=None)
    Mixes two vectors.

    Parameters
    ----------
    x : ArrayLike of float64, shape (n,)
        the first
    y : ArrayLike of float64, shape (n,)
    weight : float, optional
    n : int, optional
        Taken from the arrays when omitted.
    z : NDArray[float64], optional
        An array here is filled and returned, instead of a new one.

    Returns
    -------
    z : NDArray[float64], shape (2 * (n + 1),)
        the mixture

    solve(fcn, x)
    Parameters
    ----------
    fcn : Callable[[NDArray[float64], int], ArrayLike | tuple[ArrayLike] | tuple[ArrayLike, int]]
        Called as \`fcn(x, flag)\`, and returns \`(f, flag)\`. It may leave off \`flag\`.
    x : NDArray[float64], shape (:,)
        Changed in place.

    divide(a, b, *, rest=None, exact=None)
    Parameters
    ----------
    a : int
    b : int
    rest : bool, optional
        \`rest=True\` asks for this output.
    exact : bool, optional
        \`exact=True\` asks for this output.

    Returns
    -------
    quotient : int
    rest : int
        Only when asked for, with \`rest=True\`.
    exact : bool
        Only when asked for, with \`exact=True\`.

    disc(centre=Ellipsis, radius=Ellipsis)
    Attributes
    ----------
    centre : vector
    radius : float

    (x) (*args, **kwargs) (key, *, val, found=None) (*args, **kwargs) (self, scale)"
  `);
});
