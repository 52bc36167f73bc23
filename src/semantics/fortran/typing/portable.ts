/** An extent that only Fortran can evaluate, in words that mean the same in any scope that has its dummies. */
import type * as ast from "../../../parsers/fortran/ast.js";
import { attempt } from "../../../source/attempt.js";
import type { EntityId, PortableExpression } from "../../ir.js";
import { evaluate } from "../constants/evaluate.js";
import { asIndex } from "../constants/value.js";
import { expressionText } from "../expression-text.js";
import { resolve } from "../scopes/resolve.js";
import { has, identify, type Scope } from "../scopes/symbols.js";
import { intrinsicName, typeOf } from "./expressions.js";

/** Undefined if it has a part that is not simple, or that no other scope could name. */
export function portableOf(expression: ast.Expression, scope: Scope): PortableExpression | undefined {
  const dummies = new Set<string>();
  const entities = new Map<string, EntityId>();
  const members: PortableExpression["members"][number][] = [];
  const isPortableName = (name: string): boolean => {
    const symbol = resolve(scope, name);
    if (symbol?.tag === "object" && has(symbol, "dummy"))
      return scope.symbols.get(name) === symbol && !!dummies.add(name);
    const isOfModule = symbol?.tag === "procedure" || (symbol?.tag === "object" && symbol.scope.kind === "module");
    return isOfModule ? !!entities.set(name, identify(symbol)) : intrinsicName(name, scope) !== undefined;
  };
  const whole = (node: ast.Expression): number | undefined => attempt(() => asIndex(evaluate(node, scope), node.at));
  let isPortable = true;
  const text = expressionText(expression, (node) => {
    if (node.tag === "name") {
      const value = whole(node);
      if (value !== undefined) return value < 0 ? `(${value})` : `${value}`;
      isPortable &&= isPortableName(node.name);
    } else if (node.tag === "real" || node.tag === "integer") {
      if (!node.kind) return undefined;
      const kind = whole(node.kind);
      isPortable &&= kind !== undefined;
      return `${node.tag === "real" ? node.text : node.digits}_${kind}`;
    } else if (node.tag === "component") {
      const type = attempt(() => typeOf(node.base, scope).type);
      if (type?.tag === "record") members.push({ record: type.record, name: node.name });
      else isPortable = false;
    } else {
      isPortable &&= ["apply", "parentheses", "unary", "binary", "range", "logical"].includes(node.tag);
    }
    return undefined;
  });
  // A defined operator would need a `use` of its own.
  if (!isPortable || /\.(?!(?:and|or|not|n?eqv|true|false)\.)[a-z]+\./.test(text)) return undefined;
  return { text, dummies: [...dummies], entities: Object.fromEntries(entities), members };
}
