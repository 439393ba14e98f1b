import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { UserError } from "../../errors.ts";
import { askGit, git } from "../../repo/git.ts";
import type { Repository } from "../../repo/repository.ts";
import { MANAGER_CONFIGS, type ManagerConfig } from "../entries/manager-configs.ts";
import { shellHookEntry } from "../entries/shell-hook.ts";
import { isExecutable, nameOf, readBytes } from "../files.ts";
import { hookSite } from "./hook-site.ts";
import { managerSite } from "./manager-site.ts";
import { fileSite, type Site, type Target } from "./target.ts";

/** What the hook that each manager generates says about itself. */
const SIGNATURES: Record<ManagerConfig["manager"], RegExp> = {
  lefthook: /lefthook/i,
  "pre-commit": /pre-commit\.com|hook-impl|pre-commit run|\bprek\b/,
};

/** How `git config --show-scope` starts a setting that is not the user's or the system's. */
const SET_IN_REPOSITORY = /^(?:local|worktree)\t/;

export const gitTarget: Target = { name: "git", signs: [".git"], skillFile: null, sites, advice: null };

/** A manager in use comes first. One that is not set up in this clone yet comes next, since it would replace a plain hook. */
async function sites(repository: Repository): Promise<[Site, ...Site[]]> {
  const { root } = repository;
  const [path, setting] = await Promise.all([
    git(["rev-parse", "--git-path", "hooks"], { cwd: root }),
    askGit(["config", "--show-scope", "core.hooksPath"], { cwd: root }),
  ]);
  const folder = resolve(root, path.trimEnd());
  const hook = join(folder, "pre-commit");
  const isHusky = basename(folder) === "_" && (basename(dirname(folder)) === ".husky" || existsSync(join(folder, "h")));
  const script = isHusky ? join(dirname(folder), "pre-commit") : hook;
  const runs = isExecutable(hook) ? (readBytes(root, script)?.toString() ?? "") : "";

  const managers = MANAGER_CONFIGS.filter(({ file }) => existsSync(join(root, file))).map((config) => {
    const isActive = SIGNATURES[config.manager].test(runs);
    return { isActive, site: managerSite(root, config, isActive) };
  });
  const active = managers.filter(({ isActive }) => isActive).map(({ site }) => site);
  const waiting = managers.filter(({ isActive }) => !isActive).map(({ site }) => site);
  const hasHusky = existsSync(join(root, ".husky")) && dirname(script) !== join(root, ".husky");
  if (hasHusky) waiting.unshift(huskySite(root, ".husky/pre-commit", false));

  const own = isHusky
    ? huskySite(root, nameOf(root, script), isExecutable(hook))
    : plainSite(repository, hook, setting);
  const isChosen = isHusky || SET_IN_REPOSITORY.test(setting ?? "") || shellHookEntry.find(runs) !== null;
  const [first = own, ...rest] = isChosen ? [...active, own, ...waiting] : [...active, ...waiting, own];
  const standard = join(repository.commonFolder, "hooks/pre-commit");
  return setting === null || hook === standard ? [first, ...rest] : [first, ...rest, bypassedSite(root, standard)];
}

function bypassedSite(root: string, hook: string): Site {
  return { ...hookSite(root, nameOf(root, hook)), problem: () => "core.hooksPath points git at another folder" };
}

function huskySite(root: string, file: string, isSetUp: boolean): Site {
  return fileSite(root, file, shellHookEntry, () =>
    isSetUp ? null : "husky is not set up in this work tree; run `husky`",
  );
}

function plainSite({ root, commonFolder }: Repository, hook: string, setting: string | null): Site {
  const file = nameOf(root, hook);
  const isOutside = file === hook && !hook.startsWith(commonFolder);
  const isShared = isOutside && setting !== null && !SET_IN_REPOSITORY.test(setting);
  const site = hookSite(root, file);
  if (!isShared && dirname(hook) !== "/dev/null") return site;
  return {
    ...site,
    install() {
      if (site.find() !== null) return [];
      throw new UserError(
        `core.hooksPath is ${dirname(hook)}, which is not this repository's own.`,
        "Run `git config core.hooksPath .githooks` to give it a folder of hooks, or add `goalcheck gate` to the shared hook yourself.",
      );
    },
    remove: () => [],
  };
}
