import type { Diagnostic } from "../../source/diagnostic.js";
import type { Assertion, TypeDefinition, TypeId } from "./ast.js";
import type { Docs } from "./docs.js";
import { C23_KEYWORDS, OPERATOR_WORDS } from "./keywords.js";
import type { Reader } from "./reader.js";

/** C cannot be parsed without knowing which names are types. Bodies are skipped, so one scope is enough. */
export interface State {
  readonly reader: Reader;
  readonly docs: Docs;
  readonly c23: boolean;
  /** An incomplete type is replaced here once it is defined. */
  readonly types: TypeDefinition[];
  readonly typedefs: Map<string, TypeId>;
  readonly tags: Map<string, TypeId>;
  /** The functions and variables declared so far. */
  readonly objects: Set<string>;
  readonly assertions: Assertion[];
  readonly diagnostics: Diagnostic[];
  /** True in a macro's value, which may mention types but adds none. */
  readonly readOnly: boolean;
}

/** The text of a token for looking up in the keyword tables: empty for a word that is not yet a keyword. */
export function keywordAt({ reader, c23 }: State, ahead = 0): string {
  const { text } = reader.peek(ahead);
  return !c23 && C23_KEYWORDS.has(text) ? "" : text;
}

/** Which of the keywords that take parentheses comes next. */
export function operatorAt(state: State, ahead = 0): ReturnType<typeof OPERATOR_WORDS.get> {
  const operator = OPERATOR_WORDS.get(keywordAt(state, ahead));
  // In strict ISO C these two are ordinary names.
  const plain = (operator === "asm" || operator === "typeof") && state.reader.at(operator, ahead);
  return plain && !state.reader.at("(", ahead + 1) ? undefined : operator;
}
