import { spell } from "../../preprocessing/tokens.js";
import type { Attribute } from "./ast.js";
import type { Reader } from "./reader.js";
import { operatorAt, type State } from "./state.js";

export function atAttribute(state: State, ahead = 0): boolean {
  const operator = operatorAt(state, ahead);
  if (operator) return operator === "attribute" || operator === "declspec" || operator === "alignas";
  return state.reader.at("[", ahead) && state.reader.at("[", ahead + 1);
}

/** attributes: (`__attribute__` `((` list `))` | `[[` list `]]` | `__declspec` `(` list `)` | `_Alignas` arguments)* */
export function readAttributes(state: State, into: Attribute[]): Attribute[] {
  const { reader } = state;
  while (atAttribute(state)) {
    const operator = operatorAt(state);
    const { at } = reader.take();
    if (operator === "alignas") {
      into.push({ name: "aligned", arguments: readArguments(reader), at });
      continue;
    }
    const [opening, closing] = operator === "attribute" ? ["((", "))"] : operator ? ["(", ")"] : ["[", "]]"];
    for (const bracket of opening) reader.expect(bracket);
    while (reader.peek().kind === "identifier" || reader.at(",")) {
      if (!reader.accept(",")) into.push(readAttribute(reader));
    }
    for (const bracket of closing) reader.expect(bracket);
  }
  return into;
}

/** attribute: [ name `::` ] name [ arguments ] */
function readAttribute(reader: Reader): Attribute {
  if (reader.at(":", 1) && reader.at(":", 2)) reader.index += 3;
  const { text, at } = reader.take();
  return { name: text.replace(/^__(.+)__$/, "$1"), arguments: reader.at("(") ? readArguments(reader) : [], at };
}

/** arguments: `(` [ token+ (`,` token+)* ] `)` */
function readArguments(reader: Reader): string[] {
  const items: string[] = [];
  reader.expect("(");
  if (reader.accept(")")) return items;
  do items.push(spell(reader.skipItem()));
  while (reader.accept(","));
  reader.expect(")");
  return items;
}
