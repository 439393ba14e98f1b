import { calls, callsWith } from "../../calls.ts";
import { aboveArrow, linesAfter } from "../../problems/shapes.ts";
import { linter } from "../linter.ts";
import { CARGO_LOADS, CARGO_VALUED, RUST_ALLOW } from "./cargo.ts";

/** The notes under a complaint name its lint only the first time, but the link is always there. */
const LINK = /\/index\.html#(\w+)/;

export const clippy = linter("clippy", {
  rewrites: callsWith(["cargo"], ["--fix"]),
  isCalledBy: calls(["cargo"], { subcommands: ["clippy"], valued: CARGO_VALUED }),
  loads: ["**/{clippy,.clippy}.toml", ...CARGO_LOADS],
  mixed: [
    {
      file: "Cargo.toml",
      keys: [["lints"], ["workspace", "lints"], ["workspace", "default-members"], ["workspace", "exclude"]],
    },
  ],
  complaint: (lines, at) =>
    aboveArrow(lines, at).map((problem) => {
      const lint = LINK.exec(linesAfter(lines, at, (line) => line !== "").join("\n"))?.[1];
      return lint ? { ...problem, rule: `clippy::${lint}` } : problem;
    }),
  suppression: { files: ["**/*.rs"], marker: RUST_ALLOW },
});
