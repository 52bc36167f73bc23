/** The interface that a `@callback` def gives a dummy procedure. */

import { isDeepStrictEqual } from "node:util";
import type { Def, Parameter, Expression as Written } from "../../parsers/pyi/ast.js";
import type { Position } from "../../source/source-map.js";
import type { FortranTarget } from "../../toolchain/target.js";
import { dataOf } from "../data.js";
import type { Dummy, NumberType, Procedure, Shape, Type } from "../ir.js";
import type { Names } from "./expressions.js";
import { type Facts, factsOf, markerOf, refuseMarker } from "./markers.js";
import { findEntity, type Namespace, procedureOf, stale } from "./names.js";
import { checkDistinct, decoratorsOf, invalid, literalOf, mismatch, nameOf, optionsOf } from "./words.js";

export interface Host {
  readonly namespace: Namespace;
  readonly target: FortranTarget;
  readonly procedure: Procedure;
}

const pythonTypes: Readonly<Record<string, string>> = { float: "float64", complex: "complex128", bool_: "bool" };

function numberNamed(written: string, target: FortranTarget): NumberType | undefined {
  const [, stem, bits] = /^(int|bool|float|complex)(\d*)$/.exec(pythonTypes[written] ?? written) ?? [];
  if (stem === "int" || stem === "bool") {
    const family = stem === "int" ? "integer" : "logical";
    const kinds = stem === "int" ? target.integers : target.logicals;
    const found = kinds.find(({ kind, bytes }) =>
      bits ? 8 * bytes === Number(bits) : kind === target.defaultKinds[family],
    );
    return found && { tag: "number", family, kind: found.kind, bytes: found.bytes, digits: 0 };
  }
  const parts = stem === "complex" ? 2 : 1;
  const real = target.reals.find(
    ({ bytes, digits }) => 8 * parts * bytes === Number(bits) && (digits === 24 || digits === 53),
  );
  const family = stem === "complex" ? "complex" : "real";
  return real && { tag: "number", family, kind: real.kind, bytes: parts * real.bytes, digits: real.digits };
}

/** The type of one element: `NDArray[np.float64]` says the same as `float`. */
function statedType(node: Written, host: Host): Type {
  const name = nameOf(node.tag === "subscript" ? node.index : node) ?? "";
  if (name === "str") return { tag: "character", kind: 1, length: "assumed" };
  const record = findEntity(host.namespace, name, ["record"])?.entity;
  if (record) return { tag: "record", record: record.id, polymorphic: false };
  const help = "use int, float, complex, bool, str, a NumPy type such as np.float32, or a derived type";
  return numberNamed(name, host.target) ?? invalid("a callback cannot take this type", node.at, help);
}

/** What the source shows outranks the annotation, but the two must be of one family. */
function typeFor(name: string, shown: Type | undefined, node: Written | undefined, at: Position, host: Host): Type {
  const isKnown = shown !== undefined && shown.tag !== "unknown";
  if (isKnown && (!node || host.procedure.c)) return shown;
  if (!node) return mismatch(`the sources do not show the type of ${name}`, at, "annotate it, as in 'x: float'");
  const stated = statedType(node, host);
  if (!isKnown) return stated;
  const isPlain = /^(int|float|complex|bool)$/.test(nameOf(node) ?? "");
  const agrees =
    shown.tag === "number" && stated.tag === "number"
      ? shown.family === stated.family && (isPlain || isDeepStrictEqual(shown, stated))
      : shown.tag === stated.tag;
  return agrees
    ? shown
    : mismatch(`the sources give ${name} another type`, node.at, "correct or remove the annotation");
}

function dummyFor({ name, at, annotation, ...parameter }: Parameter, shown: Dummy | undefined, host: Host): Dummy {
  if (parameter.default || parameter.passing === "rest" || parameter.passing === "keyword")
    invalid("a callback's arguments are all passed, by position", at);
  if (!/^(?!fr_)[a-z]\w{0,62}$/i.test(name)) invalid(`'${name}' cannot name an argument in the glue`, at);
  const type = typeFor(`'${name}'`, shown?.type, annotation, at, host);
  if (host.procedure.c && shown) return { ...shown, name, at };
  return { ...dataOf(name.toLowerCase(), at, "", type), intent: "in", optional: false, value: shown?.value ?? false };
}

function withFacts(dummy: Dummy, { intent, extents, text, ...others }: Facts, at: Position): Dummy {
  if (Object.keys(others).length > 0)
    invalid("a callback's argument takes array(), string(), in_(), out() or inout()", at);
  if (extents?.includes(undefined)) mismatch("a callable must be told every extent", at);
  const one = { tag: "integer", value: 1 } as const;
  const bounds = extents?.map((upper) => ({ lower: one, upper }));
  const { type } = dummy;
  const shape: Shape | undefined = bounds && { tag: "explicit", bounds, rowMajor: type.tag === "pointer" };
  const stated = { ...dummy, intent: intent ?? dummy.intent };
  if (!shape) return stated;
  return type.tag === "pointer" ? { ...stated, type: { ...type, shape } } : { ...stated, shape };
}

