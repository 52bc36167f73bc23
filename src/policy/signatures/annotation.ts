/** Python types as trees, so that plain text and each stub can spell their names in their own way. */
import type { Key, Plan } from "../plan.js";

export type Tables = Pick<Plan, "functions" | "members" | "classes" | "callbacks">;

/** The extension, whose stub holds the aliases. There each name starts with `_`, for none exists at run time. */
export const supportModule = "._native";

export type Annotation =
  | Named
  /** Needs no import, such as `None`, `True` or `...`. */
  | { readonly tag: "verbatim"; readonly text: string }
  | { readonly tag: "class" | "callback"; readonly key: Key }
  | { readonly tag: "union"; readonly options: readonly Annotation[] };

export interface Named {
  readonly tag: "named";
  readonly module: string;
  readonly name: string;
  readonly parameters: readonly Annotation[];
  /** The familiar type that plain text shows in place of this one. If empty, a union leaves it out. */
  readonly shown?: string;
}

export function named(module: string, name: string, ...parameters: readonly Annotation[]): Named {
  return { tag: "named", module, name, parameters };
}

export function builtin(name: string, ...parameters: readonly Annotation[]): Named {
  return named("builtins", name, ...parameters);
}

export function verbatim(text: string): Annotation {
  return { tag: "verbatim", text };
}

export const none = verbatim("None");
export const anything = named("typing", "Any");

export function union(...options: readonly Annotation[]): Annotation {
  const flat: Annotation[] = [];
  for (const option of options) {
    if (option.tag === "union") flat.push(...option.options);
    else flat.push(option);
  }
  return flat[0] && flat.length === 1 ? flat[0] : { tag: "union", options: flat };
}

/** Nothing is None, one value comes bare, and several make a tuple. */
export function packed(values: readonly Annotation[]): Annotation {
  return values.length > 1 ? builtin("tuple", ...values) : (values[0] ?? none);
}

export interface Spelling {
  /** Without `shown`, the name is followed by its parameters. */
  readonly plain: boolean;
  symbol(module: string, name: string): string;
  class(key: Key): string;
  callback(key: Key): string;
}

export function spell(annotation: Annotation, spelling: Spelling): string {
  switch (annotation.tag) {
    case "verbatim":
      return annotation.text;
    case "class":
    case "callback":
      return spelling[annotation.tag](annotation.key);
    case "union": {
      const texts = annotation.options.map((option) => spell(option, spelling));
      const others = texts.filter((text, index) => text !== "" && text !== "None" && texts.indexOf(text) === index);
      if (texts.includes("None")) others.push("None");
      return others.join(" | ");
    }
    case "named": {
      if (spelling.plain && annotation.shown !== undefined) return annotation.shown;
      const name = spelling.symbol(annotation.module, annotation.name);
      if (annotation.parameters.length === 0) return name;
      return `${name}[${annotation.parameters.map((parameter) => spell(parameter, spelling)).join(", ")}]`;
    }
  }
}

/** The plan names only what it holds. */
export function lookUp<T>(table: Readonly<Record<Key, T>>, key: Key): T {
  const found = table[key];
  if (found === undefined) throw new Error(`the plan has no entry '${key}'`);
  return found;
}
