import { fileURLToPath } from "node:url";

/** The folder of ferrule's package.json. This file and the bundles in dist/ both lie one level below it. */
export const installation: string = fileURLToPath(new URL("..", import.meta.url));
