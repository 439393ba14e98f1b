import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.ts";
import { applyChanges, withOriginal } from "../hosts/apply.ts";
import { skillEntry } from "../hosts/entries/skill.ts";
import { followLinks } from "../hosts/files.ts";
import { findBin } from "../hosts/program.ts";
import { hookStatuses } from "../hosts/status.ts";
import { TARGETS } from "../hosts/targets/all.ts";
import { githubTarget } from "../hosts/targets/github.ts";
import { type Change, fileSite, type Target } from "../hosts/targets/target.ts";
import { planCopy, planCopyRemoval } from "../hosts/vendor/copy.ts";
import { deadlineFor, type Wiring, wiringIn } from "../hosts/wiring.ts";
import { describeProject, type Project } from "../hosts/workflow/project.ts";
import { findCommands } from "../init/projects.ts";
import { diskFiles } from "../repo/disk-files.ts";
import { askGit } from "../repo/git.ts";
import { unignoredPaths } from "../repo/listing.ts";
import { findMainlines } from "../repo/refs.ts";
import { openRepository, type Repository } from "../repo/repository.ts";
import { realPath } from "../repo/spelling.ts";
import type { HookStatus } from "../report/views.ts";
import { LAUNCHER, VENDOR_FOLDER } from "../vendored.ts";
import { baselineMs } from "./baseline-time.ts";

const COPY = "vendor";
const COMMIT_THE_COPY = `Commit ${VENDOR_FOLDER}/ with the hooks. Any clone then has \`node ${LAUNCHER}\`.`;

export interface InstallOptions {
  cwd: string;
  /** With none: to install, those that the project uses; to remove, all. */
  targets: string[];
  dryRun?: boolean;
  remove?: boolean;
  /** Also put goalcheck itself into the repository, or take it out. */
  vendor?: boolean;
  /** Guard the work where no goal applies. Left out, each hook stays as it is in that. */
  guard?: boolean;
}

export interface TargetResult {
  target: string;
  changes: Change[];
  skill: Change[];
  /** Why the hook will not run as things stand. */
  problem: string | null;
  advice: string | null;
}

/** Plans every change before it makes one, so a file that is refused leaves all the others untouched. */
export async function install(options: InstallOptions): Promise<TargetResult[]> {
  const { cwd, targets: names, dryRun, remove = false, vendor = false, guard } = options;
  const repository = openRepository(cwd);
  const named = [...new Set(names)].map(targetNamed);
  const results = remove
    ? await planRemoval(repository, named.length > 0 ? named : TARGETS, vendor || named.length === 0)
    : await planInstall(repository, named.length > 0 ? named : usedTargets(repository), realPath(cwd), options);
  if (dryRun) return results;
  applyChanges(
    repository,
    results.flatMap(({ changes, skill }) => [...changes, ...skill]),
    remove,
  );
  return remove ? results : withProblems(repository, results, guard === true);
}

function targetNamed(name: string): Target {
  const target = TARGETS.find((candidate) => candidate.name === name);
  if (target) return target;
  const known = TARGETS.map((candidate) => candidate.name).join(", ");
  throw new UserError(`There is no target named "${name}".`, `Choose from ${known}.`);
}

function usedTargets({ root }: Repository): Target[] {
  return TARGETS.filter(({ signs }) => signs.some((sign) => existsSync(join(root, sign))));
}

async function planInstall(
  repository: Repository,
  targets: Target[],
  cwd: string,
  { vendor, guard }: InstallOptions,
): Promise<TargetResult[]> {
  const { root } = repository;
  const common: Wiring = {
    bin: vendor ? VENDOR_FOLDER : findBin(root, cwd),
    deadlineSeconds: deadlineFor(await baselineMs(repository)),
    project: targets.includes(githubTarget) ? await readProject(repository) : undefined,
  };
  const results = await Promise.all(
    targets.map(async (target) => {
      const [site] = await target.sites(repository);
      const skillFile = ownSkillFile(repository, target, targets);
      const wiring = { ...common, guards: guard ?? wiringIn(site.find() ?? "").guards };
      return {
        target: target.name,
        changes: site.install(wiring),
        skill: skillFile ? fileSite(root, skillFile, skillEntry).install(wiring) : [],
        problem: null,
        advice: target.advice,
      };
    }),
  );
  return vendor ? [copyResult(planCopy(root), COMMIT_THE_COPY), ...results] : results;
}

async function readProject(repository: Repository): Promise<Project> {
  const [paths, { remote, local }] = await Promise.all([unignoredPaths(repository), findMainlines(repository)]);
  return describeProject(paths, (remote ?? local)?.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, "") ?? null);
}

function copyResult(changes: Change[], advice: string | null): TargetResult {
  return { target: COPY, changes, skill: [], problem: null, advice };
}

async function planRemoval(repository: Repository, targets: Target[], vendor: boolean): Promise<TargetResult[]> {
  const wired = new Set((await hookStatuses(repository)).map(({ target }) => target));
  const staying = TARGETS.filter((target) => wired.has(target.name) && !targets.includes(target));
  const results = await Promise.all(
    targets.map(async (target) => {
      const sites = wired.has(target.name) ? await target.sites(repository) : [];
      const skillFile = ownSkillFile(repository, target, [...staying, ...targets]);
      return {
        target: target.name,
        changes: sites.flatMap((site) => site.remove()).map((change) => withOriginal(repository, change)),
        skill: skillFile ? fileSite(repository.root, skillFile, skillEntry).remove() : [],
        problem: null,
        advice: null,
      };
    }),
  );
  // A hook that stays may still need the copy.
  return vendor && staying.length === 0 ? [...results, copyResult(planCopyRemoval(repository.root), null)] : results;
}

/** Several hosts read one folder of skills, by its name or through a link. The file belongs to the first of them. */
function ownSkillFile({ root }: Repository, target: Target, targets: Target[]): string | null {
  const placeOf = ({ skillFile }: Target): string | null => skillFile && followLinks(join(root, skillFile));
  return targets.find((other) => placeOf(other) === placeOf(target)) === target ? target.skillFile : null;
}

async function withProblems(repository: Repository, results: TargetResult[], guard: boolean): Promise<TargetResult[]> {
  const statuses = await hookStatuses(repository);
  const copied = results.find(({ target }) => target === COPY);
  const ignored = copied && (await firstIgnored(repository, copied.changes));
  return results.map((result) => {
    if (result === copied)
      return { ...result, problem: ignored ? `git ignores ${ignored}, so no clone gets it` : null };
    const status = statuses.find(({ target }) => target === result.target);
    if (!status) return { ...result, problem: "the file was there already, and does not run goalcheck" };
    return { ...result, problem: status.problem ?? (guard ? guardProblem(status) : null) };
  });

  function guardProblem({ guards }: HookStatus): string | null {
    if (!guards) return "its call of goalcheck was written by hand, so add `--guard` to it by hand";
    const commands = findCommands(diskFiles(repository.root), ".", () => true);
    return commands.length > 0
      ? null
      : "no test command was found to guard with; `goalcheck guard` says how to give one";
  }
}

async function firstIgnored({ root }: Repository, changes: Change[]): Promise<string | undefined> {
  return (await askGit(["check-ignore", "--", ...changes.map(({ file }) => file)], { cwd: root }))?.split("\n")[0];
}
