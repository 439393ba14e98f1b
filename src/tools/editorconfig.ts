import { posix } from "node:path";
import { type Files, readText } from "../repo/files.ts";
import { globMatcher } from "../repo/patterns.ts";
import { foldersUp } from "../shell/paths.ts";

/** The properties that the project's `.editorconfig` files give a path, in lower case. */
export function editorSettings(files: Files, path: string): Record<string, string> {
  let settings: Record<string, string> = {};
  for (const folder of foldersUp(posix.dirname(path)).toReversed()) {
    let section: "preamble" | "matching" | "other" = "preamble";
    for (const line of (readText(files, posix.join(folder, ".editorconfig")) ?? "").split("\n")) {
      const glob = /^\s*\[(.+)\]\s*$/.exec(line)?.[1];
      if (glob) section = matches(glob, posix.relative(folder, path)) ? "matching" : "other";
      const [, key, value] = /^\s*(\w+)\s*=\s*(\w+)/.exec(line.toLowerCase()) ?? [];
      if (section === "preamble" && key === "root" && value === "true") settings = {};
      if (section === "matching" && key && value) settings[key] = value;
    }
  }
  return settings;
}

function matches(glob: string, path: string): boolean {
  return globMatcher([glob.includes("/") ? glob.replace(/^\//, "") : `**/${glob}`])(path);
}
