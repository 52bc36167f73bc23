import type { FortranTarget } from "../../../toolchain/target.js";
import type { Meaning, Namespace } from "./symbols.js";

/** The character constants of `iso_c_binding`. */
export const cCharacters: ReadonlyMap<string, string> = new Map([
  ["c_null_char", "\0"],
  ["c_alert", "\x07"],
  ["c_backspace", "\b"],
  ["c_form_feed", "\f"],
  ["c_new_line", "\n"],
  ["c_carriage_return", "\r"],
  ["c_horizontal_tab", "\t"],
  ["c_vertical_tab", "\v"],
]);

/** What the two modules hold besides the integer constants that the target lists. */
const otherNames: ReadonlyMap<string, string> = new Map([
  [
    "iso_c_binding",
    `c_ptr c_funptr c_null_ptr c_null_funptr c_associated c_f_pointer c_f_procpointer c_f_strpointer f_c_string
     c_funloc c_loc c_sizeof ${[...cCharacters.keys()].join(" ")}`,
  ],
  ["iso_fortran_env", "compiler_options compiler_version event_type lock_type notify_type team_type"],
]);

const ieeeModules = ["ieee_arithmetic", "ieee_exceptions", "ieee_features"];

export function isIntrinsicModule(name: string): boolean {
  return otherNames.has(name) || ieeeModules.includes(name);
}

/** The names of the IEEE modules are not listed: they are told by their prefix. */
export function isIeeeName(module: string, name: string): boolean {
  return name.startsWith("ieee_") && ieeeModules.includes(module);
}

/** What a module that is not among the sources is known to offer. */
export function foreignNamespace(module: string, target: FortranTarget): Namespace {
  const others = otherNames.get(module);
  const names = new Map<string, Meaning>();
  if (others === undefined) return { names, sourceless: [module] };
  for (const name of [...Object.keys(target.intrinsicConstants[module] ?? {}), ...others.split(/\s+/)]) {
    names.set(name, { symbol: { tag: "foreign", module, name, intrinsic: true }, generics: [] });
  }
  return { names, sourceless: [] };
}
