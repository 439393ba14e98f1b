import { UserError } from "../../errors.ts";
import { commandsFrom } from "../../init/draft.ts";
import { type FoundCommand, findCommands } from "../../init/projects.ts";
import { checksOf } from "../../lock/lock.ts";
import type { Profile } from "../../lock/schema.ts";
import { reportedFiles } from "../../policy/evidence.ts";
import { isCheckScript } from "../../protect/conventions.ts";
import { profileFor } from "../../protect/profile.ts";
import { listProtected, watchedGlobs } from "../../protect/protection.ts";
import type { Files } from "../../repo/files.ts";
import { isInstalled } from "../../run/programs.ts";
import type { Route } from "../../shell/types.ts";
import { withParsers } from "../../source/index.ts";
import type { BaseRun } from "../../state/guarding.ts";
import { runnersNamed, runnersOn } from "../../tools/index.ts";
import { traceRoute } from "../../tools/tasks/trace.ts";
import type { LockedGoal } from "../goals/known-goals.ts";
import { placeOf } from "../project-folder.ts";
import type { Session } from "../session.ts";
import type { PlannedCheck } from "./documents.ts";
import { asGoal, termsFor } from "./lock.ts";
import { filesAtBase, type Look } from "./look.ts";

export class NoCommand extends UserError {}

/** What a guard runs and protects. All of it is read from the base's files, so the work has no say in it. */
export interface Plan extends Look {
  files: Files;
  checks: PlannedCheck[];
  /** No earlier run of the base counts. */
  isFresh: boolean;
}

export async function planFor(
  session: Session,
  look: Look,
  { commands: given = [], fresh = false }: { commands?: string[]; fresh?: boolean },
): Promise<Plan> {
  const files = await filesAtBase(session, look);
  const checks: PlannedCheck[] = [];
  for (const check of checksOf(termsFor(commandsFor(session, look, files, given)))) {
    const route = traceRoute(check.command, check.folder, files);
    checks.push({ check, route, profile: await profileAtBase({ ...look, files }, route, null) });
  }
  return { ...look, files, checks, isFresh: fresh };
}

function commandsFor({ cwd }: Session, { base }: Look, files: Files, given: string[]): FoundCommand[] {
  const { folder } = placeOf(cwd);
  if (given.length > 0) return commandsFrom(given).map((command) => ({ command: checked(command), folder }));
  const found = findCommands(files, folder, isInstalled);
  if (found.length > 0) return found;
  throw new NoCommand(
    `No test command was found in this project, as it stood at ${base.name}.`,
    'Name one: `goalcheck guard "./check.sh"`. For a hook to find it, commit it as the `test` script of package.json or the `test` target of a Makefile.',
  );
}

function checked(command: string): string {
  if (command !== "" && !command.startsWith("-")) return command;
  throw new UserError(`"${command}" is not a command.`, "Run `goalcheck guard --help` to see what it takes.");
}

/** A run at the base may show runners and test files that reading the command does not. */
export async function profileAtBase(
  { files, versions }: Pick<Plan, "files" | "versions">,
  route: Route,
  seen: BaseRun | null,
): Promise<Profile> {
  const runners = [...new Set([...runnersOn(route), ...runnersNamed(seen?.runners ?? [])])];
  const sources = { route, runners, reported: reportedFiles(seen?.baseline), paths: [...versions.keys()], files };
  const profile = await withParsers(() => profileFor(sources));
  // Nothing is frozen here, so an edit to a check script gets a ruling as one to a setting does.
  return { ...profile, files: [...new Set([...profile.files, ...route.scripts.filter(isCheckScript)])] };
}

/** The goal that holds the tree to the base on these checks. */
export async function goalFor({ base, ignored, versions, files }: Plan, checks: PlannedCheck[]): Promise<LockedGoal> {
  const terms = termsFor(checks.map(({ check }) => check));
  const profiles = checks.map(({ profile }) => profile);
  const inventory = { ignored: new Set<string>(), onlyGuarded: [], scripts: [], ownFiles: [], linkTargets: () => [] };
  const lists = await withParsers(() => listProtected(terms, profiles, { ...inventory, versions, files }));
  const byCheck = Object.fromEntries(checks.map(({ check, profile }) => [check.key, profile]));
  // What the base ignores is the owner's. A newer rule hides nothing that a runner would load.
  const ignore = [...ignored.now, ...watchedGlobs(profiles, []).map((glob) => `!/${glob}`), ...ignored.atBase];
  const protection = { ...lists, watched: [], probes: [], profiles: byCheck };
  return asGoal({ ...base, start: { ...base.start, ignore } }, terms, protection);
}
