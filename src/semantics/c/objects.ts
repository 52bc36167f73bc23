/** Functions and variables, each from all its declarations. */
import type { Attribute, Declaration, FunctionType } from "../../parsers/c/ast.js";
import { type Diagnostic, diagnostic } from "../../source/diagnostic.js";
import type { Dummy, Procedure, Variable } from "../ir.js";
import { readMarkup } from "../markup.js";
import { lowerData, lowerSignature, PLAIN_PROCEDURE, siteOf, type Unit } from "./lowering.js";
import { resolve } from "./scope.js";

export function lowerObject(unit: Unit, first: Declaration, all: readonly Declaration[]): Procedure | Variable {
  const { name, at } = first;
  const attributes = all.flatMap((declaration) => declaration.attributes);
  const written = all.find(({ doc }) => doc !== "")?.doc ?? "";
  const documentation = readMarkup(written);
  const functions = all.map(({ type }) => resolve(unit.scope, type).type).filter((type) => type.tag === "function");
  const common = { id: `c::${name}`, name, module: undefined, at, doc: documentation.text };
  const c = { header: unit.scope.file.path, spelling: name, obstacle: obstacleOf(first, all, functions) };
  const site = siteOf(name, at, name);
  const type =
    functions.find(({ parameters }) => parameters.some((item) => item.name)) ??
    functions.find(({ prototyped }) => prototyped) ??
    functions[0];
  if (!type) {
    const fullest = all.find(({ defined }) => defined) ?? all.at(-1) ?? first;
    const data = lowerData(unit, { ...fullest, doc: written }, site, fullest.defined);
    return { tag: "variable", ...common, c, data, protected: data.constant === true };
  }
  const signature = lowerSignature(unit, type, site);
  const dummies = signature.dummies.map((dummy, index, list) => ({
    ...withAttributes(dummy, index + 1, list, attributes),
    doc: documentation.parameters.get(type.parameters[index]?.name ?? "")?.text ?? dummy.doc,
  }));
  const result = signature.result && { ...signature.result, doc: documentation.result };
  return { ...PLAIN_PROCEDURE, ...common, c, origin: "external", dummies, result, freedBy: freedBy(unit, attributes) };
}

function obstacleOf(
  { name, at }: Declaration,
  all: readonly Declaration[],
  types: readonly FunctionType[],
): Diagnostic | undefined {
  if (types.some(({ variadic }) => variadic)) return diagnostic("c-variadic", `${name} is variadic`, at);
  if (all.some(({ specifiers }) => specifiers.includes("thread_local"))) {
    return diagnostic("c-unreachable", `${name} is thread-local`, at);
  }
  const attributes = new Set(all.flatMap((declaration) => declaration.attributes).map((attribute) => attribute.name));
  // The glue is compiled for the usual processor, so it cannot inline code for another.
  const forbidding = ["error", "unavailable", ...(attributes.has("always_inline") ? ["target"] : [])].find((word) =>
    attributes.has(word),
  );
  return forbidding ? diagnostic("c-unreachable", `${name} has the attribute ${forbidding}`, at) : undefined;
}

/** Follows `nonnull` and `access`, which count parameters from 1. */
function withAttributes(
  dummy: Dummy,
  position: number,
  dummies: readonly Dummy[],
  attributes: readonly Attribute[],
): Dummy {
  const isThis = (text: string | undefined): boolean => Number(text) === position;
  const nonnull =
    dummy.nonnull ||
    attributes.some(({ name, arguments: list }) => name === "nonnull" && (list.length === 0 || list.some(isThis)));
  const access = attributes.find(({ name, arguments: list }) => name === "access" && isThis(list[1]));
  const { type } = dummy;
  if (!access || type.tag !== "pointer") return { ...dummy, nonnull };
  const [mode = "", , count] = access.arguments;
  const counter = dummies[Number(count) - 1];
  const length =
    counter && type.shape.tag === "scalar" ? ({ tag: "dummy", name: counter.name, path: [] } as const) : undefined;
  return { ...dummy, nonnull, type: { ...type, length, constant: type.constant || mode.includes("read_only") } };
}

function freedBy({ scope }: Unit, attributes: readonly Attribute[]): NonNullable<Procedure["freedBy"]> {
  return attributes.flatMap(({ name: attribute, arguments: [name, position = "1"] }) => {
    if (attribute !== "malloc" || !name) return [];
    const declared = scope.objects.get(name)?.[0];
    const type = declared && resolve(scope, declared.type).type;
    const alone = type?.tag === "function" ? type.parameters.length === 1 : name === "__builtin_free";
    return { procedure: `c::${name.replace(/^__builtin_/, "")}`, name, dummy: Number(position) - 1, alone };
  });
}
