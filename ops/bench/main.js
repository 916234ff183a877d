import { cpus } from "node:os";
import { features, soak } from "./features.js";
import { feishu } from "./feishu.js";
import { life } from "./life.js";
import { targets } from "./targets.js";

const parts = { targets, feishu, features, life, soak };
const asked = process.argv.slice(2);
console.log(`${cpus().length} cores of ${cpus()[0].model}`);
for (const name of asked.length ? asked : ["targets", "feishu", "features", "life"]) await parts[name]();
