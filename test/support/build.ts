import { execFileSync } from "node:child_process";
import type { TestProject } from "vitest/node";

/** Builds before every run, in watch mode too, so that no test drives a stale bundle. */
export default function setup(project: TestProject) {
  const build = () => void execFileSync(process.execPath, ["scripts/build.js"], { stdio: "inherit" });
  build();
  project.onTestsRerun(build);
}
