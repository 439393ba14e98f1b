import { UserError } from "../errors.ts";
import { AGENT_HOSTS } from "./agents/all.ts";
import { type Entry, withUnixLineEnds } from "./entries/entry.ts";
import { parseJsonTree } from "./entries/json-tree.ts";
import { MANAGER_CONFIGS } from "./entries/manager-configs.ts";
import { isShellScript, shellHookEntry } from "./entries/shell-hook.ts";
import { SKILL_FILE, skillEntry } from "./entries/skill.ts";
import { stopHookEntry } from "./entries/stop-hook.ts";
import { WORKFLOW_FILE, workflowEntry } from "./entries/workflow.ts";
import { wiringIn } from "./wiring.ts";

/** Hooks live in any folder that git is told of, or are linked to from there. */
const HOOK_SCRIPT = /(?:^|\/)pre-commit(?:\.sh|\.bash)?$/;

/** Whether `install` may write to this path, taken from the repository's root. */
export function isInstallPath(path: string): boolean {
  return entriesAt(path).length > 0;
}

/**
 * Whether two versions of a file differ only by goalcheck's own entry having been added or updated.
 * It installs into the earlier version again, and compares. Null stands for no file.
 */
export function isOnlyInstallChange(path: string, before: string | null, after: string | null): boolean {
  return after !== null && entriesAt(path).some((entry) => isOnlyEntry(entry, path, before, after));
}

function isOnlyEntry(entry: Entry, path: string, before: string | null, after: string): boolean {
  if (entry.isUnedited) return entry.isUnedited(after) && (before === null || entry.isUnedited(before));
  if (entry === shellHookEntry && !isShellScript(before ?? "")) return false;
  try {
    const found = entry.find(after);
    return found !== null && essenceOf(path, entry.add(before, wiringIn(found))) === essenceOf(path, after);
  } catch (error) {
    if (error instanceof UserError || error instanceof RangeError) return false;
    throw error;
  }
}

function entriesAt(path: string): Entry[] {
  if (HOOK_SCRIPT.test(path)) return [shellHookEntry];
  if (path === WORKFLOW_FILE) return [workflowEntry];
  if (`/${path}`.endsWith(`/skills/${SKILL_FILE}`)) return [skillEntry];
  const settings = AGENT_HOSTS.find((host) => host.settings.file === path)?.settings;
  // The first release wrote no start hook.
  if (settings) return [settings, { ...settings, startKeys: undefined }].map(stopHookEntry);
  return MANAGER_CONFIGS.filter(({ file }) => file === path).map(({ entry }) => entry);
}

/** A formatter, or the host itself, may have laid the settings out anew. */
function essenceOf(path: string, text: string): string {
  if (!path.endsWith(".json")) return withUnixLineEnds(text);
  const { code, comments } = parseJsonTree(text, path);
  return JSON.stringify([JSON.parse(code), comments.map(withUnixLineEnds)]);
}
