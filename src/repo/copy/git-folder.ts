import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { askGit, git, runGit, splitNul } from "../git.ts";
import { listFolder } from "../read.ts";
import { findRepository, type Repository } from "../repository.ts";
import { removeTree } from "../scratch.ts";
import { type Moves, repoint } from "./repoint.ts";
import { copyVerbatim } from "./verbatim.ts";

type Setting = [key: string, value: string];

const FOLDERS = ["objects/info", "refs", "info", "hooks", "logs/refs"];
const SHARED_FILES = [
  "refs",
  "packed-refs",
  "reftable",
  "shallow",
  "logs/refs/stash",
  "info/exclude",
  "info/attributes",
];
const OWN_FILES = ["HEAD", "ORIG_HEAD", "MERGE_HEAD", "FETCH_HEAD", "index", "logs/HEAD", "info/sparse-checkout"];

/** Settings that say where the owner's files are, or that have git fetch, push or tidy up by itself. */
const DROPPED_SETTING =
  /^(?:core\.(?:worktree|bare)|include(?:if)?\..+|extensions\.(?:worktreeconfig|partialclone|relativeworktrees)|remote\..+\.(?:promisor|partialclonefilter|pushurl)|lfs\.storage|maintenance\..+)$/;
const OWN_SCOPES = ["local", "worktree"];
const NO_PUSH = "/dev/null/goalcheck-pushes-nothing-from-a-copy";

const OVERRIDES: Setting[] = [
  ["core.hooksPath", "/dev/null"],
  ["core.fsmonitor", "false"],
  // The copied files have the size and time that the index remembers, so git need not read them all again.
  ["core.checkStat", "minimal"],
  ["core.trustctime", "false"],
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
];

/**
 * Makes the copy of a folder a repository of its own, which borrows the original's objects and shares nothing else.
 * One that git cannot open, being damaged or another user's, stays plain files.
 */
export async function copyGitFolder(root: string, copyRoot: string, moves: Moves): Promise<void> {
  const target = join(copyRoot, ".git");
  removeTree(target);
  const repository = findRepository(root);
  const listing = await runGit(["config", "--list", "--show-scope", "-z"], { cwd: root });
  const settings = ownSettings(listing.stdout.toString(), moves);
  if (repository?.root !== root || listing.code !== 0 || settings.length === 0) return;

  const { gitFolder, commonFolder } = repository;
  for (const folder of FOLDERS) mkdirSync(join(target, folder), { recursive: true });
  const take = (folder: string, name: string): void =>
    copyVerbatim(Buffer.from(join(folder, name)), Buffer.from(join(target, name)));
  const indexParts = listFolder(gitFolder).filter((name) => name.startsWith("sharedindex."));
  for (const name of SHARED_FILES) take(commonFolder, name);
  for (const name of [...OWN_FILES, ...indexParts]) take(gitFolder, name);

  writeFileSync(join(target, "objects/info/alternates"), `${quote(join(commonFolder, "objects"))}\n`);
  writeFileSync(join(target, "config"), [...settings, ...OVERRIDES].map(formatSetting).join(""));
  if (gitFolder !== commonFolder && existsSync(join(gitFolder, "reftable"))) await takeHead(repository, copyRoot);
}

/** The listing alternates between a scope and a key with its value. A remote can be read, and not pushed to. */
function ownSettings(listing: string, moves: Moves): Setting[] {
  const fields = splitNul(listing);
  return fields.flatMap((field, index): Setting[] => {
    const [key = "", ...lines] = field.split("\n");
    if (index % 2 === 0 || !OWN_SCOPES.includes(fields[index - 1] ?? "") || DROPPED_SETTING.test(key)) return [];
    const setting: Setting = [key, lines.length > 0 ? repoint(lines.join("\n"), moves) : "true"];
    return /^remote\..+\.url$/.test(key) ? [setting, [key.replace(/url$/, "pushurl"), NO_PUSH]] : [setting];
  });
}

/** With reftable, HEAD is no file, and the table that all work trees share holds that of the main one. */
async function takeHead({ root }: Repository, copyRoot: string): Promise<void> {
  const branch = await askGit(["symbolic-ref", "-q", "HEAD"], { cwd: root });
  const detach = async (): Promise<string[]> => {
    const commit = await git(["rev-parse", "HEAD"], { cwd: root });
    return ["update-ref", "--no-deref", "HEAD", commit.trim()];
  };
  await git(branch ? ["symbolic-ref", "HEAD", branch] : await detach(), { cwd: copyRoot });
}

function formatSetting([key, value]: Setting): string {
  const [section, ...rest] = key.split(".");
  const name = rest.pop();
  return `[${section}${rest.length > 0 ? ` ${quote(rest.join("."))}` : ""}]\n\t${name} = ${quote(value)}\n`;
}

function quote(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}
