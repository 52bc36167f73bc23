import { join, relative } from "node:path";
import fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { readConfig } from "../../src/config/file.js";
import { loadSettings } from "../../src/config/settings.js";
import { SourceMap } from "../../src/source/source-map.js";
import { folderWith, writeFiles } from "../support/files.js";

beforeEach(() => {
  for (const name of ["FFLAGS", "CFLAGS", "LDFLAGS"]) vi.stubEnv(name, "");
});

async function load(text, request = {}, others = {}) {
  const folder = folderWith({ "ferrule.yaml": text, ...others });
  const sources = new SourceMap();
  const { settings, diagnostics } = await loadSettings(sources, { config: join(folder, "ferrule.yaml"), ...request });
  const faults = diagnostics.map(({ at, message, help }) => `${sources.presumed(at).line}: ${message} (${help})`);
  return { folder, settings, faults };
}

test("paths start from the file's folder, and macros keep their text", async () => {
  const { folder, settings } = await load(`
sources: [src, "more/*.f"]
include_dirs: inc
fflags: -O3 -I "my headers"
defines: {SCALE: 1.50, ON: true, OFF: false, BARE: , TEXT: a b}
version: 1.10
jobs: 3
`);
  expect(settings).toMatchObject({
    sources: [`${folder}/src`, `${folder}/more/*.f`],
    output: folder,
    fflags: ["-O3", `-I${folder}/my headers`, "-DSCALE=1.50", "-DON=1", "-DBARE=1", "-DTEXT=a b", `-I${folder}/inc`],
    version: "1.10",
    jobs: 3,
  });
});

test("the request wins over the file, and the file over the environment", async () => {
  vi.stubEnv("FFLAGS", "-g");
  vi.stubEnv("LDFLAGS", "-s");
  const text = "name: a\nfflags: -O1\ndefines: {A: 1, B: 2}\nlibraries: [blas]\nonly: [x]\n";
  const { settings } = await load(text, { name: "b", defines: { B: "3" }, libraries: ["lapack"], only: ["y"] });
  expect(settings).toMatchObject({
    name: "b",
    fflags: ["-O1", "-DA=1", "-DB=3"],
    ldflags: ["-s", "-llapack", "-lblas"],
    only: ["y"],
  });
});

test("every fault is told at its line, with the nearest key", async () => {
  expect((await load("name: a\nopenmp: maybe\ntop-levels: [m]\n")).faults).toEqual([
    "2: openmp: expected true or false (docs/configuration.md lists every key)",
    "3: unknown key top-levels (did you mean top_level?)",
  ]);
  expect((await load("name: a\nname: b\n")).faults).toEqual([expect.stringMatching(/^2: Map keys must be unique/)]);
});

test("CRLF, a BOM and tabs give the clean result", async () => {
  const { settings, faults } = await load("\uFEFFname: a\r\ndefines:\r\n\tN:\t3\r\nskip:\r\n\t- x\r\n");
  expect([faults, settings.name, settings.fflags, settings.skip]).toEqual([[], "a", ["-DN=3"], ["x"]]);
});

test("a damaged file gives diagnostics with places, never an exception", () => {
  const whole = "name: &n a\nsources:\n  - src\n  - *n\ndefines: {A: 1}\nfflags: \"-O2 '-DX=a b'\"\njobs: 2\n";
  const folder = folderWith();
  const damage = fc.constantFrom("", ":", "[", "{", "'", '"', "*", "&", "!", "- ", "\n", "\t", "? ", "---\n", "\0");
  const property = fc.property(fc.nat(whole.length), fc.nat(6), damage, (at, cut, put) => {
    writeFiles(folder, { "f.yaml": whole.slice(0, at) + put + whole.slice(at + cut) });
    const sources = new SourceMap();
    for (const found of readConfig(sources, join(folder, "f.yaml")).diagnostics) {
      expect(sources.presumed(found.at).file).toBe(join(folder, "f.yaml"));
    }
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test("a compilation database gives sources and their flags", async () => {
  const database = (second) => ({
    "build/db.json": JSON.stringify([
      {
        directory: ".",
        file: "../a.F90",
        command: "gfortran -DA='1 2' -I ../inc -O3 -Jmods -fdefault-real-8 -o a.o -c ../a.F90",
      },
      { directory: ".", file: "../b.f", arguments: ["gfortran", second, "-Wall", "-c", "../b.f"] },
    ]),
  });
  const { folder, settings } = await load("compile_commands: build/db.json", {}, database("-fdefault-real-8"));
  const here = relative(".", folder);
  expect(settings.fflags).toEqual(["-fdefault-real-8"]);
  expect(settings.sources).toEqual([`${here}/a.F90`, `${here}/b.f`]);
  expect(settings.fileFlags.get(`${here}/a.F90`)).toEqual(["-DA=1 2", `-I${here}/inc`, "-fdefault-real-8"]);
  await expect(load("compile_commands: build/db.json", {}, database("-O2"))).rejects.toThrow("disagree on flags");
});

test("keys may be spelt as the options are, left empty, or say yes", async () => {
  const { folder, settings, faults } = await load("contract: api.pyi\nno_compile: true\nskip:\nstrict: yes\n");
  expect(faults).toEqual([]);
  expect(settings).toMatchObject({ contracts: [`${folder}/api.pyi`], compile: false, skip: [], strict: true });
});

test("a name that Python cannot import is a fault at its line", async () => {
  expect((await load("strict: true\nname: my-lib\n")).faults).toEqual([
    expect.stringMatching(/^2: name: expected a name/),
  ]);
});
