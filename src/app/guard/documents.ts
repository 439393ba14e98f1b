import type { Check } from "../../lock/lock.ts";
import type { Profile } from "../../lock/schema.ts";
import { cluesTo, isDocument } from "../../policy/prose.ts";
import { isSource } from "../../protect/file-types.ts";
import { roleFinder } from "../../protect/roles.ts";
import { runGit, splitNul } from "../../repo/git.ts";
import type { Route } from "../../shell/types.ts";
import { mayReadDocuments } from "../../tools/index.ts";
import type { Session } from "../session.ts";

export interface PlannedCheck {
  check: Check;
  route: Route;
  profile: Profile;
}

/** The checks whose result a change to these paths can bear on. That is all of them, unless each is a document. */
export async function checksAffectedBy<Planned extends PlannedCheck>(
  { site }: Session,
  paths: string[],
  checks: Planned[],
): Promise<Planned[]> {
  if (paths.length === 0) return [];
  if (!paths.every(isDocument)) return checks;
  async function filesWith(clues: string[]): Promise<string[] | null> {
    const search = ["grep", "--untracked", "-I", "-l", "-z", "-F", "-f", "-"];
    const { code, stdout } = await runGit(search, { cwd: site.repository.root, input: [...new Set(clues)].join("\n") });
    return code === 0 || code === 1 ? splitNul(stdout.toString()) : null;
  }
  const { inCode, anywhere } = cluesTo(paths);
  const [naming, matching] = await Promise.all([filesWith(inCode), filesWith(anywhere)]);
  if (!naming || !matching) return checks;

  return checks.filter(({ route, profile }) => {
    const findRole = roleFinder(profile);
    const words = route.calls.flatMap(({ args }) => args);
    const isNamed = words.some(
      (word) => anywhere.some((clue) => word.includes(clue)) || paths.some((path) => path.startsWith(word)),
    );
    const isRead = (path: string): boolean => isSource(path) || findRole(path).role !== "product";
    const readers = [...naming.filter((path) => isSource(path) || findRole(path).section === null), ...matching];
    return (
      mayReadDocuments(route) ||
      isNamed ||
      paths.some((path) => findRole(path).role !== "product") ||
      (profile.kind !== "lint" && readers.some(isRead))
    );
  });
}
