import { createHash } from "node:crypto";
import { copyFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../digest.ts";
import { type GitOptions, git, splitNul } from "../git.ts";
import { type HashName, hashNameOf } from "../identity.ts";
import { parseRawDiff, RAW_DIFF, type RawChange } from "../objects.ts";
import { encodeNames } from "../raw-names.ts";
import { readIfThere } from "../read.ts";
import type { Repository } from "../repository.ts";
import { clearWayTo, draftOf, sweepDrafts, writeAtomically } from "../write.ts";
import { gitShell } from "./git-shell.ts";

/**
 * Git looks through a large tree several times faster than Node, but the user's index, attributes and settings can be
 * made to hide a change. So this is a git folder of our own, with an index of the base commit. It only says which files
 * need a closer look; a file gets off that list once `vouchFor` has recorded its ctime and inode.
 */
export interface StatIndex {
  /** The files that need a closer look, and `additions`. */
  list(ignoreRules: string[], letterCase: LetterCase): Promise<{ suspects: RawChange[]; additions: string[] }>;
  /** The files that the base does not have, under these ignore rules and no others. */
  additions(ignoreRules: string[], letterCase: LetterCase): Promise<string[]>;
  vouchFor(paths: string[]): Promise<void>;
}

type LetterCase = "heeded" | "ignored";

/** An index of the first format could name other contents than the base's. */
const FORMAT = 2;
const ATTRIBUTES = "* text=auto -ident -filter !working-tree-encoding !eol\n";
const SUSPECTS = ["diff-files", ...RAW_DIFF, "--ignore-submodules=untracked"];

export async function openStatIndex(
  repository: Repository,
  base: string,
  cacheFolder: string,
  ignoresRunBit = false,
): Promise<StatIndex> {
  const folder = join(cacheFolder, sha256([FORMAT, repository.root, base, ignoresRunBit].join("\0")).slice(0, 16));
  const index = join(folder, "index");
  const options = (indexFile: string): GitOptions => ({
    cwd: repository.root,
    env: {
      GIT_DIR: folder,
      GIT_WORK_TREE: repository.root,
      GIT_INDEX_FILE: indexFile,
      GIT_OBJECT_DIRECTORY: join(repository.commonFolder, "objects"),
      // A file that is never made. Git for Windows refuses the null device.
      GIT_CONFIG_GLOBAL: join(folder, "no-config"),
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_CONFIG_COUNT: "0",
    },
  });

  // Edits go to a draft, so that runs side by side, or one that is killed, never leave the index locked.
  async function rewrite(edit: (draft: string) => Promise<unknown>): Promise<void> {
    const draft = draftOf(index);
    try {
      await edit(draft);
      renameSync(draft, index);
    } finally {
      rmSync(draft, { force: true });
    }
  }

  let creation: Promise<void> | undefined;
  function create(): Promise<void> {
    creation ??= rewrite((draft) => {
      clearWayTo(cacheFolder, index);
      layOutGitFolder(cacheFolder, folder, base, ignoresRunBit);
      return git(["read-tree", base], options(draft));
    });
    return creation;
  }

  /** It is only a cache: one that git cannot read is made again. */
  async function ask(args: string[]): Promise<string> {
    return git(args, options(index)).catch(() => create().then(() => git(args, options(index))));
  }

  function additionsUnder(ignoreRules: string[], letterCase: LetterCase): string[] {
    const excludes = ignoreRules.map((rule) => `--exclude=${rule}`);
    const setting = letterCase === "ignored" ? ["-c", "core.ignoreCase=true"] : [];
    return [...setting, "ls-files", "-z", "--others", ...shorten(excludes, ignoreRules, folder)];
  }

  sweepDrafts(folder);
  if (!isWhole(readIfThere(index), hashNameOf(base))) await create();
  const askBoth = gitShell(options(index));
  return {
    async list(ignoreRules: string[], letterCase: LetterCase): ReturnType<StatIndex["list"]> {
      const question = additionsUnder(ignoreRules, letterCase);
      const [listed, changed] = await askBoth([question, SUSPECTS]);
      const [additions, suspects] = await Promise.all([listed ?? ask(question), changed ?? ask(SUSPECTS)]);
      return { additions: splitNul(additions), suspects: parseRawDiff(suspects) };
    },
    async additions(ignoreRules: string[], letterCase: LetterCase): Promise<string[]> {
      return splitNul(await ask(additionsUnder(ignoreRules, letterCase)));
    },
    async vouchFor(paths: string[]): Promise<void> {
      if (paths.length === 0) return;
      const input = encodeNames(`${paths.join("\0")}\0`);
      await rewrite(async (draft) => {
        copyFileSync(index, draft);
        await git(["update-index", "--info-only", "-z", "--stdin"], { ...options(draft), input });
        // What git found to hold something else, perhaps since a moment ago, goes back on the list.
        await git(["read-tree", "--reset", base], options(draft));
      }).catch(() => {
        // The files stay on the list, which costs time and nothing else.
      });
    },
  };
}

/** An index ends in its checksum, which git does not check: it would list what is left of a damaged one. */
function isWhole(index: Buffer | null, hashName: HashName): boolean {
  if (!index) return false;
  const length = hashName === "sha1" ? 20 : 32;
  return createHash(hashName).update(index.subarray(0, -length)).digest().equals(index.subarray(-length));
}

/** A command line holds only so much, and on Windows very little. */
function shorten(excludes: string[], rules: string[], folder: string): string[] {
  if (excludes.join(" ").length < 16_000) return excludes;
  const text = `${rules.join("\n")}\n`;
  const file = join(folder, `ignore-${sha256(text).slice(0, 16)}`);
  writeAtomically(file, text);
  return [`--exclude-from=${file}`];
}

function layOutGitFolder(cacheFolder: string, folder: string, base: string, ignoresRunBit: boolean): void {
  const config = [
    "[core]",
    "repositoryFormatVersion = 1",
    `fileMode = ${!ignoresRunBit && process.platform !== "win32"}`,
    `precomposeUnicode = ${process.platform === "darwin"}`,
    "safeCrlf = false",
    "[extensions]",
    `objectFormat = ${hashNameOf(base)}`,
  ];
  const files = {
    HEAD: "ref: refs/heads/none\n",
    config: `${config.join("\n")}\n`,
    "info/attributes": ATTRIBUTES,
    "refs/.keep": "",
  };
  for (const [name, content] of Object.entries(files)) {
    clearWayTo(cacheFolder, join(folder, name));
    writeAtomically(join(folder, name), content);
  }
}
