import { expect } from "vitest";

const payloadOf = (repo, more = {}) =>
  JSON.stringify({ hook_event_name: "Stop", session_id: "a", stop_hook_active: false, cwd: repo.root, ...more });

export function stop(repo, { args = [], payload = {}, env = {} } = {}) {
  const { status, stdout } = repo.run(["verify", "--hook", ...args], { input: payloadOf(repo, payload), env });
  expect(status).toBe(0);
  return JSON.parse(stdout);
}

export const BLOCKS = { decision: "block" };
export const says = (text: string) => ({ systemMessage: expect.stringContaining(text) });
