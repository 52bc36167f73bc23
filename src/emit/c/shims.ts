/** plan -> for each C header, the one file that includes it. It holds whatever needs that header's declarations. */

import { basename } from "node:path";
import type {
  Argument,
  Call,
  CallbackPlan,
  Destructor,
  HeaderPlan,
  Layout,
  NumberName,
  Plan,
} from "../../policy/plan.js";
import { lookUp } from "../../policy/signatures/annotation.js";
import { groupBy } from "../../source/collections.js";
import type { TextFile } from "../../toolchain/recipe.js";
import { callsByShim, destructorsOf } from "../calls.js";
import { banner, layoutSymbol, shimSymbol, trampolineSymbol } from "../symbols.js";
import { cString } from "./text.js";

/** The header may define any macro, so the glue uses only keywords and names of its own. */
const numberTypes: Readonly<Partial<Record<NumberName, string>>> = {
  int8: "signed char",
  int16: "short",
  int32: "int",
  int64: "long long",
  uint8: "unsigned char",
  uint16: "unsigned short",
  uint32: "unsigned",
  uint64: "unsigned long long",
  bool8: "_Bool",
  float32: "float",
  float64: "double",
  longdouble: "long double",
  complex64: "float _Complex",
  complex128: "double _Complex",
  clongdouble: "long double _Complex",
};

/** Every pointer travels as `void *`, which converts to any other. */
function typeOf(plan: Plan, { element, declared }: Argument): string {
  if (declared.type.tag === "pointer") return "void *";
  if (element.tag === "object") return lookUp(plan.classes, element.class).c?.spelling ?? "";
  return element.tag === "number" ? (numberTypes[element.name] ?? "") : "void *";
}

const declare = (type: string, name: string): string => (type.endsWith("*") ? type + name : `${type} ${name}`);

function pointerText(name: string, { byAddress }: Pick<Argument, "byAddress">): string {
  return byAddress ? `(void *)&${name}` : name;
}

function callShim(plan: Plan, { shim, args, hasResult }: Call, callee: string | undefined): string {
  const [first] = args;
  const resultType = hasResult && first ? typeOf(plan, first) : "void";
  const inputs = args.flatMap((argument, index) =>
    (hasResult && index === 0) || argument.source === "bound"
      ? []
      : { type: typeOf(plan, argument), name: pointerText(`fr_${index}`, argument) },
  );
  const values = inputs.map(({ type, name }) => (type === "void *" ? name : `*(${type} *)${name}`));
  const indirect = `(${resultType} (*)(${inputs.map(({ type }) => type).join(", ") || "void"}))fr_${args.length - 1}`;
  // The parentheses keep a function-like macro of the same name out of it.
  const call = `(${callee ?? indirect})(${values.join(", ")})`;
  const body =
    resultType === "void"
      ? `${call};`
      : first?.element.tag === "object"
        ? `${resultType} fr_result = ${call};\n  __builtin_memcpy(fr_0, &fr_result, sizeof fr_result);`
        : `*(${declare(resultType, "*")})fr_0 = (${resultType})${call};`;
  const parameters = args.map((_, index) => `void *fr_${index}`).join(", ") || "void";
  return `void ${shimSymbol(shim)}(${parameters}) {\n  ${body}\n}\n`;
}

function destructorShim(destructor: Destructor): string {
  const { key, name } = destructor;
  return `void ${shimSymbol(key)}(void *fr_0) {\n  (${name})(${pointerText("fr_0", destructor)});\n}\n`;
}

function trampoline(plan: Plan, { key, args, hasResult }: CallbackPlan): string {
  const types = args.map((argument) => typeOf(plan, argument));
  const parameters = types.map((type, index) => declare(type, `fr_${index}`));
  const result = hasResult ? parameters.shift() : undefined;
  const values = args.map(({ rank }, index) => `${rank === 0 ? "(void *)&" : ""}fr_${index}`);
  return [
    `static ${declare(hasResult ? (types[0] ?? "") : "void", shimSymbol(key))}(${parameters.join(", ") || "void"}) {`,
    ...(result ? [`  ${result} = {0};`] : []),
    `  fr_call_back_from_c(${values.length > 0 ? `(void *[]){${values.join(", ")}}` : "(void *[]){0}"});`,
    ...(result ? ["  return fr_0;"] : []),
    `}\nvoid (*${trampolineSymbol(key)}(void))(void) { return (void (*)(void))${shimSymbol(key)}; }\n`,
  ].join("\n");
}

