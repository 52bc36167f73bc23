/** Diagnostics that stand alone, with places for positions: what JSON reports hold and the terminal shows. */
import type { Severity } from "./catalogue/entry.js";
import type { Diagnostic, Note } from "./diagnostic.js";
import type { Location, Position, SourceMap } from "./source-map.js";

export interface ReportedNote {
  readonly message: string;
  readonly location: Location | null;
}

export interface ReportedDiagnostic {
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  readonly location: Location | null;
  /** The line at `location`; of a long line, the part around the column. `caret` is the column's offset in it. */
  readonly excerpt: { readonly text: string; readonly caret: number } | null;
  readonly help: string;
  readonly notes: readonly ReportedNote[];
}

const excerptWidth = 160;
/** Runaway includes and macros make long chains, of which the start says enough. */
const longestChain = 10;

export function reportDiagnostic(sources: SourceMap, found: Diagnostic): ReportedDiagnostic {
  const { severity, code, message, at, help } = found;
  const place = (position: Position | undefined): Location | null =>
    position === undefined ? null : sources.presumed(position);
  const own = found.notes.map((note: Note) => ({ message: note.message, location: place(note.at) }));
  if (at === undefined) return { severity, code, message, location: null, excerpt: null, help, notes: own };
  const notes = [...expansions(sources, at), ...inclusions(sources, at), ...own];
  return { severity, code, message, location: place(at), excerpt: excerptAt(sources, at), help, notes };
}

function excerptAt(sources: SourceMap, at: Position): ReportedDiagnostic["excerpt"] {
  const offset = sources.expansion(at).column - 1;
  const start = offset < excerptWidth ? 0 : offset - excerptWidth / 2;
  return { text: sources.lineText(at).slice(start, start + excerptWidth), caret: offset - start };
}

function expansions(sources: SourceMap, at: Position): ReportedNote[] {
  const notes: ReportedNote[] = [];
  let position = at;
  for (let range = sources.rangeOf(position); range.tag === "expansion"; range = sources.rangeOf(position)) {
    notes.unshift({ message: `expanded from macro ${range.macro}`, location: sources.spelling(position) ?? null });
    position = range.use;
  }
  return notes.slice(0, longestChain);
}

function inclusions(sources: SourceMap, at: Position): ReportedNote[] {
  const notes: ReportedNote[] = [];
  let from = sources.fileOf(at).includedFrom;
  while (from !== undefined && notes.length < longestChain) {
    notes.push({ message: "included from here", location: sources.presumed(from) });
    from = sources.fileOf(from).includedFrom;
  }
  return notes;
}
