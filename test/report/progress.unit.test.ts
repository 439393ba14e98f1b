import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createProgress } from "../../src/report/progress.ts";

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubEnv("TERM", "xterm").stubEnv("NO_COLOR", "1");
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

function watch(isTTY: boolean) {
  const writes: string[] = [];
  const stream = { isTTY, columns: 30, rows: 24, write: (text: string) => writes.push(text) };
  return { writes, progress: createProgress(stream as unknown as NodeJS.WriteStream) };
}

test("a terminal gets a line per step, cut to its width and erased at the end", () => {
  const { writes, progress } = watch(true);
  progress.report({ kind: "start", key: "a", label: "npm test" });
  progress.report({ kind: "start", key: "b", label: "python3 -m pytest -q tests/unit" });
  vi.advanceTimersByTime(2000);
  progress.report({ kind: "end", key: "b" });
  progress.stop();
  expect(writes.slice(-3)).toEqual([
    "\r\x1b[2A\x1b[J  ⠋ npm test  2s\n  ⠋ python3 -m pytest -q…  2s\n",
    "\r\x1b[2A\x1b[J  ⠋ npm test  2s\n",
    "\r\x1b[1A\x1b[J",
  ]);
  expect(vi.getTimerCount()).toBe(0);
});

test("a quick step draws nothing", () => {
  const { writes, progress } = watch(true);
  progress.report({ kind: "start", key: "a", label: "true" });
  progress.report({ kind: "end", key: "a" });
  vi.advanceTimersByTime(1000);
  expect(writes).toEqual([]);
});

test("a log hears only of long steps", () => {
  const { writes, progress } = watch(false);
  progress.report({ kind: "start", key: "a", label: "npm test" });
  vi.advanceTimersByTime(100_000);
  progress.stop();
  expect(writes).toEqual(["Still running after 30s: npm test\n", "Still running after 1m 30s: npm test\n"]);
});

test("a step that never ends does not keep the process alive", () => {
  vi.useRealTimers();
  const timers = () => process.getActiveResourcesInfo().filter((name) => name === "Timeout").length;
  const before = timers();
  const { progress } = watch(true);
  progress.report({ kind: "start", key: "a", label: "npm test" });
  expect(timers()).toBe(before);
  progress.stop();
});
