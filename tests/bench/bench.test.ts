import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, python, report, root, run } from "../support/command.js";

const bench = join(root, "bench");

async function lastLines(program, count = 1) {
  const { stdout, stderr } = await run([python, "-B", "-c", program], bench);
  return (stdout + stderr).trim().split("\n").slice(-count);
}

test("a tool that gives a wrong answer is not timed", async () => {
  const program = `
from statements import Row, nanoseconds
nanoseconds([Row("sum", "add(1, 2)", 3)], {"right": {"add": int.__add__}, "wrong": {"add": max}})`;
  expect(await lastLines(program)).toEqual(["processes.Failure: wrong gives 2 for 'sum', not 3"]);
});

test("a section's table replaces only that section", async () => {
  const program = `
from report import figure, table, with_section
page = "<!-- a -->\\nkept\\n<!-- end -->\\n<!-- b -->\\nold\\n<!-- end -->\\nrest"
print(with_section(page, "b", table(["Call", "ns"], [["empty", figure(1234.5)], ["other", figure(None)]])))`;
  expect(await lastLines(program, 12)).toEqual([
    "<!-- a -->",
    "kept",
    "<!-- end -->",
    "<!-- b -->",
    "",
    "| Call  |    ns |",
    "| ----- | ----: |",
    "| empty | 1,234 |",
    "| other |     – |",
    "",
    "<!-- end -->",
    "rest",
  ]);
});

test("the kernels and a generated library are wrapped whole", async () => {
  const library = folderWith();
  await run([python, "-B", join(bench, "libraries.py"), library, "5"], library);
  expect((await report(library, ["inspect", "."])).summary).toEqual({ wrapped: 5, skipped: 0 });
  expect(await report(bench, ["inspect", "kernels/*.f90", "--strict"])).toMatchObject({ status: 0, diagnostics: [] });
});
