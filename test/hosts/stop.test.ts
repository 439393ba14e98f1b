import { appendFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readStop } from "../../src/hosts/stop.ts";
import { scratchFolder } from "../support/project.ts";
import { PAYLOADS, payloadOf } from "./support.ts";

const stopOf = (name, fields) => readStop(payloadOf(name, fields));

test.each(PAYLOADS)("%s names its host, folder and session", (name) => {
  expect(stopOf(name)).toMatchObject({
    host: name.split("-")[0],
    folders: ["/repo"],
    session: expect.stringMatching(/^[\da-f-]{36}$/),
    wasBlocked: name.includes("after-block"),
    occasion: "stop",
  });
});

test.each([
  ["claude-first-stop", '{"decision":"block","reason":"why"}\n', '{"systemMessage":"note"}\n'],
  ["codex-first-stop", '{"decision":"block","reason":"why"}\n', '{"systemMessage":"note"}\n'],
  ["gemini-first-stop", '{"decision":"block","reason":"why"}\n', '{"systemMessage":"note"}\n'],
  ["copilot-first-stop", '{"decision":"block","reason":"why"}\n', '{"type":"progress","message":"note"}\n{}\n'],
  ["cursor-from-docs", '{"followup_message":"why"}\n', "{}\n"],
  ["antigravity-from-docs", '{"decision":"continue","reason":"why"}\n', "{}\n"],
])("%s is answered in its protocol", (name, block, allow) => {
  const stop = stopOf(name);
  expect([stop.block("why"), stop.allow("note"), stop.allow(null)]).toEqual([block, allow, "{}\n"]);
});

test("Copilot's twin calls are one stop, and the next stop is another", () => {
  const own = stopOf("copilot-first-stop");
  const twin = stopOf("copilot-via-claude-settings-first-stop", {
    session_id: own.session,
    timestamp: new Date(1798176071280),
  });
  expect(own.id).not.toBeNull();
  expect(twin.id).toBe(own.id);
  expect(stopOf("copilot-after-block").id).not.toBe(own.id);
});

test.each(["claude-after-block", "codex-after-block"])(
  "%s sent twice is told apart by the transcript alone",
  (name) => {
    const transcript_path = join(scratchFolder(), "transcript.jsonl");
    const id = () => stopOf(name, { transcript_path }).id;
    expect(id()).toBeNull();
    appendFileSync(transcript_path, "{}\n");
    const first = id();
    expect(id()).toBe(first);
    appendFileSync(transcript_path, "{}\n");
    expect(id()).not.toBe(first);
  },
);

test.each([
  ["cursor-from-docs", { status: "aborted" }],
  ["cursor-from-docs", { status: "error" }],
  ["antigravity-from-docs", { terminationReason: "USER_CANCELED" }],
])("%s with %j is aborted", (name, fields) => {
  expect(stopOf(name, fields).occasion).toBe("abort");
});

test.each([
  ["claude-first-stop", { permission_mode: "plan" }, "plan"],
  ["codex-first-stop", { permission_mode: "plan" }, "plan"],
  ["claude-first-stop", { background_tasks: [{ status: "completed" }, { status: "running" }] }, "wait"],
  ["claude-first-stop", { background_tasks: [{ status: "completed" }, { status: "failed" }] }, "stop"],
  ["antigravity-from-docs", { fullyIdle: false }, "wait"],
])("%s with %j is a call to %s", (name, fields, occasion) => {
  expect(stopOf(name, fields).occasion).toBe(occasion);
});

test.each([
  [
    { hook_event_name: "SessionStart" },
    { hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: "a" } },
  ],
  [{ sessionId: "s", source: "new" }, { additionalContext: "a" }],
  [{ hook_event_name: "sessionStart", cursor_version: "2" }, { additional_context: "a" }],
])("the start %j is briefed in its protocol", (payload, reply) => {
  const start = readStop(JSON.stringify(payload));
  expect([start.occasion, JSON.parse(start.brief("a"))]).toEqual(["start", reply]);
});

test.each([
  ["vscode", {}],
  ["qwen", { last_assistant_message: "Done." }],
])("%s gets a block that both it and its lookalike read", (host, fields) => {
  const stop = readStop(JSON.stringify({ hook_event_name: "Stop", timestamp: "2026-01-01T10:00:00Z", ...fields }));
  const block = { decision: "block", reason: "why" };
  expect(stop.host).toBe(host);
  expect(JSON.parse(stop.block("why"))).toEqual({ ...block, hookSpecificOutput: { hookEventName: "Stop", ...block } });
});

test.each(["", "{", "null", "[]", "7", '{"cwd":7,"session_id":{}}'])("%j gets Claude Code's protocol", (text) => {
  expect(readStop(text)).toMatchObject({ host: "claude", folders: [], session: null, id: null, wasBlocked: false });
});

test("no payload makes it throw", () => {
  const keys = fc.constantFrom("cwd", "timestamp", "stopReason", "turn_id", "conversationId", "cursor_version");
  const check = (payload) => void expect(readStop(JSON.stringify(payload)).allow(null)).toBe("{}\n");
  fc.assert(fc.property(fc.dictionary(keys, fc.jsonValue()), check), { seed: 1 });
});

test.each(["", " \n", "x".repeat(9000), "é".repeat(9000), `a${"😀".repeat(9000)}`])(
  "reason %# is never empty, too long or broken",
  (text) => {
    const { reason } = JSON.parse(readStop("").block(text));
    expect(reason).toMatch(/^[^\uFFFD]+$/);
    expect(Buffer.byteLength(reason)).toBeLessThanOrEqual(8000);
  },
);
