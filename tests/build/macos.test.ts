/** What needs no Mac of a build for one. */
import { expect, test } from "vitest";
import { tracedLibraries, undefinedReferences } from "../../src/build/linker-output.js";
import { explainUndefined } from "../../src/build/undefined-symbols.js";
import { macosTag } from "../../src/build/wheel.js";

test("undefined symbols are told by their names in the source, without Python's", () => {
  const output = `Undefined symbols for architecture x86_64:
  "_PyErr_Occurred", referenced from:
      _fr_call in 77aa
      ...
  "__Py_NoneStruct", referenced from:
      _fr_call in 77aa
  "_lost_", referenced from:
      ___m_MOD_inner in 3f9c
      _helper in libextra.a(extra.o)
     (maybe you meant: _lost_one_)
ld: symbol(s) not found for architecture x86_64
collect2: error: ld returned 1 exit status
`;
  const told = explainUndefined(undefinedReferences(output), new Map([["3f9c", "m.f90"]]));
  expect(told.map(({ message }) => message)).toEqual([
    "nothing defines lost (the symbol lost_), which is needed by inner in m.f90, helper in libextra.a(extra.o)",
  ]);
});

test("the wording of Xcode 15's linker is read too", () => {
  const output = `ld: Undefined symbols:
  _gone, referenced from:
      _ferrule_use0 in trial-1a2b.o
  _entry, referenced from:
      <initial-undefines>
clang: error: linker command failed with exit code 1 (use -v to see invocation)
`;
  expect(undefinedReferences(output)).toEqual([
    { symbol: "gone", caller: "ferrule_use0", file: "trial-1a2b.o" },
    { symbol: "entry", caller: undefined, file: undefined },
  ]);
});

test("the libraries that the linker read are found in its trace", () => {
  const trace = "/cache/3f9c\n/a/libgcc.a(_muldi3.o)\n/a/libgcc.a[7](_negdi2.o)\n/a/libz.1.dylib\n/sdk/libSystem.tbd\n";
  expect(tracedLibraries(trace)).toEqual(["/a/libgcc.a", "/a/libz.1.dylib", "/sdk/libSystem.tbd"]);
});

/** A Mach-O bundle's header, a command of no interest, and `command`. */
function bundle(machine, command) {
  const commands = [0x1b, 24, 0, 0, 0, 0, ...command];
  return Buffer.from(Uint32Array.of(0xfeedfacf, machine, 0, 8, 2, 4 * commands.length, 0, 0, ...commands).buffer);
}

test("a wheel is tagged with the machine and the oldest macOS of its extension", () => {
  expect(macosTag(bundle(0x0100000c, [0x32, 24, 1, 0x0e0200, 0x0f0000, 0]))).toBe("macosx_14_0_arm64");
  expect(macosTag(bundle(0x01000007, [0x24, 16, 0x0a0d00, 0x0f0000]))).toBe("macosx_10_13_x86_64");
  expect(macosTag(Buffer.from("\x7fELF"))).toBeUndefined();
});
