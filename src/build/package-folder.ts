/** A package's folder on disk: which files in it are ferrule's, how it differs from what is wanted, and its renewal. */
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Manifest, manifestName, parseManifest } from "../emit/build-files/manifest.js";
import { fail } from "../source/diagnostic.js";
import { readIfPresent } from "../toolchain/cache.js";
import { makeFolder } from "../toolchain/folders.js";

export interface PackageFile {
  readonly path: string;
  readonly content: Buffer;
}

export interface Comparison {
  /** What ferrule last wrote there, if anything. */
  readonly manifest: Manifest | undefined;
  readonly missing: readonly string[];
  readonly changed: readonly string[];
  /** Files that ferrule wrote and no longer makes. */
  readonly obsolete: readonly string[];
  /** Files that somebody else put there. */
  readonly foreign: readonly string[];
  /** Extensions that are not among the wanted files, such as those for other Pythons. */
  readonly extensions: readonly string[];
}

function isExtension(path: string): boolean {
  return /^_native\.[^/]*so$/.test(path);
}

function filesUnder(folder: string, prefix = ""): string[] {
  return fs.readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return [prefix + entry.name];
    return entry.name === "__pycache__" ? [] : filesUnder(folder, `${prefix}${entry.name}/`);
  });
}

/** Refuses a folder that is not ferrule's. An empty one holds nothing to lose. */
export function ownManifest(folder: string): Manifest | undefined {
  const read = (): Manifest | undefined => parseManifest(readIfPresent(join(folder, manifestName))?.toString());
  const manifest = read();
  if (manifest || !fs.lstatSync(folder, { throwIfNoEntry: false })) return manifest;
  const isEmpty = (): boolean =>
    !!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() && filesUnder(folder).length === 0;
  if (isEmpty()) return undefined;
  // Another run may have put it there since the first look.
  return read() ?? fail("foreign-output", `${folder} exists, and ferrule did not write it`);
}

export function comparePackage(folder: string, wanted: readonly PackageFile[]): Comparison {
  const manifest = ownManifest(folder);
  const present = new Set(manifest ? filesUnder(folder) : []);
  const own = new Set([manifestName, ...(manifest?.files ?? [])]);
  const missing = wanted.filter(({ path }) => !present.has(path));
  const changed = wanted.filter(
    ({ path, content }) => present.delete(path) && !readIfPresent(join(folder, path))?.equals(content),
  );
  const others = [...present].sort();
  return {
    manifest,
    missing: missing.map(({ path }) => path),
    changed: changed.map(({ path }) => path),
    obsolete: others.filter((path) => own.has(path)),
    foreign: others.filter((path) => !own.has(path) && !isExtension(path)),
    extensions: others.filter(isExtension),
  };
}

export interface Renewal {
  readonly written: readonly string[];
  readonly removed: readonly string[];
}

function renewal({ missing, changed, obsolete, extensions }: Comparison): Renewal {
  const written = [...missing, ...changed].sort();
  // Any change may have made an extension stale.
  return { written, removed: [...obsolete, ...(written.length + obsolete.length > 0 ? extensions : [])] };
}

/**
 * Makes the folder hold the wanted files, and keeps those that others put there. The new folder is put together
 * beside the old one and then takes its name, so a reader sees one or the other, and a loaded extension is untouched.
 */
export async function renewPackage(given: string, wanted: readonly PackageFile[]): Promise<Renewal> {
  const folder = fs.existsSync(given) ? fs.realpathSync(given) : given;
  const beside = (suffix: string): string => join(dirname(folder), `.${basename(folder)}.ferrule-${suffix}`);
  if (isCurrent(folder, wanted)) return { written: [], removed: [] };
  makeFolder(dirname(folder));
  const { lock } = await import("proper-lockfile");
  const retries = { retries: 600, factor: 1, minTimeout: 50 };
  const release = await lock(folder, { realpath: false, lockfilePath: beside("lock"), stale: 5000, retries });
  try {
    return swap(folder, wanted, beside("new"), beside("old"));
  } finally {
    await release();
  }
}

/** Without the lock, another run may be renewing the folder; then this one takes its turn. */
function isCurrent(folder: string, wanted: readonly PackageFile[]): boolean {
  try {
    const { written, removed } = renewal(comparePackage(folder, wanted));
    return written.length + removed.length === 0;
  } catch {
    return false;
  }
}

function swap(folder: string, wanted: readonly PackageFile[], fresh: string, old: string): Renewal {
  const discard = (path: string): void => fs.rmSync(path, { recursive: true, force: true });
  // A run that was killed between its two renames left the package under the other name.
  if (!fs.existsSync(folder) && fs.existsSync(old) && fs.existsSync(fresh)) fs.renameSync(old, folder);
  const comparison = comparePackage(folder, wanted);
  const { written, removed } = renewal(comparison);
  const clash = comparison.changed.find(
    (path) => ![manifestName, ...(comparison.manifest?.files ?? [])].includes(path) && !isExtension(path),
  );
  if (clash)
    fail("foreign-output", `${join(folder, clash)} exists, and ferrule did not write it`, undefined, {
      help: "move it away",
    });
  const isNew = new Set(written);
  const kept = [...wanted.map(({ path }) => path), ...comparison.foreign, ...comparison.extensions];
  discard(old);
  discard(fresh);
  try {
    const place = (path: string): string => {
      makeFolder(dirname(join(fresh, path)));
      return join(fresh, path);
    };
    for (const { path, content } of wanted) {
      if (isNew.has(path)) fs.writeFileSync(place(path), content, { mode: isExtension(path) ? 0o777 : 0o666 });
    }
    const [single] = written;
    if (comparison.manifest && single && written.length === 1 && removed.length === 0 && !single.includes("/")) {
      fs.renameSync(join(fresh, single), join(folder, single));
      return { written, removed };
    }
    for (const path of kept) if (!isNew.has(path) && !removed.includes(path)) carry(join(folder, path), place(path));
    if (fs.existsSync(folder)) fs.renameSync(folder, old);
    fs.renameSync(fresh, folder);
    return { written, removed };
  } finally {
    if (!fs.existsSync(folder) && fs.existsSync(old)) fs.renameSync(old, folder);
    discard(fresh);
    discard(old);
  }
}

/** A link keeps the file's time, so that build tools see no change. Some file systems have none. */
function carry(from: string, to: string): void {
  try {
    fs.linkSync(from, to);
  } catch {
    fs.cpSync(from, to, { preserveTimestamps: true, verbatimSymlinks: true });
  }
}
