import type { Profile } from "../../lock/schema.ts";
import type { Replacement } from "../../policy/facts.ts";
import { isNamedAsTest } from "../../protect/conventions.ts";
import { globMatcher } from "../../repo/patterns.ts";
import type { Session } from "../session.ts";
import { readCurrent } from "../tree/versions.ts";

/**
 * For a run that saw the real tree and not the copy: the replaced files of which its pass says nothing. A test file
 * that has only gained lines is not among them, since all that it held has run.
 */
export function unseenEdits({ site }: Session, { loads }: Profile, files: Replacement[]): string[] {
  const isLoaded = globMatcher(loads);
  const hasOnlyGained = ({ path, content }: Replacement): boolean => {
    const now = readCurrent(site.repository.root, path)?.toString().split("\n") ?? [];
    let at = 0;
    return Buffer.from(content?.bytes ?? [])
      .toString()
      .split("\n")
      .every((line) => {
        at = line === "" ? at : now.indexOf(line, at) + 1;
        return line === "" || at > 0;
      });
  };
  return files
    .filter((file) => !isNamedAsTest(file.path) || isLoaded(file.path) || !hasOnlyGained(file))
    .map(({ path }) => path);
}
