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

/** Writes the files of a package as a wheel in `folder`, and gives its path. The same files give the same bytes. */
export function writeWheel(folder: string, { name, version, python }: Release, files: readonly PackageFile[]): string {
  const stem = `${distributionName(name)}-${version}`;
  // An extension that was built against NumPy 2 also runs with NumPy 1, but not the other way round.
  const numpy = `numpy>=${oldestNumpy}${python.numpyVersion.startsWith("1.") ? ",<2" : ""}`;
  const metadata = {
    "Metadata-Version": "2.1",
    Name: distributionName(name),
    Version: version,
    "Requires-Dist": numpy,
  };
  const format = { "Wheel-Version": "1.0", Generator: "ferrule", "Root-Is-Purelib": "false", Tag: python.wheelTag };
  const listed = [
    ...files.map(({ path, content }) => ({ path: `${name}/${path}`, content })),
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
  const path = join(folder, `${stem}-${python.wheelTag}.whl`);
  writeAtomically(path, zipSync(entries, { mtime: new Date(1980, 1, 1) }));
  return path;
}
