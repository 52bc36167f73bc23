import { writeAtomically } from "../src/toolchain/cache.js";
import { generatedDocs } from "./generated-docs.js";

for (const [path, text] of Object.entries(generatedDocs())) writeAtomically(path, text);
