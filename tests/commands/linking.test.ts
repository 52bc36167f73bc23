import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, printed, report, run } from "../support/command.js";

const fc = process.env.FC ?? "gfortran";
const fine = "integer function fine()\nfine = 7\nend\n";
const needy = "subroutine outer\ncall inner\nend\nsubroutine inner\ncall lost\nend\n";

test("procedures that need an undefined symbol are left out alone, unless the build is strict", async () => {
  const folder = folderWith({ "a.f90": fine, "b.f90": needy });
  const strict = await report(folder, ["build", ".", "-m", "lib", "--strict"]);
  expect([strict.status, strict.diagnostics.map(({ code }) => code)]).toEqual([1, ["undefined-symbol"]]);

  const { status, summary, diagnostics } = await report(folder, ["build", ".", "-m", "lib"]);
  expect([status, summary, diagnostics.map(({ message }) => message)]).toEqual([
    0,
    { wrapped: 1, skipped: 2 },
    [expect.stringMatching(/outer needs lost/), expect.stringMatching(/inner needs lost/)],
  ]);
  expect(await printed(folder, "import lib; print(lib.fine(), hasattr(lib, 'outer'))")).toBe("7 False");
});

test("a prebuilt library may lack a procedure, and its xerbla does not end Python", async () => {
  const checked = "subroutine checked(n)\nif (n < 0) call xerbla('CHECKED', 1)\nend\n";
  const folder = folderWith({
    "src/a.f90": `${checked}${fine}`,
    "real/a.f90": checked,
    "real/xerbla.f90": "subroutine xerbla(name, n)\ncharacter(*) name\nstop\nend\n",
  });
  await run([fc, "-fPIC", "-shared", "a.f90", "xerbla.f90", "-o", "libreal.so"], join(folder, "real"));
  const { status, diagnostics } = await report(folder, [
    "build",
    "src",
    "-m",
    "lib",
    "--no-compile",
    "-Lreal",
    "-lreal",
  ]);
  expect([status, diagnostics.map(({ message }) => message)]).toEqual([0, [expect.stringMatching(/defines fine/)]]);
  const script = "import lib\ntry: lib.checked(-1)\nexcept lib.FortranError as error: print(error)";
  expect(await printed(folder, script)).toBe("on entry to CHECKED, parameter number 1 had an illegal value");
});
