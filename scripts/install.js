// Lets the scripts work on a fresh clone, also when npm is installing that clone globally, as pre-commit does.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/.package-lock.json"))
  execSync("npm ci --ignore-scripts --include=dev --global=false", { stdio: "inherit" });
