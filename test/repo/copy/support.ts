import { withCopy } from "../../../src/repo/copy/index.ts";
import { openRepository } from "../../../src/repo/repository.ts";

export const file = (text, type = "file") => ({ bytes: Buffer.from(text), type });

/** Every name, link target, time and byte under a folder, git's own files included. */
export const fingerprint = (repo) =>
  repo.sh("find . -name __pycache__ -prune -o \\( -type f -exec cksum {} + \\) -o -print | sort");

/** Calls `use` with the copy and a way to run scripts in it, under the adapted environment. */
export function inCopy(repo, use, { ignored = "all", env = {} } = {}) {
  return withCopy(openRepository(repo.root), { ignored }, async (copy) => {
    const inside = repo.at(copy.root);
    const options = { env: copy.adapt({ ...repo.env, ...env }) };
    await use({
      ...inside,
      ...copy,
      sh: (script) => inside.sh(script, options),
      try: (script) => inside.try(script, options),
    });
  });
}
