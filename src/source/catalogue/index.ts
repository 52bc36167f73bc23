import { c } from "./c.js";
import { commands } from "./commands.js";
import { contracts } from "./contracts.js";
import type { Entry } from "./entry.js";
import { fortranSyntax } from "./fortran-syntax.js";
import { input } from "./input.js";
import { policy } from "./policy.js";
import { preprocessing } from "./preprocessing.js";
import { semantics } from "./semantics.js";
import { toolchain } from "./toolchain.js";

const entries = {
  ...input,
  ...commands,
  ...toolchain,
  ...preprocessing,
  ...fortranSyntax,
  ...c,
  ...semantics,
  ...contracts,
  ...policy,
};

export type Code = keyof typeof entries;

export const catalogue: Readonly<Record<Code, Entry>> = entries;
