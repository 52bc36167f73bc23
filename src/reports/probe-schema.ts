import * as z from "zod";
import { type CProbe, type CTarget, probedTypes } from "../toolchain/c-target.js";
import type { FortranTarget } from "../toolchain/target.js";
import { report } from "./report-schema.js";

const int = z.int();
const kind = z.object({ kind: int, bytes: int });

const fortranTarget: z.ZodType<FortranTarget> = z.object({
  compiler: z.enum(["gfortran", "flang"]),
  version: z.string(),
  macros: z.record(z.string(), z.string()),
  defaultKinds: z.object({ integer: int, real: int, doublePrecision: int, logical: int, character: int }),
  integers: z.array(kind.extend({ range: int })),
  reals: z.array(kind.extend({ digits: int, precision: int, range: int, minExponent: int, maxExponent: int })),
  logicals: z.array(kind),
  characterKinds: z.record(z.string(), int),
  intrinsicConstants: z.record(z.string(), z.record(z.string(), z.union([int, z.array(int)]))),
  longDoubleDigits: int,
});

const cTarget: z.ZodType<CTarget & Pick<CProbe, "searchPaths">> = z.object({
  compiler: z.enum(["gcc", "clang"]),
  version: z.string(),
  macros: z.record(z.string(), z.string()),
  charIsSigned: z.boolean(),
  types: z.record(z.enum(probedTypes), z.object({ bytes: int, alignment: int })),
  featureOperators: z.array(z.string()),
  features: z.record(z.string(), int),
  searchPaths: z.object({ quote: z.array(z.string()), system: z.array(z.string()) }),
});

export const probeSchema = report.extend({
  flags: z.array(z.string()).readonly().describe("Those of the flags in force that change the answers."),
  fortran: fortranTarget.nullable(),
  c: cTarget.nullable(),
});
