import type { TextFile } from "../../toolchain/recipe.js";

/** It marks a folder as ferrule's own. */
export const manifestName = "ferrule-manifest.json";

export interface Manifest {
  readonly generator: "ferrule";
  /** What ferrule wrote in the folder, and so may replace or remove. */
  readonly files: readonly string[];
  /** The signature of each Python name, by which `--check` tells what changed. */
  readonly api: Readonly<Record<string, string>>;
}

export function emitManifest(files: readonly TextFile[], api: Manifest["api"]): TextFile {
  const manifest: Manifest = { generator: "ferrule", files: files.map(({ path }) => path).sort(), api };
  return { path: manifestName, text: `${JSON.stringify(manifest, undefined, 2)}\n` };
}

/** Undefined for anything but a manifest. */
export function parseManifest(text: string | undefined): Manifest | undefined {
  try {
    const { generator, files, api } = JSON.parse(text ?? "");
    return generator === "ferrule" && Array.isArray(files) ? { generator, files, api: { ...api } } : undefined;
  } catch {
    return undefined;
  }
}
