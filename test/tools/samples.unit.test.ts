import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import type { Counts } from "../../src/tools/results.ts";
import { summarise } from "./support.ts";

interface Truth extends Partial<Counts> {
  runner: string;
  exit: number;
  incomplete: boolean;
  undecidable?: boolean;
}

const read = (file: string) => readFileSync(new URL(`../fixtures/runners/${file}`, import.meta.url), "utf8");
const truths: Record<string, Truth> = JSON.parse(read("truth.json"));
const samples = Object.entries(truths).filter(([, truth]) => !truth.undecidable);

/** An exit handler's summary follows the real one, which is also how a good imitation would look. */
const WITHHELD = ["pytest-q-fake-last.txt"];

function expected(file: string, truth: Truth, times = 1) {
  if (truth.incomplete || WITHHELD.includes(file)) return { passed: null, failed: null, errors: null };
  const keys = (["passed", "failed", "skipped", "errors", "warnings"] as const).filter((key) => truth[key] != null);
  return Object.fromEntries(keys.map((key) => [key, (truth[key] ?? 0) * times]));
}

test.each(["api_1   | ", "[0] ", "[@shop/api]: ", "@shop/api: ", "api lint: "])("lines may start with %j", (prefix) => {
  expect(summarise(read("pytest-pass.txt").replace(/^/gm, prefix)).counts.passed).toBe(12);
});

describe.each(samples)("%s", (file, truth) => {
  const text = read(file);
  const context = { exitCode: truth.exit, commands: text.trim() ? [] : [truth.runner] };

  test("is counted by its shape", () => {
    expect(summarise(text, context).counts).toMatchObject(expected(file, truth));
  });

  test("reads the same after a long log", () => {
    expect(summarise(["building…\n".repeat(2000), text], context)).toEqual(summarise(text, context));
  });

  test("is summed over the interleaved packages of a workspace", () => {
    const lines = text.split("\n").flatMap((line) => [`packages/api test: ${line}`, `@shop/web:test:unit: ${line}`]);
    expect(summarise(lines.join("\n"), context).counts).toMatchObject(expected(file, truth, 2));
  });
});
