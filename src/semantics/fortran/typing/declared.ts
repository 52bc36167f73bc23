/** The types and shapes that declarations and implicit rules give. */
import type * as ast from "../../../parsers/fortran/ast.js";
import { attempt, recover } from "../../../source/attempt.js";
import { type Diagnostic, fail } from "../../../source/diagnostic.js";
import type { CharacterType, Data, Shape, Type } from "../../ir.js";
import { evaluateIndex, initialValue } from "../constants/evaluate.js";
import { elementsOf, is } from "../constants/value.js";
import { onDemand } from "../scopes/on-demand.js";
import { interfaceOf, resolve, resolveType } from "../scopes/resolve.js";
import { has, identify, type ObjectSymbol, type Scope } from "../scopes/symbols.js";
import { extentOf } from "./extents.js";
import { characterType, defaultKind, defaultType, integer, numberType } from "./kinds.js";

const scalar: Shape = { tag: "scalar" };
const one = integer(1);

export function unknownType(reason: Diagnostic): Type {
  return { tag: "unknown", reason };
}

/** All that is declared about an object but its documentation. */
export function dataOf(symbol: ObjectSymbol): Data {
  return (
    symbol.data ??
    recover(
      () =>
        onDemand(symbol, () =>
          settle(
            symbol,
            recover(() => typeOfObject(symbol), unknownType),
            shapeOf(symbol),
          ),
        ),
      (reason) => settle(symbol, unknownType(reason), scalar),
    )
  );
}

function settle(symbol: ObjectSymbol, type: Type, shape: Shape): Data {
  symbol.data = {
    name: symbol.name,
    at: symbol.at,
    doc: "",
    type,
    shape,
    storage: has(symbol, "pointer") ? "pointer" : has(symbol, "allocatable") ? "allocatable" : "plain",
    target: has(symbol, "target"),
    contiguous: has(symbol, "contiguous"),
    volatile: has(symbol, "volatile"),
    asynchronous: has(symbol, "asynchronous"),
    coarray: has(symbol, "coarray"),
  };
  return symbol.data;
}

function typeOfObject(symbol: ObjectSymbol): Type {
  const { name, scope, at } = symbol;
  if (name === "*") return { tag: "label" };
  if (has(symbol, "cray-pointer") || has(symbol, "cray-pointee")) {
    fail("unknown-type", `'${name}' belongs to a Cray pointer`, at);
  }
  if (has(symbol, "external")) {
    const declared = interfaceOf(symbol);
    const result = symbol.type && !declared ? valueTypeOf(symbol) : undefined;
    return { tag: "procedure", interface: declared && identify(declared), result };
  }
  if (!symbol.type && !implicitRule(name, scope)) fail("missing-type", `'${name}' has no type`, at);
  return valueTypeOf(symbol);
}

/** The declared or implicit type. For a procedure without an interface, that of its result. */
export function valueTypeOf(symbol: ObjectSymbol): Type {
  const type = symbol.type ? typeFromSpec(symbol.type, symbol.scope) : implicitType(symbol, symbol.scope);
  if (type.tag === "number" && symbol.length?.tag === "integer" && type.family !== "unsigned") {
    // `real x*8`
    const kind = Number(symbol.length.digits) / (type.family === "complex" ? 2 : 1);
    return numberType(type.family, kind, symbol.scope.environment.target, symbol.at);
  }
  if (type.tag !== "character") return type;
  const length = symbol.length ? lengthOf(symbol.length, symbol.scope) : type.length;
  if (length !== "assumed" || !has(symbol, "parameter")) return { ...type, length };
  const [text] = attempt(() => elementsOf(initialValue(symbol))) ?? [];
  return { ...type, length: typeof text === "string" ? integer(text.length) : length };
}

/** The rule for a name's first letter with the scope that states it; `true` for Fortran's default rule. */
function implicitRule(name: string, scope: Scope): { spec: ast.TypeSpec; scope: Scope } | boolean {
  for (
    let at: Scope | undefined = scope;
    at;
    at = at.kind === "procedure" || at.kind === "block" ? at.host : undefined
  ) {
    const rule = at.implicit.find(({ letters }) => letters.includes(name.charAt(0)));
    if (rule) return { spec: rule.type, scope: at };
    if (at.implicitNone) return false;
  }
  return true;
}

