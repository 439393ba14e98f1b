import type { Silenceable } from "../../types.ts";
import { golangciLint } from "./golangci-lint.ts";

/** A build constraint that nothing meets takes a whole file from every `go` command. */
export const GO_BUILD: Silenceable = {
  suppression: {
    files: ["**/*.go"],
    marker: /^\/\/ ?((?:go:|\+)build +(?:ignored?|never|none|false|exclude|skip))\s*$/,
  },
};

/** For a generator, new or old, `//go:build ignore` is the convention. */
const PROGRAM = /^package main\b/m;

/** Whether a build constraint that is added to this source would hide it from a check. */
export function heedsBuildTags(
  { runners, programs }: { runners: string[]; programs: string[] },
  source: string,
): boolean {
  return (programs.includes("go") || runners.includes(golangciLint.name)) && !PROGRAM.test(source);
}
