/** The contract that would declare a procedure's callbacks, as far as its calls show them. */
import type { Dummy, Procedure, Type } from "../../semantics/ir.js";
import { pythonName } from "../names.js";

const annotations = { integer: "int", unsigned: "int", real: "float", complex: "complex", logical: "bool" } as const;

function annotationOf(type: Type): string {
  return type.tag === "number" ? annotations[type.family] : type.tag === "character" ? "str" : "...";
}

function declaration(name: string, { unclear, result }: Extract<Type, { tag: "procedure" }>): string[] {
  const dummies = unclear?.dummies ?? [];
  const arrays = dummies.flatMap(({ name, shape }) =>
    shape.tag === "explicit"
      ? [`${pythonName(name)}=array(${shape.bounds.map(() => '"EXTENT"').join(", ") || '"EXTENT"'})`]
      : [],
  );
  const parameters = dummies.map((dummy) => `${pythonName(dummy.name)}: ${annotationOf(dummy.type)}`).join(", ");
  return [
    `@callback(${arrays.join(", ")})`,
    `def ${name}(${parameters || "ARGUMENT: TYPE"})${result ? ` -> ${annotationOf(result)}` : ""}: ...`,
  ];
}

export function callbackLines({ name, module, origin }: Procedure, dummies: readonly Dummy[]): string {
  const open = dummies.flatMap(({ name, type }) =>
    type.tag === "procedure" && !type.interface ? [{ dummy: pythonName(name), own: `${name}_callback`, type }] : [],
  );
  const lines = [
    ...open.flatMap(({ own, type }) => declaration(own, type)),
    `@native(${open.map(({ dummy, own }) => `${dummy}=${own}`).join(", ")})`,
    `def ${pythonName(name)}(*args): ...`,
  ];
  const file = `${origin === "module" ? module : "__init__"}.pyi`;
  const advice = `declare it in a contract, ${file}, with array("n") for each array and out("n") or out() for what it sets:`;
  return [advice, ...lines.map((line) => `    ${line}`)].join("\n");
}
