import { expect, test } from "vitest";
import { AGENT_HOSTS } from "../../src/hosts/agents/all.ts";
import { stopHookEntry } from "../../src/hosts/entries/stop-hook.ts";
import { goal, project } from "../support/project.ts";
import { install, PAYLOADS, payloadOf } from "./support.ts";

const GOAL = goal("`cat answer.txt` → `42`", "Only: `answer.txt`");
const REASON = expect.stringContaining("answer.txt");
const BLOCKS = { cursor: { followup_message: REASON }, antigravity: { decision: "continue", reason: REASON } };

test.each(PAYLOADS)("%s: the installed command blocks red work and allows finished work", (name) => {
  const host = AGENT_HOSTS.find((candidate) => name.startsWith(candidate.name));
  const repo = project({ "GOAL.md": GOAL, "docs/a.md": "" }).freeze();
  install(repo, host.name);
  const command = stopHookEntry(host.settings).find(repo.read(host.settings.file));
  function reply(fields) {
    const input = payloadOf(name, fields).replaceAll('"/repo"', JSON.stringify(repo.root));
    return JSON.parse(repo.at("docs").sh(command, { input }).split("\n").at(-1));
  }

  expect(reply({})).toEqual(BLOCKS[host.name] ?? { decision: "block", reason: REASON });
  repo.write({ "answer.txt": "42\n" });
  const { systemMessage: _, ...rest } = reply({ timestamp: 1, generation_id: "next" });
  expect(rest).toEqual({});
});

test("a worker's own edit to the settings is still out of scope", () => {
  const repo = project({ "GOAL.md": GOAL }).freeze();
  const file = ".claude/settings.json";
  install(repo, "claude", "github");
  repo.write({ "answer.txt": "42\n" });
  expect(repo.verify().verdict).toBe("done");
  repo.write({ [file]: repo.read(file).replace("{", '{ "disableAllHooks": true,') });
  expect(repo.verify()).toMatchObject({ verdict: "not-done", findings: [{ path: file }] });
});

test("a damaged lock does not keep the hook from being installed", () => {
  const repo = project({ "GOAL.md": GOAL }).freeze();
  repo.write({ "GOAL.lock.json": "{" });
  expect(install(repo, "claude")).toContain("created");
});
