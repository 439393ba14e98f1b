import { calls } from "../../calls.ts";
import { linter } from "../linter.ts";
import { countedLines, tsc } from "../tsc.ts";
import { inDenoJson } from "./settings.ts";

const ERROR = /^(?:error: )?(TS\d+ \[ERROR\]: .*)/;
const COMPLAINT = /^(?:error: )?(TS\d+) \[ERROR\]: (.*)/;
const PLACE = /^ {4}at (.{1,400}):\d+:\d+$/;
/** The message may go on for some lines, and the code is shown before the place. */
const FURTHEST_PLACE = 50;

export const denoCheck = linter("deno check", {
  isCalledBy: calls(["deno"], { subcommands: ["check"] }),
  loads: ["**/tsconfig*.json"],
  mixed: inDenoJson("compilerOptions"),
  references: { flags: ["-c"] },
  suppression: tsc.suppression,
  complaint(lines, at) {
    const [, rule, message = ""] = COMPLAINT.exec(lines[at] ?? "") ?? [];
    if (!rule) return [];
    const place = lines.slice(at, at + FURTHEST_PLACE).find((line) => PLACE.test(line));
    return [{ file: PLACE.exec(place ?? "")?.[1] ?? ".", rule, message }];
  },
  reader: { cues: [" [ERROR]: "], rules: countedLines(ERROR) },
});
