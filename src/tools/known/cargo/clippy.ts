import { calls, callsWith } from "../../calls.ts";
import { linter } from "../linter.ts";
import { CARGO_LOADS, CARGO_VALUED, RUST_ALLOW } from "./cargo.ts";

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
  suppression: { files: ["**/*.rs"], marker: RUST_ALLOW },
});
