/** The documentation of declared things, as plain text. */
import type { Comments } from "../../../parsers/fortran/ast.js";
import type { Intent } from "../../ir.js";
import { readMarkup } from "../../markup.js";
import type { ObjectSymbol, ProcedureSymbol } from "../scopes/symbols.js";
import { commentOfHeading, commentOfItem } from "./attach.js";

export interface DummyDoc {
  readonly text: string;
  /** What a Doxygen `\param[...]` says. */
  readonly intent: Intent | undefined;
}

export interface ProcedureDoc {
  readonly text: string;
  /** In the order of the dummies. */
  readonly dummies: readonly DummyDoc[];
  readonly result: string;
}

export function headingDoc(comments: Comments): string {
  return readMarkup(commentOfHeading(comments).text).text;
}

export function itemDoc(comments: Comments | undefined, ownsAbove: boolean): string {
  const comment = comments ? commentOfItem(comments, ownsAbove) : "";
  if (comment === "") return "";
  const { text, parameters, result } = readMarkup(comment);
  return text || result || ([...parameters.values()][0]?.text ?? "");
}

export function objectDoc({ comments, alone }: ObjectSymbol): string {
  return itemDoc(comments, alone);
}

export function procedureDoc({ heading, dummies, result }: ProcedureSymbol): ProcedureDoc {
  // Comments among the lines of a long dummy list are about the dummies.
  const listed = new Set(heading.dummies.flatMap(({ comments }) => comments.trailing.map(({ at }) => at)));
  const trailing = heading.comments.trailing.filter(({ at }) => !listed.has(at));
  const comment = commentOfHeading({ ...heading.comments, trailing });
  const markup = readMarkup(comment.text);
  const parameters = new Map([...markup.parameters].map(([name, doc]) => [name.toLowerCase(), doc]));
  const taken = comment.fromBelow ? heading.comments.after.at(-1)?.at : undefined;
  const own = ({ comments, alone }: ObjectSymbol): string =>
    itemDoc(comments, alone && (taken === undefined || comments?.before.at(-1)?.at !== taken));
  return {
    text: markup.text,
    dummies: dummies.map((dummy, index) => {
      const parameter = parameters.get(dummy.name);
      const text = parameter?.text || own(dummy) || itemDoc(heading.dummies[index]?.comments, false);
      return { text, intent: parameter?.intent };
    }),
    result: markup.result || (result ? own(result) : ""),
  };
}
