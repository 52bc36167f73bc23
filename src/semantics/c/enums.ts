import type { EnumDefinition } from "../../parsers/c/ast.js";
import { evaluateNumber } from "./constants.js";
import { integerType, wrap } from "./numbers.js";
import { numberOf, resolve, type Scope } from "./scope.js";

/** Gives each enum and enumerator its type, as gcc and clang choose it. */
export function declareEnums(scope: Scope): void {
  for (const definition of scope.file.types) if (definition.tag === "enum") declareEnum(scope, definition);
}

function declareEnum(scope: Scope, { id, enumerators = [], underlying, attributes }: EnumDefinition): void {
  const { numbers } = scope;
  const values: bigint[] = [];
  let next: bigint | undefined = 0n;
  for (const enumerator of enumerators) {
    const given = enumerator.value && evaluateNumber(scope, enumerator.value);
    const value: bigint | undefined = enumerator.value ? given?.value : next;
    const fitsInt = value === undefined || wrap(value, numbers.int) === value;
    scope.enumerators.set(enumerator.name, {
      value,
      type: fitsInt ? numbers.int : (given?.type ?? integerType(8, false)),
    });
    if (value !== undefined) values.push(value);
    next = value === undefined ? value : value + 1n;
  }
  const packed = attributes.some(({ name }) => name === "packed") || numbers.target.types["enum small"].bytes === 1;
  const widths = packed ? ["char", "short", "int", "long long"] : ["int", "long long"];
  const candidates = widths.flatMap((name) => [`unsigned ${name}`, `signed ${name}`]);
  const type = underlying ? numberOf(scope, resolve(scope, underlying)) : numbers.fitting(candidates, values);
  if (type && (underlying || enumerators.length > 0)) scope.enumTypes.set(id, type);
}
