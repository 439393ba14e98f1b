import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.ts";
import type { FindingOf } from "../policy/findings.ts";
import { AGENT_HOSTS } from "./agents/all.ts";
import type { AgentHost } from "./agents/types.ts";
import { usualDeadlineMs } from "./stop.ts";

const DEADLINE = /--deadline[ =]["']?(\d+)/;

/** The stop hooks that would be cut off before checks of this length have run. */
export async function shortDeadlines(root: string, checksMs: number): Promise<FindingOf<"short-deadline">[]> {
  const findings: FindingOf<"short-deadline">[] = [];
  for (const host of AGENT_HOSTS.filter(({ settings }) => existsSync(join(root, settings.file)))) {
    const deadlineMs = await deadlineOf(root, host);
    if (deadlineMs < checksMs)
      findings.push({ kind: "short-deadline", path: host.settings.file, deadlineMs, checksMs });
  }
  return findings;
}

/** goalcheck's own deadline or the host's time-out, whichever comes first. Without a hook there is none. */
async function deadlineOf(root: string, { settings, protocol }: AgentHost): Promise<number> {
  const [{ readStopHook }, { readSettings }] = await Promise.all([
    import("./entries/stop-hook.ts"),
    import("./files.ts"),
  ]);
  try {
    const hook = readStopHook(readSettings(root, settings.file)?.trim() || "{}", settings);
    if (!hook) return Number.POSITIVE_INFINITY;
    const seconds = DEADLINE.exec(hook.command)?.[1];
    const ownMs = seconds === undefined ? usualDeadlineMs(protocol) : Number(seconds) * 1000;
    return Math.min(ownMs, hook.timeoutMs ?? protocol.defaultTimeoutMs);
  } catch (error) {
    if (error instanceof UserError) return Number.POSITIVE_INFINITY;
    throw error;
  }
}
