/** Damaged input of every kind goes through all the stages, and gives a report that says what is wrong. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { generate, inspect, probe, reportSchemas } from "../../src/index.js";
import { folderWith, root, writeFiles } from "../support/files.js";

const fixture = (path) => readFileSync(join(root, "tests", "bindings", path), "utf8");
const oddities = ["0", "-1", "9".repeat(20), "1/0", "*", ":", "(", '"', "\\", "\0", "é", "__proto__", "constructor"];

/** Words are mostly swapped for others of the same text, since what still parses reaches the later stages. */
function damaged(text) {
  const pieces = text.match(/\w+|\s+|./gs);
  const anywhere = fc.nat(pieces.length - 1);
  const word = fc.constantFrom(...[...pieces.keys()].filter((index) => /\w/.test(pieces[index])));
  const edit = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.tuple(
        word,
        fc.constant(1),
        word.map((index) => pieces[index]),
      ),
    },
    { weight: 2, arbitrary: fc.tuple(word, fc.constant(1), fc.constantFrom(...oddities)) },
    { weight: 2, arbitrary: fc.tuple(anywhere, fc.nat(6), fc.constantFrom("", ...oddities)) },
    { weight: 1, arbitrary: fc.tuple(anywhere, fc.constant(Infinity), fc.constant("")) },
  );
  return fc.array(edit, { minLength: 1, maxLength: 2 }).map((edits) => {
    const result = [...pieces];
    for (const [start, count, replacement] of edits) result.splice(start, count, replacement);
    return result.join("");
  });
}

const small = { "m.F90": "module m\ncontains\nsubroutine s(x, i)\nreal(8) x\nend subroutine\nend\n" };
const shelf = ["shelf.h", "shelf.c"].map((name) => [name, fixture(`contracts-c/${name}`)]);
const kitchen = ["kitchen.f90", "old.f"].map((name) => [name, fixture(`contracts/${name}`)]);
const commands = [{ directory: ".", file: "m.F90", command: 'gfortran -DA="b c" -I include -c m.F90' }];

test.for([
  ["a.f90", fixture("objects/objects.f90"), {}],
  ["a.f90", fixture("callbacks/callbacks.f90"), {}],
  ["a.f", fixture("f2py-directives/directed.f"), {}],
  ["a.F90", fixture("compiler-faults/faults.F90"), {}],
  ["a.h", fixture("c-structs/shapes.h"), {}],
  ["a.h", fixture("c-values/values.h"), {}],
  [
    "api/__init__.pyi",
    fixture("contracts-c/api/__init__.pyi"),
    { ...Object.fromEntries(shelf), "ferrule.yaml": "contracts: api" },
  ],
  [
    "api/kitchen.pyi",
    fixture("contracts/contract/kitchen.pyi"),
    { ...Object.fromEntries(kitchen), "ferrule.yaml": "contracts: api" },
  ],
  [
    "ferrule.yaml",
    'sources: [., "*.F90"]\ndefines:\n  N: 12\n  ON: true\nskip: ["{a,b}*"]\njobs: 2\nldflags: -L "a b"\n',
    small,
  ],
  ["flags.json", JSON.stringify(commands), { ...small, "ferrule.yaml": "compile_commands: flags.json" }],
  ["target.json", JSON.stringify({ ...(await probe()), c: null }), { ...small, "ferrule.yaml": "target: target.json" }],
])("%s", { timeout: 120_000 }, async ([path, text, others]) => {
  const folder = folderWith({ "ferrule.yaml": "", ...others });
  const request = { config: join(folder, "ferrule.yaml"), name: "lib" };
  const faultsOf = async (content) => {
    writeFiles(folder, { [path]: content });
    const { diagnostics } = reportSchemas.inspect.parse(await inspect(request));
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    if (errors.length > 0) return errors;
    return (await generate({ ...request, check: true })).diagnostics.filter(({ code }) => code === "internal-error");
  };
  expect(await faultsOf(text)).toEqual([]);
  const holds = async (content) => {
    expect((await faultsOf(content)).filter(({ code }) => code === "internal-error")).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(damaged(text), holds), { seed: 8, numRuns: 30 });
});

const nested = (count, line) => Array.from({ length: count }, (_, level) => line(level)).join("\n");

test.for([
  ["a.f90", "module m\ntype t\ntype(t) :: inner\nend type\nend", "circular-definition"],
  [
    "a.h",
    `struct s0 { int n; };\n${nested(300, (n) => `struct s${n + 1} { struct s${n} inner; };`)}`,
    "limit-exceeded",
  ],
  ["ferrule.yaml", "#".repeat(2_000_001), "limit-exceeded"],
])("%s that has no end in sight is refused at a place", async ([path, text, code]) => {
  const folder = folderWith({ "ferrule.yaml": "", [path]: text });
  const { diagnostics } = await inspect({ config: join(folder, "ferrule.yaml") });
  expect(diagnostics).toMatchObject([{ code, location: { file: join(folder, path) } }]);
});
