/**
 * What earlier runs worked out, named by a hash of all that it depends on. Entries appear by rename and are checked
 * when read, so builds may share the cache, and damage only costs time.
 */
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import envPaths from "env-paths";
import { makeFolder } from "./folders.js";

/** Raised when the meaning of stored values changes. */
const layout = "v3";

const day = 24 * 60 * 60 * 1000;
const keptDays = { records: 30, files: 30, scratch: 2 };

export function digest(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 32);
}

/** Changes whenever the file or folder is written, replaced, made or removed. */
export function stamp(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino}:${size}:${mtimeMs}:${ctimeMs}`;
  } catch {
    return "absent";
  }
}

export function readIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

export function fileDigest(path: string): string {
  const content = readIfPresent(path);
  return content ? digest(content) : "absent";
}

/** A reader sees the old content or the new, never a part. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  const partial = `${path}.${Math.random().toString(36).slice(2)}`;
  makeFolder(dirname(path));
  try {
    writeFileSync(partial, content);
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}

export interface Computed<T> {
  /** It must survive JSON. */
  readonly value: T;
  /** Files and folders that it was read from. It is forgotten when one changes. */
  readonly watched?: readonly string[];
}

interface Stored<T> {
  readonly value: T;
  readonly stamps: Readonly<Record<string, string>>;
}

export class Cache {
  readonly root: string;

  constructor(folder: string = process.env.FERRULE_CACHE_DIR || envPaths("ferrule", { suffix: "" }).cache) {
    this.root = resolve(folder, layout);
  }

  /** The value stored under `key`, which is any JSON value; else what `compute` gives, now stored. */
  remember<T>(key: unknown, compute: () => Computed<T>): T {
    const known = this.recall<T>(key);
    if (known !== undefined) return known;
    const computed = compute();
    this.record(key, computed);
    return computed.value;
  }

  recall<T>(key: unknown): T | undefined {
    const [checksum, body = ""] = readIfPresent(this.#recordPath(key))?.toString().split("\n") ?? [];
    if (checksum !== digest(body)) return undefined;
    const { value, stamps }: Stored<T> = JSON.parse(body);
    return Object.entries(stamps).every(([path, then]) => stamp(path) === then) ? value : undefined;
  }

  record<T>(key: unknown, { value, watched = [] }: Computed<T>): void {
    const stored: Stored<T> = { value, stamps: Object.fromEntries(watched.map((path) => [path, stamp(path)])) };
    const body = JSON.stringify(stored);
    writeAtomically(this.#recordPath(key), `${digest(body)}\n${body}`);
  }

  /** Stores a file's content, and gives its digest. */
  store(content: Uint8Array): string {
    const name = digest(content);
    writeAtomically(this.pathOf(name), content);
    return name;
  }

  pathOf(name: string): string {
    return join(this.root, "files", name);
  }

  /** The content with this digest, unless it is gone or damaged. */
  load(name: string): Buffer | undefined {
    const content = readIfPresent(this.pathOf(name));
    return content && digest(content) === name ? content : undefined;
  }

  /** A new, empty folder, which the caller removes. */
  makeScratch(): string {
    makeFolder(join(this.root, "scratch"));
    return mkdtempSync(join(this.root, "scratch", `${process.pid}-`));
  }

  inScratch<T>(work: (folder: string) => T): T {
    const folder = this.makeScratch();
    try {
      return work(folder);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }

  /** Removes what has long lain unread, and what killed runs left behind. It looks at most once a day. */
  prune(now: number = Date.now()): void {
    const age = (path: string): number => {
      const { atimeMs = 0, mtimeMs = 0 } = statSync(path, { throwIfNoEntry: false }) ?? {};
      return now - Math.max(atimeMs, mtimeMs);
    };
    const marker = join(this.root, "pruned");
    if (age(marker) < day) return;
    writeAtomically(marker, "");
    for (const [name, days] of Object.entries(keptDays)) {
      const folder = join(this.root, name);
      const entries = existsSync(folder) ? readdirSync(folder).map((entry) => join(folder, entry)) : [];
      for (const path of entries) if (age(path) > days * day) rmSync(path, { recursive: true, force: true });
    }
  }

  #recordPath(key: unknown): string {
    return join(this.root, "records", digest(JSON.stringify(key)));
  }
}
