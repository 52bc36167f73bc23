import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generatedDocs } from "../../scripts/generated-docs.js";
import { fileSchema, readConfig } from "../../src/config/file.js";
import { SourceMap } from "../../src/source/source-map.js";
import { findProgram } from "../../src/toolchain/programs.js";
import { documented, ferrule, folderWith, root, run } from "../support/command.js";

const page = (path) => readFileSync(join(root, path), "utf8");

test.for(Object.entries(generatedDocs()))("%s is what `npm run docs` writes", ([path, text]) => {
  expect(page(path)).toBe(text);
});

test("the configuration page has every key and option, and its example is valid", async () => {
  const options = (await ferrule(root, ["build", "--help"])).stdout.match(/(?<=^ +(-\w, )?)--(?!help)[\w-]+/gm);
  const text = page("docs/configuration.md") + page("docs/command-line.md");
  expect([...Object.keys(fileSchema.shape), ...options].filter((name) => !text.includes(`\`${name}`))).toEqual([]);
  const folder = folderWith({ "ferrule.yaml": documented("configuration.md", "yaml")[0] });
  expect(readConfig(new SourceMap(), join(folder, "ferrule.yaml")).diagnostics).toEqual([]);
});

test.runIf(findProgram("actionlint"))("the workflow passes actionlint", async () => {
  const folder = folderWith({ "workflow.yml": documented("packaging.md", "yaml")[0] });
  expect(await run(["actionlint", "workflow.yml"], folder)).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("the commands on the command-line page work", async () => {
  const folder = folderWith({ "src/orbits.f90": page("examples/orbits/src/orbits.f90") });
  for (const line of documented("command-line.md", "sh").join("").trim().split("\n")) {
    const { status, stderr } = await ferrule(folder, line.replace(/ *#.*/, "").split(" ").slice(1));
    expect(status, `${line}\n${stderr}`).toBe(0);
  }
});
