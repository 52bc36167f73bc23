import { symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseFortran } from "../../src/parsers/fortran/index.js";
import { fortranSourceOptions } from "../../src/preprocessing/fortran/options.js";
import { discover } from "../../src/project/discover.js";
import { packageName } from "../../src/project/package-name.js";
import { selectFiles } from "../../src/project/select.js";
import { dependencyOrder } from "../../src/project/units.js";
import { SourceMap } from "../../src/source/source-map.js";
import { folderWith } from "../support/files.js";

function selected(files, paths = ["."]) {
  const folder = folderWith(files);
  const sources = new SourceMap();
  const { inputs } = discover(
    paths.map((path) => join(folder, path)),
    [],
  );
  const chosen = selectFiles(
    inputs.map((input) => ({ input, ...parseFortran(sources, input.path, fortranSourceOptions()) })),
  );
  return {
    names: chosen.files.map(({ path }) => relative(folder, path)),
    codes: chosen.diagnostics.map(({ code }) => code),
  };
}

test("a folder gives each source once, but none of a tool's or of ferrule's own", () => {
  const names = ["b.f", "a [1]/é.F90", "x.c", "notes.txt", "old/c.f", ".git/d.f", "env/pyvenv.cfg", "env/lib/e.f"];
  const folder = folderWith(
    Object.fromEntries([...names, "lib/ferrule-manifest.json", "lib/_glue/g.f90"].map((name) => [name, ""])),
  );
  symlinkSync("b.f", join(folder, "link.f"));
  symlinkSync(".", join(folder, "loop"));
  const paths = [folder, join(folder, "*.f"), join(folder, "lib/_glue/g.f90"), join(folder, "x.c")];
  const { inputs, diagnostics } = discover(paths, [join(folder, "old")]);
  expect(diagnostics).toEqual([]);
  expect(inputs.map(({ path, named }) => [relative(folder, path), named])).toEqual([
    ["a [1]/é.F90", false],
    ["b.f", false],
    ["x.c", true],
  ]);
});

test("every path that gives nothing is reported", () => {
  const folder = folderWith();
  const { diagnostics } = discover([join(folder, "a.f"), join(folder, "*.f90")], []);
  expect(diagnostics.map(({ message }) => message)).toEqual([
    `${folder}/a.f does not exist`,
    `no source file matches ${folder}/*.f90`,
  ]);
});

test("the default name is the first path's stem, made importable", () => {
  const folder = folderWith({ "json-fortran/relevé 1.f90": "", "lambda.f": "", "3d/a.f": "" });
  const paths = ["json-fortran", "json-fortran/relevé 1.f90", "json-fortran/**/*.f90", "lambda.f", "3d/."];
  expect(paths.map((path) => packageName(undefined, [`${folder}/${path}`]))).toEqual([
    "json_fortran",
    "releve_1",
    "json_fortran",
    "lambda_",
    "_3d",
  ]);
  expect(() => packageName("../up", [])).toThrow("cannot be the name of a package");
});

test("an included file is not taken on its own", () => {
  const files = { "a.f90": "subroutine a(x)\ninclude 'body.f90'\nend\n", "body.f90": "x = 1\n" };
  expect(selected(files)).toEqual({ names: ["a.f90"], codes: [] });
});

test.for([
  ["nothing", "x = other(1)", "subroutine helper\nend", false],
  ["a dummy of the same name", "call fcn()", "subroutine fcn\nend", false],
  ["an array of the same name", "real helper(2)\nhelper(1) = 0", "function helper(i)\nend", false],
  ["a subroutine", "if (.true.) call helper", "subroutine helper\nend", true],
  ["a function", "x = HELPER (1)", "function helper(i)\nend", true],
  ["a module", "use shared", "module shared\nend", true],
  ["initial values", "common /state/ n", "block data\ncommon /state/ n\ndata n /3/\nend", true],
])("a file with a main program, of which the library needs %s", ([, body, offered, needed]) => {
  const files = { "lib.f90": `subroutine lib(fcn)\n${body}\nend\n`, "main.f90": `${offered}\nprogram p\nend\n` };
  const whole = { names: ["lib.f90", "main.f90"], codes: [] };
  expect(selected(files)).toEqual(needed ? whole : { names: ["lib.f90"], codes: ["main-program-skipped"] });
  expect(selected(files, [".", "main.f90"])).toEqual(whole);
});

test("modules come before their users, in whatever order they are given", () => {
  const graphs = fc.array(fc.array(fc.nat()), { maxLength: 30 });
  const property = fc.property(graphs, (graph) => {
    const files = graph.map((uses, index) => ({
      provides: [`m${index}`],
      requires: uses.map((use) => ({ name: `m${index + 1 + (use % graph.length)}` })),
    }));
    const place = new Map(dependencyOrder(files).map(({ provides }, index) => [provides[0], index]));
    expect(place.size).toBe(files.length);
    for (const { provides, requires } of files) {
      for (const { name } of requires) expect(place.get(name) ?? -1).toBeLessThan(place.get(provides[0]));
    }
  });
  fc.assert(property, { seed: 5 });
});

test("a circle of modules is refused", () => {
  const file = (name, used) => ({ path: `${name}.f90`, provides: [name], requires: [{ name: used }] });
  expect(() => dependencyOrder([file("a", "b"), file("b", "a")])).toThrow("a.f90 -> b.f90 -> a.f90");
});
