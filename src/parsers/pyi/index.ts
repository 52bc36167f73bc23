/** Reads the syntax of `.pyi` files. What a contract means is for semantics. */
import type { Tree } from "@lezer/common";
import { parser } from "@lezer/python";
import { type Diagnostic, DiagnosticError, diagnostic, fail } from "../../source/diagnostic.js";
import { limits } from "../../source/limits.js";
import { checkSettingsLength, readSource } from "../../source/read.js";
import type { Position, SourceFile, SourceMap } from "../../source/source-map.js";
import type { Expression, PyiFile } from "./ast.js";
import { expressionOf, type Text } from "./expressions.js";
import { blockOf } from "./statements.js";

export interface ParsedPyi {
  readonly file: PyiFile;
  readonly diagnostics: readonly Diagnostic[];
}

/** The offset of the first fault in each top-level statement: what follows one there is mostly its echo. */
function faultsIn(tree: Tree): number[] {
  const faults: number[] = [];
  for (let node = tree.topNode.firstChild; node && faults.length < limits.faultsPerFile; node = node.nextSibling) {
    const cursor = node.cursor();
    let isInside = true;
    while (isInside && !cursor.type.isError) isInside = cursor.next() && cursor.from <= node.to;
    if (isInside) faults.push(cursor.from);
  }
  return faults;
}

/** A file with a fault has no statements, since a part of one could mean something else than the whole. */
export function parsePyiSource(file: SourceFile): ParsedPyi {
  const { base, path, text } = file;
  const empty = { language: "pyi", path, at: base, doc: undefined, body: [] } as const;
  try {
    checkSettingsLength(file);
    const tree = parser.parse(`${text}\n`);
    const end = text.trimEnd().length;
    const lines = new Map(faultsIn(tree).map((fault) => [text.lastIndexOf("\n", Math.min(fault, end) - 1), fault]));
    const diagnostics = [...lines.values()].map((fault) =>
      diagnostic("contract-syntax", "this is not valid Python", base + Math.min(fault, end)),
    );
    if (diagnostics.length > 0) return { file: empty, diagnostics };
    const source: Text = { of: ({ from, to }) => text.slice(from, to), at: ({ from }) => base + from };
    return { file: { ...empty, ...blockOf(source, tree.topNode) }, diagnostics };
  } catch (error) {
    if (error instanceof DiagnosticError) return { file: empty, diagnostics: [error.diagnostic] };
    throw error;
  }
}

export function parsePyi(sources: SourceMap, path: string): ParsedPyi {
  return parsePyiSource(readSource(sources, path));
}

/** The expression in a string. All its parts have the string's position. */
export function parseQuoted(quoted: string, at: Position): Expression {
  const text = `(${quoted}\n)`;
  const tree = parser.parse(text);
  const statement = tree.topNode.firstChild;
  const node = statement?.firstChild;
  if (node?.name !== "ParenthesizedExpression" || node.to !== text.length || faultsIn(tree).length > 0)
    fail("contract-syntax", `${JSON.stringify(quoted.slice(0, 80))} is not a Python expression`, at);
  return expressionOf({ of: ({ from, to }) => text.slice(from, to), at: () => at }, node);
}
