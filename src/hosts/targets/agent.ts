import { parse as parseToml, TomlError } from "smol-toml";
import { UserError } from "../../errors.ts";
import type { AgentHost, OffSwitch } from "../agents/types.ts";
import { parseJsonTree } from "../entries/json-tree.ts";
import { SKILL_FILE } from "../entries/skill.ts";
import { stopHookEntry } from "../entries/stop-hook.ts";
import { readSettings } from "../files.ts";
import { fileSite, type Target } from "./target.ts";

export function agentTarget(host: AgentHost): Target {
  const { name, signs, settings, skillFolder, approval } = host;
  return {
    name,
    signs,
    skillFile: `${skillFolder}/${SKILL_FILE}`,
    sites: async ({ root }) => [fileSite(root, settings.file, stopHookEntry(settings), () => obstacle(root, host))],
    advice: approval,
  };
}

function obstacle(root: string, { settings, offSwitches }: AgentHost): string | null {
  const { comments } = parseJsonTree(readSettings(root, settings.file) ?? "{}", settings.file);
  if (settings.refusesComments && comments.length > 0) return "the host skips a settings file that holds a comment";
  return offSwitches.map((offSwitch) => switchedOff(root, offSwitch)).find((problem) => problem !== null) ?? null;
}

function switchedOff(root: string, { files, keys, isOff }: OffSwitch): string | null {
  for (const file of files) {
    const value = keys.reduce((parent, key) => Object(parent)[key], readValues(root, file));
    if (value !== undefined) return isOff(value) ? `${keys.join(".")} in ${file} turns it off` : null;
  }
  return null;
}

/** A file that cannot be read switches nothing off. */
function readValues(root: string, file: string): unknown {
  try {
    const text = readSettings(root, file) ?? "";
    return file.endsWith(".toml") ? parseToml(text) : JSON.parse(parseJsonTree(text, file).code);
  } catch (error) {
    if (error instanceof UserError || error instanceof TomlError) return undefined;
    throw error;
  }
}
