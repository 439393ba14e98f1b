import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { hookStatuses } from "../../src/hosts/status.ts";
import { findRepository } from "../../src/repo/repository.ts";
import { ROOT } from "../support/project.ts";

const FIXTURES = join(ROOT, "test/fixtures/payloads");

export const PAYLOADS = readdirSync(FIXTURES).map((file) => file.replace(".json", ""));
export const payloadOf = (name, fields = {}) =>
  JSON.stringify({ ...JSON.parse(readFileSync(join(FIXTURES, `${name}.json`), "utf8")), ...fields });

/** Runs an install that has to succeed, and gives what it printed. */
export function install(repo, ...args) {
  const { status, stdout, stderr } = repo.run(["install", ...args]);
  expect(status, stderr).toBe(0);
  return stdout;
}

/** Every path with its mode, link and checksum, the hooks included. */
export const snapshot = (repo) =>
  repo.sh(`for path in $(find . .git/hooks -path ./.git -prune -o ! -name '*.sample' -print | sort); do
    ls -ld "$path" | cut -c1-10; echo "$path"; readlink "$path" || [ -d "$path" ] || cksum < "$path"
  done`);

export async function problems(repo) {
  for (const name of ["PATH", "GIT_CONFIG_GLOBAL"]) vi.stubEnv(name, repo.env[name]);
  onTestFinished(() => void vi.unstubAllEnvs());
  return (await hookStatuses(findRepository(repo.root))).map(({ problem }) => problem);
}

/** A PATH with Node, git and the system's tools, and no goalcheck. */
export function bareToolsPath(repo): string {
  repo.sh(`mkdir -p '${repo.home}/bare'; ln -sf "$(command -v node)" "$(command -v git)" '${repo.home}/bare'`);
  return `${repo.home}/bare:/usr/bin:/bin`;
}
