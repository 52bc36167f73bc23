/** What intrinsic procedures do to their arguments. */
import { intrinsicFunctions } from "../fortran/typing/intrinsic-table.js";
import type { CallKind } from "./calls.js";
import { copied, holding } from "./operands.js";
import { type Actual, lose, markOperand, type Operand, plainValue, type Reader, store } from "./reader.js";
import { written } from "./routine.js";

/**
 * Each row has names and the dummies that they share; those that are written end in `!`, and `|` parts spellings.
 * `split` and `tokenize` are left out: few compilers have them, and many libraries define their own.
 */
const rows: readonly (readonly [names: string, dummies: string])[] = [
  ["abort backtrace exit", "status"],
  ["flush", "unit"],
  ["free", "ptr"],
  ["perror", "string"],
  ["random_init", "repeatable image_distinct"],
  ["sleep", "seconds"],
  ["srand", "seed"],
  [
    `cpu_time date_and_time system_clock random_number get_command idate itime getlog gerror fdate second etime dtime
     getcwd hostnm fget move_alloc atomic_add atomic_and atomic_or atomic_xor atomic_cas atomic_define atomic_ref
     atomic_fetch_add atomic_fetch_and atomic_fetch_or atomic_fetch_xor`,
    "",
  ],
  ["random_seed", "size! put get!"],
  ["mvbits", "from frompos len to! topos"],
  ["get_command_argument", "number value! length! status! errmsg!"],
  ["get_environment_variable", "name value! length! status! trim_name errmsg!"],
  ["execute_command_line", "command wait exitstat! cmdstat! cmdmsg!"],
  ["getarg", "pos value!"],
  ["system", "command status!"],
  ["getenv chdir stat lstat", "name value! status!"],
  ["ctime ltime gmtime", "time values!"],
  ["ttynam ftell fgetc fstat", "unit value! status!"],
  ["unlink umask fput", "path|mask|c status!"],
  ["rename link symlnk", "path1 path2 status!"],
  ["chmod kill fputc signal alarm", "name|pid|unit|number|seconds mode|sig|c|handler status!"],
  ["fseek", "unit offset whence status!"],
  ["co_broadcast co_max co_min co_sum", "a! source_image|result_image stat! errmsg!"],
  ["co_reduce", "a! operation result_image stat! errmsg!"],
  ["event_query", "event count! stat!"],
  ["c_f_pointer c_f_procpointer", "cptr fptr! shape lower"],
  ["ieee_get_flag", "flag flag_value!"],
  ["ieee_get_halting_mode", "flag halting!"],
  ["ieee_get_rounding_mode ieee_get_underflow_mode ieee_get_status ieee_get_modes", "value! radix"],
];

/** An empty list stands for writing every argument. */
const subroutines: ReadonlyMap<string, readonly string[]> = new Map(
  rows.flatMap(([names, dummies]) => names.split(/\s+/).map((name) => [name, dummies.match(/\S+/g) ?? []] as const)),
);

/** GNU subroutines that may also be called as functions. */
const twoFaced = ["etime", "dtime", "getcwd", "hostnm", "fget", "fgetc", "fstat", "stat", "lstat"];

/** Whoever gets an address may write there. */
const addressTaking = ["c_loc", "loc", "%loc", "%ref", "%descr"];

/** Undefined if there is no such intrinsic. */
export function callIntrinsic(
  reader: Reader,
  name: string,
  actuals: readonly Actual[],
  kind: CallKind,
): Operand | undefined {
  if (kind === "subroutine" || twoFaced.includes(name)) return callSubroutine(reader, name, actuals);
  if (!intrinsicFunctions.has(name)) return name.startsWith("ieee_") ? plainValue : undefined;
  const addressed = addressTaking.includes(name);
  if (addressed) for (const actual of actuals) markOperand(reader, actual, written);
  if (!addressed && actuals.every(({ sources }) => sources.length === 0)) return plainValue;
  if (name === "c_loc" || name === "c_funloc") return holding(actuals.flatMap(({ sources }) => sources));
  const copies = actuals.flatMap((actual) => copied(reader, actual, actual.value));
  // An address that becomes an integer is lost to sight.
  if (addressed)
    lose(
      reader,
      actuals.flatMap(({ sources }) => sources),
    );
  else if (name === "transfer") lose(reader, copies);
  return holding(copies);
}

function callSubroutine(reader: Reader, name: string, actuals: readonly Actual[]): Operand | undefined {
  const dummies = subroutines.get(name);
  if (!dummies) return name.startsWith("ieee_") ? plainValue : undefined;
  actuals.forEach((actual, index) => {
    const { keyword } = actual;
    const dummy = keyword === undefined ? dummies[index] : dummies.find((other) => other.split("|").includes(keyword));
    if (dummy === undefined || dummy.endsWith("!")) markOperand(reader, actual, written);
  });
  if (name === "move_alloc" || name.startsWith("c_f_")) {
    const named = (keywords: readonly string[], index: number): Actual | undefined =>
      actuals.find(({ keyword }, position) =>
        keyword === undefined ? position === index : keywords.includes(keyword),
      );
    const [from, to] = [named(["from", "cptr"], 0), named(["to", "fptr"], 1)];
    if (from && to) store(reader, to, from.sources, name === "move_alloc");
  }
  return plainValue;
}
