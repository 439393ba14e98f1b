import { callsWith } from "../calls.ts";
import { linter } from "./linter.ts";

export const xo = linter("xo", {
  rewrites: callsWith(["xo"], ["--fix"]),
  loads: ["**/xo.config.*", "**/.xo-config", "**/.xo-config.*"],
  references: { keys: ["extends", "plugins"] },
  mixed: [{ file: "package.json", keys: [["xo"]] }],
});
