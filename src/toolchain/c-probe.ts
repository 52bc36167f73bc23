/** Asks a C compiler about its target. Nothing that it compiles is run, so a cross compiler will do. */
import { type CProbe, type CTarget, probedTypes } from "./c-target.js";
import type { Cache, Computed } from "./cache.js";
import { askCompiler, type Compiler } from "./compiler.js";
import { runSync } from "./run.js";

const featureOperators = `__has_attribute __has_c_attribute __has_cpp_attribute __has_declspec_attribute __has_builtin
  __has_feature __has_extension __has_warning __is_identifier __building_module __is_target_arch __is_target_vendor
  __is_target_os __is_target_environment __is_target_variant_os __is_target_variant_environment`.split(/\s+/);

/** Asked at once, to save a process for each. */
const commonQuestions = Object.entries({
  __has_attribute: `__malloc__ __pure__ __const__ __unused__ __used__ __deprecated__ __format_arg__ __format__
    __nonnull__ __returns_nonnull__ __warn_unused_result__ __always_inline__ __artificial__ __nothrow__ __alloc_size__
    __alloc_align__ __nonstring__ __copy__ __indirect_return__ __noinline__ __leaf__ __cold__ __access__ visibility
    deprecated fallthrough noreturn nonnull format always_inline unused`,
  __has_builtin: "__builtin_expect __builtin_unreachable __builtin_fclose",
  __has_feature: "modules",
  __has_extension: "__attribute_deprecated_with_message__ c_generic_selections",
}).flatMap(([operator, operands]) => operands.split(/\s+/).map((operand) => `${operator}(${operand})`));

const takesValue = /^-(?:[DUIo]|include|M[FTQ])$/;
/** The preprocessor reads some of these itself; the others could only make a probe fail or write a file. */
const irrelevant = /^-(?:[DUIMg]|W(?!p,)|o$|include$|pedantic|flto|fsyntax-only|save-temps)/;

export function probeC(cache: Cache, compiler: Compiler, allFlags: readonly string[]): CProbe {
  const given = allFlags.filter((flag, index) => !irrelevant.test(flag) && !takesValue.test(allFlags[index - 1] ?? ""));
  // Apple's headers then leave out the functions that take a block, which is no C.
  const flags = compiler.family === "llvm" ? [...given, "-fno-blocks"] : given;
  const namesFolders =
    flags.some((flag) => /^-i|sysroot/.test(flag)) || !!(process.env.CPATH || process.env.C_INCLUDE_PATH);
  const key = [
    "c-probe",
    compiler.identity,
    flags,
    namesFolders && process.cwd(),
    featureOperators,
    commonQuestions,
    probedTypes,
  ];
  const askFeature = (question: string): number =>
    cache.remember(["c-feature", compiler.identity, flags, question], () => ({
      value:
        answers(runSync([...compiler.command, ...flags, "-E", "-xc", "-"], { input: ask(question) }).stdout)[0] ?? 0,
    }));
  return { ...cache.remember(key, () => probe(compiler, flags)), askFeature };
}

const ask = (question: string): string => `ferrule_answer ${question}\n`;

/** An assembler may write a number as `$4` or `#4`. */
function answers(output: string): number[] {
  return Array.from(output.matchAll(/ferrule_answer\s+[$#]?(\d+)/g), ([, value]) => Number(value));
}

function probe(compiler: Compiler, flags: readonly string[]): Computed<Omit<CProbe, "askFeature">> {
  const compile = (mode: readonly string[], input: string): string =>
    askCompiler(compiler, [...flags, ...mode, "-xc", "-"], { input });
  const macros = predefinedMacros(compile(["-dM", "-E"], ""));
  const { stderr } = runSync([...compiler.command, ...flags, "-v", "-E", "-xc", "-"], { input: "" });
  const [quote = [], system = []] = Array.from(stderr.matchAll(/search starts here:\n((?: .*\n)*)/g), ([, list = ""]) =>
    Array.from(list.matchAll(/^ (.*)(?<! \(framework directory\))$/gm), ([, folder = ""]) => folder),
  );
  const target: CTarget = {
    compiler: compiler.family === "gnu" ? "gcc" : "clang",
    version: compiler.version,
    macros,
    charIsSigned: !("__CHAR_UNSIGNED__" in macros),
    types: sizes((source) => compile(["-S", "-o", "-"], source)),
    ...features((source) => compile(["-E"], source)),
  };
  const watched = Array.from(stderr.matchAll(/^ignoring nonexistent directory "(.*)"$/gm), ([, folder = ""]) => folder);
  return { value: { target, searchPaths: { quote, system } }, watched };
}

/** Reads the output of `-dM -E`. */
export function predefinedMacros(output: string): Record<string, string> {
  const macros = Array.from(output.matchAll(/^#define (\w+(?:\(.*?\))?) ?(.*)$/gm), ([, name, body]) => [name, body]);
  return Object.fromEntries(macros.sort());
}

/** The compiler writes each constant operand of an `asm` statement into its assembly output. */
function sizes(assemble: (source: string) => string): CTarget["types"] {
  const statements = probedTypes
    .flatMap((type) => [`sizeof(${type})`, `sizeof(struct { char c; ${type} x; }) - sizeof(${type})`])
    .map((value) => `__asm__ __volatile__(".ascii \\"ferrule_answer %0\\"" : : "i"(${value}));`);
  const values = answers(assemble(`enum small { one };\nvoid ferrule_probe(void) {\n${statements.join("\n")}\n}\n`));
  const entries = probedTypes.map((type, index) => [
    type,
    { bytes: values[2 * index], alignment: values[2 * index + 1] },
  ]);
  return Object.fromEntries(entries);
}

function features(preprocess: (source: string) => string): Pick<CTarget, "featureOperators" | "features"> {
  const guarded = (operator: string, question: string): string =>
    `#ifdef ${operator}\n${ask(question)}#else\n${ask("0")}#endif\n`;
  const source = [
    ...featureOperators.map((operator) => guarded(operator, "1")),
    ...commonQuestions.map((question) => guarded(question.replace(/\(.*/, ""), question)),
  ];
  const values = answers(preprocess(source.join("")));
  return {
    featureOperators: featureOperators.filter((_, index) => values[index] === 1),
    features: Object.fromEntries(
      commonQuestions.map((question, index) => [question, values[featureOperators.length + index] ?? 0]),
    ),
  };
}
