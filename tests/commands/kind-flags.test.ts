import { expect, test } from "vitest";
import { folderWith, printed, report } from "../support/command.js";

const fc = process.env.FC ?? "gfortran";

test.runIf(fc.includes("gfortran"))("flags that promote written kinds are followed", async () => {
  const source = "subroutine bump(x, n)\nreal*4 x\ninteger*4 n\nx = x + 1d-12\nn = n + 1\nend\n";
  const folder = folderWith({ "a.f90": source });
  await report(folder, ["build", "a.f90", "-m", "lib", "--fflags=-freal-4-real-8 -finteger-4-integer-8"]);
  expect(await printed(folder, "import lib; print(lib.bump(1.0, 2**40))")).toBe("(1.000000000001, 1099511627777)");
});