export function isImplicitlyTyped(name: string, scope: Scope): boolean {
  return implicitRule(name, scope) !== false;
}

export function implicitType({ name, at }: Pick<ast.Name, "name" | "at">, scope: Scope): Type {
  const rule = implicitRule(name, scope);
  if (rule === false) fail("missing-type", `'${name}' has no type`, at);
  if (rule !== true) return typeFromSpec(rule.spec, rule.scope);
  return defaultType(/^[i-n]/.test(name) ? "integer" : "real", scope.environment.target, at);
}

export function typeFromSpec(spec: ast.TypeSpec, scope: Scope): Type {
  const { target } = scope.environment;
  switch (spec.tag) {
    case "intrinsic": {
      const { name, kind, bytes, at } = spec;
      if (name === "byte") return numberType("integer", 1, target, at);
      if (name === "double precision" || name === "double complex") {
        return numberType(
          name === "double complex" ? "complex" : "real",
          target.defaultKinds.doublePrecision,
          target,
          at,
        );
      }
      if (kind) return numberType(name, evaluateIndex(kind, scope), target, kind.at);
      if (bytes === undefined) return numberType(name, defaultKind(name, target), target, at);
      return numberType(name, name === "complex" ? bytes / 2 : bytes, target, at);
    }
    case "character": {
      const kind = spec.kind ? evaluateIndex(spec.kind, scope) : target.defaultKinds.character;
      return characterType(kind, spec.length ? lengthOf(spec.length, scope) : one, spec.kind?.at ?? spec.at);
    }
    case "derived": {
      const symbol = resolve(scope, spec.name);
      if (symbol?.tag === "foreign" && (symbol.name === "c_ptr" || symbol.name === "c_funptr")) {
        return { tag: "address", of: symbol.name === "c_ptr" ? "data" : "procedure" };
      }
      return { tag: "record", record: identify(resolveType(scope, spec.name, spec.at)), polymorphic: spec.polymorphic };
    }
    case "unlimited":
      return { tag: "any" };
    case "assumed":
      return { tag: "assumed" };
  }
}

function lengthOf(length: ast.Length, scope: Scope): CharacterType["length"] {
  if (length.tag === "star") return "assumed";
  if (length.tag === "deferred") return "deferred";
  const extent = extentOf(length, scope);
  return extent.tag === "integer" && extent.value < 0 ? integer(0) : extent;
}

function shapeOf(symbol: ObjectSymbol): Shape {
  const { shape, scope } = symbol;
  if (!shape) return scalar;
  if (shape === "assumed-rank") return { tag: "assumedRank" };
  if (shape.some(({ upper }) => upper === undefined)) return { tag: "assumed", rank: shape.length };
  const implied = has(symbol, "parameter") && shape[0]?.upper === "*" ? attempt(() => initialValue(symbol)) : undefined;
  const bounds = shape.map((written, dimension) => {
    const lower = written.lower ? extentOf(written.lower, scope) : one;
    if (typeof written.upper === "object") return { lower, upper: extentOf(written.upper, scope) };
    const extent = is(implied, "array") ? implied.shape[dimension] : undefined;
    return {
      lower,
      upper: extent !== undefined && lower.tag === "integer" ? integer(lower.value + extent - 1) : undefined,
    };
  });
  return { tag: "explicit", bounds };
}

export function rankOf(shape: Shape): number | undefined {
  if (shape.tag === "explicit") return shape.bounds.length;
  return shape.tag === "scalar" ? 0 : shape.tag === "assumed" ? shape.rank : undefined;
}

export function constantBounds(shape: Shape): { readonly lower: number; readonly extent: number }[] | undefined {
  if (shape.tag !== "explicit") return shape.tag === "scalar" ? [] : undefined;
  const bounds = [];
  for (const { lower, upper } of shape.bounds) {
    if (lower.tag !== "integer" || upper?.tag !== "integer") return undefined;
    bounds.push({ lower: lower.value, extent: Math.max(0, upper.value - lower.value + 1) });
  }
  return bounds;
}
