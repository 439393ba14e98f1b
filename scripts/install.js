// Lets `npm test` and `npm run demo` work on a fresh clone.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/.package-lock.json")) execSync("npm ci --ignore-scripts", { stdio: "inherit" });
