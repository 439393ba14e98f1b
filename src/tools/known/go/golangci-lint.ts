import { calls, callsWith } from "../../calls.ts";
import { linter } from "../linter.ts";

export const golangciLint = linter("golangci-lint", {
  rewrites: (call) =>
    callsWith(["golangci-lint"], ["--fix"])(call) || calls(["golangci-lint"], { subcommands: ["fmt"] })(call),
  isCalledBy: calls(["golangci-lint"], { subcommands: ["run"] }),
  loads: ["**/.golangci.{yml,yaml,toml,json}"],
  references: { flags: ["-c"] },
  suppression: {
    files: ["**/*.go"],
    marker: /^\/\/ ?(nolint(?::[\w-]+(?:, ?[\w-]+)*|(?=\s*(?:\/\/|$)))|lint:(?:file-)?ignore \S+)/,
  },
});
