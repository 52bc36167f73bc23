import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { documented, folderWith, moduleGiving, printed, python, root, run, writeFiles } from "../support/command.js";

const checkout = folderWith();
const quietly = ["--prefer-offline", "--no-audit", "--no-fund"];

async function succeed(command, cwd) {
  const { status, stdout, stderr } = await run(command, cwd);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

beforeAll(async () => {
  const left = /^(\.git|\.venv|\.tools|node_modules|dist|tests)$/;
  for (const name of readdirSync(root).filter((name) => !left.test(name))) {
    cpSync(join(root, name), join(checkout, name), { recursive: true });
  }
  const git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Copy"]]) await succeed([...git, ...args], checkout);
});

const origins = {
  "a git URL": async () => `git+file://${checkout}`,
  "a packed file": async () => {
    await succeed(["npm", "ci", ...quietly], checkout);
    return join(checkout, (await succeed(["npm", "pack", "--silent"], checkout)).trim());
  },
};

test.for(Object.keys(origins))("ferrule installs from %s, as a command and as a typed library", async (origin) => {
  const folder = folderWith({ "package.json": '{"type": "module"}', "src/m.f90": moduleGiving("m", 5) });
  await succeed(["npm", "install", ...quietly, await origins[origin]()], folder);
  await succeed(["node_modules/.bin/ferrule", "build", "src", "-m", "lib", "--python", python], folder);
  expect(await printed(folder, "import lib; print(lib.m.m_value())")).toBe("5");

  writeFiles(folder, { "use.ts": documented("reports.md", "ts")[0] });
  const types = ["--typeRoots", join(root, "node_modules", "@types"), "--types", "node"];
  await succeed(["tsc", "--strict", "--module", "nodenext", ...types, "use.ts"], folder);
  expect(await succeed([process.execPath, "use.js"], folder)).toMatch(/^m\.m_value .*-> int\nbuild\/mylib\n$/);
});
