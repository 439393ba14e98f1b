import { calls } from "../../calls.ts";
import type { Folder } from "../../folder.ts";
import { countsIn, on, type Rule, tests } from "../../summary/rules.ts";
import type { Tally } from "../../summary/tally.ts";
import type { Runner } from "../../types.ts";
import { cargoHook } from "./names.ts";

const RUNNING = /^running (\d+) tests?$/;
const TEST = /^test (.{1,400}?) \.\.\. (FAILED)?/;
const CAPTURED = /^---- (.{1,400}) stdout ----$/;
const RESULT = /^test result: (?:ok|FAILED)\. (\d+ passed; \d+ failed;.*)/;
const NO_SUBCOMMAND = /^error: no such (?:sub)?command: `([\w-]{1,100})`/m;

function rules(tally: Tally): Rule[] {
  let isHeard = false;

  function result(text: string): void {
    const count = countsIn(text);
    const total = count("passed", "failed", "ignored", "measured");
    const counts = tests({ passed: count("passed"), failed: count("failed"), skipped: count("ignored") });
    // Output is shown for failed tests, so a green result inside it is not the target's own.
    tally.offer(counts, ({ expected, seen }) => (total === expected && count("failed") >= seen ? "yes" : "no"));
    isHeard = true;
  }

  // Any script might print "running 3 tests".
  tally.onEnd = () => isHeard || tally.forget();

  return [
    on(RUNNING, (count) => tally.begin(Number(count))),
    on(TEST, (name, isFailed) => {
      isHeard = true;
      if (!isFailed || !tally.current) return;
      tally.current.seen = 1;
      tally.nameFailure(name);
    }),
    on(CAPTURED, (name) => tally.current?.seen === 0 && tally.nameFailure(name)),
    on(RESULT, result),
  ];
}

export const RUST_ALLOW = /^(#!?\[\s*(?:cfg_attr\([^\]]*)?\b(?:allow|expect)\s*\([^\]]*\])/;
export const NEXTEST_SETTINGS = ".config/nextest.toml";
export const CARGO_VALUED = ["--color", "--config", "-C", "-Z"];
export const CARGO_LOADS = ["**/.cargo/config", "**/.cargo/config.toml", "**/rust-toolchain", "**/rust-toolchain.toml"];

export function forWholeProject(folder: Folder, command: string): string[] {
  if (!folder.has("Cargo.toml")) return [];
  return [folder.text("Cargo.toml").includes("[workspace]") ? `${command} --workspace` : command];
}

export const cargo: Runner = {
  name: "cargo",
  kind: "tests",
  isCalledBy: calls(["cargo"], {
    subcommands: ["test", "t"],
    unless: ["--no-run", "--list"],
    valued: CARGO_VALUED,
  }),
  testFiles: ["**/tests/**/*.rs", "**/tests.rs"],
  loads: [...CARGO_LOADS, "build.rs", "{crates,packages}/*/build.rs", "**/snapshots/*.snap"],
  mixed: [
    {
      file: "Cargo.toml",
      keys: [
        ["package", "autotests"],
        ["package", "build"],
        ["lib", "test"],
        ["lib", "doctest"],
        ["lib", "harness"],
        ["test"],
        ["profile", "test"],
        ["workspace", "default-members"],
        ["workspace", "exclude"],
      ],
    },
  ],
  // src/target/ can be a module, so below the root only cargo's own folders are named.
  caches: [
    "/target/",
    "**/target/debug/",
    "**/target/release/",
    "**/target/tmp/",
    "**/target/CACHEDIR.TAG",
    "**/target/.rustc_info.json",
    "**/target/.rustdoc_fingerprint.json",
  ],
  names: { hook: cargoHook },
  inlineTests: { sources: "**/*.rs", mark: /#\[test\]/ },
  emptyTests: (titles) => ({
    path: "tests/work.rs",
    text: titles.map((title) => `#[test]\nfn ${title}() {}\n`).join(""),
  }),
  keepsGoing: "--no-fail-fast",
  detect: (folder) => (folder.has(NEXTEST_SETTINGS) ? [] : forWholeProject(folder, "cargo test")),
  missingPlugin: (errors) => NO_SUBCOMMAND.exec(errors)?.[1]?.replace(/^/, "cargo-"),
  reader: { cues: ["running ", "test result: "], rules },
  environment: () => ({
    RUST_TEST_NOCAPTURE: undefined,
    INSTA_UPDATE: undefined,
    INSTA_FORCE_PASS: undefined,
    UPDATE_EXPECT: undefined,
  }),
};
