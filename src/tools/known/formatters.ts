import type { Call } from "../../shell/types.ts";
import { calls, callsWith } from "../calls.ts";

export const ONLY_REPORTS = ["--check", "--check-only", "--diff", "--dry-run"];

/** The calls that rewrite sources, of tools of which goalcheck knows nothing else. */
export const FORMATTERS: ((call: Call) => boolean)[] = [
  callsWith(["gofmt", "goimports", "gofumpt", "golines", "shfmt"], ["-w", "--write"]),
  callsWith(["clang-format", "autopep8", "autoflake", "yapf", "docformatter", "swift-format"], ["-i", "--in-place"]),
  callsWith(["stylelint", "markdownlint", "markdownlint-cli2", "clang-tidy", "swiftlint", "standardrb"], ["--fix"]),
  callsWith(["next", "ng", "deno", "ts-standard", "semistandard", "knip"], ["--fix"]),
  callsWith(["ktlint"], ["-F", "--format"]),
  calls(["isort", "pyupgrade", "stylua", "swiftformat", "scalafmt", "oxfmt", "phpcbf", "pint", "lint-staged"], {
    unless: ONLY_REPORTS,
  }),
  calls(["go", "cargo", "deno", "dprint", "zig", "terraform", "tofu", "forge", "taplo", "php-cs-fixer"], {
    subcommands: ["fmt", "fix"],
    unless: [...ONLY_REPORTS, "-check"],
  }),
  calls(["dotnet", "mix", "dart", "crystal", "gleam", "buf"], {
    subcommands: ["format"],
    unless: [...ONLY_REPORTS, "--verify-no-changes", "--check-formatted"],
  }),
  calls(["pre-commit", "prek", "lefthook"], { subcommands: ["run"] }),
];
