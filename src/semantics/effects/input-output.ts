import type * as ast from "../../parsers/fortran/ast.js";
import { resolve } from "../fortran/scopes/resolve.js";
import { expressionOf } from "../fortran/syntax.js";
import { typeOf } from "../fortran/typing/expressions.js";
import { callBinding } from "./dispatch.js";
import { asActual, read, scan, scanControl, write } from "./operands.js";
import type { Reader } from "./reader.js";

type InputOutput = Extract<ast.Statement, { tag: "io" }>;

const outputs = ["iostat", "iomsg", "size", "newunit"];
const inquiryInputs = ["unit", "file", "id"];
const jumps = ["err", "end", "eor"];

export function readInputOutput(reader: Reader, { keyword, specifiers, items }: InputOutput): void {
  for (const specifier of specifiers) {
    const value = expressionOf(specifier);
    const name = specifier.keyword ?? "";
    if (!value) continue;
    if (jumps.includes(name)) reader.jumps.add(value.tag === "integer" ? Number(value.digits) : undefined);
    else if (isWritten(reader, keyword, name, value)) write(reader, value);
    else scan(reader, value);
    if (keyword === "read" && (name === "nml" || name === "fmt") && value.tag === "name") readNamelist(reader, value);
  }
  readItems(reader, items, keyword === "read");
}

function isWritten(
  { scope }: Reader,
  statement: InputOutput["keyword"],
  specifier: string,
  value: ast.Expression,
): boolean {
  if (statement === "inquire") return !inquiryInputs.includes(specifier);
  if (specifier === "id") return statement !== "wait";
  // A unit that is no number is an internal file.
  if (specifier === "unit") return statement === "write" && typeOf(value, scope).type.tag !== "number";
  return outputs.includes(specifier);
}

function readNamelist(reader: Reader, { name, at }: ast.Name): void {
  const group = resolve(reader.scope, name);
  if (group?.tag !== "namelist") return;
  for (const member of group.members) write({ ...reader, scope: group.scope }, { tag: "name", name: member, at });
}

function readItems(reader: Reader, items: readonly ast.ListItem[], input: boolean): void {
  const { survey, scope } = reader;
  for (const item of items) {
    if (item.tag === "implied-do") {
      write(reader, item.control.variable);
      scanControl(reader, item.control);
      readItems(reader, item.items, input);
      continue;
    }
    const operand = (input ? write : read)(reader, item);
    if (operand.variable?.type?.tag !== "derived") continue;
    for (const bound of survey.types.contentsOf(typeOf(item, scope).type, scope).transfers) {
      if (input === (bound.procedure.dummies[0]?.intent !== "in"))
        callBinding(reader, bound, [asActual(operand, item)], "subroutine");
    }
  }
}
