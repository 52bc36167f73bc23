import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder of ferrule's package.json. This file and the bundles in dist/ all lie one level below it. */
export const installation: string = dirname(dirname(fileURLToPath(import.meta.url)));
