/** The schema of the `.pyi` model as `parse --json` prints it. */
import { z } from "zod";
import { exactSchemas, list, location, type Of, object, text } from "../schema-parts.js";
import type { Argument, Expression, PyiFile, Statement } from "./ast.js";

const exact = exactSchemas("Pyi");
const node = <Tag extends string, Fields extends z.ZodRawShape>(tag: Tag, fields: Fields) =>
  object({ tag: z.literal(tag), location, ...fields });

const argument: Of<Argument> = exact<Argument>("Argument")(() =>
  object({ location, keyword: text.nullable(), value: expression }),
);

const expression: Of<Expression> = exact<Expression>("Expression")(() =>
  z.discriminatedUnion("tag", [
    node("name", { name: text }),
    node("number", { text }),
    node("string", { value: text }),
    node("constant", { name: z.enum(["None", "True", "False", "..."]) }),
    node("attribute", { base: expression, name: text }),
    node("subscript", { base: expression, index: expression }),
    node("call", { callee: expression, arguments: list(argument) }),
    node("sequence", { items: list(expression) }),
    node("dictionary", { items: list(object({ key: expression, value: expression })) }),
    node("operation", { operator: text, operands: list(expression) }),
    node("comparison", { operators: list(text), operands: list(expression) }),
    node("other", { text }),
  ]),
);

const statement: Of<Statement> = exact<Statement>("Statement")(() => {
  const definition = { name: text, decorators: list(expression), doc: text.nullable(), body: list(statement) };
  const parameter = object({
    location,
    name: text,
    passing: z.enum(["position", "either", "keyword", "rest"]),
    annotation: expression.nullable(),
    default: expression.nullable(),
  });
  return z.discriminatedUnion("tag", [
    node("def", { ...definition, parameters: list(parameter), returns: expression.nullable() }),
    node("class", { ...definition, bases: list(argument) }),
    node("assignment", { name: text, annotation: expression.nullable(), value: expression.nullable() }),
    node("import", { text }),
    node("expression", { value: expression }),
    node("other", { text }),
  ]);
});

export const pyiFileSchema = exact<PyiFile>("File")(() =>
  object({ language: z.literal("pyi"), path: text, location, doc: text.nullable(), body: list(statement) }),
);
