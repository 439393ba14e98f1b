import { existsSync, mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import type { Terms } from "../../goal/types.ts";
import { type Check, checkKey } from "../../lock/lock.ts";
import { type Evidence, exitCodeOf, withReportedCounts } from "../../policy/evidence.ts";
import { isCheckCall } from "../../protect/check-calls.ts";
import type { Copy } from "../../repo/copy/index.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { runCommand, trimLogs } from "../../run/command.ts";
import { isInspection } from "../../shell/inspection.ts";
import { newLogFolder } from "../../state/logs.ts";
import { shellQuote } from "../../text.ts";
import { cleanEnvironment, readSummary, reuseInstalledBytecode, runnersOn } from "../../tools/index.ts";
import { openNameChannel } from "../../tools/names/index.ts";
import { traceRoute } from "../../tools/tasks/trace.ts";
import type { Session } from "../session.ts";

const DEFAULT_TIMEOUT_MS = 30 * 60_000;
const LAST_MOMENT_MS = 5000;

export interface RunOptions {
  /** A throwaway copy to run in, in place of the session's site. */
  copy?: Copy;
  /** Runners to ask for names, besides those that reading the command shows. */
  runners?: string[];
  label?: string;
  /** What the command leaves in the background lives until then. */
  keepUntil?: AbortSignal;
  /** It still gets a moment to run when the session has been interrupted. */
  outlastsAbort?: boolean;
}

/** Runs the commands of one goal, each under the goal's caps and with its own log. */
export interface Executor {
  run(check: Check, options?: RunOptions): Promise<Evidence>;
}

/** The output of a run can be read for as long as `use` lasts. After that, long logs are cut. */
export async function withExecutor<T>(
  session: Session,
  { caps }: Terms,
  scratch: string,
  use: (executor: Executor) => Promise<T>,
): Promise<T> {
  const logFolders: string[] = [];
  const inherited = { ...process.env };
  const warmed = new Set<string>();
  let logs: string | null | undefined;

  function nextLogFolder(): string {
    logs ??= newLogFolder(session.store);
    const folder = join(logs ?? scratch, `log-${logFolders.length + 1}`);
    mkdirSync(folder, { recursive: true });
    logFolders.push(folder);
    return folder;
  }

  async function run(check: Check, { copy, runners = [], keepUntil, outlastsAbort }: RunOptions): Promise<Evidence> {
    const { site } = session;
    const root = copy?.root ?? site.repository.root;
    const cwd = join(root, check.folder);
    const route = traceRoute(check.command, check.folder, diskFiles(root));
    const own = isInspection(route) && runners.length === 0 ? scratch : mkdtempSync(join(scratch, "run-"));
    // A copy's files are rewritten between runs, perhaps within one second, so it shares no cache with any other run.
    const cache = copy ? own : scratch;
    const cleaned = site.adapt(cleanEnvironment(inherited, { route, scratch: cache }));
    if (!isInspection(route) && !warmed.has(cache)) {
      warmed.add(cache);
      reuseInstalledBytecode(cleaned, { root, scratch: cache });
    }
    const names = openNameChannel({
      route,
      runners: [...new Set([...runners, ...runnersOn(route).map(({ name }) => name)])],
      text: check.criteria.map(({ text }) => text).join("\n"),
      env: copy ? copy.adapt(cleaned) : cleaned,
      root,
      cwd,
      scratch: own,
    });

    const limits = check.criteria.flatMap(({ timeoutMs }) => timeoutMs ?? []);
    const logFolder = nextLogFolder();
    const execution = await runCommand({
      // A folder that the work has yet to make fails its criterion, in the shell's own words.
      ...(existsSync(cwd)
        ? { command: check.command, cwd }
        : { command: `cd -- ${shellQuote(check.folder)}`, cwd: root }),
      isCheck: isCheckCall,
      env: names.env,
      logFolder,
      timeoutMs: limits.length > 0 ? Math.min(...limits) : (caps.timeoutMs ?? DEFAULT_TIMEOUT_MS),
      memoryBytes: caps.memoryBytes,
      signal: outlastsAbort && session.signal?.aborted ? AbortSignal.timeout(LAST_MOMENT_MS) : session.signal,
      keepUntil,
    });
    if (execution.ending.kind === "aborted") session.signal?.throwIfAborted();

    const report = names.read(execution.output);
    const summary = readSummary(execution.output, { route, exitCode: exitCodeOf(execution) ?? 1 });
    // A verdict is read elsewhere, and after the copy is gone, so its paths are taken from the root.
    const shorten = (text: string): string => text.replaceAll(`file://${root}/`, "").replaceAll(`${root}/`, "");
    return {
      ...execution,
      tail: shorten(execution.tail),
      route,
      report,
      summary: withReportedCounts({ ...summary, failures: summary.failures.map(shorten) }, report),
      log: logs ? logFolder : null,
    };
  }

  try {
    return await use({
      run: (check, options = {}) => session.during(options.label ?? check.command, () => run(check, options)),
    });
  } finally {
    for (const folder of logFolders) trimLogs(folder);
  }
}

export function bareCheck(command: string, folder: string): Check {
  return { key: checkKey(command, folder), command, folder, criteria: [] };
}