/** runtime/c/structs.c tells what the numbers mean. */
function layoutRow(plan: Plan, { shim, args: [value] }: Call, { form, spelling, owner, open }: Layout): string {
  const row = (...items: readonly string[]): string => `const long ${shimSymbol(shim)}[] = {${items.join(", ")}};`;
  if (!value || form === "whole") return row("0", `sizeof(${owner})`);
  const { element, rank, declared } = value;
  if (form === "bits") return row(`(long)&(const ${owner}){.${spelling} = -1}`, `sizeof(${owner})`);
  if (form === "macro" || form === "enumerator") {
    if (element.tag === "number")
      return row(`(long)&(const ${typeOf(plan, value)}){${spelling}}`, String(element.type.bytes));
    if (declared.type.tag !== "character") return row(`(long)(${spelling})`, "0");
    // A literal has a size, and may hold zeros. Anything else is a pointer.
    const isLiteral = declared.type.length !== "deferred";
    return row(`(long)(${spelling})`, isLiteral ? `sizeof(${spelling}) - 1` : `__builtin_strlen(${spelling})`);
  }
  const start = form === "member" ? `__builtin_offsetof(${owner}, ${spelling})` : `(long)&${spelling}`;
  if (open) return row(start, "__LONG_MAX__");
  const part = (depth: number): string =>
    `${form === "member" ? `((${owner} *)0)->` : ""}${spelling}${"[0]".repeat(depth)}`;
  const size = `sizeof(${part(Number(rank))})`;
  const whole = row(start, size, ...Array.from({ length: Number(rank) }, (_, axis) => `FERRULE_COUNT(${part(axis)})`));
  if (element.tag !== "number") return whole;
  return `${whole}\n_Static_assert(${size} == ${element.type.bytes}, ${cString(`${spelling} has changed: generate again`)});`;
}

/** Constants come before the macros that shadow names are removed, and all else after. */
type Section = "constants" | "layouts" | "shims";

interface Piece {
  readonly header: string;
  readonly section: Section;
  readonly text: string;
}

function* piecesOf(plan: Plan): Iterable<Piece> {
  for (const { key, c } of Object.values(plan.classes)) {
    if (!c?.spelling) continue;
    const text = `const long ${layoutSymbol(key)}[] = {sizeof(${c.spelling}), __alignof__(${c.spelling})};`;
    yield { header: c.header, section: "layouts", text };
  }
  for (const { get } of Object.values(plan.members)) {
    if (get.action.tag !== "cLayout") continue;
    const { header, form } = get.action;
    yield { header, section: form === "macro" ? "constants" : "layouts", text: layoutRow(plan, get, get.action) };
  }
  for (const call of callsByShim(plan).values()) {
    if (call.action.tag === "cCall")
      yield { header: call.action.header, section: "shims", text: callShim(plan, call, call.action.callee) };
  }
  for (const destructor of destructorsOf(plan))
    yield { header: destructor.header, section: "shims", text: destructorShim(destructor) };
  for (const callback of Object.values(plan.callbacks)) {
    if (callback.c && !callback.c.obstacle)
      yield { header: callback.c.header, section: "shims", text: trampoline(plan, callback) };
  }
}

function shimFile({ path, glue, shadowed, inline, weak }: HeaderPlan, pieces: readonly Piece[]): TextFile {
  const texts = (wanted: Section): string[] => pieces.flatMap(({ section, text }) => (section === wanted ? text : []));
  const sections = [
    [`/* ${banner} */`, ...weak.map((name) => `#pragma weak ${name}`), `#include "${basename(path)}"`],
    ["#define FERRULE_COUNT(array) (sizeof(array) / (sizeof((array)[0]) ?: 1))", "void fr_call_back_from_c(void **);"],
    texts("constants"),
    shadowed.map((name) => `#undef ${name}`),
    inline.map((name) => `extern __typeof__(${name}) ${name};`),
    texts("layouts"),
    texts("shims"),
  ];
  const text = sections.filter((lines) => lines.length > 0).map((lines) => `${lines.join("\n").trimEnd()}\n`);
  return { path: glue, text: text.join("\n") };
}

export function emitCShims(plan: Plan): TextFile[] {
  if (plan.headers.length === 0) return [];
  const pieces = groupBy(piecesOf(plan), ({ header }) => header);
  return plan.headers.map((header) => shimFile(header, pieces.get(header.path) ?? []));
}
