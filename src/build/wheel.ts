import { createHash } from "node:crypto";
import { join } from "node:path";
import { type Zippable, zipSync } from "fflate";
import { distributionName, oldestNumpy } from "../emit/build-files/layout.js";
import { writeAtomically } from "../toolchain/cache.js";
import type { Python } from "../toolchain/python.js";
import type { PackageFile } from "./package-folder.js";

export interface Release {
  readonly name: string;
  readonly version: string;
  readonly python: Python;
  readonly extension: PackageFile;
}

function fields(pairs: Readonly<Record<string, string>>): Buffer {
  return Buffer.from(
    Object.entries(pairs)
      .map(([key, value]) => `${key}: ${value}\n`)
      .join(""),
  );
}

function recordLine({ path, content }: PackageFile): string {
  return `${path},sha256=${createHash("sha256").update(content).digest("base64url")},${content.length}\n`;
}

const machO = { magic: 0xfeedfacf, arm64: 0x0100000c, headerBytes: 32 };
/** The load commands that name the oldest macOS, LC_VERSION_MIN_MACOSX and LC_BUILD_VERSION, and where in each. */
const versionOffsets: Readonly<Record<number, number>> = { 36: 8, 50: 12 };

/** The machine and the oldest macOS that a Mach-O file is for. Its Python may well be built for more. */
export function macosTag(file: Buffer): string | undefined {
  if (file.readUInt32LE(0) !== machO.magic) return undefined;
  const machine = file.readUInt32LE(4) === machO.arm64 ? "arm64" : "x86_64";
  const end = machO.headerBytes + file.readUInt32LE(20);
  for (let at = machO.headerBytes; at < end; at += file.readUInt32LE(at + 4)) {
    const offset = versionOffsets[file.readUInt32LE(at)];
    if (!offset) continue;
    const [major, minor] = [file.readUInt16LE(at + offset + 2), file.readUInt8(at + offset + 1)];
    // From macOS 11 on, pip takes no tag with a minor version.
    return `macosx_${major}_${major < 11 ? minor : 0}_${machine}`;
  }
  return undefined;
}

/** Writes a package's extension and other files as a wheel in `folder`, and gives its path. The same files give the same bytes. */
export function writeWheel(
  folder: string,
  { name, version, python, extension }: Release,
  files: readonly PackageFile[],
): string {
  const stem = `${distributionName(name)}-${version}`;
  const tag = `${python.abiTag}-${macosTag(extension.content) ?? python.platformTag}`;
  // An extension that was built against NumPy 2 also runs with NumPy 1, but not the other way round.
  const numpy = `numpy>=${oldestNumpy}${python.numpyVersion.startsWith("1.") ? ",<2" : ""}`;
  const metadata = {
    "Metadata-Version": "2.1",
    Name: distributionName(name),
    Version: version,
    "Requires-Dist": numpy,
  };
  const format = { "Wheel-Version": "1.0", Generator: "ferrule", "Root-Is-Purelib": "false", Tag: tag };
  const listed = [
    ...[...files, extension].map(({ path, content }) => ({ path: `${name}/${path}`, content })),
    { path: `${stem}.dist-info/METADATA`, content: fields(metadata) },
    { path: `${stem}.dist-info/WHEEL`, content: fields(format) },
  ];
  const record = `${stem}.dist-info/RECORD`;
  const all = [...listed, { path: record, content: Buffer.from(`${listed.map(recordLine).join("")}${record},,\n`) }];
  const unix = 3;
  const entries: Zippable = Object.fromEntries(
    all.map(({ path, content }) => [
      path,
      [content, { os: unix, attrs: (path.endsWith(".so") ? 0o100755 : 0o100644) << 16 }],
    ]),
  );
  const path = join(folder, `${stem}-${tag}.whl`);
  writeAtomically(path, zipSync(entries, { mtime: new Date(1980, 1, 1) }));
  return path;
}
