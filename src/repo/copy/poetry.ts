import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../../run/types.ts";
import { homeFolder } from "../home.ts";
import { listEntries } from "./entries.ts";

/** Poetry finds a project's environment by a digest of the project's path, and so would find none for the copy. */
export function findPoetryEnvironment(root: string, env: Environment): string | undefined {
  if (!existsSync(join(root, "poetry.lock")) || existsSync(join(root, ".venv"))) return undefined;
  const path = process.platform === "win32" ? root.toLowerCase() : root;
  const digest = createHash("sha256").update(path).digest("base64url").slice(0, 8);
  const folder = env.POETRY_VIRTUALENVS_PATH ?? join(env.POETRY_CACHE_DIR ?? defaultCache(env), "virtualenvs");
  const found = listEntries(folder).findLast(({ name }) => name.includes(`-${digest}-py`));
  return found && join(folder, found.name);
}

function defaultCache(env: Environment): string {
  if (process.platform === "darwin") return join(homeFolder(), "Library/Caches/pypoetry");
  if (process.platform === "win32") return join(env.LOCALAPPDATA ?? homeFolder(), "pypoetry/Cache");
  return join(env.XDG_CACHE_HOME ?? join(homeFolder(), ".cache"), "pypoetry");
}
