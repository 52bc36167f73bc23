import { readFileSync, statSync } from "node:fs";
import { fail } from "./diagnostic.js";
import { limits } from "./limits.js";
import type { Position, SourceFile, SourceMap } from "./source-map.js";

const utf8 = new TextDecoder();

/** Reads a file into the map, without its BOM and with LF line ends. Bytes that are not UTF-8 become U+FFFD. */
export function readSource(sources: SourceMap, path: string, includedFrom?: Position): SourceFile {
  return sources.addFile(path, utf8.decode(readBytes(path, includedFrom)).replaceAll("\r\n", "\n"), includedFrom);
}

/** The libraries that parse contracts and YAML need much memory for each character. */
export function checkSettingsLength({ path, text, base }: SourceFile): void {
  if (text.length > limits.settingsCharacters)
    fail("limit-exceeded", `${path} is longer than ${limits.settingsCharacters} characters`, base);
}

export function readBytes(path: string, at: Position | undefined): Buffer {
  try {
    const stats = statSync(path);
    // A device or a pipe could be read for ever.
    if (!stats.isFile()) throw new Error("not a regular file");
    if (stats.size <= limits.fileBytes) return readFileSync(path);
  } catch (error) {
    fail("unreadable-file", `cannot read ${path}: ${(error as Error).message}`, at);
  }
  return fail("limit-exceeded", `${path} is larger than ${limits.fileBytes} bytes`, at);
}
