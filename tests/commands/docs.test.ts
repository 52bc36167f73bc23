import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generatedDocs } from "../../scripts/generated-docs.js";
import { fileSchema } from "../../src/config/file.js";
import { findProgram } from "../../src/toolchain/programs.js";
import { documented, ferrule, folderWith, root, run } from "../support/command.js";

const page = (path) => readFileSync(join(root, path), "utf8");

test.for(Object.entries(generatedDocs()))("%s is what `npm run docs` writes", ([path, text]) => {
  expect(page(path)).toBe(text);
});

test("the configuration page has every key and option", async () => {
  const options = (await ferrule(root, ["build", "--help"])).stdout.match(/(?<=^ +(-\w, )?)--(?!help)[\w-]+/gm);
  const text = page("docs/configuration.md") + page("docs/command-line.md");
  expect([...Object.keys(fileSchema.shape), ...options].filter((name) => !text.includes(`\`${name}`))).toEqual([]);
});

test.runIf(findProgram("actionlint"))("the workflow passes actionlint", async () => {
  const folder = folderWith({ "workflow.yml": documented("packaging.md", "yaml")[0] });
  expect(await run(["actionlint", "workflow.yml"], folder)).toEqual({ status: 0, stdout: "", stderr: "" });
});
