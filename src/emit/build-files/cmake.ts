import { dirname, join } from "node:path";
import { type Flag, heapTrampolines, linkLanguage } from "../../toolchain/flags.js";
import type { TextFile } from "../../toolchain/recipe.js";
import type { Group, Layout } from "./layout.js";

const languages = { fortran: "Fortran", c: "C", "c++": "CXX" };

/** Text in which CMake finds no variable, list or generator expression. */
function literal(text: string): string {
  return text
    .replace(/["\\$;]/g, "\\$&")
    .replaceAll("\n", "\\n")
    .replaceAll("\\$<", "$<1:$><");
}

function quote(text: string): string {
  return `"${literal(text)}"`;
}

function argument({ text, path }: Flag): string {
  return path === undefined ? quote(text) : `"${literal(text)}\${CMAKE_CURRENT_SOURCE_DIR}/${literal(path)}"`;
}

/** A call on one line if it is short, else with one item on each. Nothing if there is no item. */
function call(head: string, items: readonly string[]): string[] {
  if (items.length === 0) return [];
  const line = `${head} ${items.join(" ")})`;
  return [line.length <= 110 ? line : `${head}\n${items.map((item) => `  ${item}\n`).join("")})`];
}

function library({ name, language, sources, flags, role }: Group, earlier: readonly Group[]): string {
  const isFortran = language === "fortran";
  const needsPython = !isFortran && role === "runtime";
  const modules = earlier.filter((other) => isFortran && other.language === "fortran").map((other) => other.name);
  const paths = (among: Group["sources"]): string[] => among.map(({ path }) => quote(path));
  const mark = (files: string[], property: string): string[] =>
    call("set_property(SOURCE", files.length > 0 ? [...files, `PROPERTY ${property}`] : []);
  // CMake looks for the modules that a file uses by itself, and so must know the search path as such.
  const folders = flags
    .filter(({ text }) => text.startsWith("-I"))
    .map(({ text, path }) => ({ text: text.slice(2), path }));
  const options = flags.filter(({ text }) => !text.startsWith("-I")).map(argument);
  if (isFortran && role === "user") options.push("${trampolines}");
  const includes = [...folders.map(argument), ...(needsPython ? ['"${CMAKE_CURRENT_BINARY_DIR}"'] : [])];
  return [
    ...call(`add_library(${name} OBJECT`, paths(sources)),
    ...mark(flags.some(({ text }) => text === "-x") ? paths(sources) : [], `LANGUAGE ${languages[language]}`),
    ...mark(paths(sources.filter(({ preprocessed }) => !preprocessed)), "Fortran_PREPROCESS OFF"),
    ...call(`target_compile_options(${name} PRIVATE`, options),
    ...call(`target_include_directories(${name} PRIVATE`, includes),
    ...call(`target_link_libraries(${name} PRIVATE`, needsPython ? ["Python::Module", "Python::NumPy"] : modules),
    "",
  ].join("\n");
}

const descriptorQuery = {
  gfortran: { flag: "-print-file-name=include", below: "" },
  flang: { flag: "-print-resource-dir", below: "/../../../include/flang" },
};

/** CMake quotes these for the shell, but not a flag among the libraries. Those have to keep their order. */
function isLinkerOption({ text, path }: Flag): boolean {
  return text.startsWith("-") && path !== undefined;
}

function linking(flags: readonly Flag[]): string[] {
  return [
    ...call("target_link_options(_native PRIVATE", flags.filter(isLinkerOption).map(argument)),
    ...call("target_link_libraries(_native PRIVATE", flags.filter((flag) => !isLinkerOption(flag)).map(argument)),
  ].map((text) => text.replace(/^/gm, "  "));
}

function fortranSetUp({ compiler }: Layout): string {
  if (compiler === "none") return "";
  const { flag, below } = descriptorQuery[compiler];
  return `
if(NOT CMAKE_Fortran_COMPILER_ID STREQUAL "${compiler === "gfortran" ? "GNU" : "LLVMFlang"}")
  message(FATAL_ERROR "This package was generated for ${compiler}: set FC to it.")
endif()
set(CMAKE_Fortran_MODULE_DIRECTORY "\${CMAKE_CURRENT_BINARY_DIR}/modules")

include(CheckCompilerFlag)
check_compiler_flag(Fortran ${heapTrampolines} has_heap_trampolines)
if(has_heap_trampolines)
  set(trampolines ${heapTrampolines})
endif()

# Only this header is wanted of the Fortran compiler's: the others beside it would confuse another C compiler.
execute_process(COMMAND "\${CMAKE_Fortran_COMPILER}" ${flag} OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE)
configure_file("\${found}${below}/ISO_Fortran_binding.h" ISO_Fortran_binding.h COPYONLY)
`;
}

export function emitCMake(layout: Layout): TextFile {
  const { name, groups, linked, linkFlags, installed } = layout;
  const used = [...new Set(groups.map(({ language }) => languages[language]))].sort();
  const objects = linked.map((group) => `$<TARGET_OBJECTS:${group}>`);
  const folders = [...new Set(installed.map((path) => dirname(path)))];
  const install = (folder: string): string[] =>
    call("install(FILES", [
      ...installed.filter((path) => dirname(path) === folder).map(quote),
      `DESTINATION ${quote(join(name, folder))}`,
    ]);
  const extension = [
    ...call("Python_add_library(_native MODULE WITH_SOABI", objects),
    `set_target_properties(_native PROPERTIES LINKER_LANGUAGE ${languages[linkLanguage(layout)]})`,
    "if(APPLE)",
    ...linking(linkFlags.darwin),
    "else()",
    ...linking(linkFlags.linux),
    "endif()",
  ];
  const text = `# Generated by ferrule. Do not edit.
cmake_minimum_required(VERSION 3.20...3.30)
project(${name} LANGUAGES ${used.join(" ")})

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module NumPy)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
${fortranSetUp(layout)}
${groups.map((group, index) => library(group, groups.slice(0, index))).join("\n")}
${extension.join("\n")}

install(TARGETS _native DESTINATION ${quote(name)})
${folders.flatMap(install).join("\n")}
`;
  return { path: "CMakeLists.txt", text };
}
