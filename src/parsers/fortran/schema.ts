/** The JSON form of the model. The type checker refuses any difference between these schemas and the types. */
import { z } from "zod";
import { exactSchemas, flag, list, location, type Of, object, text } from "../schema-parts.js";
import type * as ast from "./ast.js";
import { attributeKeywords, prefixes } from "./keywords.js";

const exactly = exactSchemas("Fortran");
const node = <const Tag extends string, Fields extends z.ZodRawShape>(tag: Tag | readonly Tag[], fields: Fields) =>
  object({ tag: z.literal(typeof tag === "string" ? [tag] : tag), location, ...fields });

const name = node("name", { name: text });
const star = node("star", {});
const integer: Of<ast.IntegerLiteral> = exactly<ast.IntegerLiteral>("Integer")(() =>
  node("integer", { digits: text, kind: kindSuffix }),
);
const kindSuffix = z.union([integer, name]).nullable();

const expression: Of<ast.Expression> = exactly<ast.Expression>("Expression")(() =>
  z.union([
    name,
    integer,
    node("real", { text, kind: kindSuffix }),
    node("complex", { real: expression, imaginary: expression }),
    node("logical", { value: flag, kind: kindSuffix }),
    node("string", { value: text, kind: kindSuffix }),
    node("hollerith", { value: text }),
    node("boz", { radix: z.literal([2, 8, 16]), digits: text }),
    node("apply", { base: expression, arguments: list(argument) }),
    node("component", { base: expression, name: text }),
    node("coindexed", { base: expression, arguments: list(argument) }),
    node("array", { type: typeSpec.nullable(), items: list(listItem) }),
    node("parentheses", { inner: expression }),
    node("unary", { operator: text, operand: expression }),
    node("binary", { operator: text, left: expression, right: expression }),
  ]),
);
const optional = expression.nullable();

const listItem: Of<ast.ListItem> = exactly<ast.ListItem>("ListItem")(() => {
  const control = object({ variable: name, start: expression, end: expression, step: optional });
  return z.union([expression, node("implied-do", { items: list(listItem), control })]);
});

const argument: Of<ast.Argument> = exactly<ast.Argument>("Argument")(() => {
  const range = node("range", { lower: optional, upper: optional, stride: optional });
  const value = z.union([expression, range, star, node("alternate-return", { label: z.int() })]);
  return object({ keyword: text.nullable(), value });
});

const length = z.union([expression, star, node("deferred", {})]).nullable();

const typeSpec: Of<ast.TypeSpec> = exactly<ast.TypeSpec>("Type")(() =>
  z.union([
    node("intrinsic", {
      name: z.enum(["integer", "real", "complex", "logical", "double precision", "double complex", "byte"]),
      kind: optional,
      bytes: z.number().nullable(),
    }),
    node("character", { length, kind: optional }),
    node("derived", { name: text, polymorphic: flag, parameters: list(argument) }),
    node("unlimited", {}),
    node("assumed", {}),
  ]),
);

const comments = exactly<ast.Comments>("Comments")(() => {
  const each = list(object({ location, text, touchesPrevious: flag, touchesNext: flag }));
  return object({ before: each, trailing: each, after: each });
});

const bounds = object({ lower: optional, upper: z.union([optional, z.literal("*")]) });
const arraySpec = z.union([list(bounds), z.literal("assumed-rank")]);
const bind = node("bind", { name: optional });

const attribute = exactly<ast.Attribute>("Attribute")(() => {
  const plain = z.enum(attributeKeywords).exclude(["bind", "intent", "dimension", "codimension"]).options;
  return z.union([
    node([...plain, "abstract", "deferred", "kind", "len", "non_overridable", "nopass"], {}),
    bind,
    node("intent", { intent: z.enum(["in", "out", "inout"]) }),
    node(["dimension", "codimension"], { shape: arraySpec }),
    node("pass", { argument: text.nullable() }),
    node("extends", { parent: text }),
  ]);
});
const attributes = list(attribute);
const values = list(object({ repeat: optional, value: expression }));

const entity = exactly<ast.Entity>("Entity")(() =>
  object({
    location,
    name: text,
    shape: arraySpec.nullable(),
    coshape: arraySpec.nullable(),
    length,
    initializer: z.union([node(["value", "target"], { value: expression }), node("data", { values })]).nullable(),
    comments,
  }),
);
const entities = list(entity);

const variables = node("variables", { type: typeSpec, attributes, entities });
const procedures = node("procedures", { interface: z.union([name, typeSpec]).nullable(), attributes, entities });
const generic = node("generic", { name: text, attributes, specifics: list(name), comments });

const binding = z.union([
  node("specific", { name: text, interface: name.nullable(), target: name.nullable(), attributes, comments }),
  generic,
  node("final", { procedures: list(name) }),
]);

const declaration: Of<ast.Declaration> = exactly<ast.Declaration>("Declaration")(() =>
  z.union([
    node("use", {
      module: text,
      nature: z.enum(["intrinsic", "non_intrinsic"]).nullable(),
      only: flag,
      items: list(object({ location, local: text, remote: text })),
    }),
    node("import", { mode: z.enum(["only", "none", "all"]).nullable(), names: list(name) }),
    node("implicit", { rules: list(object({ type: typeSpec, letters: text })) }),
    node("implicit-none", { type: flag, external: flag }),
    variables,
    procedures,
    node("attribute", { attribute, entities }),
    node("type", {
      name: text,
      attributes,
      parameters: list(name),
      sequence: flag,
      privateComponents: flag,
      privateBindings: flag,
      components: list(z.union([variables, procedures])),
      bindings: list(binding),
      comments,
    }),
    node("interface", {
      name: text.nullable(),
      abstract: flag,
      bodies: list(procedure),
      specifics: list(name),
      comments,
    }),
    generic,
    node("enum", { enumerators: entities, comments }),
    node(["common", "namelist"], { name: text, entities }),
    node("equivalence", { objects: list(expression) }),
    node("data", { objects: list(listItem), values }),
    node("cray-pointer", { pointer: name, pointee: entity }),
    node("structure", { name: text }),
  ]),
);
const declarations = list(declaration);

const body = list(
  z.union([
    node("text", { label: z.int().nullable(), text }),
    node("declarations", { declarations }),
    node("entry", { name: text }),
  ]),
);

const heading = {
  name: text,
  dummies: list(object({ location, name: text, comments })),
  result: name.nullable(),
  bind: bind.nullable(),
  comments,
};

const procedure: Of<ast.Procedure> = exactly<ast.Procedure>("Procedure")(() =>
  node(["subroutine", "function", "module-procedure"], {
    ...heading,
    ...scope,
    prefixes: list(z.enum(prefixes)),
    type: typeSpec.nullable(),
    entries: list(object({ location, ...heading })),
    body,
    directives: list(object({ location, text })),
  }),
);

const scope = { endLocation: location, declarations, procedures: list(procedure), comments };

export const fortranFileSchema = exactly<ast.FortranFile>("File")(() =>
  object({
    path: text,
    form: z.enum(["fixed", "free"]),
    preprocessed: flag,
    includes: list(text),
    provides: list(text),
    requires: list(object({ location, name: text, intrinsic: flag })),
    units: list(
      z.union([
        node("module", { name: text, ...scope }),
        node("submodule", { name: text, ancestor: text, parent: text.nullable(), ...scope }),
        node("block-data", { name: text.nullable(), ...scope }),
        node("program", { name: text.nullable(), ...scope, body }),
        procedure,
      ]),
    ),
  }),
);