/** The compiler would compare the callback with such an interface. */
function isVisibleToGlue({ inferred }: Procedure, { procedure }: Host): boolean {
  return !inferred && procedure.origin !== "external" && !procedure.c;
}

/** A procedure with no interface can stand for it, and one of its arrays has no size. */
function isOldStyle({ dummies, result, pure, bindName }: Procedure): boolean {
  const isPlain = ({ shape, storage, type, optional, value, target }: Dummy): boolean =>
    (shape.tag === "scalar" || shape.tag === "explicit") &&
    storage === "plain" &&
    type.tag === "number" &&
    !(optional || value || target);
  const isOpen = ({ shape }: Dummy): boolean => shape.tag === "explicit" && !shape.bounds.at(-1)?.upper;
  const hasPlainResult =
    !result || (result.shape.tag === "scalar" && result.storage === "plain" && result.type.tag === "number");
  return !pure && bindName === undefined && hasPlainResult && dummies.every(isPlain) && dummies.some(isOpen);
}

/** As much of the signature as the sources show. */
function shownFor(
  { name, type }: Dummy,
  at: Position,
  host: Host,
): { dummies?: readonly Dummy[]; result?: Type | undefined } {
  if (type.tag !== "procedure") return mismatch(`'${name}' is not a procedure`, at);
  const known = procedureOf(host.namespace.program, type.interface);
  if (!known) return { result: type.result, ...(type.unclear?.dummies.length && { dummies: type.unclear.dummies }) };
  if (isVisibleToGlue(known, host) && !isOldStyle(known))
    mismatch(`'${name}' has an interface already`, at, "remove the callback from the contract");
  return {
    result: known.result?.type,
    ...((known.dummies.length > 0 || !known.inferred) && { dummies: known.dummies }),
  };
}

function interfaceFor(
  dummy: Dummy,
  host: Host,
  own: Pick<Procedure, "name" | "at" | "doc" | "dummies" | "result">,
): Procedure {
  const known = procedureOf(host.namespace.program, dummy.type.tag === "procedure" ? dummy.type.interface : undefined);
  const id = `${host.procedure.id}::${dummy.name}::${own.name}`;
  const traits = { origin: "abstract", elemental: false, pure: false, bindName: undefined, defined: false } as const;
  return {
    tag: "procedure",
    ...traits,
    ...known,
    id,
    module: host.procedure.module,
    restated: known && isVisibleToGlue(known, host),
    ...own,
  };
}

export function declareCallback(def: Def, dummy: Dummy, at: Position, host: Host): Procedure {
  const shown = shownFor(dummy, at, host);
  if (shown.dummies && shown.dummies.length !== def.parameters.length)
    mismatch(
      `'${dummy.name}' is called with ${shown.dummies.length} argument${shown.dummies.length === 1 ? "" : "s"}, not ${def.parameters.length}`,
      def.at,
    );
  const plain = def.parameters.map((parameter, index) => dummyFor(parameter, shown.dummies?.[index], host));
  checkDistinct(plain);
  const known = def.parameters.map(({ name }) => name);
  const names: Names = { namespace: host.namespace, known, argument: (name) => plain[known.indexOf(name)] };
  const dummies = [...plain];
  for (const word of decoratorsOf(def.decorators, ["callback"])) {
    optionsOf({ ...word, keywords: [] }, 0, []);
    for (const { keyword, value, at } of word.keywords) {
      const own = names.argument(keyword) ?? stale(`${def.name} has no argument '${keyword}'`, at, keyword, known);
      const index = known.indexOf(keyword);
      dummies[index] = withFacts(own as Dummy, factsOf(markerOf(value) ?? refuseMarker(value), own, names), at);
    }
  }
  const returns = def.returns && literalOf(def.returns)?.type !== "None" ? def.returns : undefined;
  if (returns && shown.dummies && !shown.result) mismatch(`'${dummy.name}' has no result`, returns.at);
  const type = (returns || shown.result) && typeFor("the result", shown.result, returns, def.at, host);
  const result = type && dataOf("result", def.at, "", type);
  return interfaceFor(dummy, host, { name: def.name, at: def.at, doc: def.doc ?? "", dummies, result });
}

/** For one that is None: calling it raises before any argument is read. */
export function unneededCallback(dummy: Dummy, at: Position, host: Host): Procedure | undefined {
  const { type, name } = dummy;
  if (type.tag !== "procedure" || type.interface) return undefined;
  const result = type.result && dataOf("result", at, "", type.result);
  return interfaceFor(dummy, host, { name, at, doc: "", dummies: [], result });
}
