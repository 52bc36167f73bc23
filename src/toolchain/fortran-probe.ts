import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail } from "../source/diagnostic.js";
import { predefinedMacros } from "./c-probe.js";
import type { Cache } from "./cache.js";
import { askCompiler, type Compiler } from "./compiler.js";
import { compileConstants, probeFlags } from "./fortran-constants.js";
import type { FortranTarget } from "./target.js";

function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

const intrinsicNames: Readonly<Record<string, readonly string[]>> = {
  iso_c_binding: words(`
    c_int c_short c_long c_long_long c_signed_char c_size_t c_int8_t c_int16_t c_int32_t c_int64_t c_int128_t
    c_int_least8_t c_int_least16_t c_int_least32_t c_int_least64_t c_int_least128_t c_int_fast8_t c_int_fast16_t
    c_int_fast32_t c_int_fast64_t c_int_fast128_t c_intmax_t c_intptr_t c_ptrdiff_t c_float c_double c_long_double
    c_float128 c_float_complex c_double_complex c_long_double_complex c_float128_complex c_bool c_char`),
  iso_fortran_env: words(`
    atomic_int_kind atomic_logical_kind character_kinds character_storage_size error_unit file_storage_size
    input_unit int8 int16 int32 int64 int128 integer_kinds iostat_end iostat_eor iostat_inquire_internal_unit
    logical8 logical16 logical32 logical64 logical_kinds numeric_storage_size output_unit real16 real32 real64
    real80 real128 real_kinds stat_failed_image stat_locked stat_locked_other_image stat_stopped_image
    stat_unlocked stat_unlocked_failed_image`),
};

/** The value of a name that this compiler's intrinsic modules lack. */
const absent = -99999;

/** More kinds than any type has. A kind must be written as a constant, so each slot is spelled out. */
const slots = [1, 2, 3, 4, 5, 6, 7, 8];

/** For each slot, the kind and then what `inquiries` say of a value of it. Spare slots repeat the last kind. */
function kindTable(type: string, sample: (kind: string) => string, inquiries: readonly string[]): string[] {
  return slots.map((slot) => {
    const kind = `${type}_kinds(min(${slot}, size(${type}_kinds)))`;
    return ["integer(ferrule_k) ::", [kind, ...inquiries.map((name) => `${name}(${sample(kind)})`)].join(", &\n")].join(
      " ",
    );
  });
}

const questions = {
  defaults: ["kind(0), kind(0.0), kind(0d0), kind(.true.), kind('a')"],
  promotions: ["kind(0_4), kind(0.0_4), kind(0.0_8)"],
  characters: ["selected_char_kind('default'), selected_char_kind('ascii'), selected_char_kind('iso_10646')"],
  integers: kindTable("integer", (kind) => `int(0, ${kind})`, ["storage_size", "range"]),
  logicals: kindTable("logical", (kind) => `logical(.true., ${kind})`, ["storage_size"]),
  reals: kindTable(
    "real",
    (kind) => `real(0, ${kind})`,
    words("storage_size digits precision range minexponent maxexponent"),
  ),
  constants: Object.values(intrinsicNames).flat(),
};

type Answers = Record<keyof typeof questions, number[][]>;

export function probeFortran(cache: Cache, compiler: Compiler, flags: readonly string[]): FortranTarget {
  const relevant = probeFlags(flags).filter((flag) => !flag.startsWith("-I"));
  return cache.remember(["fortran-probe", compiler.identity, relevant, questions], () => ({
    value: {
      compiler: compiler.family === "gnu" ? "gfortran" : "flang",
      version: compiler.version,
      macros: macrosOf(cache, compiler, relevant),
      ...kinds(answers(cache, compiler, relevant)),
    },
  }));
}

function macrosOf(cache: Cache, compiler: Compiler, flags: readonly string[]): Record<string, string> {
  const text = cache.inScratch((cwd) => {
    writeFileSync(join(cwd, "empty.F90"), "");
    return askCompiler(compiler, [...flags, "-cpp", "-dM", "-E", "empty.F90"], { cwd });
  });
  const macros = Object.entries(predefinedMacros(text));
  return Object.fromEntries(macros.filter(([name]) => !/^__(DATE|TIME|TIMESTAMP|FILE|LINE)__$/.test(name)));
}

function answers(cache: Cache, compiler: Compiler, flags: readonly string[]): Answers {
  const answer = compileConstants(cache, compiler, flags, {
    fallbacks: questions.constants.map((name) => `integer, parameter :: ${name} = ${absent}`),
    uses: Object.keys(intrinsicNames).map((module) => `use, intrinsic :: ${module}`),
    expressions: Object.values(questions).flat(),
  });
  if ("refusal" in answer) {
    const message = `${compiler.command.join(" ")} cannot compile a trivial file`;
    fail("probe-failed", message, undefined, { notes: [{ message: answer.refusal }] });
  }
  const entries = Object.entries(questions).map(([topic, asked]) => [topic, answer.values.splice(0, asked.length)]);
  return Object.fromEntries(entries);
}

function named<Name extends string>(names: readonly Name[], values: readonly number[] = []): Record<Name, number> {
  return Object.fromEntries(names.map((name, index) => [name, values[index]])) as Record<Name, number>;
}

function kindRows<Name extends string>(rows: readonly number[][], names: readonly Name[]) {
  return rows
    .filter(([kind], index) => kind !== rows[index - 1]?.[0])
    .map(([kind = 0, bits = 0, ...rest]) => ({ kind, bytes: bits / 8, ...named(names, rest) }));
}

/** Flags such as `-freal-4-real-8` make a kind that is written stand for another. */
function promoted<Row extends { kind: number }>(
  rows: readonly Row[],
  meant: Record<number, number | undefined>,
): Row[] {
  return rows.map((row) => ({ ...(rows.find(({ kind }) => kind === meant[row.kind]) ?? row), kind: row.kind }));
}

function kinds(answers: Answers): Omit<FortranTarget, "compiler" | "version" | "macros"> {
  const values = new Map(questions.constants.map((name, index) => [name, answers.constants[index] ?? []]));
  const constantsOf = (names: readonly string[]): Record<string, number | number[]> =>
    Object.fromEntries(
      names
        .map((name) => [name, name.endsWith("_kinds") ? values.get(name) : values.get(name)?.[0]])
        .filter(([, value]) => value !== absent),
    );
  const reals = kindRows(answers.reals, ["digits", "precision", "range", "minExponent", "maxExponent"]);
  const [integer4, real4, real8] = answers.promotions[0] ?? [];
  return {
    defaultKinds: named(["integer", "real", "doublePrecision", "logical", "character"], answers.defaults[0]),
    integers: promoted(kindRows(answers.integers, ["range"]), { 4: integer4 }),
    reals: promoted(reals, { 4: real4, 8: real8 }),
    logicals: kindRows<never>(answers.logicals, []),
    characterKinds: named(["default", "ascii", "iso_10646"], answers.characters[0]),
    intrinsicConstants: Object.fromEntries(
      Object.entries(intrinsicNames).map(([module, names]) => [module, constantsOf(names)]),
    ),
    longDoubleDigits: reals.find(({ kind }) => kind === values.get("c_long_double")?.[0])?.digits ?? 0,
  };
}
