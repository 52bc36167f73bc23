/** The documentation of declared things, as plain text. */
import type { Comments, Scope } from "../../../parsers/fortran/ast.js";
import type { Expression, Intent } from "../../ir.js";
import { readMarkupLines } from "../../markup.js";
import type { ObjectSymbol, ProcedureSymbol } from "../scopes/symbols.js";
import { commentOfBlock, commentOfItem, commentOfUnit } from "./attach.js";
import { documentedExtents } from "./dimension.js";

export interface DummyDoc {
  readonly text: string;
  /** What a Doxygen `\param[...]` says. */
  readonly intent: Intent | undefined;
  readonly extents: readonly Expression[] | undefined;
}

export interface ProcedureDoc {
  readonly text: string;
  /** In the order of the dummies. */
  readonly dummies: readonly DummyDoc[];
  readonly result: string;
}

export function moduleDoc({ comments }: Scope): string {
  return readMarkupLines(commentOfUnit(comments, []).lines).text;
}

/** For a type or an interface. */
export function blockDoc(comments: Comments): string {
  return readMarkupLines(commentOfBlock(comments)).text;
}

export function itemDoc(comments: Comments | undefined, ownsAbove: boolean): string {
  const comment = comments ? commentOfItem(comments, ownsAbove) : [];
  if (comment.length === 0) return "";
  const { text, parameters, result } = readMarkupLines(comment);
  return text || result || ([...parameters.values()][0]?.text ?? "");
}

export function objectDoc({ comments, alone }: ObjectSymbol): string {
  return itemDoc(comments, alone);
}

export function procedureDoc({ heading, node, dummies, result }: ProcedureSymbol): ProcedureDoc {
  // Comments among the lines of a long dummy list are about the dummies.
  const listed = new Set(heading.dummies.flatMap(({ comments }) => comments.trailing.map(({ at }) => at)));
  const trailing = heading.comments.trailing.filter(({ at }) => !listed.has(at));
  const { lines, taken } = commentOfUnit({ ...heading.comments, trailing }, heading === node ? node.declarations : []);
  const markup = readMarkupLines(lines);
  const parameters = new Map([...markup.parameters].map(([name, doc]) => [name.toLowerCase(), doc]));
  const own = ({ comments, alone }: ObjectSymbol): string =>
    itemDoc(comments, alone && (taken === undefined || comments?.before.at(-1)?.at !== taken));
  const isOutput = (name: string): boolean =>
    dummies.some(
      (dummy) => dummy.name === name.toLowerCase() && (dummy.intent ?? parameters.get(dummy.name)?.intent) === "out",
    );
  return {
    text: markup.text,
    dummies: dummies.map((dummy, index) => {
      const parameter = parameters.get(dummy.name);
      const text = parameter?.text || own(dummy) || itemDoc(heading.dummies[index]?.comments, false);
      return {
        text,
        intent: parameter?.intent,
        extents: parameter && documentedExtents(dummy, parameter.text, isOutput),
      };
    }),
    result: markup.result || (result ? own(result) : ""),
  };
}
