import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, splitNul } from "../git.ts";
import type { Repository } from "../repository.ts";
import { copyVerbatim, listFolder } from "./entries.ts";

const SHARED_FILES = ["refs", "packed-refs", "reftable", "shallow", "info/exclude", "info/attributes"];
const OWN_FILES = ["HEAD", "ORIG_HEAD", "MERGE_HEAD", "index", "info/sparse-checkout"];

/** Settings that bear on what git reports. A remote keeps its branches and loses its address. */
const KEPT_SETTING =
  /^(?:core\.(?:repositoryformatversion|filemode|symlinks|ignorecase|precomposeunicode|autocrlf|eol|whitespace|quotepath|abbrev|excludesfile|attributesfile|sparsecheckout(?:cone)?)|extensions\.(?:objectformat|refstorage)|index\.sparse|user\.(?:name|email)|(?:filter|diff)\..+|branch\..+\.(?:remote|merge)|remote\..+\.fetch|submodule\..+\.active)$/;
const OWN_SCOPES = ["local", "worktree"];

const OVERRIDES: [string, string][] = [
  ["core.hooksPath", "/dev/null"],
  ["core.fsmonitor", "false"],
  // The copied files have the size and time that the index remembers, so git need not read them all again.
  ["core.checkStat", "minimal"],
  ["core.trustctime", "false"],
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
];

/** Makes a folder a repository of its own, which borrows the original's objects and shares nothing else. */
export async function copyGitFolder({ root, gitFolder, commonFolder }: Repository, copyRoot: string): Promise<void> {
  const listing = await git(["config", "--list", "--show-scope", "-z"], { cwd: root });
  const target = join(copyRoot, ".git");
  for (const folder of ["objects/info", "refs", "info"]) mkdirSync(join(target, folder), { recursive: true });

  const take = (folder: string, name: string): void =>
    copyVerbatim(Buffer.from(join(folder, name)), Buffer.from(join(target, name)));
  const indexParts = listFolder(gitFolder).flatMap(({ name }) => (name.startsWith("sharedindex.") ? name : []));
  for (const name of SHARED_FILES) take(commonFolder, name);
  for (const name of [...OWN_FILES, ...indexParts]) take(gitFolder, name);

  writeFileSync(join(target, "objects/info/alternates"), `${quote(join(commonFolder, "objects"))}\n`);
  writeFileSync(join(target, "config"), [...keptSettings(listing), ...OVERRIDES].map(formatSetting).join(""));
}

/** The listing alternates between a scope and a key with its value. */
function keptSettings(listing: string): [string, string][] {
  const fields = splitNul(listing);
  return fields.flatMap((field, index): [string, string][] => {
    const [key = "", ...lines] = field.split("\n");
    const isKept = index % 2 === 1 && OWN_SCOPES.includes(fields[index - 1] ?? "") && KEPT_SETTING.test(key);
    return isKept ? [[key, lines.length > 0 ? lines.join("\n") : "true"]] : [];
  });
}

function formatSetting([key, value]: [string, string]): string {
  const [section, ...rest] = key.split(".");
  const name = rest.pop();
  return `[${section}${rest.length > 0 ? ` ${quote(rest.join("."))}` : ""}]\n\t${name} = ${quote(value)}\n`;
}

function quote(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}
