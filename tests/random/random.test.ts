/**
 * Builds batches of random procedures, and calls each with random values. RANDOM_BATCHES says how many batches to
 * run, and RANDOM_SEED is the first one's seed. With RANDOM_KEEP, a folder, the batches are left there.
 */
import { delimiter, join } from "node:path";
import fc from "fast-check";
import { test } from "vitest";
import { ferrule, folderWith, python, root, run, writeFiles } from "../support/command.js";
import { functions } from "./c/functions.js";
import { filesOf, textOf } from "./c/source.js";
import { proceduresFor } from "./fortran/procedures.js";
import { fileOf, linesOf } from "./fortran/source.js";
import { witness } from "./fortran/witness.js";

const here = join(root, "tests", "random");
const { RANDOM_BATCHES = 1, RANDOM_SEED = 1, RANDOM_KEEP, FFLAGS = "", CFLAGS = "" } = process.env;
const seeds = Array.from({ length: Number(RANDOM_BATCHES) }, (_, index) => Number(RANDOM_SEED) + index);
const batchSize = 200;
const moduleSize = 25;

function sample(arbitrary, seed) {
  const drawn = fc.sample(arbitrary, { seed, numRuns: batchSize, unbiased: true });
  return drawn.map((procedure, index) => ({
    ...procedure,
    name: `p${index}`,
    module: `m${Math.floor(index / moduleSize)}`,
  }));
}

async function check(language, seed, batch, files, expect) {
  const folder = RANDOM_KEEP ? join(RANDOM_KEEP, `${language}-${seed}`) : folderWith();
  writeFiles(folder, { ...files, "procedures.json": JSON.stringify(batch) });
  const flags = { FFLAGS: `-O0 ${FFLAGS}`, CFLAGS: `-O0 ${CFLAGS}` };
  const built = await ferrule(folder, ["build", ...Object.keys(files), "-m", "lib"], flags);
  expect(built.status, built.stderr).toBe(0);
  const PYTHONPATH = [folder, join(here, language)].join(delimiter);
  const { stdout, stderr } = await run([python, "-X", "faulthandler", join(here, "run.py")], folder, { PYTHONPATH });
  expect(stdout === `${batchSize} passed\n`, built.stderr + stdout + stderr).toBe(true);
}

test.for(seeds)("Fortran, seed %i", async (seed, { expect }) => {
  const probed = JSON.parse((await ferrule(here, ["probe", "--json"])).stdout);
  const batch = sample(proceduresFor(probed.fortran), seed).map((procedure) => ({
    ...procedure,
    source: linesOf(procedure).join("\n"),
  }));
  const modules = [...new Set(batch.map(({ module }) => module))];
  const files = modules.map((name) =>
    fileOf(
      name,
      batch.filter(({ module }) => module === name),
    ),
  );
  await check("fortran", seed, batch, { "witness.f90": witness, ...Object.fromEntries(files) }, expect);
});

test.for(seeds)("C, seed %i", async (seed, { expect }) => {
  const batch = sample(functions, seed).map((each) => ({ ...each, source: textOf(each) }));
  await check("c", seed, batch, filesOf(batch), expect);
});
