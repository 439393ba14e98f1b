import { calls } from "../../calls.ts";
import { inOneLine } from "../../problems/shapes.ts";
import { ONLY_REPORTS } from "../formatters.ts";
import { linter } from "../linter.ts";
import { CARGO_LOADS, CARGO_VALUED } from "./cargo.ts";

export const rustfmt = linter("rustfmt", {
  rewrites: calls(["rustfmt"], { unless: ONLY_REPORTS }),
  isCalledBy: (call) =>
    calls(["rustfmt"])(call) || calls(["cargo"], { subcommands: ["fmt"], valued: CARGO_VALUED })(call),
  loads: ["**/{rustfmt,.rustfmt}.toml", ...CARGO_LOADS],
  complaint: inOneLine(/^Diff in (.{1,300}\.rs)(?::| at line )\d+:$/, "is not formatted"),
  suppression: { files: ["**/*.rs"], marker: /^(#!?\[[^\]]*\brustfmt(?:::|_)skip[^\]]*\])/ },
});
