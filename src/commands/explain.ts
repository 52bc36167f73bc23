import didYouMean from "didyoumean2";
import type { Reports } from "../reports/schemas.js";
import { type Code, catalogue } from "../source/catalogue/index.js";
import { fail } from "../source/diagnostic.js";
import { type Fields, reporting } from "./command.js";

/** What a diagnostic's code means. */
export function explain(code: string): Promise<Reports["explain"]> {
  return reporting<Fields<Reports["explain"]>>({ entry: null }, () => {
    if (Object.hasOwn(catalogue, code)) return { entry: { code, ...catalogue[code as Code] } };
    const nearest = didYouMean(code, Object.keys(catalogue));
    const help = nearest ? `did you mean ${nearest}?` : undefined;
    return fail("unknown-code", `there is no diagnostic with the code ${code}`, undefined, { help });
  });
}
