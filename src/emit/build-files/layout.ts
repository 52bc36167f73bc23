import { basename, dirname, relative } from "node:path";
import type { Flag } from "../../toolchain/flags.js";
import * as flags from "../../toolchain/flags.js";
import { type Linker, linkers, type System } from "../../toolchain/linkers.js";
import type { Recipe, TextFile, Unit } from "../../toolchain/recipe.js";
import { ownGroups, runtimeFolder } from "../../toolchain/runtime.js";

export const oldestNumpy = "1.26";

/** Whether a generated file belongs in the installed package, and not only to its build. */
export function isInstalled({ path }: { readonly path: string }): boolean {
  return /\.(py|pyi|typed)$/.test(path);
}

/** A distribution's name must begin and end with a letter or a digit. */
export function distributionName(name: string): string {
  return name.toLowerCase().replace(/_+/g, "_").replace(/^_|_$/g, "") || "package";
}

/** Files that are compiled with the same flags. Paths start from the package's folder. */
export interface Group {
  readonly name: string;
  /** The users' Fortran has heap trampolines where there are such, and the runtime's C needs Python's headers. */
  readonly role: "user" | "glue" | "runtime";
  readonly language: Unit["language"];
  readonly sources: readonly { readonly path: string; readonly preprocessed: boolean }[];
  readonly flags: readonly Flag[];
}

/** A recipe as a build tool wants it. */
export interface Layout {
  readonly name: string;
  readonly compiler: Recipe["compiler"];
  /** Each comes after those whose modules it needs. */
  readonly groups: readonly Group[];
  /** The names of the groups that go into the extension. The others are compiled only for their modules. */
  readonly linked: readonly string[];
  readonly linkFlags: Readonly<Record<System, readonly Flag[]>>;
  readonly installed: readonly string[];
  /** The copies of sources without their main programs. */
  readonly copies: readonly TextFile[];
}

/** A system folder lies where it does on every machine; all others move with the project. */
function movable(given: readonly string[], folder: string): Flag[] {
  const marked = flags.mapFlagPaths(flags.withoutModuleFolder(given), (path) =>
    /^\/(usr|lib|lib64|opt|Library|System|Applications)\//.test(path) ? path : `\0${relative(folder, path) || "."}`,
  );
  return marked.map((flag) => flag.split("\0")).map(([text = "", path]) => ({ text, path }));
}

function userGroups(recipe: Recipe, folder: string): Pick<Layout, "groups" | "copies"> {
  const copies: TextFile[] = [];
  const runs: { unit: Unit; own: string[]; sources: Group["sources"][number][] }[] = [];
  for (const unit of recipe.units.filter(({ glue }) => !glue)) {
    let path = relative(folder, unit.path);
    const own = [...unit.flags];
    if (unit.text !== undefined) {
      path = `_sources/${copies.length + 1}_${basename(unit.path)}`;
      copies.push({ path, text: unit.text, encoding: "latin1" });
      own.push(`-I${dirname(unit.path)}`);
    }
    const last = runs.at(-1);
    const source = { path, preprocessed: unit.preprocessed };
    if (last?.unit.language === unit.language && last.own.join() === own.join()) last.sources.push(source);
    else runs.push({ unit, own, sources: [source] });
  }
  const groups = runs.map(
    ({ unit, own, sources }, index): Group => ({
      name: `sources_${index + 1}`,
      role: "user",
      language: unit.language,
      sources,
      flags: movable(flags.unitFlags(recipe, unit.language, own), folder),
    }),
  );
  return { groups, copies };
}

function generatedGroups(recipe: Recipe, generated: readonly TextFile[], folder: string): Group[] {
  const own = ownGroups(recipe, generated).map(
    ({ files, ...group }): Group => ({
      ...group,
      sources: files.map(({ path }) => ({ path, preprocessed: group.language === "c" })),
      flags: [
        ...movable(group.flags, folder),
        ...(group.language === "c" ? [{ text: "-I", path: runtimeFolder }] : []),
      ],
    }),
  );
  const wrappers = recipe.units.flatMap((unit, index): Group[] =>
    unit.glue
      ? [
          {
            name: `wrapper_${index + 1}`,
            role: "glue",
            language: "c",
            sources: [{ path: unit.glue, preprocessed: true }],
            flags: movable(flags.wrapperFlags(recipe, unit), folder),
          },
        ]
      : [],
  );
  return [...own, ...wrappers];
}

function linkFlags(linker: Linker, recipe: Recipe, generated: readonly TextFile[], folder: string): Flag[] {
  const rpaths = flags.libraryFolders(recipe).map((path) => ["-Wl", ...linker.rpath(path)].join(","));
  const all = [
    ...linker.extension(generated),
    ...movable([...rpaths, ...flags.libraryFlags(recipe, linker.support(recipe))], folder),
  ];
  // `-Wl` would split a path at its commas, but flang knows no other way.
  const handOn = recipe.compiler === "flang" ? "-Wl," : "--for-linker=";
  return all.map(({ text, path }) => ({ text: text.replace(/^-Wl,(?=[^,]+=$)/, handOn), path }));
}

export function layOut(recipe: Recipe, generated: readonly TextFile[], folder: string): Layout {
  const { groups: user, copies } = userGroups(recipe, folder);
  const own = generatedGroups(recipe, generated, folder);
  return {
    name: recipe.name,
    compiler: recipe.compiler,
    groups: [...user, ...own],
    linked: [...(recipe.modulesOnly ? [] : user), ...own].map(({ name }) => name),
    linkFlags: {
      linux: linkFlags(linkers.linux, recipe, generated, folder),
      darwin: linkFlags(linkers.darwin, recipe, generated, folder),
    },
    installed: generated.filter(isInstalled).map(({ path }) => path),
    copies,
  };
}
