import "../../support/toolchain.ts";
import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { openNameChannel } from "../../../src/tools/names/index.ts";
import { project } from "../../support/project.ts";

const TIMES =
  /\d+(?:\.\d+)?(?:e-\d+)? ?m?s\b| \(\d+ ?m?s\)|duration_ms:? [\d.]+|\d\d:\d\d:\d\d|, estimated .*|\(cached\)/g;
const withoutTimes = (text) => text.replace(TIMES, "").replace(/[ \t]+$/gm, "");

/** A project whose commands run with a name channel open. */
export function namedProject(runners, files, variables = {}) {
  const repo = project(files);
  const env = { ...repo.env, CI: "true", NO_COLOR: "1", ...variables };

  function run(command, { text = command, route = {}, scratchName = "run " } = {}) {
    const scratch = join(mkdtempSync(join(repo.home, scratchName)), "names");
    mkdirSync(scratch);
    const channel = openNameChannel({
      route: { calls: [], steps: [], scripts: [], programs: [], ...route },
      runners,
      text,
      env,
      root: repo.root,
      cwd: repo.root,
      scratch,
    });
    const { status, stdout, stderr } = repo.try(command, { env: channel.env });
    const report = channel.read({ pieces: () => [stdout, stderr] });
    const tests = report?.tests.map((test) => `${test.status} ${test.file}: ${test.name}`);
    return { status, stdout, stderr, report, tests, isComplete: report?.isComplete, unloaded: report?.unloaded };
  }

  /** Also asserts that the command ends and prints as it does by hand. */
  function runUnaltered(command, options?) {
    const visible = ({ status, stdout, stderr }) => [status, withoutTimes(stdout), withoutTimes(stderr)];
    const byHand = repo.try(command, { env });
    const hooked = run(command, options);
    expect(visible(hooked)).toEqual(visible(byHand));
    return hooked;
  }

  return { ...repo, run, runUnaltered };
}
