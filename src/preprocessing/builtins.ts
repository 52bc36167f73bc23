/** The macros whose text depends on where or when they are used. */
import { basename } from "node:path";
import type { Location } from "../source/source-map.js";
import { quoteString } from "./literals.js";

export interface BuiltinUse {
  readonly location: Location;
  readonly mainPath: string;
  readonly includeDepth: number;
  count(): number;
}

function now(): { weekday: string; day: string; year: string; time: string } {
  const [weekday = "", month, day, year = "", time = ""] = new Date().toString().split(" ");
  return { weekday, day: `${month} ${day?.replace(/^0/, " ")}`, year, time };
}

export const BUILTINS: Readonly<Record<string, (use: BuiltinUse) => string>> = {
  __FILE__: ({ location }) => quoteString(location.file),
  __FILE_NAME__: ({ location }) => quoteString(basename(location.file)),
  __BASE_FILE__: ({ mainPath }) => quoteString(mainPath),
  __LINE__: ({ location }) => String(location.line),
  __INCLUDE_LEVEL__: ({ includeDepth }) => String(includeDepth),
  __COUNTER__: (use) => String(use.count()),
  __DATE__: (_, { day, year } = now()) => `"${day} ${year}"`,
  __TIME__: () => `"${now().time}"`,
  __TIMESTAMP__: (_, { weekday, day, time, year } = now()) => `"${weekday} ${day} ${time} ${year}"`,
};
