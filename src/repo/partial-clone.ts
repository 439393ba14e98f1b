import { join } from "node:path";
import { UserError } from "../errors.ts";
import { plural } from "../text.ts";
import { askGit, FETCH_EVERYTHING } from "./git.ts";
import { listFolder } from "./read.ts";
import type { Repository } from "./repository.ts";

/**
 * A partial clone leaves old file contents on the remote. goalcheck fetches nothing, and must not take such a file for
 * one that never was. `names` are ids or `commit:path`, and git could not read them.
 */
export async function refuseUnfetched({ root, commonFolder }: Repository, names: string[]): Promise<void> {
  const isPartial = (): boolean =>
    listFolder(join(commonFolder, "objects/pack")).some((name) => name.endsWith(".promisor"));
  if (names.length === 0 || !isPartial()) return;
  const ids: string[] = [];
  for (const name of names) {
    const id = name.includes(":") ? await askGit(["rev-parse", "--verify", "-q", name], { cwd: root }) : name;
    if (id) ids.push(id);
  }
  if (ids.length === 0) return;
  const listing = await askGit(["rev-list", "--all", "--objects", "--missing=print", "--quiet"], { cwd: root });
  const unfetched = ids.filter((id) => listing?.includes(`?${id}`));
  if (unfetched.length === 0) return;
  const cause = `This is a partial clone, and it lacks ${plural(unfetched.length, "earlier file version")} that goalcheck has to read.`;
  throw new UserError(cause, FETCH_EVERYTHING);
}
