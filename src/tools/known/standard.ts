import { callsWith } from "../calls.ts";
import { linter } from "./linter.ts";

export const standard = linter("standard", {
  rewrites: callsWith(["standard"], ["--fix"]),
  mixed: [{ file: "package.json", keys: [["standard"]] }],
});
