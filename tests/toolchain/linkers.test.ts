import { expect, test } from "vitest";
import { linkerOf, linkers } from "../../src/toolchain/linkers.js";
import { runtimeFiles } from "../../src/toolchain/runtime.js";

const behind = (triple, fortran = "gfortran") => linkerOf({ command: ["fc"], triple }, fortran as "gfortran");

test.for([
  ["x86_64-linux-gnu", "linux"],
  ["aarch64-conda-linux-gnu", "linux"],
  ["x86_64-redhat-linux", "linux"],
  ["aarch64-apple-darwin23", "darwin"],
  ["arm64-apple-macosx14.0.0", "darwin"],
  ["x86_64-apple-darwin13.4.0", "darwin"],
])("%s links as %s does", ([triple, system]) => {
  expect(behind(triple)).toBe(linkers[system]);
});

test.for(["x86_64-w64-mingw32", "x86_64-pc-windows-msvc", "x86_64-unknown-freebsd14.0", "powerpc64le-linux-gnu"])(
  "%s is refused",
  (triple) => {
    expect(() => behind(triple)).toThrow(`fc compiles for ${triple}, for which ferrule cannot build`);
  },
);

test("flang is refused on macOS alone", () => {
  expect(behind("x86_64-pc-linux-gnu", "flang")).toBe(linkers.linux);
  expect(() => behind("arm64-apple-darwin23.0.0", "flang")).toThrow(
    "is flang, with which ferrule cannot build for macOS",
  );
});

test("each linker is told to export the entry point alone, and only Linux's to wrap", () => {
  const flags = ({ extension }) => extension(runtimeFiles("none")).map(({ text, path = "" }) => text + path);
  expect(flags(linkers.darwin)).toEqual(["-Wl,-dead_strip", "-Wl,-exported_symbol,_PyInit__native"]);
  expect(flags(linkers.linux)).toEqual([
    "-Wl,--gc-sections",
    "-Wl,--disable-new-dtags",
    "-Wl,--version-script=_runtime/exports.map",
    "-Wl,--wrap=free",
    "-Wl,--wrap=realloc",
  ]);
});

test("no library of gfortran's is static on macOS", () => {
  const recipe = { compiler: "gfortran", units: [] } as const;
  expect([linkers.linux.support(recipe), linkers.darwin.support(recipe)]).toEqual([["-static-libgcc"], []]);
});
