/** C23's `#embed` and `__has_embed`. */
import { fail } from "../source/diagnostic.js";
import { readBytes } from "../source/read.js";
import type { Position } from "../source/source-map.js";
import { evaluateCondition } from "./condition.js";
import type { Engine } from "./engine.js";
import { headerName } from "./includes.js";
import { closingIndex, type Token, token } from "./tokens.js";

interface Resource {
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly parameters: ReadonlyMap<string, readonly Token[]>;
}

const PARAMETERS = new Set(["limit", "prefix", "suffix", "if_empty"]);

/** resource: header-name (name `(` token* `)`)*. A string says why it cannot be embedded. */
function findResource(engine: Engine, tokens: readonly Token[], at: Position): Resource | string {
  const header = headerName(tokens, at);
  const parameters = new Map<string, Token[]>();
  let index = header.angled ? tokens.findIndex(({ text }) => text === ">") + 1 : 1;
  for (let next = tokens[index]; next; next = tokens[index]) {
    const name = next.text.replace(/^__(.*)__$/, "$1");
    const close = tokens[index + 1]?.text === "(" ? closingIndex(tokens, index + 1) : undefined;
    if (!PARAMETERS.has(name) || close === undefined) return `unknown parameter '${next.text}' of #embed`;
    parameters.set(name, tokens.slice(index + 2, close));
    index = close + 1;
  }
  const found = engine.search.find(header, engine.file.found, false);
  if (!found) return `cannot find the embedded file '${header.name}'`;
  const limit = parameters.get("limit");
  const scope = { isDefined: () => false, ask: () => undefined, hasTrue: true };
  const bytes = readBytes(found.path, at).subarray(0, limit && Number(evaluateCondition(limit, at, scope)));
  return { path: found.path, bytes, parameters };
}

/** 0 if it is not found, 1 if it is, and 2 if it is empty. */
export function embedStatus(engine: Engine, tokens: readonly Token[], at: Position): number {
  const resource = findResource(engine, tokens, at);
  if (typeof resource === "string") return 0;
  return resource.bytes.length > 0 ? 1 : 2;
}

export function embeddedTokens(engine: Engine, tokens: readonly Token[], at: Position): readonly Token[] {
  const resource = findResource(engine, tokens, at);
  if (typeof resource === "string") fail("bad-directive", resource, at);
  const { path, bytes, parameters } = resource;
  engine.inclusions.push({ path, at, system: false });
  engine.spend(bytes.length, at);
  if (bytes.length === 0) return parameters.get("if_empty") ?? [];
  const comma = token("punctuator", ",", at);
  const list = [...bytes].flatMap((byte) => [comma, token("number", String(byte), at)]).slice(1);
  return [...(parameters.get("prefix") ?? []), ...list, ...(parameters.get("suffix") ?? [])];
}
