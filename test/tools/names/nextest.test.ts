import { expect, test } from "vitest";
import { has } from "../../support/toolchain.ts";
import { summarise } from "../support.ts";
import { namedProject } from "./support.ts";

test.runIf(has("cargo", "cargo-nextest"))("nextest names every outcome, and an early exit is no pass", () => {
  const command = "cargo nextest run --no-fail-fast --retries 1";
  const { tests, stderr } = namedProject(["nextest"], {
    "Cargo.toml": '[package]\nname = "m"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": `#[cfg(test)] mod tests {
      #[test] fn sees_no_hook() { assert!(std::env::var("GOALCHECK_NAMES").is_err()) }
      #[test] fn fails() { panic!() }
      #[test] #[ignore] fn later() {}
      #[test] fn flaky() { assert!(std::fs::create_dir("tried").is_err()) }
      #[test] fn exits() { std::process::exit(0) }
    }`,
  }).run(command);
  expect(tests).toEqual([
    "failed src/lib.rs: tests > exits",
    "failed src/lib.rs: tests > fails",
    "passed src/lib.rs: tests > flaky",
    "skipped src/lib.rs: tests > later",
    "passed src/lib.rs: tests > sees_no_hook",
  ]);
  expect(summarise("", { stderr, commands: [command] }).counts).toMatchObject({ passed: 3, failed: 1, skipped: 1 });
});
