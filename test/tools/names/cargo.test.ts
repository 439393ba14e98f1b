import { describe, expect, test } from "vitest";
import { has } from "../../support/toolchain.ts";
import { namedProject } from "./support.ts";

const MANIFEST = '[package]\nname = "m"\nversion = "0.1.0"\nedition = "2021"\n';
const cargo = (files) => namedProject(["cargo"], { "Cargo.toml": MANIFEST, "src/lib.rs": "", ...files });

describe.runIf(has("cargo"))("cargo", () => {
  test("names unit, integration and doc tests in a workspace", () => {
    const run = namedProject(["cargo"], {
      "Cargo.toml": '[workspace]\nmembers = ["m"]\nresolver = "2"\n',
      "m/Cargo.toml": MANIFEST,
      "m/src/lib.rs": `/// \`\`\`
        /// m::f();
        /// \`\`\`
        pub fn f() {}
        #[cfg(test)] mod tests { #[test] fn one() {} #[test] #[ignore = "far too\\nslow"] fn slow() {} }`,
      "m/tests/api.rs": "#[test] fn one() { panic!() } #[test] #[should_panic] fn panics() { panic!() }",
    }).run("cargo test --no-fail-fast", { scratchName: "run" });
    expect(run.tests).toEqual([
      "passed m/src/lib.rs: doc > f",
      "passed m/src/lib.rs: tests > one",
      "skipped m/src/lib.rs: tests > slow",
      "failed m/tests/api.rs: one",
      "passed m/tests/api.rs: panics",
    ]);
    expect([run.status, run.isComplete]).toEqual([101, true]);
  });

  test.each(["cargo test -q", "cargo test -q -- --nocapture 2>&1"])("leaves `%s` as it is", (command) => {
    const run = cargo({
      "Cargo.toml": `${MANIFEST}[[test]]\nname = "own"\nharness = false\n`,
      "src/lib.rs": '#[test] fn one() { eprintln!("{:?}", std::env::var("GOALCHECK_NAMES")); }',
      "tests/own.rs": 'fn main() { assert_eq!(std::env::args().filter(|a| a.contains("logfile")).count(), 0) }',
    }).runUnaltered(command);
    expect([run.status, run.tests, run.isComplete]).toEqual([0, ["passed src/lib.rs: one"], true]);
  });

  test("a printed pass followed by an exit is incomplete", () => {
    const run = cargo({
      "src/lib.rs": `#[test] fn one() {
        let text = b"test one ... ok\\n\\ntest result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out\\n";
        std::io::Write::write_all(&mut std::io::stdout(), text).unwrap();
        std::process::exit(0)
      }`,
    }).run("cargo test --lib");
    expect([run.status, run.tests, run.isComplete]).toEqual([0, [], false]);
  });

  test("an integration test that does not build is unloaded", () => {
    const run = cargo({ "tests/api.rs": "#[test] fn one() { m::absent() }" }).run("cargo test");
    expect(run.unloaded).toEqual(["tests/api.rs"]);
  });

  test("a configured runner is not displaced", () => {
    const run = cargo({
      ".cargo/config.toml": "[target.'cfg(unix)']\nrunner = \"env OWN=1\"\n",
      "src/lib.rs": '#[test] fn one() { std::env::var("OWN").unwrap(); }',
    }).run("cargo test --lib");
    expect([run.status, run.report]).toEqual([0, null]);
  });
});
