import { expect, test } from "vitest";
import { documented, ferrule, folderWith, printed } from "../support/command.js";

test("the example for f2py users works", async () => {
  const folder = folderWith({ "scale.f": documented("from-f2py.md", "fortran")[0] });
  const { status, stderr } = await ferrule(folder, ["build", "scale.f", "-m", "lib"]);
  expect(status, stderr).toBe(0);
  expect(await printed(folder, `${documented("from-f2py.md", "python")[0]}\nprint("done")`)).toBe("done");
});
