/** The JSON form of the model. */
import { z } from "zod";
import { exactSchemas, flag, list, location, type Of, object, text } from "../schema-parts.js";
import type * as ast from "./ast.js";

const exactly = exactSchemas("C");
const node = <const Tag extends string, Fields extends z.ZodRawShape>(tag: Tag | readonly Tag[], fields: Fields) =>
  object({ tag: z.literal(typeof tag === "string" ? [tag] : tag), ...fields });

const id = z.int().describe("An index into the file's `types`.");
const attribute = exactly<ast.Attribute>("Attribute")(() => object({ name: text, arguments: list(text), location }));
const described = { location, doc: text, attributes: list(attribute) };

const expression: Of<ast.Expression> = exactly<ast.Expression>("Expression")(() =>
  z.union([
    node(["number", "character", "name"], { text }),
    node("string", { parts: list(text) }),
    node("type", { type }),
    node("unary", { operator: text, operand: expression }),
    node("binary", { first: expression, rest: list(object({ operator: text, operand: expression })) }),
    node("conditional", { condition: expression, whenTrue: expression, whenFalse: expression }),
    node("cast", { type, operand: expression }),
    node("call", { callee: expression, arguments: list(expression) }),
    node("index", { array: expression, index: expression }),
    node("member", { record: expression, name: text, arrow: flag }),
    node("unparsed", { text }),
  ]),
);

const type: Of<ast.CType> = exactly<ast.CType>("Type")(() =>
  z.union([
    node("basic", { name: text, complex: flag }),
    node("reference", { id, name: text }),
    node("qualified", {
      qualifiers: list(z.enum(["const", "volatile", "restrict", "atomic", "nonnull", "nullable"])),
      type,
    }),
    node("pointer", { target: type }),
    node("array", { element: type, extent: expression.nullable(), static: flag }),
    node("function", {
      result: type,
      parameters: list(object({ ...described, name: text.nullable(), type })),
      variadic: flag,
      prototyped: flag,
    }),
    node("typeof", { operand: expression, unqualified: flag }),
  ]),
);

const typeDefinition = exactly<ast.TypeDefinition>("TypeDefinition")(() =>
  z.union([
    node(["struct", "union"], {
      ...described,
      id,
      name: text.nullable(),
      members: list(object({ ...described, name: text.nullable(), type, bits: expression.nullable() })).nullable(),
    }),
    node("enum", {
      ...described,
      id,
      name: text.nullable(),
      underlying: type.nullable(),
      enumerators: list(object({ ...described, name: text, value: expression.nullable() })).nullable(),
    }),
    node("typedef", { ...described, id, name: text, type }),
  ]),
);

const specifier = z.enum(["extern", "static", "auto", "register", "thread_local", "constexpr", "inline", "noreturn"]);

export const cFileSchema = exactly<ast.CFile>("File")(() =>
  object({
    language: z.literal("c"),
    path: text,
    types: list(typeDefinition),
    declarations: list(
      object({
        ...described,
        name: text,
        type,
        specifiers: list(specifier),
        label: text.nullable(),
        defined: flag,
        mentions: list(text),
      }),
    ),
    assertions: list(object({ location, condition: expression })),
    macros: list(
      object({
        name: text,
        location,
        doc: text,
        parameters: list(text).nullable(),
        variadic: flag,
        body: text,
        value: expression.nullable(),
      }),
    ),
    includes: list(object({ path: text, location, system: flag })),
    pragmas: list(object({ text, location })),
  }),
);
